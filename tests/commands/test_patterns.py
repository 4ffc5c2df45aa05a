import json

import pytest

import oracle
from support import GLIDER, lit

GLIDER_RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def grid(panel):
    return oracle.cells_of(json.loads(panel.output("get", "--format", "json"))["rows"])


def test_a_sent_pattern_is_centred_shown_and_got_back(panel):
    panel.output("send", "-", stdin=GLIDER_RLE)
    assert grid(panel) == GLIDER
    assert panel.output("get").splitlines()[4:7] == [".....O......", "......O.....", "....OOO....."]
    assert panel.output("get", "--format", "rle") == (
        "x = 12, y = 12, rule = B3/S23\n4$5bo$6bo$4b3o!\n"
    )
    with panel.paused():
        panel.sim.advance(1500)
        assert lit(panel.sim.leds) == GLIDER
    assert panel.output("patterns") == ""


def test_a_full_frame_keeps_its_place_and_an_empty_one_clears(panel):
    panel.output("send", "-", stdin="x = 12, y = 12, rule = B3/S23:T12,12\n2o$2o!")
    assert grid(panel) == {(0, 0), (1, 0), (0, 1), (1, 1)}
    panel.output("send", "-", stdin="x = 40, y = 40\n!")
    assert grid(panel) == set()


def test_a_long_pattern_goes_in_pieces(serve, engine):
    wall = serve("wall1920", engine=engine)
    cells = oracle.soup(1, 48, 40)
    text = "\n".join(oracle.rows_of(cells, 48, 40))
    wall.output("send", "-", "--save", "--name", "n" * 24, stdin=text)
    assert grid(wall) == cells
    assert wall.output("patterns") == "n" * 24 + " 48x40 B3/S23\n"


def test_saved_patterns_are_listed_and_deleted(panel, tmp_path):
    file = tmp_path / "My Glider (2).rle"
    file.write_text("x = 30, y = 30\n20$20b3o!")
    panel.output("send", file, "--save")
    assert panel.output("patterns") == "my-glider-2 3x1 B3/S23\n"
    panel.output("patterns", "--delete", "my-glider-2")
    assert panel.output("patterns") == ""
    assert "my-glider-2" in panel.refusal("patterns", "--delete", "my-glider-2")


def test_an_unsuitable_pattern_changes_nothing(serve):
    panel = serve()
    panel.output("send", "-", stdin=GLIDER_RLE)
    for text, cause in (("13o!", "too large"), ("x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23")):
        assert cause in panel.refusal("send", "-", "--save", "--name", "a", stdin=text)
    assert grid(panel) == GLIDER and panel.output("patterns") == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["send", "-", "--save"], "--name"),
        (["send", "-", "--name", "a"], "--save"),
        (["send", "-", "--save", "--name", ""], "1 to 24"),
        (["send", "-", "--save", "--name", "a 1x1 o!"], "1 to 24"),
        (["patterns", "--delete", "a\n"], "1 to 24"),
        (["patterns", "--delete", "a\rset speed=1"], "1 to 24"),
        (["send", "missing.rle"], "Cannot read"),
        (["get"], "No board found"),
    ],
)
def test_mistakes_name_their_cause(unplugged, arguments, cause):
    assert cause in unplugged.refusal(*arguments, stdin=GLIDER_RLE)
