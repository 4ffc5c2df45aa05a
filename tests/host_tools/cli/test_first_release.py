"""Today's commands with the first release's firmware, and its commands with today's."""

import json
import tomllib
from pathlib import Path

import pytest

from lifeboard_tools.device import backup, restore
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import GarbledError, SerialLink
from support import DATA, board, first_release
from support.folder_board import read_files, write_files

NAME = "wall 🔧"
# The first release would refuse the preset's own defaults, which name later settings.
WALL = board(name=NAME) | {"defaults": {"hold_ms": 600_000}}
GLIDER = {"width": 3, "height": 3, "rule": "B3/S23", "rle": "bo$2bo$3o!"}
GLIDER_ON_THE_GRID = "x = 12, y = 12, rule = B3/S23\n4$5bo$6bo$4b3o!\n"

# Runs in the first release. Its `restore` would flash that release, so only the part that follows
# the flash is called.
OLD_COMMANDS = """
import json, sys
from pathlib import Path
from click.testing import CliRunner
from lifeboard_tools.cli import main
from lifeboard_tools.device import backup
from lifeboard_tools.device.link import Link

def run(command, *words):
    if command == "restore":
        with Link(sys.argv[1]) as link:
            return "".join(backup.apply(backup.read(Path(words[0])), link))
    result = CliRunner().invoke(main, [command, *words, "--port", sys.argv[1]])
    assert result.exit_code == 0, (command, result.output, result.exception)
    return result.stdout

assert Path(backup.__file__).is_relative_to(Path.cwd().resolve())
print(json.dumps([run(*words) for words in json.loads(sys.argv[2])]))
"""

PRINTING_MODE = """
from lifeboard.modes import Mode

class Printer(Mode):
    frames = 0

    def update(self, now_ms):
        self.frames += 1
        if self.frames % {period} == 0:
            print({text!r}, end="")
        return False

MODE = Printer
"""


@pytest.fixture
def old_panel(serve, micropython, tmp_path):
    """A board as the first release flashed it."""
    panel = serve(WALL, engine="micropython", blank=True)
    first_release.unpack(tmp_path)
    source = read_files(tmp_path / "firmware")
    files = {f"slot_a/{path}": data for path, data in source.items() if path.endswith(".py")}
    files["main.py"] = files.pop("slot_a/main.py")
    files["slot_a/board.json"] = json.dumps(WALL, separators=(",", ":")).encode()
    with panel.paused():
        panel.sim.internals.put_files(files | {"lifeboard.slot": b"slot_a"})
        panel.sim.power_on()
    return panel


@pytest.fixture
def new_panel(serve, micropython):
    return serve(WALL, engine="micropython")


def an_owners_day(file):
    """Commands, each with its words."""
    return [
        ["set", "speed=2", "palette=ember"],
        ["send", "glider", "--save", "--name", "error"],
        ["send", "glider", "--save", "--name", "ok"],
        ["get", "--format", "rle"],
        ["backup", str(file)],
        ["patterns", "--delete", "error"],
        ["set", "speed=default", "fade=10"],
        ["restore", str(file)],
        ["patterns"],
        ["status", "--format", "json"],
    ]


def check_the_day(outputs, panel, file):
    changed, _, _, grid, _, _, _, left_out, listed, status = outputs
    assert changed == "palette=ember\nspeed=2\n" and grid == GLIDER_ON_THE_GRID and not left_out
    assert listed.split() == ["error", "3x3", "B3/S23", "ok", "3x3", "B3/S23"]
    assert (json.loads(status)["name"], json.loads(status)["population"]) == (NAME, 5)
    assert json.loads(file.read_text()) == {
        "format": 1,
        "description": WALL,
        "settings": {"speed": 2, "palette": "ember"},
        "patterns": {"error": GLIDER, "ok": GLIDER},
    }
    assert panel.ask("stored").values == {"speed": 2, "palette": "ember"}


def test_todays_commands_work_with_the_first_firmware(old_panel, tmp_path):
    def run(command, *words):
        if command != "restore":  # which would flash today's firmware first
            return old_panel.output(command, *words)
        said = []
        with SerialLink(old_panel.url) as link:
            restore.apply(backup.read(Path(words[0])), Client(link.request), said.append)
        return "".join(said)

    file = tmp_path / "wall.json"
    check_the_day([run(*words) for words in an_owners_day(file)], old_panel, file)


def test_the_first_commands_work_with_todays_firmware(new_panel, tmp_path):
    file = tmp_path / "wall.json"
    day = json.dumps(an_owners_day(file))
    printed = first_release.python(tmp_path, OLD_COMMANDS, new_panel.url, day)
    check_the_day(json.loads(printed), new_panel, file)


def test_the_first_firmware_gives_only_its_window_and_that_is_said(old_panel):
    old_panel.output("set", "edges=infinite")
    old_panel.output("send", "pulsar")
    for style in ("rle", "cells"):
        result = old_panel.run("get", "--format", style)
        assert result.exit_code == 0 and "may be only a part" in result.stderr


