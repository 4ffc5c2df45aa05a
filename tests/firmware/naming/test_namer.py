"""What `status` and `objects` say of a running world. It may be late, but is never wrong."""

import random
from collections import Counter

import pytest

from support import BLINKER, BLOCK, GLIDER, answer, ask, board, flip, oracle
from support.objects import NAMED, at_origin, forms, later, moved
from support.oracle import cells_of

A_GLIDER = {"apgcode": "xq4_153", "name": "glider", "period": 4, "speed": "c/4", "count": 1}


def names(sim):
    status = answer(sim, "status")
    if status["objects"] is None:
        return status["census"]
    return {one["name"]: one["count"] for one in status["objects"]}


def places(sim):
    """The generation, and each object's apgcode and cells."""
    lines, facts = ask(sim, "objects")
    found = [line.split() for line in lines]
    cells = [(code, {tuple(map(int, xy.split(","))) for xy in rest}) for code, *rest in found]
    return facts, cells


def send(sim, cells):
    width, height = (1 + max(cell[axis] for cell in cells) for axis in (0, 1))
    rle = "$".join(oracle.rows_of(cells, width, height)).replace(".", "b") + "!"
    pieces = [rle[at : at + 150] for at in range(0, len(rle), 150)]
    for line in (f"send {width}x{height} {pieces[0]}", *(f"more {piece}" for piece in pieces[1:])):
        assert isinstance(answer(sim, line), dict)


def test_the_first_status_names_a_glider_on_the_levers(start):
    sim = start()
    flip(sim, GLIDER)
    sim.advance(3000)
    status = answer(sim, "status")
    assert (status["objects"], status["census"]) == ([A_GLIDER], "known")


def test_the_first_status_names_a_glider_that_is_left_when_the_rest_has_died(start):
    doomed = {(8, 1), (9, 2), (10, 3)}
    assert oracle.evolve(GLIDER | doomed, 2) == oracle.evolve(GLIDER, 2)
    sim = start(hold_ms=100, speed=6)
    flip(sim, GLIDER | doomed)
    sim.advance(3000)
    status = answer(sim, "status")
    assert (status["objects"], status["outcome"]) == ([A_GLIDER], "running")


@pytest.mark.slow
def test_a_glider_is_followed_all_round_the_torus(start):
    sim = start(hold_ms=100, speed=6)
    flip(sim, GLIDER)
    for _ in range(12):
        sim.advance(700)
        facts, found = places(sim)
        assert found == [("xq4_153", oracle.evolve(GLIDER, facts["generation"]))]


@pytest.mark.slow
def test_a_name_is_taken_back_before_a_collision(start):
    sim = start(hold_ms=0)
    cells = moved(GLIDER, -4, -4) | moved(BLOCK, 6, 6)
    flip(sim, cells)
    apart = next(
        n
        for n in range(99)
        if oracle.evolve(cells, n + 1)
        != oracle.evolve(moved(GLIDER, -4, -4), n + 1) | moved(BLOCK, 6, 6)
    )
    seen = []
    for _ in range(apart + 2):
        sim.advance(300)
        seen.append(names(sim))
        sim.press("step", 30)
    assert seen[1 : apart - 4] == [{"glider": 1, "block": 1}] * (apart - 5)
    assert not any(isinstance(found, dict) and "glider" in found for found in seen[apart + 1 :])


def test_a_flip_a_step_back_and_a_new_rule_each_bring_a_new_census(start):
    sim = start(hold_ms=0)
    flip(sim, cells_of(["...", ".oo", ".o."]))
    sim.press("step")
    sim.advance(300)
    assert names(sim) == {"block": 1}
    sim.press("back")
    assert isinstance(names(sim), str)
    flip(sim, {(2, 2)} | BLINKER)
    sim.advance(500)
    assert names(sim) == {"block": 1, "blinker": 1}
    answer(sim, "set rule=345/2/4")
    sim.advance(100)
    assert names(sim) == "unsupported"


@pytest.mark.slow
def test_objects_beyond_the_window_of_the_infinite_plane_are_counted(start):
    sim = start(board(grid={"max_speed": 60}), edges="infinite", speed=60, give_way_s=0)
    answer(sim, "status")
    send(sim, NAMED["glider"] | moved(NAMED["beehive"], 8, 0))
    while answer(sim, "status")["generation"] < 200:
        sim.advance(500)
    sim.press("run", 1000)
    assert names(sim) == {"glider": 1, "beehive": 1}
    assert [code for code, _ in places(sim)[1]] == ["xs6_696"]


@pytest.mark.slow
def test_a_window_that_follows_a_ship_says_where_it_is(start):
    sim = start(edges="infinite", window="follow", speed=6, hold_ms=0)
    send(sim, NAMED["glider"])
    sim.press("run")
    sim.advance(8000)
    sim.press("run", 500)
    assert answer(sim, "status")["window"] != [0, 0]
    assert places(sim)[1] == [("xq4_153", cells_of(ask(sim, "get")[0]))]


def test_off_loads_nothing_and_other_modes_have_no_objects(start):
    sim = start(naming="off")
    flip(sim, BLOCK)
    assert names(sim) == "off"
    answer(sim, "set naming=quiet")
    sim.advance(500)
    assert names(sim) == {"block": 1}
    answer(sim, "set mode=nim")
    assert "objects" not in answer(sim, "status")


@pytest.mark.slow
@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_whatever_is_named_in_a_soups_life_is_there(simulate, micropython, edges):
    """Each object must be one of its code's forms, and step as it would alone."""
    sim = simulate(engine="micropython", edges=edges, hold_ms=0)
    chance, named = random.Random(edges), Counter()
    for seed in range(60):
        cells = oracle.soup(seed)
        for _ in range(chance.choice([20, 60, 300])):
            cells = oracle.evolve(cells, edges=edges) or cells
        send(sim, cells)
        for _ in range(4):
            sim.advance(600)
            facts, found = places(sim)
            world = cells_of(ask(sim, "get")[0])
            if facts["objects"] is not None:
                check(facts["objects"], found, world, edges)
                named.update(code for code, _ in found)
            sim.press("step", 30)
    assert len(named) >= 5 and named.total() > 100


def check(objects, found, world, edges):
    assert sorted(cell for _, cells in found for cell in cells) == sorted(world)
    assert Counter(code for code, _ in found) == {one["apgcode"]: one["count"] for one in objects}
    following = set()
    for code, cells in found:
        dx, dy = next(
            (dx, dy)
            for dx in range(12)
            for dy in range(12)
            if at_origin(wrapped(cells, dx, dy)) in forms(code)
        )
        following |= wrapped(later(wrapped(cells, dx, dy)), -dx, -dy)
    assert following == oracle.evolve(world, edges=edges)


def wrapped(cells, dx, dy):
    return {((x + dx) % 12, (y + dy) % 12) for x, y in cells}
