"""What counts as one object, on every kind of edge and under other rules."""

from pathlib import Path

import pytest

from support import PULSAR, infinite_oracle, oracle
from support.objects import CASES, NAMED, forms, later, moved, orientations
from support.oracle import cells_of

GLIDER, BLOCK, BLINKER = NAMED["glider"], NAMED["block"], {(0, 0), (1, 0), (2, 0)}


@pytest.fixture
def take(interpreter):
    """How many objects have each name, or else each apgcode. With no answer, the verdict."""
    interpreter.execute(Path(__file__).with_name("on_board.py").read_text())

    def take(cells, *surface, by="name", **options):
        found = interpreter.call("take", sorted(cells), *surface, **options)
        if isinstance(found, str):
            return found
        return {one[by] or one["apgcode"]: one["count"] for one in found}

    return take


def glued(cells, edges, width, height):
    """Where cells of the open plane lie, once its edges have been joined."""

    def place(x, y):
        mirror_x = edges != "torus" and y // height % 2
        mirror_y = edges == "cross" and x // width % 2
        return (-1 - x if mirror_x else x) % width, (-1 - y if mirror_y else y) % height

    return {place(x, y) for x, y in cells}


@pytest.mark.slow
def test_every_object_in_every_phase_and_orientation(on_micropython):
    on_micropython.execute(Path(__file__).with_name("on_board.py").read_text())
    for case in CASES:
        for phase in range(case["period"]):
            for form in list(orientations(later(cells_of(case["rows"]), phase)))[phase % 2 :: 2]:
                [found] = on_micropython.call("take", sorted(form))
                assert (found["apgcode"], found["count"]) == (case["apgcode"], 1), (case, phase)


def test_neighbours_that_do_not_affect_each_other_count_separately(take):
    traffic_light = later(cells_of([".o.", "ooo"]), 20)
    assert take(traffic_light) == take(later(traffic_light)) == {"blinker": 4}
    assert take(BLOCK | moved(BLOCK, 3, 0)) == {"block": 2}
    assert take(later(cells_of(["ooooooo"]), 20)) == {"beehive": 4}


@pytest.mark.parametrize("name", ["aircraft carrier", "beacon", "lightweight spaceship"])
def test_an_object_in_pieces_counts_once(take, name):
    assert take(NAMED[name]) == take(later(NAMED[name])) == {name: 1}


@pytest.mark.parametrize("edges", ["torus", "klein", "cross"])
def test_an_object_across_an_edge_is_whole(take, edges):
    for dx, dy in [(-1, 4), (4, -1), (10, 5), (5, 10)]:
        for name in ("glider", "beehive", "aircraft carrier"):
            cells = glued(moved(NAMED[name], dx, dy), edges, 12, 12)
            assert take(cells, edges, 12, 12) == {name: 1}, (name, dx, dy)


def test_a_pulsar_round_the_corner_of_a_torus(take):
    assert take(glued(moved(PULSAR, -6, -6), "torus", 17, 17), "torus", 17, 17) == {"pulsar": 1}


def test_what_repeats_only_because_of_the_edges_has_no_name(take):
    stripe = {(x, y) for x in range(12) for y in range(0, 12, 2)}
    assert oracle.evolve(stripe) == stripe
    assert take(stripe, "torus", 12, 12) == "changing"
    assert take(BLINKER, "torus", 3, 3) == "changing"
    assert take(BLINKER, "plane", 12, 12) == "changing"  # which has no room to turn
    assert take(moved(BLINKER, 0, 1), "plane", 12, 12) == {"blinker": 1}


def test_what_has_not_settled_has_no_name(take):
    assert take(infinite_oracle.R_PENTOMINO) == "changing"
    assert take(cells_of(["oo", "o."])) == "changing"
    assert take(GLIDER | moved(BLOCK, 4, 0) | moved(BLOCK, 0, 4) | moved(BLOCK, 4, 4)) == "changing"
    assert take(set()) == {}


def test_past_its_limits_it_says_so(take):
    blocks = set().union(*(moved(BLOCK, 4 * n, 0) for n in range(6)))
    assert take(blocks, limits=(24, 2, 4, 8)) == {"block": 6}
    assert take(blocks, limits=(23, 2, 4, 8)) == "too large"
    assert take(BLOCK | moved(NAMED["tub"], 5, 0), limits=(24, 1, 4, 8)) == "too large"
    assert take(NAMED["pond"], limits=(24, 2, 4, 3)) == "too large"
    assert take(BLOCK | moved(BLOCK, 20_000, 0)) == "too large"
    assert take(PULSAR, limits=(80, 2, 2, 20)) == "changing"


def test_other_rules_give_codes_and_no_names(take):
    assert take(GLIDER, rule="HighLife") == {"xq4_153": 1}
    assert take(BLOCK, rule="B3/S2-i34q") == {"xs4_33": 1}
    [(code, count)] = take({(0, 0), (1, 1)}, rule="Seeds").items()
    assert count == 1 and frozenset({(0, 0), (1, 1)}) in forms(code, "B2/S")


@pytest.mark.slow
def test_a_spark_stays_with_its_oscillator_however_near_a_block_is(take):
    for phase in range(15):
        cells = later(NAMED["pentadecathlon"], phase)
        reach = set().union(*(later(cells, n) for n in range(15)))
        (left, top), (right, bottom) = (map(end, zip(*reach, strict=True)) for end in (min, max))
        for place in [(left - 4, (top + bottom) // 2), ((left + right) // 2, top - 4)]:
            found = take(cells | moved(BLOCK, *place))
            assert found == {"pentadecathlon": 1, "block": 1}, (phase, place)


@pytest.mark.parametrize("edges", ["torus", "klein", "cross"])
def test_a_spark_may_be_over_the_edge_from_its_spaceship(take, edges):
    ship = cells_of([".o.o", "o...", "o...", "o..o", "ooo."])  # whose top row is two sparks
    for form in orientations(ship):
        for dx, dy in [(4, -1), (4, 8), (-1, 4), (8, 4)]:
            cells = glued(moved(form, dx, dy), edges, 12, 12)
            assert take(cells, edges, 12, 12) == {"lightweight spaceship": 1}, (form, dx, dy)


@pytest.mark.parametrize(("gap", "spelt"), [(38, "yy"), (39, "yz"), (40, "yz0"), (43, "yzy0")])
def test_a_gap_of_over_39_columns_is_written_in_two_parts(take, gap, spelt):
    blocks = BLOCK | moved(BLOCK, 2 + gap, 0)
    assert take(blocks, by="apgcode", as_one=True) == {f"xs8_33{spelt}33": 1}
