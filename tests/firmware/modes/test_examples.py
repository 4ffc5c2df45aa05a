"""The modes in examples/ on MicroPython. The tests beside them check what they do."""

import pytest

from lifeboard_tools.sim import Simulator
from support import ROOT, answer, flip

MODES = sorted(path.name for path in (ROOT / "examples").glob("[!t]*.py"))


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_no_frame_allocates(micropython, mode):
    settings = {"speed": 6, "reset_s": 30}
    file = ROOT / "examples" / mode
    with Simulator("breadboard8", engine="micropython", mode_file=file, settings=settings) as sim:
        sim.internals.lock_heap()
        flip(sim, {(1, 1)})
        flip(sim, {(1, 1)})
        for control in ("run", "step", "random", "rule", "restart", "run", "clear"):
            sim.press(control, 40)
        for _ in range(400):  # until each has given way to a fresh start, and been idle
            sim.skip(400)
            sim.advance(20)
        assert len({frame.data for frame in sim.advance(500)}) > 1


@pytest.mark.parametrize("mode", MODES)
def test_it_runs_on_the_largest_wall(micropython, mode):
    with Simulator("wall1920", engine="micropython", mode_file=ROOT / "examples" / mode) as sim:
        sim.advance(1500)
        status = answer(sim, "status")
        assert status["mode"] == mode and status["generation"] > 2 and any(sim.leds.data)
