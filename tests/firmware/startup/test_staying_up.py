import json

import pytest

from lifeboard_tools.sim.repl import execute, launch
from support import answer, board, lit
from support.folder_board import own_mode_in_force

HOUR_MS = 3_600_000

each_kind_of_chip = pytest.mark.parametrize(
    "description", [board(), board(chip="pico2"), board("esp32-12")], ids=["pico", "pico2", "esp32"]
)


@pytest.fixture
def tough(start):
    def make(*arguments, **options):
        sim = start(*arguments, **options)
        sim.raise_crashes = False
        return sim

    return make


def crash(sim, times=1):
    for _ in range(times):
        sim.faults.crash()
        sim.advance(300)


def state(sim):
    return answer(sim, "status")["state"]


def assert_marker_blinks(sim):
    frames = sim.advance(2000)
    assert {frame.pixels[0][0] for frame in frames} == {(16, 6, 0), (0, 0, 0)}
    assert all(lit(frame) <= {(0, 0)} for frame in frames)


@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_a_crash_is_recorded_and_followed_by_a_restart(tough, preset):
    sim = tough(preset)
    crash(sim)
    assert len(lit(sim.advance(1000)[-1])) > 20
    sim.power_on()
    status = answer(sim, "status")
    assert status["state"] == "running"
    assert "RuntimeError: a planted crash" in status["last_fault"]
    assert len(status["last_fault"]) <= 600


@pytest.mark.slow
@pytest.mark.parametrize(
    "description",
    [board(), board("esp32-12"), board(chip="pico2"), board(power={"budget_ma": 180})],
    ids=["pico", "esp32", "pico2", "least budget"],
)
def test_three_crashes_give_safe_mode_which_retries_hourly(tough, description):
    sim = tough(description)
    crash(sim, 2)
    assert state(sim) == "running"
    crash(sim)
    assert_marker_blinks(sim)
    assert "keeps crashing" in answer(sim, "status")["notices"][0]
    assert answer(sim, "set speed=2") == {"speed": 2}
    assert "safe mode" in answer(sim, "get")
    sim.skip(HOUR_MS - 10_000)
    assert state(sim) == "safe mode"
    sim.skip(10_000)
    sim.advance(300)
    assert state(sim) == "running"
    crash(sim, 3)
    assert state(sim) == "safe mode"


@pytest.mark.slow
def test_rare_crashes_and_power_cuts_do_not_add_up(tough):
    sim = tough()
    for _ in range(3):
        crash(sim, 2)
        sim.skip(600_000)
        sim.advance(50)
    for _ in range(3):
        crash(sim, 2)
        sim.power_on()
    assert state(sim) == "running"


@pytest.mark.slow
def test_a_power_cut_is_no_fault(start):
    sim = start()
    for _ in range(4):
        sim.power_on()
    status = answer(sim, "status")
    assert (status["state"], status["last_fault"]) == ("running", None)


@pytest.mark.slow
def test_firmware_that_cannot_start_is_recorded_once_and_can_be_replaced(tough):
    sim = tough(powered=False)
    module = sim.internals.disk / "slot_a/lifeboard/app.py"
    good = module.read_text()
    module.write_text("raise ValueError('broken')")
    writes = []
    sim.internals.before_flash_write(lambda: writes.append(1))
    sim.internals.apply_power()
    sim.advance(500)
    assert_marker_blinks(sim)
    sim.skip(HOUR_MS)
    sim.advance(500)
    assert "ValueError: broken" in answer(sim, "status")["last_fault"]
    assert len(writes) == 4  # mkdir, create, close, rename
    module.write_text(good)
    execute(sim, "")
    sim.usb_write(b"import machine; machine.reset()\x04")
    sim.advance(300)
    assert state(sim) == "running"


@pytest.mark.slow
def test_if_safe_mode_fails_too_main_py_explains_and_waits(tough):
    sim = tough()
    crash(sim, 4)
    assert sim.advance(20_000) == []
    status = answer(sim, "status")
    assert status["state"] == "cannot start" and "a planted crash" in status["last_fault"]
    assert execute(sim, "print(1)") == "1\n"


@pytest.mark.slow
def test_the_third_start_leaves_out_what_is_stored_until_the_next_power_up(tough):
    sim = tough()
    answer(sim, "set speed=5")
    crash(sim)
    assert answer(sim, "set")["speed"] == 5
    crash(sim)
    assert answer(sim, "set")["speed"] == 3 and answer(sim, "stored") == {"speed": 5}
    assert answer(sim, "status")["notices"]
    sim.power_on()
    assert answer(sim, "set")["speed"] == 5


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
@pytest.mark.parametrize(
    ("method", "trouble"),
    [("__init__", "while True: time.sleep(1)"), ("update", "machine.reset()")],
    ids=["hang", "reset"],
)
def test_an_own_mode_that_hangs_or_resets_ends_in_life(tough, preset, method, trouble):
    sim = tough(preset, powered=False)
    sim.internals.put_files(own_mode_in_force(method, trouble))
    sim.internals.apply_power()
    sim.advance(17_000)
    status = answer(sim, "status")
    assert (status["state"], status["mode"]) == ("running", "life")
    assert status["notices"] and "watchdog" in status["last_fault"]


