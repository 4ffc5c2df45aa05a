"""Rules in Hensel's notation, against Golly and against the oracle."""

import json
import random

import pytest

from lifeboard.life import rules
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.evolve import evolve
from lifeboard_tools.patterns import CellPattern, parse
from lifeboard_tools.sim.repl import execute
from lifeboard_tools.web import rule_words
from support import DATA, answer, hensel, oracle

NAMES = hensel.GOLLY["names"]
LONGEST = "{0}/{0}/256".format("01c2ace3aceij4aceijkn5aceij6ace7c8")
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def square(number):
    """The 3x3 grid of a neighbourhood's number."""
    return [[(number >> (3 * y + x)) & 1 for x in range(3)] for y in range(3)]


def test_the_oracle_agrees_with_golly():
    assert (len(hensel.GROUPS), len(set(hensel.GROUPS.values()))) == (256, 51)
    cases = map(json.loads, (DATA / "isotropic.jsonl").read_text().splitlines())
    small = [case for case in cases if case["width"] * case["height"] * case["generations"] < 2000]
    assert {case["edges"] for case in small} == {"torus", "plane", "klein", "cross"}
    for case in small:
        grid = oracle.states_of(case["start"])
        for _ in range(case["generations"]):
            grid = hensel.advance(grid, case["rule"], case["edges"])
        assert grid == oracle.states_of(case["end"]), case["name"]


def test_each_letter_means_the_shapes_that_it_does_in_golly(call):
    rings = [f"{n:09b}"[::-1].replace("0", ".").replace("1", "o") for n in range(512)]
    groups = [(hensel.GROUPS[ring[:4] + ring[5:]], ring[4]) for ring in rings]
    for group in hensel.GOLLY["shapes"]:
        expected = [int(each in ((group, "."), ("8", "o"))) for each in groups]
        assert call("transitions", f"B{group}/S8") == expected, group
        expected = [int(each in ((group, "o"), ("0", "."))) for each in groups]
        assert call("transitions", f"B0/S{group}") == expected, group


@pytest.mark.parametrize("rule", ["B3/S23", "B0158/S0478", "B13/S024V", "B26/S034H"])
def test_a_rule_that_only_counts_makes_a_table_too(call, rule):
    expected = [oracle.advance(square(number), rule, "plane")[1][1] for number in range(512)]
    assert call("transitions", rule) == expected
    assert rules.parse(rule).table is None


def test_a_rule_is_named_as_golly_names_it(call):
    for text, name in [*NAMES.items(), (LONGEST, LONGEST)]:
        assert call("spell", text)[0] == name, text


def test_every_letter_at_once_is_an_ordinary_rule():
    half = "0" + "".join(
        f"{n}{''.join(g[1] for g in hensel.GOLLY['shapes'] if g[0] == n)}" for n in "12345678"
    )
    rule = rules.parse(f"B{half}/S{half}/C256")
    assert (rule.name, rule.table) == ("012345678/012345678/256", None)


def test_any_isotropic_rule_on_any_grid(call):
    for seed, rule in enumerate(list(NAMES)[:60]):
        chance = random.Random(seed)
        rule = rule.replace("B", "B0") if seed % 5 == 0 else rule
        edges = chance.choice(["torus", "plane", "klein", "cross"])
        start = oracle.mixture(seed, 3 + seed, chance.randint(3, 7), hensel.read_rule(rule)[2])
        for row in start:  # the kernel passes quickly over empty space
            row[20:45] = [0] * len(row[20:45])
        end = hensel.advance(hensel.advance(start, rule, edges), rule, edges)
        assert call("run", start, rule, edges, 2, seed % 2 == 0)[0] == end, rule


def test_b0_is_refused_on_the_infinite_plane():
    assert "B0" in rules.objection(rules.parse("B02a/S2-i"), "infinite", 12, False)
    assert rules.objection(rules.parse("B1c/S0"), "infinite", 12, False) is None


