import json

import pytest
from click.testing import CliRunner

from lifeboard_tools import evolve as limits
from lifeboard_tools.cli import main
from support import DATA, infinite_oracle, oracle

GLIDER = "bo$2bo$3o!"


def run(options, text=GLIDER):
    return CliRunner().invoke(main, ["evolve", "-", *options.split()], text)


def report(options, text=GLIDER):
    result = run(options + " --format json", text)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def rows_of(cells):
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return ["".join(str(cells.get((x, y), 0)) for x in xs) for y in ys]


@pytest.mark.parametrize("name, every", [("life", 23), ("families", 11)])
def test_a_sample_of_gollys_cases(engine, name, every):
    lines = (DATA / f"{name}.jsonl").read_text().splitlines()
    for case in map(json.loads, lines[engine == "cpython" :: every]):
        options = "--generations {generations} --size {width}x{height} --edges {edges}"
        start = json.dumps({"rows": case["start"], "rule": case["rule"]})
        assert report(f"{options.format(**case)} --engine {engine}", start) == {
            "width": case["width"],
            "height": case["height"],
            "rule": case["rule"],
            "generation": case["generations"],
            "population": sum(mark not in ".0" for mark in "".join(case["end"])),
            "rows": case["end"],
        }, case["name"]


def test_with_no_size_the_plane_is_infinite_and_the_result_is_cropped(engine):
    cells = oracle.soup(1, 9, 9)
    start = "\n".join(oracle.rows_of(cells, 9, 9)).replace("o", "O")
    expected = infinite_oracle.evolve(infinite_oracle.at(cells), 20, "345/13/4")
    result = report(f"--generations 20 --rule 345/13/4 --engine {engine}", start)
    assert result["rows"] == rows_of(expected) and result["width"] > 32


@pytest.mark.slow
def test_the_acorn_and_the_diehard(micropython):
    acorn = report("--generations 5206 --engine micropython", "bo$3bo$2o2b3o!")
    diehard = report("--generations 130", "6bo$2o$bo3b3o!")
    assert (acorn["population"], diehard["population"], diehard["rows"]) == (633, 0, [])


def test_the_largest_grid(micropython):
    result = run("--generations 8 --size 2048x2048 --engine micropython --format rle")
    assert (
        result.stdout
        == "x = 2048, y = 2048, rule = B3/S23:T2048,2048\n1024$1025bo$1026bo$1024b3o!\n"
    )


@pytest.mark.parametrize(
    "options, size, edges, corner",
    [
        ("", (6, 5), "plane", (2, 1)),
        ("--edges torus", (6, 5), "torus", (2, 1)),
        ("--size 7x7", (7, 7), "plane", (2, 2)),
        ("--size 8x8", (8, 8), "plane", (2, 2)),
        ("--rule Life", (6, 5), "plane", (2, 1)),
        ("--rule B3/S23:T7,5", (7, 5), "torus", (2, 1)),
    ],
)
def test_flags_win_over_the_files_grid(options, size, edges, corner):
    start = infinite_oracle.at(infinite_oracle.GLIDER, *corner)
    expected = oracle.rows_of(oracle.evolve(start, 13, *size, edges), *size)
    text = "x = 3, y = 3, rule = B3/S23:P6,5\n" + GLIDER
    assert report(f"--generations 13 {options}", text)["rows"] == expected


def test_rle_carries_on_where_it_left_off():
    halfway = run("--generations 17 --size 9x7 --edges torus --format rle").stdout
    expected = oracle.evolve(infinite_oracle.at(infinite_oracle.GLIDER, 3, 2), 40, 9, 7)
    assert report("--generations 23", halfway)["rows"] == oracle.rows_of(expected, 9, 7)


def test_a_proven_period_skips_any_number_of_generations():
    expected = oracle.evolve(infinite_oracle.at(infinite_oracle.GLIDER, 4, 4), 10**12 % 48)
    assert report(f"--generations {10**12} --size 12x12")["rows"] == oracle.rows_of(expected)
    assert report(f"--generations {10**12 + 1}", "3o!")["rows"] == ["o", "o", "o"]


@pytest.mark.parametrize(
    "options, text, message",
    [
        (f"--generations {10**12}", GLIDER, "limit of 1,000,000 steps"),
        ("--generations 1000 --size 2048x2048", GLIDER, "limit of 1,000,000 steps"),
        ("--generations 1 --size 2049x8", GLIDER, "to 2048x2048"),
        ("--generations 1 --size 1x8", "o!", "from 3x3"),
        ("--generations 1 --size 3x3", "4o!", "too large for the 3x3 grid"),
        ("--generations 1 --size big", GLIDER, "like 64x48"),
        ("--generations 1 --edges klein", GLIDER, "needs a size"),
        ("--generations 1 --edges infinite --size 8x8", GLIDER, "Leave out --size"),
        ("--generations 1 --rule B03/S23", GLIDER, "B0 would fill the infinite plane"),
        ("--generations 1 --rule B9", GLIDER, "more neighbours than a cell has"),
        ("--generations 1 --rule Life", "x = 2, y = 1, rule = /2/3\nAB!", "state 2"),
        ("--generations 1 --uf2 pico.uf2", GLIDER, "Add --engine rp2040"),
    ],
)
def test_refusals_name_the_cause(options, text, message):
    result = run(options, text)
    assert isinstance(result.exception, SystemExit) and result.exit_code and not result.stdout
    assert message in result.stderr


@pytest.mark.parametrize(
    "limit, text, message",
    [
        ("MAX_TILES", "999o!", "limit of 9 32x32 tiles"),
        ("MAX_TILES", GLIDER, "limit of 9 32x32 tiles"),
        ("MAX_PLANE_POPULATION", GLIDER, "limit of 9 cells"),
    ],
)
def test_the_plane_refuses_rather_than_lose_a_cell(monkeypatch, limit, text, message):
    monkeypatch.setattr(limits, limit, 9)
    result = run("--generations 70 --rule B1/S1", text)
    assert result.exit_code == 1 and not result.stdout and message in result.stderr
