"""What is stuck on the panel, or lying on the board's disk, when the power comes on."""

import ast

import pytest

from lifeboard_tools import boards, slot
from lifeboard_tools.resources import FIRMWARE_PACKAGE
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.repl import execute
from support import answer, lit
from support.folder_board import replace_folder, write_files

each_control = pytest.mark.parametrize("control", ["clear", "mode"])

STRAY = b"raise ValueError('a stray file')"


def power_on_holding(sim, control):
    sim.hold(control)
    sim.advance(10)  # past the bounce
    sim.power_on()


def chatter(sim, control):
    sim.internals.panel.matrix.chatter(sim.internals.panel.controls[control], True)


def assert_show_runs(sim):
    status = answer(sim, "status")
    assert (status["state"], status["show"], status["last_fault"]) == ("running", True, None)
    assert len(lit(sim.advance(1000)[-1])) > 5
    return status


@each_control
def test_a_locked_control_does_nothing_at_power_up(start, control):
    sim = start(powered=False, locked=[control])
    power_on_holding(sim, control)
    assert assert_show_runs(sim)["notices"] == []


@each_control
def test_a_jammed_control_holds_the_show_up_for_five_seconds(start, control):
    sim = start(powered=False)
    power_on_holding(sim, control)
    sim.advance(4900)
    assert lit(sim.leds) == {(0, 0)}
    sim.advance(500)
    assert f"{control} control was closed" in assert_show_runs(sim)["notices"][0]


@each_control
def test_a_chattering_control_is_not_taken_for_a_hand(start, control):
    sim = start(powered=False)
    power_on_holding(sim, control)
    chatter(sim, control)
    sim.advance(1000)
    assert answer(sim, "status")["state"] == "running"


@pytest.mark.slow
@each_control
@pytest.mark.parametrize("fault", ["jam", "chatter"])
def test_the_show_returns_when_a_control_fails_while_running(start, control, fault):
    sim = start(reset_s=3, modes=["life", "teach"])
    sim.hold(control) if fault == "jam" else chatter(sim, control)
    sim.advance(7000)
    assert_show_runs(sim)


def test_safe_mode_by_hand_gives_way_after_ten_minutes(start):
    sim = start(powered=False)
    power_on_holding(sim, "clear")
    sim.advance(2000)
    sim.hold("clear", False)
    assert answer(sim, "status")["state"] == "safe mode"
    sim.skip(600_000)
    sim.advance(300)
    assert_show_runs(sim)


def test_a_failing_switch_does_not_keep_the_self_test_going(start):
    sim = start()
    answer(sim, "selftest")
    for _ in range(4):
        sim.press("step")
        sim.skip(201_000)
    sim.advance(300)
    assert_show_runs(sim)


def imported_by_the_firmware():
    names = set()
    for path in FIRMWARE_PACKAGE.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    return {name.partition(".")[0] for name in names}


def test_every_module_that_a_file_could_replace_is_imported_first():
    tree = ast.parse((FIRMWARE_PACKAGE / "boot.py").read_bytes())
    assigned = {
        node.targets[0].id: node.value for node in tree.body if isinstance(node, ast.Assign)
    }
    protected = {*ast.literal_eval(assigned["_REPLACEABLE"]), "rp2"}
    never_replaced = {"builtins", "gc", "math", "micropython", "sys", "vfs"}
    only_for_types = {"collections", "typing"}
    assert imported_by_the_firmware() - never_replaced - only_for_types - protected == {"lifeboard"}


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["", "lib/"])
def test_stray_files_make_no_difference(start, folder):
    sim = start(powered=False)
    names = imported_by_the_firmware() - {"collections", "typing", "math"}
    sim.internals.put_files({f"{folder}{name}.py": STRAY for name in names})
    sim.power_on()
    assert_show_runs(sim)
    assert answer(sim, "set speed=2") == {"speed": 2}
    assert "palette" in answer(sim, "picture")


@pytest.mark.parametrize("path", ["random.py", "lib/json.py"])
def test_the_stand_ins_do_let_a_file_replace_a_module(start, path):
    sim = start(powered=False)
    sim.internals.put_files({path: STRAY, "main.py": b""})
    sim.internals.apply_power()
    sim.raise_crashes = False
    with pytest.raises(FirmwareError, match="a stray file"):
        execute(sim, "import json, random")


def test_an_own_mode_finds_its_helpers_in_the_root_and_in_lib(start):
    mode = b"import near, far\nfrom lifeboard.modes import Mode\nclass MODE(Mode): pass"
    sim = start(powered=False, mode="mine.py")
    sim.internals.put_files({"modes/mine.py": mode, "near.py": b"", "lib/far.py": b""})
    sim.power_on()
    assert answer(sim, "status")["mode"] == "mine.py"


@pytest.mark.parametrize("other", ["version", "processor"])
def test_a_slot_for_another_micropython_blinks_and_says_to_flash(
    simulate, micropython, tmp_path, other
):
    files = slot.build_slot(boards.load("pingpong12"), "x64" if other == "version" else "armv6m")
    if other == "version":
        files["lifeboard/__init__.mpy"] = b"M\x05" + files["lifeboard/__init__.mpy"][2:]
    write_files(tmp_path, slot.fresh_install(files) | {"json.py": STRAY})
    sim = simulate(engine="micropython", powered=False)
    replace_folder(sim.internals.disk, tmp_path)
    sim.raise_crashes = False
    levels = []
    sim.internals.panel.drive = lambda _, pin, level: levels.append((pin, level))
    sim.internals.apply_power()
    sim.advance(2200)
    assert levels[-4:] == [(25, False), (25, True)] * 2
    sim.usb_read()
    sim.advance(5000)
    assert b"another version or kind of MicroPython" in sim.usb_read()
    assert "run `lifeboard flash`" in answer(sim, "status")["notices"][0]
    assert execute(sim, "print(1)") == "1\n"