@pytest.mark.parametrize("rule", ["B3/S2-i34q", "B1c2-a/S12", "2-i34q/2k3/4"])
def test_the_infinite_plane_runs_them_across_its_tiles(rule):
    cells = oracle.soup(5, 8, 8)
    grid = [[int((x - 9, y - 9) in cells) for x in range(26)] for y in range(26)]
    for _ in range(8):
        grid = hensel.advance(grid, rule, "plane")
    alive = {(x, y) for y, row in enumerate(grid) for x, state in enumerate(row) if state}
    left, top = min(x for x, _ in alive), min(y for _, y in alive)
    result = evolve(CellPattern(8, 8, frozenset(cells), None), rules.parse(rule), None, 8)
    assert result.cells == {(x - left, y - top) for x, y in alive}


@pytest.mark.slow
@pytest.mark.parametrize("edges", ["torus", "infinite"])
def test_the_rule_control_has_room_for_one_beside_a_rule_with_more_states(
    simulate, micropython, edges
):
    listed = ["B2-a/S12", "345/2/4", "2-i34q/3/3"]
    sim = simulate("pingpong12", engine="micropython", edges=edges, rules=listed, speed=6)
    sim.internals.lock_heap()
    for _ in listed:
        sim.press("rule")
        assert any(frame != sim.leds for frame in sim.advance(5000))


def test_the_kernel_is_loaded_only_for_such_a_rule(simulate):
    loaded = "import sys; print('lifeboard.life.kernels.isotropic' in sys.modules)"
    assert execute(simulate("panel16"), loaded) == "False\n"
    assert execute(simulate("panel16", rules=["345/2/4", "tlife"]), loaded) == "True\n"


@pytest.mark.slow
def test_settings_saved_patterns_and_the_playlist_keep_the_longest_rule(simulate):
    sim = simulate("panel16")
    requests = [f"set rule={LONGEST}", f"save dot 1x1 {LONGEST} A!", "playlist new"]
    for request in (*requests, f"item soup - 9 {LONGEST}", "playlist save"):
        assert isinstance(answer(sim, request), dict), request
    sim.power_off()
    sim.power_on()
    sim.advance(100)
    assert answer(sim, "status")["rule"] == LONGEST
    assert answer(sim, "pattern dot")["rule"] == LONGEST


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = B3/S2-i34q\nbo$2bo$3o!",
        "x = 3, y = 3, rule = b3s4q32-i bo$2bo$3o!",
        "#Life 1.05\n#R 2-i34q/3\n.*.\n..*\n***",
        "#MCell\n#GAME Life\n#RULE 2-i34q/3\n#L .A$..A$3A",
        "[M2]\n#R B3/S2-i34q\n.*$..*$***$",
        "!Rule: tlife\n.O.\n..O\nOOO",
    ],
)
def test_every_kind_of_file_may_name_one(text):
    pattern = parse(text.encode())
    assert (pattern.rule, pattern.cells) == ("B3/S2-i34q", GLIDER)


@pytest.mark.parametrize(
    "text",
    [
        "x = 1, y = 1, rule = WireWorld\nC!",
        "x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T50,50\no!",
        "x = 1, y = 1, rule = Mine\nC!\n\n@RULE Mine\n@TABLE\nn_states:4",
        "#MCell\n#GAME Larger than Life\n#L A",
        "[M2]\n#R JvN29\n1 0 0 0 9",
    ],
)
def test_a_file_with_a_known_rule_that_we_do_not_run_is_unsupported(text):
    with pytest.raises(LifeboardError, match="unsupported"):
        parse(text.encode())


@pytest.mark.parametrize(
    "rule, words",
    [
        ("B3/S2-i34q", "born with 3. It survives with 3, or with 2 or 4 in some arrangements."),
        ("B2-a/S12", "born with 2 in some arrangements. It survives with 1 or 2."),
        ("/2c/3", "born with 2 in some arrangements. None survives. Dying takes 1 generation."),
        ("B/S4w", "No cell is born. It survives with 4 in some arrangements."),
    ],
)
def test_the_page_says_which_counts_depend_on_the_arrangement(rule, words):
    described = rule_words.describe({"mode": "life", "rule": rule}, {"rule": rule, "rules": []})
    assert described["meaning"].endswith(words)
