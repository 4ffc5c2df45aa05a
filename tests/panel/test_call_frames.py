"""A function with over 11 words of state borrows its frame from the heap at each call.

That is slow when the heap is full, and neither mem_alloc nor a locked heap shows it. So
CPython lists what a running frame calls, and MicroPython says how large each one is.
"""

import json

import pytest

from lifeboard_tools.sim.repl import execute, launch
from support import GLIDER, flip

TRACE = """
import sys
from lifeboard import app, boot
called = set()
def note(frame, event, _):
    module = frame.f_globals.get("__name__", "")
    if event == "call" and module.startswith("lifeboard."):
        called.add((module, frame.f_code.co_qualname))
def run(self, link, guard, run=app.App.run):
    sys.setprofile(note)
    try:
        run(self, link, guard)
    finally:
        sys.setprofile(None)
app.App.run = run
boot.run("slot_a")
"""

# The first bytes of a function's bytecode pack its sizes: see MicroPython's py/bc.h.
MEASURE = """
import json, struct, uctypes
from lifeboard.modules import load
def words(module, name):
    function = load(module)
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


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("pingpong12", {}),
        ("breadboard8", {"edges": "infinite", "window": "follow"}),
        ("esp32-12", {"rule": "345/2/4", "edges": "klein"}),
        ("pingpong12", {"mode": "teach"}),
    ],
)
def test_no_call_in_a_frame_borrows_from_the_heap(simulate, micropython, preset, settings):
    sim = simulate(preset, speed=6, hold_ms=50, reset_s=2, show_generations=3, **settings)
    launch(sim, TRACE)
    sim.advance(200)
    for control in ("run", "step", "run", "restart", "clear", "random", "back", "rule"):
        flip(sim, GLIDER)
        sim.press(control)
    sim.turn("speed", 1)
    sim.turn("brightness", 0.3)
    flip(sim, {(0, 0)})
    sim.press("run")
    sim.advance(7000)
    called = json.loads(execute(sim, "import json; print(json.dumps(sorted(called)))"))
    assert ["lifeboard.modes.life", "Life.touch"] in called

    chip = simulate(preset, engine="micropython")
    execute(chip, MEASURE)
    assert int(execute(chip, "print(words('lifeboard.board', 'validate'))")) > 11
    sizes = {name: int(execute(chip, f"print(words({at!r}, {name!r}))")) for at, name in called}
    assert {name: size for name, size in sizes.items() if size > 11} == {}
