"""Heredity, and the colouring of groups, against an oracle that takes a cell at a time."""

from itertools import product
from pathlib import Path

import pytest

from support import family_oracle as oracle
from support.family_oracle import FAMILIES
from support.infinite_oracle import GLIDER, SPACESHIP

EDGES = ("torus", "plane", "klein", "cross", "infinite")


@pytest.fixture
def call(interpreter):
    """Calls a function of on_board.py, in this process and then on MicroPython."""
    interpreter.execute(Path(__file__).with_name("on_board.py").read_text())
    return interpreter.call


def listed(states):
    return [(x, y, state) for (x, y), state in states.items()]


def states_of(cells):
    return {(x, y): state for x, y, state in cells}


def grid_of(width, height, edges):
    return None if edges == "infinite" else (width, height, edges)


def coloured(call, cells, rule, width, height, edges):
    found, _ = call("colour", listed(dict.fromkeys(cells, 1)), rule, width, height, edges)
    return states_of(found)


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize("rule", FAMILIES)
def test_soups_run_as_the_oracle_says(call, rule, edges):
    for width, height, generations in [(3, 4, 1), (8, 5, 2), (12, 12, 20), (30, 4, 3), (33, 9, 8)]:
        start = oracle.scattered(width, width, height, FAMILIES[rule])
        expected = oracle.evolve(start, grid_of(width, height, edges), generations)
        cells, population = call("run", generations, listed(start), rule, width, height, edges)
        assert (states_of(cells), population) == (expected, len(expected))


def test_every_three_parents_have_the_right_child(call):
    trios = list(product((1, 2, 3, 4), repeat=3))
    start = {(5 * at + x, 1): trio[x] for at, trio in enumerate(trios) for x in range(3)}
    born = states_of(call("run", 1, listed(start), "QuadLife", 320, 3, "plane")[0])
    for at, trio in enumerate(trios):
        child = 10 - sum(trio) if len(set(trio)) == 3 else sorted(trio)[1]
        assert [born[5 * at + 1, y] for y in range(3)] == [child, trio[1], child]


def test_the_period_is_that_of_the_colours_too(call):
    # The ends of this blinker turn 1 and 3 into 4, and then take the majority of 4, 2 and 4.
    states, seen = {(1, 2): 1, (2, 2): 2, (3, 2): 3}, []
    while states not in seen:
        seen.append(states)
        states = oracle.evolve(states, (5, 5, "plane"))
    expected = len(seen) - seen.index(states)
    assert call("period", listed(seen[0]), "QuadLife", 5, 5, "plane") == expected


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize("rule", FAMILIES)
def test_groups_take_the_colours_in_turn(call, rule, edges):
    for seed, (width, height) in enumerate([(12, 12)] * 6 + [(7, 16), (32, 8), (40, 21)]):
        cells = oracle.scattered(seed, width, height, density=0.08)
        expected = oracle.in_turn(cells, grid_of(width, height, edges), FAMILIES[rule])
        assert coloured(call, cells, rule, width, height, edges) == expected


def test_a_spaceship_in_pieces_and_a_glider_over_a_corner_are_one_group_each(call):
    ship = {(x + 4, y + 4) for x, y in SPACESHIP}
    glider = {((x - 1) % 14, (y - 1) % 14) for x, y in GLIDER}
    expected = dict.fromkeys(glider, 1) | dict.fromkeys(ship, 2)
    assert coloured(call, ship | glider, "QuadLife", 14, 14, "torus") == expected


@pytest.mark.parametrize("edges", ["torus", "infinite"])
@pytest.mark.parametrize(("width", "height"), [(8, 8), (12, 12), (21, 15)])
def test_a_soup_is_cut_into_halves_or_quarters(call, width, height, edges):
    soup = oracle.scattered(1, width, height)
    halves = {(x, y): 1 + (x >= width // 2) for x, y in soup}
    quarters = {(x, y): half + 2 * (y >= height // 2) for (x, y), half in halves.items()}
    assert coloured(call, soup, "Immigration", width, height, edges) == halves
    assert coloured(call, soup, "QuadLife", width, height, edges) == quarters


def test_two_large_groups_are_no_soup(call):
    cells = {(x, y) for x in (0, 1, 2, 3, 6, 7, 8, 9) for y in range(12)}
    expected = {(x, y): 1 + (x > 4) for x, y in cells}
    assert coloured(call, cells, "QuadLife", 12, 12, "torus") == expected


def test_a_large_soup_is_spread_over_a_few_frames(call, interpreter):
    arguments = listed(oracle.scattered(1, 48, 40)), "QuadLife", 48, 40, "torus"
    # To print the cells too would take more than the heap has in one piece.
    assert 5 <= interpreter.evaluate(f"colour(*{arguments!r})[1]") <= 20