def start_printing(panel, text, period):
    """Run a mode that prints `text`, with no line ending of its own, every `period` frames."""
    mode = PRINTING_MODE.format(text=text, period=period).encode()
    with panel.paused():
        panel.sim.internals.put_files({"modes/printer.py": mode})
    with SerialLink(panel.url) as link:
        link.request("set mode=printer.py")


# Still valid RLE, and within its frame, wherever a `b` gets in or the rest of a line is lost.
ROOMY = {"width": 12, "height": 12, "rule": None, "rle": "obobo$" * 11 + "o!"}


@pytest.mark.parametrize("text", ["b", "b\n", ">>> "])
def test_a_mode_that_prints_into_the_first_firmwares_replies_spoils_no_backup(
    old_panel, tmp_path, text
):
    file = tmp_path / "wall.json"
    old_panel.ask(f"save roomy 12x12 {ROOMY['rle']}")
    old_panel.output("backup", file)
    good = file.read_bytes()
    start_printing(old_panel, text, period=1)
    assert "a mode of your own that prints" in old_panel.refusal("backup", file)
    assert file.read_bytes() == good
    with SerialLink(old_panel.url) as link, pytest.raises(GarbledError):
        Client(link.request).saved_pattern("roomy")  # the same damage each time, and valid RLE
    assert old_panel.output("set", "mode=life") == "mode=life\n"
    old_panel.output("backup", file)
    assert json.loads(file.read_text())["patterns"] == {"roomy": ROOMY}


@pytest.mark.parametrize("text", ["b", ">>> ", "\n#sim error no\nok {}\n"])
def test_a_mode_may_print_on_todays_firmware(new_panel, tmp_path, text):
    file = tmp_path / "wall.json"
    new_panel.ask(f"save roomy 12x12 {ROOMY['rle']}")
    start_printing(new_panel, text, period=1)
    assert f"Board       {NAME}: 12x12" in new_panel.output("status")
    new_panel.output("backup", file)
    assert json.loads(file.read_text())["patterns"] == {"roomy": ROOMY}
    with new_panel.paused():
        assert new_panel.sim.request("pattern roomy").lines == [ROOMY["rle"]]


def test_what_old_firmware_lacks_says_to_flash_and_changes_nothing(old_panel, tmp_path):
    old_panel.output("send", "block", "--save", "--name", "zoe")
    for words in ("sleep", "wake", "playlist", "get --seed", "send glider --save --name Zoe"):
        assert "`lifeboard flash`" in old_panel.refusal(*words.split())
    old_panel.output("send", "zoe")
    assert old_panel.output("patterns") == "zoe 2x2 B3/S23\n"
    result = old_panel.run("backup", tmp_path / "old.json")
    assert result.exit_code == 0 and "not in the backup" in result.stderr
    assert json.loads((tmp_path / "old.json").read_text())["format"] == 1


def test_a_setting_value_or_rule_that_old_firmware_lacks_says_to_flash(old_panel):
    for words in (
        "set speed=2 dimmer=50",
        "set palette=ff8800,0040ff,800020",
        "set rules=Life,QuadLife",
        "set rule=B2-ak3aeijk4aceijkn5aeijk/S2-ak3aeijk4aceijk5aeijk6ace",
        "send xp2_7/b3s2-i34q --save",
        "press next",
        "bench",
    ):
        assert "`lifeboard flash`" in old_panel.refusal(*words.split())
    for words in ("set dimer=50", "set palette=embers", "set rule=Lief", "press nxt"):
        assert "flash" not in old_panel.refusal(*words.split())
    assert old_panel.ask("stored").values == {} and old_panel.output("patterns") == ""


def test_a_board_that_goes_back_and_forward_again_has_all_that_it_stored(old_panel):
    stored = read_files(DATA / "stored-1/exhibit") | read_files(DATA / "stored-1/naming")
    folder = old_panel.sim.internals.disk / "lifeboard.data"
    with old_panel.paused():
        old_panel.sim.power_off()
        write_files(folder, stored)
        old_panel.sim.power_on()
    assert old_panel.output("patterns") == "zoe-muller 3x1 B3/S23\n"
    assert "Brought back the pattern rivals" in old_panel.run("flash").stderr
    assert read_files(folder) == stored
    assert "rivals 6x2 QuadLife" in old_panel.output("patterns")
    assert old_panel.ask("status").values["notices"] == []


def test_its_presets_describe_the_same_panels(tmp_path):
    first_release.unpack(tmp_path)
    presets = sorted(tmp_path.glob("hardware/boards/*.toml"))
    assert len(presets) == 7
    for path in presets:
        first, now = tomllib.loads(path.read_text("utf-8")), board(path.stem)
        added = now["defaults"].keys() - first["defaults"].keys()
        assert added <= {"drawing", "empty_s", "undim_s"}  # as docs/public.md says
        now["defaults"] = {key: now["defaults"][key] for key in first["defaults"]}
        assert now == first
