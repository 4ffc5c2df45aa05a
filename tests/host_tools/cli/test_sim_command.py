import json

import pytest
from click.testing import CliRunner

from lifeboard_tools import boards
from lifeboard_tools.cli import main
from support import GLIDER, oracle

GLIDER_RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def headless(*arguments, pattern=GLIDER_RLE):
    return CliRunner().invoke(main, ["sim", "--headless", "--switches", "-", *arguments], pattern)


@pytest.mark.parametrize("generations", [0, 1, 7, 48])
def test_the_glider_flies_and_returns(engine, generations):
    result = headless("--generations", str(generations), "--format", "json", "--engine", engine)
    assert json.loads(result.stdout) == {
        "width": 12,
        "height": 12,
        "rule": "B3/S23",
        "generation": generations,
        "population": 5,
        "rows": oracle.rows_of(oracle.evolve(GLIDER, generations % 48)),
    }


@pytest.mark.parametrize(("preset", "side"), [("breadboard8", 8), ("maxfield12", 12)])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_full_frame_keeps_its_place(preset, side, seed):
    cells = oracle.soup(seed, side, side)
    text = "\n".join(oracle.rows_of(cells, side, side)).replace("o", "O")
    result = headless("--board", preset, "--generations", "30", "--format", "json", pattern=text)
    expected = oracle.evolve(cells, 30, side, side)
    assert json.loads(result.stdout)["rows"] == oracle.rows_of(expected, side, side)


@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8"])
@pytest.mark.parametrize("generations", ["0", "3"])
def test_an_empty_pattern_stays_empty(preset, generations):
    arguments = ["--board", preset, "--generations", generations, "--format", "json"]
    assert json.loads(headless(*arguments, pattern="x = 5, y = 5\n!").stdout)["population"] == 0


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        ("B2/S", [".....oo.....", "............", ".....oo....."]),
        ("/2/3", ["000001100000", "000002200000", "000001100000"]),
    ],
)
def test_switches_run_under_the_files_rule(rule, rows):
    text = f"x = 2, y = 1, rule = {rule}\n2o!"
    report = json.loads(headless("--generations", "1", "--format", "json", pattern=text).stdout)
    assert (report["rule"], report["rows"][4:7]) == (rule, rows)


def test_a_honeycomb_runs_gollys_hexagonal_pattern():
    arguments = ["--board", "honeycomb", "--generations", "1", "--format", "json"]
    result = headless(*arguments, pattern="x = 2, y = 1, rule = B2/S34H\n2o!")
    (x, y), below = sorted(oracle.cells_of(json.loads(result.stdout)["rows"]))
    assert below == (x + 1, y + 2)


@pytest.mark.slow
def test_on_the_infinite_plane_the_window_is_read_at_the_generation_asked(tmp_path):
    file = tmp_path / "board.toml"
    text = boards.presets()["pingpong12"].read_text("utf-8")
    file.write_text(text.replace("[defaults]", '[defaults]\nedges = "infinite"\n'), "utf-8")
    arguments = ["--board", str(file), "--generations", "90", "--format", "json"]
    result = headless(*arguments, pattern="b2o$2o$bo!")
    start = {(x + 44, y + 44) for x, y in oracle.cells_of([".oo", "oo.", ".o."])}
    rows = oracle.rows_of(oracle.evolve(start, 90, 92, 92, "plane"), 92, 92)
    assert json.loads(result.stdout)["rows"] == [row[40:52] for row in rows[40:52]]


@pytest.mark.parametrize("setting", ['drawing = "patient"', 'drawing = "drop"', "sleep_s = 1"])
def test_an_exhibits_settings_do_not_change_the_result(tmp_path, setting):
    file = tmp_path / "board.toml"
    text = boards.presets()["breadboard8"].read_text("utf-8").partition("[defaults]")[0]
    file.write_text(f"{text}[defaults]\n{setting}\n", "utf-8")
    result = headless("--board", str(file), "--generations", "32", "--format", "json")
    assert json.loads(result.stdout)["rows"] == oracle.rows_of(
        {(x - 2, y - 2) for x, y in GLIDER}, 8, 8
    )


def test_a_pattern_for_another_grid_is_centred_with_a_warning():
    result = headless("--format", "json", pattern="#MCell\n#BOARD 8x8\n#WRAP 1\n#L .A$2.A$3A")
    assert json.loads(result.stdout)["rows"] == oracle.rows_of(GLIDER)
    assert "8x8 grid with torus edges" in result.stderr


def test_glowing_levers_are_not_cells():
    result = headless("--generations", "3", "--format", "json", pattern="OO\n")
    assert json.loads(result.stdout)["population"] == 0


@pytest.mark.parametrize(
    ("arguments", "pattern", "cause"),
    [
        (["--board", "panel16"], GLIDER_RLE, "no switches"),
        (["--board", "pingpong"], GLIDER_RLE, "pingpong12"),
        ([], "x = 3, y = 1, rule = B3/S23:P12,12\n3o!", "plane edges"),
        ([], "x = 2, y = 1, rule = /2/3\nAB!", "dying cells"),
        ([], "x = 2, y = 1, rule = 345/2/4\n2A!", "cannot tell apart"),
        ([], "13o!", "13"),
        (["--terminal"], GLIDER_RLE, "not both"),
    ],
)
def test_mistakes_name_their_cause(arguments, pattern, cause):
    result = headless(*arguments, pattern=pattern)
    assert result.exit_code != 0 and isinstance(result.exception, SystemExit)
    assert cause in result.stderr and not result.stdout
