import json

import pytest

from support import GLIDER, lit, oracle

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


def test_a_pattern_for_a_grid_of_the_panels_size_starts_where_golly_puts_it(serve):
    panel = serve()
    panel.output("send", "-", stdin="#CXRLE Pos=3,-6\nx = 2, y = 2, rule = Life:T12,12\n2o$2o!")
    assert grid(panel) == {(9, 0), (10, 0), (9, 1), (10, 1)}


def test_a_pattern_for_another_grid_is_centred_with_a_warning(serve):
    panel = serve()
    result = panel.run("send", "-", stdin="#MCell\n#BOARD 8x8\n#WRAP 1\n#L .A$2.A$3A")
    assert result.exit_code == 0 and "8x8 grid with torus edges" in result.stderr
    assert grid(panel) == GLIDER


@pytest.mark.slow
def test_a_long_pattern_goes_in_pieces(serve, engine):
    wall = serve("wall1920", engine=engine)
    cells = oracle.soup(1, 48, 40)
    text = "\n".join(oracle.rows_of(cells, 48, 40))
    wall.output("send", "-", "--save", "--name", "n" * 24, stdin=text)
    assert grid(wall) == cells
    assert wall.output("patterns") == "n" * 24 + " 48x40 -\n"


def test_saved_patterns_are_listed_and_deleted(panel, tmp_path):
    file = tmp_path / "My Glider (2).rle"
    file.write_text("x = 30, y = 30\n20$20b3o!")
    panel.output("send", file, "--save")
    assert panel.output("patterns") == "my-glider-2 3x1 -\n"
    panel.output("patterns", "--delete", "my-glider-2")
    assert panel.output("patterns") == ""
    assert "my-glider-2" in panel.refusal("patterns", "--delete", "my-glider-2")


@pytest.mark.slow
def test_files_with_alike_names_are_all_kept_and_replacing_is_said(serve, tmp_path):
    panel = serve()
    titles = [f"Period 30 glider gun variant {n}" for n in (1, 2)] + ["café", "cafè"]
    for length, title in enumerate(titles, start=1):
        (tmp_path / f"{title}.rle").write_text(f"{length}o!")
        assert "replacing" not in panel.run("send", tmp_path / f"{title}.rle", "--save").stderr
    assert "replacing" in panel.run("send", tmp_path / "café.rle", "--save").stderr
    sizes = [line.split()[1] for line in panel.output("patterns").splitlines()]
    assert sorted(sizes) == ["1x1", "2x1", "3x1", "4x1"]
    said = [panel.run("send", "glider", "--save", "--name", "mine").stderr for _ in range(2)]
    assert ["replacing" in text for text in said] == [False, True]


@pytest.mark.slow
def test_an_unsuitable_pattern_changes_nothing(serve):
    panel = serve()
    panel.output("send", "-", stdin=GLIDER_RLE)
    for text, cause in (("13o!", "too large"), ("x = 3, y = 1, rule = Life:P12,12\n3o!", "plane")):
        assert cause in panel.refusal("send", "-", "--save", "--name", "a", stdin=text)
    assert grid(panel) == GLIDER and panel.output("patterns") == ""


def test_a_pattern_runs_under_its_own_rule_or_else_the_panels(panel):
    assert panel.output("set", "rule=Day & Night") == "rule=B3678/S34678\n"
    panel.output("send", "-", stdin="x = 3, y = 1, rule = Star Wars\nABC!")
    report = json.loads(panel.output("get", "--format", "json"))
    assert (report["rule"], report["rows"][5]) == ("345/2/4", "000012300000")
    panel.output("send", "-", stdin="3o!")
    assert panel.output("get", "--format", "rle").startswith("x = 12, y = 12, rule = B3678/S34678")


@pytest.mark.slow
def test_the_infinite_plane_takes_more_than_the_panel_shows(serve):
    panel = serve()
    assert "edges=infinite" in panel.refusal("send", "gosper-gun")
    panel.output("set", "edges=infinite")
    panel.output("send", "gosper-gun", "--save")
    lines = panel.output("status").splitlines()
    assert {"Edges       infinite", "Population  36", "Window      at 0, 0"} <= set(lines)
    assert any(line.startswith("Tiles") and line.endswith(", exact") for line in lines)
    assert panel.output("patterns") == "gosper-gun 36x9 B3/S23\n"
    assert "8,000" in panel.refusal("send", "-", stdin="bo" * 4001 + "!")


def test_a_honeycomb_takes_and_gives_gollys_skew(serve):
    panel = serve("honeycomb")
    panel.output("send", "-", stdin="x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!")
    ring = [".....OO.....", "....O.O.....", ".....OO....."]
    assert panel.output("get").splitlines()[4:7] == ring
    assert panel.output("get", "--format", "rle") == (
        "x = 18, y = 12, rule = B2/S34H\n4$7b2o$7bobo$8b2o!\n"
    )


def test_the_longest_request_fits_a_line(serve):
    panel = serve()
    rule = "012345678/012345678/256"
    text = f"x = 12, y = 12, rule = {rule}\n" + ("pAyO" * 6 + "$") * 12
    panel.output("send", "-", "--save", "--name", "n" * 24, stdin=text)
    result = panel.run("get")
    assert result.stdout.splitlines() == [f"!Rule: {rule}", *["9" * 12] * 12]
    assert "higher ones as 9" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["send", "-", "--save"], "--name"),
        (["send", "-", "--name", "a"], "--save"),
        (["send", "-", "--save", "--name", ""], "a letter or a digit"),
        (["send", "-", "--save", "--name", "a\x1b[2J"], "cannot be shown"),
        (["send", "-", "--save", "--name", "李" * 21], "Shorten it to 20 characters"),
        (["patterns", "--delete", "a\n"], "cannot be shown"),
        (["patterns", "--delete", "a\rset speed=1"], "cannot be shown"),
        (["send", "missing.rle"], "Cannot read"),
        (["get"], "No board found"),
    ],
)
def test_mistakes_name_their_cause(unplugged, arguments, cause):
    assert cause in unplugged.refusal(*arguments, stdin=GLIDER_RLE)
