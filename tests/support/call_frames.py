"""A function with over 11 words of state borrows its frame from the heap at each call.

That is slow when the heap is full, and neither mem_alloc nor a locked heap shows it. So
CPython lists what a running frame calls, and MicroPython says how large each one is.
"""

import json

from lifeboard_tools.sim.repl import execute, launch

_TRACE = """
import sys
from lifeboard import boot
from {module} import {loop} as Loop
called = set()
def note(frame, event, _):
    module = frame.f_globals.get("__name__", "")
    if event == "call" and module.startswith("lifeboard."):
        called.add((module, frame.f_code.co_qualname))
    if event == "return" and frame.f_code.co_qualname == "Player.start_next":
        called.clear()  # starting an item of a playlist may allocate
def run(*arguments, run=Loop.run):
    sys.setprofile(note)
    try:
        run(*arguments)
    finally:
        sys.setprofile(None)
Loop.run = run
boot.run("slot_a")
"""

# The first bytes of a function's bytecode pack its sizes: see MicroPython's py/bc.h.
MEASURE = """
import json, struct, sys, uctypes
from lifeboard.system.loading import load
def words(module, name):
    load(module)
    function = sys.modules[module]
    for part in name.split("."):
        function = getattr(function, part)
    if type(function) is not type(words):
        return 0  # viper
    code = uctypes.bytes_at(struct.unpack("4P", uctypes.bytes_at(id(function), 32))[3], 8)
    state, handlers, n = code[0] >> 3 & 15, code[0] >> 2 & 1, 0
    while code[n] & 0x80:
        state |= (code[n + 1] & 0x30) << 2 * n
        handlers |= (code[n + 1] & 2) << n
        n += 1
    return state + 1 + 3 * handlers
"""


def called_in_frames(sim, play, module="lifeboard.app", loop="App"):
    """The module and name of each function that `loop.run` calls during `play(sim)`."""
    launch(sim, _TRACE.format(module=module, loop=loop))
    sim.advance(200)
    play(sim)
    called = json.loads(execute(sim, "import json; print(json.dumps(sorted(called)))"))
    return [(module, name) for module, name in called]


def borrowers(sim, functions):
    """Those that are too large, according to a board on the micropython engine."""
    sizes = execute(sim, MEASURE + f"print(*[words(*function) for function in {functions!r}])")
    return [
        name for (_, name), size in zip(functions, sizes.split(), strict=True) if int(size) > 11
    ]
