"""Files under Immigration and QuadLife, through `convert`, `evolve` and `sim --headless`."""

import json
import shutil
import subprocess
from itertools import combinations_with_replacement

import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main
from lifeboard_tools.patterns import parse
from support import family_oracle as oracle
from support.family_oracle import FAMILIES

TWO_GLIDERS = "x = 9, y = 9\nbo$2bo$3o4$6b3o$6bo$7bo!"
TWO_GLIDERS_CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (6, 6), (7, 6), (8, 6), (6, 7), (7, 8)}


def lifeboard(command, text, *options):
    return CliRunner().invoke(main, [command, *options, "-"], text, catch_exceptions=False)


def output(command, text, *options):
    result = lifeboard(command, text, *options)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def evolved(text, generations, *options):
    printed = output("evolve", text, f"--generations={generations}", "--format=json", *options)
    return oracle.from_rows(json.loads(printed)["rows"])


def rle(states, width, height, rule):
    return f"x = {width}, y = {height}, rule = {rule}\n{oracle.to_rle(states, width, height)}"


def cropped(states):
    left, top = map(min, zip(*states, strict=True))
    return {(x - left, y - top): state for (x, y), state in states.items()}


@pytest.mark.parametrize("style", ["rle", "cells", "json"])
@pytest.mark.parametrize("body", ["A.B$C.D!", "2A$.A!", "2o$bo!"])
def test_convert_keeps_the_colours_or_the_lack_of_them(style, body):
    text = f"x = 3, y = 2, rule = quadlife\n{body}"
    written = output("convert", output("convert", text, f"--format={style}"), "--format=rle")
    assert "rule = QuadLife" in written and written.split()[-1] == body


@pytest.mark.parametrize(
    "text",
    [
        "[M2]\n#R QuadLife\n1 1 2 3 4\n",
        "#MCell 4.20\n#GOLLY QuadLife\n#L AB$CD",
        "!Rule: QuadLife\n12\n34",
    ],
)
def test_other_formats_load(text):
    assert parse(text.encode()).states == {(0, 0): 1, (1, 0): 2, (0, 1): 3, (1, 1): 4}


def test_a_colour_that_the_rule_lacks_is_refused():
    result = lifeboard("convert", "x = 3, y = 1, rule = Immigration\nABC!")
    assert result.exit_code == 1 and "'C'" in result.stderr


@pytest.mark.parametrize("edges", ["torus", "plane", "klein", "cross", "infinite"])
@pytest.mark.parametrize("rule", FAMILIES)
def test_evolve_keeps_a_files_colours(rule, edges):
    start = oracle.scattered(2, 10, 9, FAMILIES[rule])
    size = [] if edges == "infinite" else ["--size=10x9"]
    expected = oracle.evolve(start, (10, 9, edges) if size else None, 6)
    found = evolved(rle(start, 10, 9, rule), 6, f"--edges={edges}", *size)
    assert found == (expected if size else cropped(expected))


@pytest.mark.parametrize("grid", [None, (9, 9, "plane")])
def test_evolve_gives_each_group_of_a_plain_pattern_a_colour(grid):
    start = oracle.in_turn(TWO_GLIDERS_CELLS, grid, 2)
    options = ["--size=9x9", "--edges=plane"] if grid else []
    expected = oracle.evolve(start, grid, 7)
    found = evolved(TWO_GLIDERS, 7, "--rule=Immigration", *options)
    assert found == (expected if grid else cropped(expected))


@pytest.mark.parametrize(("rule", "row"), [("Life", "oooo"), ("Immigration", "1212")])
def test_every_colour_is_alive_under_another_rule(rule, row):
    options = "--generations=0", f"--rule={rule}", "--format=json"
    printed = output("evolve", "x = 4, y = 1, rule = QuadLife\nABCD!", *options)
    assert json.loads(printed)["rows"] == [row]


def test_dying_cells_are_no_family():
    options = "--generations=1", "--rule=QuadLife"
    result = lifeboard("evolve", "x = 2, y = 1, rule = /2/3\nAB!", *options)
    assert result.exit_code == 1 and "dying cells" in result.stderr


def test_a_census_names_objects_of_any_colours():
    printed = output("census", "x = 2, y = 2, rule = QuadLife\nAB$CD!", "--format=json")
    assert [found["name"] for found in json.loads(printed)["objects"]] == ["block"]


def test_an_apgcode_has_no_colours():
    code = output("convert", "x = 2, y = 2, rule = QuadLife\nAB$CD!", "--format=apgcode")
    assert code == "xs4_33\n"


def test_a_headless_run_reads_the_colours_off_the_leds():
    cells = {(x + 1, y + 1) for x, y in TWO_GLIDERS_CELLS}
    rows = ["".join(".O"[(x, y) in cells] for x in range(12)) for y in range(12)]
    options = "--headless", "--generations=5", "--format=json", "--switches"
    printed = output("sim", "\n".join(["!Rule: Immigration", *rows]), *options)
    torus = (12, 12, "torus")
    expected = oracle.evolve(oracle.in_turn(cells, torus, 2), torus, 5)
    assert oracle.from_rows(json.loads(printed)["rows"]) == expected


def golly_table():
    """QuadLife as a rule table. The first line that fits a cell and its neighbours decides it."""
    lines = ["@RULE QuadLife", "@TABLE", "n_states:5", "neighborhood:Moore", "symmetries:permute"]
    lines += [f"var {name}={{1,2,3,4}}" for name in "abcd"]
    lines += [f"var {name}={{0,1,2,3,4}}" for name in "efghijkl"]
    for trio in combinations_with_replacement((1, 2, 3, 4), 3):
        child = 10 - sum(trio) if len(set(trio)) == 3 else trio[1]
        lines.append(",".join(map(str, (0, *trio, 0, 0, 0, 0, 0, child))))
    lines += ["a,b,c,0,0,0,0,0,0,a", "a,b,c,d,0,0,0,0,0,a", "a,e,f,g,h,i,j,k,l,0"]
    return "\n".join(lines) + "\n"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly's bgolly")
def test_golly_reads_what_convert_writes_and_ends_as_evolve_does(tmp_path):
    text = output(
        "convert", rle(oracle.scattered(5, 16, 16, 4), 16, 16, "QuadLife"), "--format=rle"
    )
    (tmp_path / "QuadLife.rule").write_text(golly_table())
    (tmp_path / "in.rle").write_text(text)
    command = ["bgolly", "-a", "RuleLoader", "-s", f"{tmp_path}/", "-m", "60", "-o", "out.rle"]
    subprocess.run([*command, "in.rle"], cwd=tmp_path, check=True, capture_output=True)
    expected = parse((tmp_path / "out.rle").read_bytes()).states
    assert len(set(expected.values())) > 1
    assert evolved(text, 60) == cropped(expected)
