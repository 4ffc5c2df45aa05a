"""An RP2040 gives MicroPython 8 KB of stack, which is under 30 calls. A PC has plenty.

So CPython lists the calls that are open at each moment, and they are priced as on the chip:
micropython.stack_use() on the emulator gave the costs, which are rounded up here.
"""

import json

import pytest

from lifeboard.config.settings import CONTROLS, MODES
from lifeboard_tools.sim.repl import execute, launch
from support import GLIDER, answer, board, flip

# A kilobyte is left for what MicroPython does not check: littlefs, and interrupts.
LIMIT_BYTES = 8192 - 1024

TRACE = """
import sys
from lifeboard import boot
from lifeboard.startup import supervisor
BASE, CALL, CONSTRUCTOR, MODULE = 512, 272, 384, 608
FINDING = 1200  # a module, in its pack
deepest = (0, [])
def cost(name):
    return MODULE if name == "<module>" else CONSTRUCTOR if name.endswith("__init__") else CALL
def note(frame, event, _):
    global deepest
    if event == "call" and frame.f_globals.get("__name__", "").startswith("lifeboard"):
        calls = []
        while frame:
            if frame.f_globals.get("__name__", "").startswith(("lifeboard", "modes.")):
                calls.append(frame.f_code.co_qualname)
            frame = frame.f_back
        used = BASE + sum(map(cost, calls)) + (FINDING - MODULE) * (calls[0] == "<module>")
        deepest = max(deepest, (used, calls))
def run(self, start=supervisor.Supervisor.start):
    sys.setprofile(note)
    try:
        return start(self)
    finally:
        sys.setprofile(None)
supervisor.Supervisor.start = run
for name in [name for name in sys.modules if name.startswith("lifeboard.")]:
    if name not in ("lifeboard.boot", "lifeboard.startup.supervisor"):
        del sys.modules[name]
boot.run("slot_a")
"""


FAULTY_MODE = """
from lifeboard.modes import Mode
class MODE(Mode):
    def update(self, now_ms):
        1 // 0
"""


def by_the_controls(sim):
    for _ in MODES:
        sim.press("mode", 30)
        for control in CONTROLS[: CONTROLS.index("mode")]:
            flip(sim, {(3, 3)})
            sim.press(control, 30)
    sim.press("mode", 30)
    sim.press("rule", 1100)
    sim.press("mode", 30)
    sim.skip(601_000)
    sim.advance(50)


def by_the_link(sim):
    for request in ("set edges=infinite", "set edges=klein rule=345/2/4", "save dot 1x1 o!"):
        assert isinstance(answer(sim, request), dict)
    for mode in MODES[1:]:
        for request in (f"set mode={mode}", "press rule", "flip 3 3", "status", "press mode"):
            assert isinstance(answer(sim, request), dict)
    for request in ("set edges=infinite mode=nim", "send 3x1 B2/S 3o!", "get", "selftest", "raw"):
        assert isinstance(answer(sim, request), dict)


def by_a_playlist(sim):
    answer(sim, "save dot 1x1 /2/3 A!")
    items = ["saved dot 2 345/2/4 A", "library toad 2", "soup - 2 B2/S"]
    items += [f"mode {mode} 2" for mode in MODES]
    for request in ("playlist new", *(f"item {item}" for item in items), "playlist save"):
        assert answer(sim, request) == {}
    for request in ["press next"] * len(items) + ["set edges=klein", "set edges=infinite"]:
        answer(sim, request)
        sim.advance(1300)
    for request in ("choose mode life", "choose rule /2/5", "recall", "seed", "cells", "titles"):
        assert isinstance(answer(sim, request), dict)
    for request in ("set drawing=drop", "flip 3 3", "press restart"):
        assert isinstance(answer(sim, request), dict)
    flip(sim, {(5, 5)})
    sim.press("restart", 1100)
    for request in ("modes", "picture", "choose mode nim", "sleep"):
        assert isinstance(answer(sim, request), dict)


def by_failures(sim):
    """Each way back to Life: from a refusal, a faulty mode and a world that has no room."""
    modes = sim.internals.disk / "modes"
    modes.mkdir()
    (modes / "faulty.py").write_text(FAULTY_MODE)
    for request in ("save dot 1x1 /2/3 A!", "set edges=torus", "set edges=infinite"):
        assert isinstance(answer(sim, request), dict)
    assert "does not fit" in answer(sim, "save far 9999x1 9999o!")
    assert "has no modes/absent.py" in answer(sim, "set mode=absent.py")
    answer(sim, "set mode=faulty.py")
    assert answer(sim, "status")["mode"] == "life"
    for request in ("set edges=klein", "set edges=infinite rule=B2/S", "set rule=default"):
        assert isinstance(answer(sim, request), dict)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chip", "edges", "play"),
    [
        ("pico", "torus", by_the_controls),
        ("pico", "infinite", by_the_controls),
        ("pico", "torus", by_the_link),
        ("pico", "infinite", by_failures),
        ("pico-w", "torus", by_the_controls),
        ("pico-w", "torus", by_the_link),
        ("pico", "infinite", by_a_playlist),
        ("pico-w", "torus", by_a_playlist),
    ],
)
def test_no_chain_of_calls_overflows_the_chips_stack(simulate, chip, edges, play):
    sim = simulate(board(chip=chip, knobs=None), edges=edges, mode="nim")
    launch(sim, TRACE)
    sim.advance(50)
    flip(sim, GLIDER)
    play(sim)
    used, calls = json.loads(execute(sim, "import json; print(json.dumps(deepest))"))
    assert "App.run" in calls or "<module>" in calls
    assert used <= LIMIT_BYTES, " < ".join(calls)
