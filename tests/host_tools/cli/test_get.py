"""`get` gives the whole pattern as RLE, and otherwise says when it gives a part."""

import json

import pytest

from lifeboard_tools import patterns
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import wire
from lifeboard_tools.patterns.panel import PanelGrid
from support import PULSAR, oracle


@pytest.fixture
def infinite(panel):
    panel.output("set", "edges=infinite")
    return panel


@pytest.mark.slow
def test_a_pulsar_comes_back_whole_from_a_panel_that_shows_a_part(infinite):
    infinite.output("send", "pulsar")
    result = infinite.run("get", "--format", "rle")
    assert patterns.parse(result.stdout.encode()).cells == PULSAR and result.stderr == ""
    rows = json.loads((result := infinite.run("get", "--format", "json")).stdout)["rows"]
    assert (len(rows), len(oracle.cells_of(rows))) == (12, 36)
    for said in (result.stderr, infinite.run("get").stderr):
        assert "36 of 48" in said and "--format rle" in said


def test_a_pattern_that_is_all_in_view_keeps_the_panels_frame(infinite):
    infinite.output("send", "glider")
    rle = infinite.output("get", "--format", "rle")
    assert rle == "x = 12, y = 12, rule = B3/S23\n4$5bo$6bo$4b3o!\n"
    assert infinite.run("get").stderr == ""


def test_cells_far_out_of_view_keep_their_states(infinite):
    rle = "x = 205, y = 91, rule = /2/16\nAJ200.2OB90$100.K!\n"
    infinite.output("send", "-", stdin=rle)
    assert infinite.output("get", "--format", "rle") == rle
    assert "part" in infinite.run("get").stderr


def test_states_over_nine_come_back_from_a_bounded_grid(panel):
    rle = "x = 12, y = 12, rule = /2/256\nAIJ2X$pA10.yO!\n"
    panel.output("send", "-", stdin=rle)
    result = panel.run("get", "--format", "rle")
    assert (result.stdout, result.stderr) == (rle, "")


def test_stretches_may_come_in_any_order_and_start_anywhere():
    lines = ["30 -2 o", "-3 -2 2b2ob", "0 7 .pA2B"]
    expected = {(30, -2): 1, (-1, -2): 1, (0, -2): 1, (1, 7): 25, (2, 7): 2, (3, 7): 2}
    assert wire.read_stretches(lines) == expected


@pytest.mark.parametrize("line", ["0 0 o$o", "0 o", "0 0 yP", "0 0 3", "0 0 9999999o"])
def test_a_damaged_stretch_is_refused(line):
    with pytest.raises(LifeboardError, match="Try again"):
        wire.read_stretches([line])


def test_a_honeycomb_keeps_its_shape_above_the_panel():
    ring = dict.fromkeys([(5, -3), (6, -3), (5, -2), (7, -2), (5, -1), (6, -1)], 1)
    world = PanelGrid(12, 12, "infinite", is_honeycomb=True).world(ring, "B2/S34H")
    assert patterns.write(world, "rle") == "x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!"