def test_an_exit_is_a_crash_and_no_way_to_the_repl(tough):
    sim = tough()
    exiting = "from lifeboard import app, boot\napp.App.run = lambda *_: sys.exit()"
    launch(sim, f"import sys\n{exiting}\nboot.run('slot_a')")
    sim.advance(300)
    status = answer(sim, "status")
    assert status["state"] == "running" and "SystemExit" in status["last_fault"]


def test_an_ordinary_start_writes_nothing(start):
    sim = start(powered=False)
    writes = []
    sim.internals.before_flash_write(lambda: writes.append(sim.time_ms))
    sim.power_on()
    assert sim.advance(3000) and not writes


def test_a_crash_on_a_full_disk_still_restarts(tough):
    sim = tough()
    sim.faults.fill_disk()
    crash(sim)
    assert state(sim) == "running"


def test_clear_held_at_power_up_gives_safe_mode(start):
    sim = start(powered=False)
    sim.hold("clear")
    sim.advance(10)
    sim.power_on()
    sim.hold("clear", False)
    sim.advance(400)
    assert_marker_blinks(sim)
    assert "clear control" in answer(sim, "status")["notices"][0]
    assert execute(sim, "print(1)") == "1\n"
    assert not any(sim.leds.data)


@each_kind_of_chip
def test_the_watchdog_recovers_a_hang(start, description):
    sim = start(description)
    sim.faults.hang()
    sim.advance(100)
    assert sim.advance(7800) == []
    assert len(sim.advance(500)) > 20
    assert "watchdog" in answer(sim, "status")["last_fault"]
    for _ in range(2):
        sim.faults.hang()
        sim.advance(8300)
    assert state(sim) == "safe mode"


SLOW_TO_READ = """
import time
def read(*arguments, read=read):
    time.sleep_ms(300)  # as on an emulated Pico whose heap is being packed
    return read(*arguments)
"""
ISOTROPIC_RULES = [f"B2{two}3{three}/S23" for two in "acei" for three in "aceijknq"]


@pytest.mark.parametrize("kind", ["playlist", "patterns"])
def test_many_isotropic_rules_are_not_taken_for_a_hang(start, kind):
    sim = start(powered=False)
    reader = sim.internals.disk / "slot_a/lifeboard/life/rules/hensel.py"
    reader.write_text(reader.read_text() + SLOW_TO_READ)
    stored = {"playlist": {"items": [f"soup - 10 {rule}" for rule in ISOTROPIC_RULES]}}
    if kind == "patterns":
        stored = {
            f"p{number}.pattern": {"width": 3, "height": 1, "rule": rule, "rle": "3o!"}
            for number, rule in enumerate(ISOTROPIC_RULES)
        }
    for name, values in stored.items():
        text = json.dumps({"format": 1} | values)
        sim.internals.put_files({f"lifeboard.data/{name}": text.encode()})
    sim.power_on()
    status = answer(sim, "status")
    assert sim.time_ms > 8000
    assert (status["restarts"], status["last_fault"], status["notices"]) == (0, None, [])


@each_kind_of_chip
def test_after_ctrl_c_the_watchdog_leaves_a_long_copy_alone(start, description):
    sim = start(description)
    execute(sim, "kept = 7")
    assert sim.advance(30_000) == []
    assert execute(sim, "print(kept)") == "7\n"
    sim.usb_write(b"\x02\x04")  # a soft reset
    sim.advance(300)
    assert answer(sim, "status")["last_fault"] is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(board(grid={"width": 1})), "grid.width"),
        (json.dumps(board("esp32-12")), "not the esp32"),
        ('{"format": 1, "ch', "description is bad"),
        ("[]", "does not hold"),
    ],
    ids=["1xN", "other chip", "cut short", "a list"],
)
def test_a_bad_description_blinks_the_board_and_explains_itself(start, text, cause):
    sim = start(powered=False)
    (sim.internals.disk / "slot_a/board.json").write_text(text)
    levels = []
    sim.internals.panel.drive = lambda _, pin, level: levels.append((pin, level))
    sim.internals.apply_power()
    sim.advance(2200)
    assert levels[-4:] == [(25, False), (25, True)] * 2
    assert cause in sim.usb_read().decode()
    sim.advance(5000)
    assert cause in sim.usb_read().decode()  # for a terminal that was opened late
    status = answer(sim, "status")
    assert status["state"] == "bad description" and cause in status["notices"][0]
    assert execute(sim, "print(1)") == "1\n"
