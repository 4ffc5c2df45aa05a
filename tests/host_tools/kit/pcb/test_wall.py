"""Which descriptions the boards suit, and what is said when they do not or KiCad is missing."""

import json
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from lifeboard_tools import boards
from lifeboard_tools.boards import Description
from lifeboard_tools.cli import main
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.kit.pcb import circuit, controller, kicad, kicad_text, tile
from lifeboard_tools.kit.pcb.wall import wall_of
from support import ROOT, board
from support.tiled import tiled


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"chip": "rp2040"}, "chip must be one of pico"),
        ({"grid": {"width": 20}}, "a larger wall is several"),
        ({"grid": {"shape": "honeycomb"}}, "grid.shape"),
        ({"leds": {"pins": [12]}}, r"leds.pins must be \[12, 13, 14\]"),
        ({"leds": {"pins": [13, 12, 14]}}, r"leds.pins must be \[12, 13, 14\]"),
        ({"leds": {"serpentine": True}}, "the path"),
        ({"leds": {"order": "RGB"}}, "leds.order"),
        ({"power": {"volts": 12}}, "5 V supply"),
        ({"power": {"supply_ma": 20_000, "budget_ma": 12_000}}, "main fuse"),
        ({"switches": {"latch": 21}}, "latch = 17"),
        ({"switches": {"diodes": "row-to-column"}}, "diodes"),
        ({"switches": {"inverted": True}}, None),
        ({"switches": {"width": 8}}, "width"),
        ({"switches": {"settle_us": 20}}, "settle_us"),
        ({"switches": {"controls": ["run"]}, "buttons": None}, "switches.controls"),
        ({"switches": None, "kit": None}, "shift-registers"),
        (
            {"switches": {"type": "momentary"}, "kit": {"switch": "arcade", "hole_mm": 30}},
            'kit.switch must be "toggle" or "tactile"',
        ),
        ({"kit": {"hole_mm": 6.5}}, "kit.hole_mm must be from 7 to 8"),
        ({"buttons": {"run": 11}}, "buttons.run must be 2"),
        ({"knobs": {"speed": 28}}, "knobs.speed must be 26"),
        ({"chip": "pico2-w", "buttons": None, "knobs": None}, None),
    ],
)
def test_a_description_suits_the_boards_or_is_told_why_not(changes, words):
    description = Description.of(board("tiled12", **changes))
    if words:
        with pytest.raises(LifeboardError, match=words):
            wall_of(description)
    else:
        assert wall_of(description).across == 3


def test_the_controller_is_the_same_for_every_wall():
    walls = tiled(1, 1, 25, "tactile"), tiled(4, 4, 100)
    assert len({kicad_text.board_file(controller.lay_out(wall_of(w)), {}) for w in walls}) == 1


def test_a_whole_row_of_closed_switches_reads_low_through_its_guard():
    parts = circuit.controller(wall_of(tiled(4, 4)))
    guard = float(parts["guards ROW16"].value.removesuffix(" Ω"))
    pull_up = 1000 * float(parts["pulls up COL16"].value.removesuffix(" kΩ"))
    # At 0.94 V, the most that a 74HC165 reads as low, sixteen columns' current must flow away
    # through a 60 Ω driver, the guard, and a diode that drops 0.6 V in the cold.
    assert 16 * (3.3 - 0.94) / pull_up * (60 + guard) + 0.6 < 0.94


def kit(*arguments):
    return CliRunner().invoke(main, ["kit", "--pcb", *map(str, arguments)])


def test_a_hand_wired_board_is_pointed_to_the_preset(tmp_path):
    result = kit("--out", tmp_path / "out")
    assert result.exit_code == 1 and "lifeboard boards tiled12" in result.stderr
    assert "would not work with pingpong12:" in result.stderr
    assert not (tmp_path / "out").exists()


def edited(folder, *replacements):
    """A file of tiled12, as somebody has edited it."""
    text = (ROOT / "hardware/boards/tiled12.toml").read_text("utf-8")
    for old, new in replacements:
        text = text.replace(old, new)
    (folder / "mine.toml").write_text(text, "utf-8")
    return folder / "mine.toml"


def test_a_refusal_names_the_file_and_does_not_advise_overwriting_it(tmp_path):
    mine = edited(tmp_path, ("height = 12", "height = 4"))
    assert f"work with {mine}:" in (said := kit("--board", mine, "--out", tmp_path).stderr)
    assert "leds.pins must be [12]" in said and ">" not in said


def test_the_guide_gives_the_pins_for_every_other_height():
    guide = (ROOT / "hardware/tiles.md").read_text("utf-8")
    given = re.findall(r"`(\[[\d, ]+\])` for (\d+)", guide)
    pins_of = {int(height): json.loads(pins) for pins, height in given}
    assert pins_of.keys() == {4, 8, 16}
    for height, pins in pins_of.items():
        values = board("tiled12", grid={"height": height}, leds={"pins": pins})
        assert wall_of(Description.of(values)).down == height // 4


@pytest.mark.slow
@pytest.mark.parametrize("pythons", [[], [Path(sys.executable)]], ids=["none", "without pcbnew"])
def test_without_kicad_another_tile_is_told_what_to_install(pythons, tmp_path, monkeypatch):
    monkeypatch.setattr(kicad, "pythons", lambda: pythons)
    mine = edited(tmp_path, ("pitch_mm = 50", "pitch_mm = 25"))
    result = kit("--board", mine, "--out", tmp_path / "out")
    assert result.exit_code == 1 and "apt install" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_without_kicad_a_wall_of_the_shipped_tiles_gets_its_own_papers(tmp_path, monkeypatch):
    monkeypatch.setattr(kicad, "pythons", list)
    mine, out = edited(tmp_path, ("width = 12", "width = 16")), tmp_path / "out"
    out.mkdir()
    (out / "tile-front.png").write_bytes(b"of an earlier kit")
    result = kit("--board", mine, "--out", out)
    assert result.exit_code == 0 and "hardware/tiled12" in result.stderr
    assert {"cables.svg", "face-panel.svg", "face-panel.pdf"} < {p.name for p in out.iterdir()}
    assert (out / "tile-front.png").exists()
    page = " ".join((out / "order.md").read_text("utf-8").split())
    assert "| 12 | Assembled tile" in page and "16×12 cells" in page
    assert "850 × 720 mm" in page  # 15 pitches, and a border of 50 mm at each side


def test_only_a_tile_that_is_laid_out_as_the_shipped_one_is_taken_for_it():
    def laid_out(wall):
        return kicad_text.board_file(tile.lay_out(wall), {})

    shipped = laid_out(wall_of(boards.load("tiled12")))
    wide_holes = Description.of(board("tiled12", kit={"hole_mm": 8}))
    for description in (tiled(4, 2), wide_holes, tiled(pitch_mm=49), tiled(switch="tactile")):
        wall = wall_of(description)
        assert wall.has_shipped_boards == (laid_out(wall) == shipped)
