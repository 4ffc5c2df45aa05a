"""Every family of rule on every kind of edge, against Golly and against the oracle."""

import json
import random

import pytest

from support import DATA, oracle

BOUNDED = ["torus", "plane", "klein", "cross"]


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def any_rule(chance, suffix, states):
    counts = range({"": 9, "V": 5, "H": 7}[suffix])
    birth, survival = ("".join(str(n) for n in counts if chance.random() < 0.4) for _ in "bs")
    return (f"B{birth}/S{survival}" if states == 2 else f"{survival}/{birth}/{states}") + suffix


def expected(grid, rule, edges, generations, honeycomb=False):
    for _ in range(generations):
        grid = oracle.advance(grid, rule, edges, honeycomb)
    return [grid, sum(state > 0 for row in grid for state in row)]


@pytest.mark.parametrize(
    "name, count", [("life.jsonl", 200), ("families.jsonl", 80), ("isotropic.jsonl", 60)]
)
def test_golly_cases(call, name, count):
    assert len(cases(name)) == count
    for case in cases(name):
        start = oracle.states_of(case["start"])
        grid, _ = call("run", start, case["rule"], case["edges"], case["generations"])
        assert grid == oracle.states_of(case["end"]), case["name"]


def test_the_oracle_agrees_with_golly():
    small = [c for c in cases("families.jsonl") if c["width"] * c["height"] < 400]
    assert {case["edges"] for case in small} == set(BOUNDED)
    for case in small:
        start = oracle.states_of(case["start"])
        grid, _ = expected(start, case["rule"], case["edges"], case["generations"])
        assert grid == oracle.states_of(case["end"]), case["name"]


@pytest.mark.slow
def test_any_rule_on_any_grid(call):
    for seed in range(140):
        chance = random.Random(seed)
        width, height, edges = 3 + seed % 70, chance.randint(3, 7), chance.choice(BOUNDED)
        states = chance.choice([2, 2, 2, 3, 4, 5, 6, 9, 10, 130, 256, chance.randint(3, 256)])
        suffix = chance.choice(["", "", "V", "H"])
        honeycomb = suffix != "H" and chance.random() < 0.5  # which these rules must ignore
        grid = oracle.mixture(seed, width, height, states)
        task = grid, any_rule(chance, suffix, states), edges, 3
        assert call("run", *task, honeycomb) == expected(*task), seed


def test_each_count_alone_gives_birth_or_survival(call):
    # Rows grow denser, so that every count from 0 to 8 meets both a live and a dead cell.
    chance = random.Random(1)
    grid = [[int(chance.random() < y / 23) for _ in range(24)] for y in range(24)]
    for rule in [spelling.format(n) for n in range(9) for spelling in ("B{}/S", "B/S{}")]:
        result = expected(grid, rule, "torus", 1)
        assert result[1] > 0
        assert call("run", grid, rule, "torus", 1) == result, rule


def test_a_honeycomb_counts_the_balls_that_touch(call):
    for seed in range(48):
        chance = random.Random(seed)
        edges, states = BOUNDED[seed % 4], chance.choice([2, 2, 3, 7])
        odd = {"torus": 0, "plane": chance.randrange(2)}.get(edges, 1)
        grid = oracle.mixture(seed, chance.randint(3, 35), 2 * chance.randint(2, 4) + odd, states)
        task = grid, any_rule(chance, "H", states), edges, 3, True
        assert call("run", *task) == expected(*task), seed


def test_odd_rows_of_a_honeycomb_sit_to_the_right(call):
    seed = ["........", ".o......", ".....o..", "........"]
    ring = [".oo.....", "o.o.oo..", ".oo.o.o.", "....oo.."]
    grid, _ = call("run", oracle.states_of(seed), "B1/SH", "plane", 1, True)
    assert grid == oracle.states_of(ring)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "345/2/4", "B2/S34H"])
def test_a_tile_takes_its_neighbours_from_its_ghosts(call, rule):
    around = oracle.mixture(7, 34, 34, oracle.read_rule(rule)[2])
    # One more row on top makes the tile's row 0 an even one.
    after = oracle.advance([[0] * 34, *around], rule, "plane", True)
    assert call("tile", around, rule, True) == [row[1:-1] for row in after[2:-1]]


def test_a_change_of_rule_keeps_the_living_and_drops_the_dying(call):
    names = ["345/2/9", "B3/S23", "/2/3", "B2/S34H", "23/3/200", "12/34/3"]
    grid = oracle.mixture(3, 13, 9, 9)
    for turn, result in enumerate(call("change_rules", grid, names)):
        grid, population = expected(grid, names[turn], "torus", 2)
        assert result == [grid, population, 2 * turn + 2], names[turn]
        grid = [[int(state == 1) for state in row] for row in grid]
