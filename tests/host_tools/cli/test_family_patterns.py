"""A pattern's families, on their way to a panel and back."""

import json

import pytest

from lifeboard_tools.device import backup
from support import family_oracle as oracle

HEADER = "x = 12, y = 12, rule = QuadLife\n"
COLOURED = HEADER + "2$.AB3.2A$.CD3.2A!\n"
TWO_BLOCKS = {(x, y): 1 + (x > 4) for x in (1, 2, 6, 7) for y in (2, 3)}


def states(panel, *options):
    result = panel.run("get", "--format", "json", *options)
    assert (result.exit_code, result.stderr) == (0, "")
    return oracle.from_rows(json.loads(result.stdout)["rows"])


@pytest.mark.parametrize("edges", ["torus", "infinite"])
def test_a_files_colours_come_back_from_the_panel_and_from_its_seed(panel, edges):
    panel.output("set", f"edges={edges}")
    panel.output("send", "-", stdin=COLOURED)
    assert panel.output("get", "--format", "rle") == COLOURED
    assert panel.output("get", "--seed", "--format", "rle") == COLOURED
    assert states(panel) == states(panel, "--seed")


def test_a_file_without_colours_gets_them_on_the_panel_but_not_in_its_seed(panel):
    plain = HEADER + "2$b2o3b2o$b2o3b2o!\n"
    panel.output("send", "-", stdin=plain)
    assert states(panel) == TWO_BLOCKS
    assert panel.output("get", "--seed", "--format", "rle") == plain


def test_a_drawing_has_its_colours_in_the_seed(panel):
    panel.output("set", "rule=immigration")
    with panel.paused():
        for cell in TWO_BLOCKS:
            panel.sim.flip(*cell)
        panel.sim.advance(200)
    assert states(panel, "--seed") == TWO_BLOCKS


def test_a_saved_pattern_keeps_its_colours_through_a_backup(panel, tmp_path):
    panel.output("send", "-", "--save", "--name", "blocks", stdin=COLOURED)
    panel.output("backup", tmp_path / "wall.json")
    saved = json.loads((tmp_path / "wall.json").read_text())["patterns"]["blocks"]
    assert (saved["rule"], saved["rle"]) == ("QuadLife", COLOURED.split()[-1])
    assert backup.read(tmp_path / "wall.json").patterns["blocks"].rle == saved["rle"]
