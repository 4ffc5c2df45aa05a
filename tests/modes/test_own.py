"""A mode that its owner wrote, starting from the manual's example."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main
from lifeboard_tools.sim import FirmwareError, LifeboardError, Simulator
from support import answer, flip, lit

MANUAL = (Path(__file__).parents[2] / "docs" / "modes.md").read_text("utf-8")
RAIN = re.search(r"```py\n(.*?)```", MANUAL, re.S)[1]


def install(sim, **modes):
    (sim._engine.flash / "modes").mkdir(exist_ok=True)
    for name, source in modes.items():
        (sim._engine.flash / "modes" / f"{name}.py").write_text(source)


def test_the_manuals_example_rains_from_a_switch(engine, tmp_path):
    (tmp_path / "Rain.py").write_text(RAIN, "utf-8")
    with Simulator(engine=engine, mode_file=tmp_path / "Rain.py", settings={"speed": 2}) as sim:
        sim.advance(1000)
        if engine == "micropython":
            sim._engine.lock_heap()
        flip(sim, {(3, 8)})
        frames = sim.advance(1500)
        first_lit = [next(f.time_ms for f in frames if (3, y) in lit(f)) for y in (9, 10)]
        assert first_lit[1] - first_lit[0] == pytest.approx(500, abs=10)


def test_it_is_set_like_any_other_and_outlasts_a_power_cut(start):
    sim = start()
    install(sim, rain=RAIN)
    assert answer(sim, "set mode=rain.py modes=life,rain.py")["mode"] == "rain.py"
    sim.power_on()
    seen = []
    for _ in range(3):
        seen.append(answer(sim, "status")["mode"])
        sim.press("mode")
    assert seen == ["rain.py", "life", "rain.py"]


def test_set_refuses_one_that_cannot_start_and_says_why(start):
    sim = start()
    broken = {
        "typo": ("x = 1\ny = z\n", "at line 2: NameError"),
        "syntax": ("x = 1\n\ndef (\n", "SyntaxError"),
        "empty": ("", "MODE"),
        "stranger": ("MODE = repr", "subclass of lifeboard.modes.Mode"),
        "listed": (RAIN.replace("bytes((", "list(("), "palette must be bytes"),
        "needy": ("import numpy", "numpy"),
    }
    install(sim, **{name: source for name, (source, _) in broken.items()})
    for name, (_, cause) in broken.items():
        assert cause in answer(sim, f"set mode={name}.py speed=1")
    assert "has no modes/absent.py. Copy it" in answer(sim, "set mode=absent.py")
    assert "your own, add its .py" in answer(sim, "set mode=rain")
    assert "Name the file alone" in answer(sim, "set mode=../main.py")
    assert answer(sim, "stored") == {}
    status = answer(sim, "status")
    assert (status["mode"], status["notices"]) == ("life", [])


def test_a_missing_one_is_passed_over_at_power_up_and_by_the_control(start):
    sim = start(mode="gone.py", modes=["life", "gone.py", "teach"])
    status = answer(sim, "status")
    assert status["mode"] == "life"
    assert "has no modes/gone.py" in status["notices"][0]
    sim.press("mode")
    assert answer(sim, "status")["mode"] == "teach"


def test_one_that_keeps_crashing_can_be_unset_in_safe_mode(start):
    sim = start()
    sim.raise_crashes = False
    install(sim, rain=RAIN.replace("self.waited_ms = 0\n        for", "1 // 0\n        for"))
    answer(sim, "set mode=rain.py")
    sim.advance(3000)
    status = answer(sim, "status")
    assert status["state"] == "safe mode"
    assert "ZeroDivisionError" in status["last_fault"]
    answer(sim, "set mode=life")
    sim.power_on()
    assert answer(sim, "status")["state"] == "running"


def test_its_status_cannot_pass_for_the_boards(simulate):
    sim = simulate()
    status = "    def status(self):\n        return {'state': 'wet', 'width': 1, 'drops': 3}\n"
    install(sim, rain=RAIN.replace("    def touch", status + "    def touch"))
    answer(sim, "set mode=rain.py")
    status = answer(sim, "status")
    assert (status["state"], status["width"], status["drops"]) == ("running", 12, 3)


@pytest.mark.parametrize("result", ["None", "1 // 0", "{'cells': {1}}"])
def test_a_faulty_status_is_reported_and_crashes_nothing(start, result):
    sim = start()
    status = f"    def status(self):\n        return {result}\n"
    install(sim, rain=RAIN.replace("    def touch", status + "    def touch"))
    answer(sim, "set mode=rain.py")
    assert "rain.py gave no plain values" in answer(sim, "status")["status_failed"]


def test_what_a_beginner_reaches_for_works(engine, tmp_path):
    (tmp_path / "modes").mkdir()
    (tmp_path / "modes/helper.py").write_text("FADE_MS = 1000 / 3")
    (tmp_path / "modes/dice.py").write_text("""
import random
from lifeboard.modes import Mode
from modes.helper import FADE_MS
class MODE(Mode):
    palette, fade_ms = bytes((0, 0, 0, 255, 0, 0)), FADE_MS
    def touch(self, x, y, closed):
        self.context.announce("hi")
    def update(self, now_ms):
        return True
    def draw(self, canvas):
        canvas[random.randint(0, 143)] = 1
""")
    with Simulator(engine=engine, mode_file=tmp_path / "modes/dice.py") as sim:
        assert len(lit(sim.advance(1000)[-1])) > 20
        flip(sim, {(0, 0)})
        assert len(lit(sim.advance(200)[-1])) == 11 + 9  # the dots of H and I


def test_the_simulator_tells_its_author_what_is_wrong(tmp_path):
    (tmp_path / "rain.py").write_text("oops")
    with pytest.raises(FirmwareError, match="at line 1: NameError"):
        Simulator(mode_file=tmp_path / "rain.py")
    with pytest.raises(LifeboardError, match="Cannot read"):
        Simulator(mode_file=tmp_path / "snow.py")
    result = CliRunner().invoke(main, ["sim", "--terminal", "--mode-file", "rain.txt"])
    assert "Name a Python file" in result.stderr
