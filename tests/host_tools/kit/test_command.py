import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main
from support import ROOT

HARDWARE = ROOT / "hardware"


def kit(*arguments):
    return CliRunner().invoke(main, ["kit", *map(str, arguments)])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8"])
def test_the_committed_kit_is_fresh(preset, tmp_path):
    result = kit("--board", preset, "--out", tmp_path)
    assert result.exit_code == 0, result.output
    fresh, committed = contents(tmp_path), contents(HARDWARE / preset)
    stale = sorted(name for name in fresh | committed if fresh.get(name) != committed.get(name))
    assert not stale, f"hardware/{preset} is stale. Run `make kit`."


def test_a_users_file_gets_its_kit_and_its_warnings(tmp_path):
    text = (HARDWARE / "boards/breadboard8.toml").read_text("utf-8")
    (tmp_path / "mine.toml").write_text(text.replace("# settle_us = 50", "settle_us = 2"), "utf-8")
    out = tmp_path / "new/kit"
    result = kit("--board", tmp_path / "mine.toml", "--out", out)
    assert set(result.stdout.splitlines()) == set(map(str, out.iterdir()))
    assert "Set switches.settle_us = 28" in result.stderr
    assert "has not been built" in result.stderr


@pytest.mark.slow
def test_only_a_wall_of_tiles_is_told_that_it_may_want_circuit_boards(tmp_path):
    assert "add --pcb" in kit("--board", "tiled4", "--out", tmp_path).stderr
    assert "--pcb" not in kit("--board", "breadboard8", "--out", tmp_path).stderr


def test_a_kit_made_again_drops_its_old_sheets_and_keeps_the_users_files(tmp_path):
    used, fresh = tmp_path / "used", tmp_path / "fresh"
    kit("--board", "pingpong12", "--out", used)
    own = {"schematic-mine.svg": b"<svg/>", "mine.toml": b"format = 1"}
    for name, data in own.items():
        (used / name).write_bytes(data)
    result = kit("--board", "panel16", "--out", used)
    kit("--board", "panel16", "--out", fresh)
    assert contents(used) == contents(fresh) | own
    assert f"Removed {used / 'schematic-registers.svg'}" in result.stderr


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = kit("--board", "panel16", "--out", tmp_path / "file/kit")
    assert result.exit_code == 1
    assert "Give --out a folder" in result.stderr
