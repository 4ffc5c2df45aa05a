"""The teaching mode under other rules than Conway's, with its fates read from the LEDs."""

import re

import pytest

from firmware.modes.life.test_classroom import colours
from support import GLIDER, answer, board, flip, hensel, lit, oracle, pictures

CURRENT = {"teach_rule": "current", "hold_ms": 0, "fade": 0}
BANNER_MS = 6000


def advance(cells, rule, edges="torus", honeycomb=False):
    grid = [[int((x, y) in cells) for x in range(12)] for y in range(12)]
    if re.search("[a-z]", rule):
        grid = hensel.advance(grid, rule, edges)
    else:
        grid = oracle.advance(grid, rule, edges, honeycomb)
    return {(x, y) for y, row in enumerate(grid) for x, state in enumerate(row) if state}


def fates(cells, rule, edges="torus", honeycomb=False):
    following = advance(cells, rule, edges, honeycomb)
    around = oracle.neighbours(12, 12, edges, rule[-1] if rule[-1] in "HV" else "", honeycomb)
    fewest = min(map(int, re.findall(r"\d", rule.partition("/S")[2])), default=0)

    def fate(cell):
        if cell in following:
            return "mint" if cell in cells else "yellow"
        if cell not in cells:
            return "dark"
        return "blue" if sum(other in cells for other in around[cell]) < fewest else "red"

    return [[fate((x, y)) for x in range(12)] for y in range(12)]


def assert_teaches(sim, cells, rule, *world):
    assert [answer(sim, "status")[key] for key in ("mode", "rule")] == ["teach", rule]
    for _ in range(2):
        sim.press("step")
        assert colours(sim.leds) == fates(cells, rule, *world)
        sim.press("step")
        cells = advance(cells, rule, *world)
        assert lit(sim.leds) == cells
    return cells


@pytest.mark.parametrize(
    "rule, edges, honeycomb",
    [
        ("B36/S125", "torus", False),
        ("B2/S", "plane", False),
        ("B3/S0458", "cross", False),
        ("B3/S2-i34q", "klein", False),
        ("B2-a/S3ai4", "torus", True),
        ("B13/S23V", "cross", False),
        ("B2/S34H", "torus", False),
        ("B2/S34H", "torus", True),
        ("B24/S2H", "plane", True),
    ],
)
def test_it_predicts_under_the_owners_rule(start, rule, edges, honeycomb):
    panel = board(grid={"shape": "honeycomb" if honeycomb else "square"})
    sim = start(panel, mode="teach", rule=rule, edges=edges, **CURRENT)
    cells = oracle.soup(7)
    flip(sim, cells)
    assert_teaches(sim, cells, rule, edges, honeycomb)


def test_under_b0_an_empty_world_is_about_to_be_born(start):
    sim = start(mode="teach", rule="B0/S", **CURRENT)
    sim.press("run")
    sim.press("clear")
    sim.press("step")
    assert colours(sim.leds) == [["yellow"] * 12] * 12


@pytest.mark.parametrize(
    "teach_rule, in_life, taught",
    [
        ("current", "B3/S2-i34q", "B3/S2-i34q"),
        ("current", "/2/3", "B3/S23"),
        ("conway", "B3/S2-i34q", "B3/S23"),
    ],
)
def test_it_takes_up_a_visitors_rule_if_it_may(start, teach_rule, in_life, taught):
    sim = start(rule="HighLife", **CURRENT | {"teach_rule": teach_rule})
    cells = oracle.soup(3)
    flip(sim, cells)
    answer(sim, f"choose rule {in_life}")
    answer(sim, "choose mode teach")
    assert_teaches(sim, cells, taught)


@pytest.mark.parametrize(
    "requests, taught",
    [
        (["choose rule Seeds", "choose mode teach"], "B2/S"),  # while the show plays
        (["send 3x1 B2-a/S12 3o!", "choose mode teach"], "B2-a/S12"),
        (["choose rule Seeds", "set mode=teach rule=Maze"], "B3/S12345"),
        (["choose rule Seeds", "choose mode boids", "choose mode teach"], "B36/S23"),
        (["set mode=teach", "set rule=tlife"], "B3/S2-i34q"),
        (["set mode=teach", "set rule=345/2/4"], "B3/S23"),
        (["choose rule Seeds", "set mode=teach", "set teach_rule=conway"], "B3/S23"),
        (["set mode=teach teach_rule=conway", "set teach_rule=current"], "B36/S23"),
    ],
)
def test_which_rule_is_in_force(start, requests, taught):
    sim = start(rule="HighLife", **CURRENT)
    for request in requests:
        assert isinstance(answer(sim, request), dict), request
    assert [answer(sim, "status")[key] for key in ("mode", "rule")] == ["teach", taught]


@pytest.mark.slow
def test_the_rule_control_passes_over_rules_with_more_states(start):
    sim = start(mode="teach", rules=["Life", "/2/3", "tlife", "345/2/4", "B36/S125"], **CURRENT)
    cells = oracle.soup(4)
    flip(sim, cells)
    for rule in ("B3/S2-i34q", "B36/S125", "B3/S23"):
        sim.press("rule")
        sim.advance(BANNER_MS)
        cells = assert_teaches(sim, cells, rule)


@pytest.mark.slow
def test_the_show_plays_the_saved_patterns_that_have_two_states(start):
    fast = board(grid={"max_speed": 60})
    sim = start(fast, mode="teach", teach_rule="current", speed=60, show_generations=1)
    assert answer(sim, "save seeds 3x3 B2/S 2o$o!") == answer(sim, "save brain 2x1 /2/3 2A!") == {}
    seen = set()
    for _ in range(12):
        sim.advance(900)
        seen.add(answer(sim, "status")["rule"])
    assert seen == {"B3/S23", "B2/S"}


@pytest.mark.slow
def test_changing_rule_and_predicting_allocate_nothing(simulate, micropython):
    rule = "B2-a/S12"
    sim = simulate(engine="micropython", mode="teach", rules=[rule], **CURRENT)
    sim.internals.lock_heap()
    sim.press("rule")
    flip(sim, GLIDER)
    sim.press("run")
    first = advance(GLIDER, rule)
    second = advance(first, rule)
    assert pictures(sim.advance(5000))[:4] == [GLIDER | first, first, first | second, second]
