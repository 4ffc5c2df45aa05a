import json

import pytest
from click.testing import CliRunner

import oracle
from lifeboard_tools.cli import main
from support import GLIDER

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


def test_glowing_levers_are_not_cells():
    result = headless("--generations", "3", "--format", "json", pattern="OO\n")
    assert json.loads(result.stdout)["population"] == 0


@pytest.mark.parametrize(
    ("arguments", "pattern", "cause"),
    [
        (["--board", "panel16"], GLIDER_RLE, "no switches"),
        (["--board", "pingpong"], GLIDER_RLE, "pingpong12"),
        ([], "x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23"),
        ([], "13o!", "13"),
        (["--terminal"], GLIDER_RLE, "not both"),
    ],
)
def test_mistakes_name_their_cause(arguments, pattern, cause):
    result = headless(*arguments, pattern=pattern)
    assert result.exit_code != 0 and isinstance(result.exception, SystemExit)
    assert cause in result.stderr and not result.stdout
