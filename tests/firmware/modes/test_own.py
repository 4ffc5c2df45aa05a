"""A mode that its owner wrote, starting from the manual's example."""

import json
import re

import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main
from lifeboard_tools.cli.status import _readable
from lifeboard_tools.sim import FirmwareError, LifeboardError, Simulator
from lifeboard_tools.sim.repl import execute
from support import BLINKER, ROOT, answer, flip, lit, longest_gap_ms

MANUAL = (ROOT / "docs" / "modes.md").read_text("utf-8")
RAIN = re.search(r"```py\n(.*?)```", MANUAL, re.S)[1]


def install(sim, **modes):
    (sim.internals.disk / "modes").mkdir(exist_ok=True)
    for name, source in modes.items():
        (sim.internals.disk / "modes" / f"{name}.py").write_text(source)


def test_the_manuals_example_rains_from_a_switch(engine, tmp_path):
    (tmp_path / "Rain.py").write_text(RAIN, "utf-8")
    with Simulator(engine=engine, mode_file=tmp_path / "Rain.py", settings={"speed": 2}) as sim:
        sim.advance(1000)
        if engine == "micropython":
            sim.internals.lock_heap()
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


def with_method(name, body):
    """The manual's example, with one more method, or another in place of one."""
    return RAIN.replace("\n\nMODE =", f"\n    def {name}(self, *args):\n        {body}\n\nMODE =")


HOARDS = {
    "blocks": "self.kept = [self.__dict__.get('kept'), bytearray(4000)]",
    "a chain": "for n in range(200): self.kept = (getattr(self, 'kept', None), n)",
    "in a helper": "import hoard; hoard.kept = [hoard.kept, [bytearray(40) for _ in range(50)]]",
}
FAILURES = {
    "raises": (with_method("update", "1 // 0"), "ZeroDivisionError"),
    "exits": (with_method("update", "import sys; sys.exit()"), "SystemExit"),
    "interrupts": (with_method("update", "raise KeyboardInterrupt"), "KeyboardInterrupt"),
    "asks": (with_method("update", "input('name?')"), "no keyboard"),
    "spoils its dice": (with_method("touch", "self.context.chance.below = 5"), "TypeError"),
    "is touched": (with_method("touch", "raise BaseException('ouch')"), "ouch"),
    "is controlled": (with_method("control", "args[9]"), "IndexError"),
    "is configured": (with_method("configure", "self.nothing"), "AttributeError"),
    "cuts the canvas": (with_method("draw", "args[0][:] = b''"), "canvas's length"),
    "has no palette": (with_method("draw", "self.palette = None"), "TypeError"),
    "fades for nan": (with_method("draw", "self.fade_ms = float('nan')"), "ValueError"),
    "announces a number": (with_method("touch", "self.context.announce(7)"), "takes text"),
    "spoils its context": (
        with_method("touch", "c = self.context; c.settings.clear(); c.width = c.switches = None"),
        "TypeError",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("failure", FAILURES)
def test_one_that_fails_as_it_runs_gives_way_to_life_and_leaves_its_traceback(start, failure):
    source, cause = FAILURES[failure]
    sim = start()
    install(sim, rain=source)
    answer(sim, "set mode=rain.py")
    for _ in range(2):  # as it was set, and as it is stored
        flip(sim, {(0, 0)})
        sim.press("run")
        answer(sim, "set fade=50")
        sim.advance(400)
        status = answer(sim, "status")
        assert (status["mode"], status["last_fault"]) == ("life", None)
        (notice,) = status["notices"]
        assert "rain.py" in notice and "Traceback" in notice and cause in notice
        flip(sim, {(0, 0)})
        assert lit(flip(sim, BLINKER)[-1]) == BLINKER
        flip(sim, BLINKER)
        sim.power_on()


@pytest.mark.slow
@pytest.mark.parametrize("hoard", HOARDS)
def test_one_that_fills_the_heap_gives_way_to_life_with_the_settings_kept(
    simulate, micropython, hoard
):
    """A stale pointer may keep its hoard alive, and then it takes restarts."""
    sim = simulate(engine="micropython")
    sim.raise_crashes = False
    (sim.internals.disk / "hoard.py").write_text("kept = None")
    install(sim, rain=with_method("update", HOARDS[hoard]))
    answer(sim, "set mode=rain.py locked=clear speed=2")
    sim.advance(4000)
    status = answer(sim, "status")
    print(status["notices"])
    assert status["mode"] == "life" and "rain.py" in status["notices"][0]
    assert answer(sim, "set").items() >= {"locked": ["clear"], "speed": 2}.items()


def test_one_that_exits_as_it_starts_is_refused_or_passed_over(start):
    sim = start(powered=False, mode="quit.py")
    install(sim, quit="import sys\nsys.exit()\n")
    sim.power_on()
    status = answer(sim, "status")
    assert status["mode"] == "life"
    assert 'quit.py", line 2' in status["notices"][0]
    assert "SystemExit" in answer(sim, "set mode=quit.py") and answer(sim, "stored") == {}


def test_ctrl_c_still_reaches_the_repl_from_inside_one(start):
    sim = start()
    install(sim, rain=with_method("update", "import time; time.sleep_ms(500)"))
    sim.usb_write(b"set mode=rain.py\r")
    sim.advance(700)
    assert execute(sim, "print(6 * 7)") == "42\n"


def test_what_it_prints_comes_in_whole_lines_between_replies(start):
    sim = start()
    noise = "print('ok {}\\nerror', 1, sep=None, end=''); import sys; sys.stdout.write('2\\n')"
    install(sim, rain=with_method("update", noise))
    answer(sim, "set mode=rain.py")
    sim.advance(50)
    sim.usb_write(b"#a status\r")
    sim.advance(600)
    *lines, _ = sim.usb_read().decode().split("\r\n")[1:]
    (reply,) = (line for line in lines if line.startswith("#a "))
    assert json.loads(reply.removeprefix("#a ok "))["mode"] == "rain.py"
    assert set(lines) == {reply, "rain.py: ok {}", "rain.py: error 12"}


def test_printing_to_a_host_that_does_not_read_holds_up_no_frame(start):
    sim = start()
    install(sim, rain=with_method("update", "print('drip' * 20)"))
    answer(sim, "set mode=rain.py")
    sim.faults.stop_reading()
    assert longest_gap_ms(sim.advance(2000)) < 12


def test_numbers_that_json_lacks_are_null_in_its_status(start):
    sim = start()
    install(
        sim, rain=with_method("status", "return {'a': float('nan'), 'b': [1e999, 2.5, 9**999]}")
    )
    answer(sim, "set mode=rain.py")
    assert answer(sim, "status").items() >= {"a": None, "b": [None, 2.5, None]}.items()


def test_its_status_cannot_pass_for_the_boards(simulate):
    sim = simulate()
    status = "    def status(self):\n        return {'state': 'wet', 'width': 1, 'drops': 3}\n"
    install(sim, rain=RAIN.replace("    def touch", status + "    def touch"))
    answer(sim, "set mode=rain.py")
    status = answer(sim, "status")
    assert (status["state"], status["width"], status["drops"]) == ("running", 12, 3)


def test_a_status_may_hold_anything_that_json_can(start):
    sim = start()
    values = {"all": [True, None, 1.5, "text", {"inner": [False, -3]}]}
    status = f"    def status(self):\n        return {values}\n"
    install(sim, rain=RAIN.replace("    def touch", status + "    def touch"))
    answer(sim, "set mode=rain.py")
    assert answer(sim, "status")["all"] == values["all"]


@pytest.mark.parametrize("result", ["None", "1 // 0", "__import__('sys').exit()", "{'cells': {1}}"])
def test_a_faulty_status_is_reported_and_crashes_nothing(start, result):
    sim = start()
    status = f"    def status(self):\n        return {result}\n"
    install(sim, rain=RAIN.replace("    def touch", status + "    def touch"))
    answer(sim, "set mode=rain.py")
    assert "rain.py gave no plain values" in answer(sim, "status")["status_failed"]


@pytest.mark.parametrize(("key", "value"), [("period", 3), ("window", 5), ("pool", 4)])
def test_the_status_command_shows_its_keys_whatever_they_mean_to_life(key, value):
    board = {"state": "running", "last_fault": None, "notices": []}
    assert (key.capitalize(), str(value)) in _readable(board | {key: value})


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
    (tmp_path / "rain.py").write_text(with_method("touch", "1 // 0"))
    with Simulator(mode_file=tmp_path / "rain.py") as sim:
        sim.flip(0, 0)
        with pytest.raises(FirmwareError, match=r"(?s)in touch.*ZeroDivisionError"):
            sim.advance(500)
    with pytest.raises(LifeboardError, match="Cannot read"):
        Simulator(mode_file=tmp_path / "snow.py")
    result = CliRunner().invoke(main, ["sim", "--terminal", "--mode-file", "rain.txt"])
    assert "Name a Python file" in result.stderr
