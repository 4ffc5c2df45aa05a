import json
from itertools import groupby, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard.life.infinite.footprint import tiles_needed
from lifeboard_tools.sim.repl import execute
from support import BLINKER, BLOCK, PULSAR, oracle
from support.call_frames import MEASURE
from support.infinite_oracle import (
    ACORN,
    BLINKER_PUFFER,
    DIEHARD,
    EATER,
    FIGURE_EIGHT,
    GLIDER,
    GOSPER_GUN,
    R_PENTOMINO,
    SPACESHIP,
    SWITCH_ENGINE,
    at,
    evolve,
    runs_of,
)

HERE = Path(__file__).parent
RULES = ["B3/S23", "B36/S23", "B1/S1", "B2/S34H", "B13/S012V", "/2/3", "345/2/4", "12/2/7H"]


class Board:
    """Its attributes are the functions of on_board.py. CPython's pointers are checked."""

    def __init__(self, sim):
        self.sim = sim
        sim.internals.check_pointers()
        sim.power_on()
        execute(sim, "import json\n" + (HERE / "on_board.py").read_text())

    def ask(self, expression):
        return json.loads(execute(self.sim, f"print(json.dumps({expression}))"))

    def __getattr__(self, name):
        return lambda *values, **named: self.ask(f"{name}(*{values!r}, **{named!r})")

    def seed(self, cells, **options):
        self.make(**options)
        self.put(runs_of(cells))

    def changes(self, generations, expression):
        """Each value of the expression in turn, with the step (from 1) that brought it."""
        return [
            (first, tuple(value)) for first, value in self.trace_changes(generations, expression)
        ]

    def views(self):
        """All cells, the window's, and the window's before, by their place on the plane."""
        views = [{}, {}, {}]
        for line in execute(self.sim, "look()").splitlines():
            view, x, y, state = map(int, line.split())
            views[view][x, y] = state
        return views


@pytest.fixture
def board(start):
    return Board(start("breadboard8", powered=False))


@pytest.fixture
def fast(simulate, micropython):
    return Board(simulate("breadboard8", engine="micropython", powered=False))


def within(cells, left, top, width, height):
    return {
        (x, y): state
        for (x, y), state in cells.items()
        if 0 <= x - left < width and 0 <= y - top < height
    }


@pytest.mark.slow
def test_any_story_against_the_oracle(board, engine):
    near_a_seam = st.builds(lambda tile, off: 32 * tile + off, *[st.integers(-1, 1)] * 2)
    place = near_a_seam | st.integers(-40, 40)
    run = st.tuples(place, place, st.integers(1, 40), st.sampled_from([0, 1, 1, 1, 2, 6]))
    is_fast = engine == "micropython"
    chapter = st.tuples(
        st.none() | st.sampled_from(RULES),
        st.lists(run, max_size=5),
        st.integers(1, 14 if is_fast else 4),
    )

    @settings(max_examples=120 if is_fast else 15)
    @given(
        st.lists(chapter, min_size=1, max_size=3),
        st.tuples(st.integers(3, 70), st.integers(3, 40)),
        st.booleans(),
        st.booleans(),
    )
    def check(story, size, honeycomb, follow):
        rule, cells, left, top = "B3/S23", {}, 0, 0
        board.make(rule, *size, tiles=300, honeycomb=honeycomb, follow=follow)
        for new_rule, runs, generations in story:
            if new_rule:
                rule, cells = new_rule, {cell: 1 for cell, state in cells.items() if state == 1}
                board.set_rule(rule)
            states = int(rule.rstrip("HV").split("/")[2]) if rule.count("/") == 2 else 2
            for x, y, count, state in runs:
                cells |= {(left + x + n, top + y): state * (state < states) for n in range(count)}
            cells = {cell: state for cell, state in cells.items() if state}
            board.put(runs)
            assert board.views() == [cells, within(cells, left, top, *size), {}]

            before = evolve(cells, generations - 1, rule, honeycomb)
            cells = evolve(before, 1, rule, honeycomb)
            board.step(generations)
            left, top, lost = board.ask("[world.window.x, world.window.y, world.lost]")
            window = left, top, *size
            assert board.views() == [cells, within(cells, *window), within(before, *window)]
            assert not lost and (follow or left == top == 0) and not (honeycomb and top % 2)

    check()


@pytest.mark.parametrize("seed", range(6))
def test_soups_whose_ash_sleeps_and_is_disturbed(fast, seed):
    cells = at(oracle.soup(seed, 20, 20), -10, -10)
    fast.seed(cells)
    for generations in (151, 100, 99):
        cells = evolve(cells, generations)
        fast.step(generations)
        assert fast.views()[0] == cells
        cells |= at(BLINKER, -5, -6)
        fast.put(runs_of(at(BLINKER, -5, -6)))


def test_an_edit_that_restores_the_last_generation_is_not_taken_for_a_blinker(board):
    board.seed(at(BLINKER))
    board.step(5)
    board.put([(5, 5, 1, 0)])
    assert board.trace(3, "world.population()") == [0, 0, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "shape, generation, before, after",
    [(R_PENTOMINO, 1103, 118, 116), (ACORN, 5206, 635, 633), (DIEHARD, 130, 2, 0)],
)
@pytest.mark.parametrize("corner", [(3, 4), (21, 20), (-9, 30)])
def test_methuselahs_are_exact_in_a_picos_pool(fast, shape, generation, before, after, corner):
    fast.seed(at(shape, *corner))
    assert [fast.step(generation - 1), fast.step(1), fast.step(101)] == [before, after, after]
    assert fast.ask("[world.lost, world.generation]") == [0, generation + 101]
    assert (fast.ask("world.outcome()") == "extinct") == (after == 0)


def test_the_gun_adds_a_glider_every_30_generations_and_its_window_repeats(fast):
    fast.seed(at(GOSPER_GUN, 2, 2), width=48, height=40)
    assert [fast.step(30) for _ in range(40)] == [36 + 5 * k for k in range(1, 41)]
    assert fast.ask("[world.window.period, world.outcome()]") == [30, "running"]


def populations(cells, generations):
    """The oracle's population at each of these generations."""
    counts = []
    for earlier, later in pairwise([0, *generations]):
        cells = evolve(cells, later - earlier)
        counts.append(len(cells))
    return counts


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height", "left"), [(12, 12, -12), (48, 40, 2)])
def test_a_gun_never_settles(fast, width, height, left):
    cells = at(GOSPER_GUN, left, 2)
    assert populations(cells, [300, 600]) == [86, 136]
    fast.seed(cells, width=width, height=height)
    assert fast.changes(1500, "world.outcome(), world.period") == [(1, ("running", 0))]


@pytest.mark.slow
@pytest.mark.parametrize(("shape", "period"), [(BLINKER_PUFFER, 8), (SWITCH_ENGINE, 288)])
def test_a_puffer_that_has_left_the_window_never_settles(fast, shape, period):
    cells = at(shape, 3, -3)
    first, second, third = populations(cells, [600, 600 + period, 600 + 2 * period])
    assert first < second < third
    fast.seed(cells)
    changes = fast.changes(1800, "world.outcome(), world.window.period, world.period")
    trace = [value for _, value in changes]
    assert {outcome for outcome, *_ in trace} == {"running"} and trace[-1][1]
    assert all(given == (1 if seen == 1 else 0) for _, seen, given in trace)


def test_a_gun_out_of_sight_is_running_but_its_empty_window_may_give_way(fast):
    fast.seed(at(GOSPER_GUN, 40, 0))
    trace = fast.trace(300, "world.outcome(), world.period")
    assert set(map(tuple, trace[8:])) == {("running", 1)}


def test_a_gun_that_has_filled_the_pool_is_running_but_may_give_way(fast):
    fast.seed(at(GOSPER_GUN, -12, 2), tiles=8)
    changes = fast.changes(2000, "world.outcome(), world.period, world.lost > 0")
    assert [value for _, value in changes] == [("running", 0, False), ("running", 30, True)]


@pytest.mark.parametrize(
    ("cells", "end", "delay"),
    [
        (at(R_PENTOMINO, 4, 4), 1103, 48),  # ash and six gliders
        (at(BLINKER) | at(GLIDER, 9, 9) | at(SPACESHIP, 20, 0), 20, 48),
        (at(PULSAR, -1, -1), 0, 48),  # which is larger than the window
        (at(GOSPER_GUN, -12, 2) | at(EATER, 20, 20), 60, 150),  # whose gliders get nowhere
        (at(BLINKER) | at(FIGURE_EIGHT, 30, 0), 0, 450),  # its population keeps changing
    ],
)
def test_what_has_stopped_growing_settles_and_stays_so(fast, cells, end, delay):
    before, after = populations(cells, [end, end + 120])
    assert before == after
    fast.seed(cells)
    since, last = fast.changes(end + 700, "world.outcome(), world.period > 0")[-1]
    assert last == ("settled", True) and since <= end + delay


def test_an_oscillator_that_is_all_in_the_window_settles_as_soon_as_it_repeats(fast):
    fast.seed(at(FIGURE_EIGHT, 3, 3))
    assert fast.trace(16, "world.outcome()")[-1] == "settled"


def test_cells_are_counted_once_in_twelve_generations_at_most(simulate):
    board = Board(simulate("breadboard8", powered=False))
    board.seed(at(BLINKER) | at(GLIDER, 20, 20))
    execute(
        board.sim, "counts = []\nworld.population = lambda: counts.append(world.generation) or 8"
    )
    board.trace(80, "0")
    assert {later - earlier for earlier, later in pairwise(board.ask("counts"))} == {12}


def test_a_settled_window_runs_again_when_debris_comes_back(board):
    board.seed(at(BLOCK, 0, 8) | at(GLIDER, -17, -20))
    outcomes = board.trace(200, "world.outcome()")
    assert [outcome for outcome, _ in groupby(outcomes)] == ["running", "settled"] * 2
    assert board.ask("[world.population(), world.cells.population(), world.period]") == [9, 4, 1]


def test_ash_costs_no_work_and_a_glider_leaves_no_tiles_behind(fast):
    fast.seed(at(BLINKER, 27, 26) | at(BLOCK, 200, 0))
    assert fast.trace(4, "world.awake")[2:] == [0, 0]
    fast.seed(at(GLIDER))
    assert max(fast.trace(2000, "world.used")) == 4


@pytest.mark.slow
def test_when_the_pool_runs_out_the_farthest_go_and_the_rest_stay_exact(fast):
    cells = at(GOSPER_GUN, 2, 2)
    fast.seed(cells, tiles=16)
    used, lost = zip(*fast.trace(1200, "world.used, world.lost"), strict=True)
    assert max(used) == 16 and lost[500] == 0 < lost[-1]
    assert within(fast.views()[0], 0, 0, 100, 100) == within(evolve(cells, 1200), 0, 0, 100, 100)
    fast.step(6000)
    assert within(fast.views()[0], 0, 0, 100, 100) == within(evolve(cells, 600), 0, 0, 100, 100)
    fast.ask("world.clear()")
    assert fast.ask("[world.used, world.lost, world.outcome()]") == [0, 0, "extinct"]


def test_dying_states_share_the_pool_and_the_nearest_tiles_keep_their_place(board):
    blocks = [at(BLOCK, 64 * n, 0) for n in range(10)]
    board.seed({cell: 1 for block in blocks for cell in block}, tiles=10)
    board.set_rule("23/3/3")
    assert board.ask("[world.capacity, world.used, world.lost]") == [4, 4, 6]
    board.step(3)
    assert board.views()[0] == blocks[0] | blocks[1] | blocks[2] | blocks[3]
    board.set_rule("B3/S23")
    assert board.ask("world.capacity") == 10


@pytest.mark.slow
def test_counting_tiles_says_exactly_whether_anything_would_be_lost(fast):
    place = st.sampled_from([-33, -32, -1, 0, 5, 31, 32, 70, 5000])
    verdicts = set()

    @settings(max_examples=100)
    @given(st.lists(st.tuples(place, place, st.integers(1, 70), st.just(1)), max_size=5))
    def check(runs):
        fast.make(tiles=8)
        fits = tiles_needed(runs, most=8) <= 8
        fast.put(runs)
        assert fits == (fast.ask("world.lost") == 0)
        verdicts.add(fits)

    check()
    assert verdicts == {True, False}


@pytest.mark.parametrize("shape", [GLIDER, SPACESHIP, {(-x, -y) for x, y in GLIDER}])
def test_the_window_follows_a_ship_and_leaves_the_ash(fast, shape):
    fast.seed(at(shape, 4, 4) | at(BLINKER, -4, 8), follow=True)
    path = fast.trace(600, "world.window.x, world.window.y, world.cells.population()")
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1 for a, b in pairwise(path))
    assert min(population for *_, population in path[50:]) >= 5
    assert fast.ask("[world.clear(), world.window.x, world.window.y]")[1:] == [0, 0]


def test_positions_wrap_before_they_outgrow_a_small_integer(board):
    board.make(follow=True)
    board.ask(f"world.window.move_to({2**27 - 3}, {2**27 - 3})")
    board.put(runs_of(at(GLIDER, 6, 6)))
    assert board.step(40) == 5
    x, y, shown = board.ask("[world.window.x, world.window.y, world.cells.population()]")
    assert -(2**27) <= x < -(2**27) + 16 and -(2**27) <= y < -(2**27) + 16 and shown == 5


def test_what_is_beyond_the_horizon_is_lost_and_never_comes_round(fast):
    far = [(2**28 + 1, 1, 3, 1)]
    fast.make()
    fast.put(far + runs_of(at(BLOCK)))
    assert fast.ask(f"[world.population(), world.lost, world.get({2**28 + 1}, 1)]") == [4, 1, 0]
    fast.ask(f"world.window.move_to({2**26 + 64}, 0)")
    assert (fast.step(4096), fast.ask("world.lost")) == (0, 2)


def test_an_arm_pico_steps_its_tiles_with_thumb(simulate):
    pose_as_a_pico = """
import sys, types
from lifeboard.system.loading import unload
unload("lifeboard.life")
sys.platform, sys.implementation._mpy = "rp2", 4 << 10 | 3 << 8 | 6
def step(source, target, size, edges):
    print(len(source), any(source), source is not target, hex(size), edges)
sys.modules["lifeboard.life.kernels.thumb"] = types.SimpleNamespace(step=step)
from lifeboard.life.infinite.world import InfiniteWorld
world = InfiniteWorld(12, 12, 9000)
world.fill(4, 5, 3, 1)
world.begin()
world.step()
"""
    assert execute(simulate(), pose_as_a_pico) == "280 True True 0x20020 2\n"


def test_nothing_allocates(fast):
    fast.make(width=48, height=40, tiles=30, follow=True)
    assert fast.exercise(RULES, True) > 0


def test_watching_a_gun_grow_allocates_nothing(fast):
    fast.seed(at(GOSPER_GUN, -12, 2), tiles=8)
    locked = "micropython.heap_lock(); step(1000); micropython.heap_unlock()"
    execute(fast.sim, f"def watch(): {locked}\nwatch()")
    assert fast.ask("[world.growth.growing > 0, world.lost > 0]") == [True, True]


@pytest.mark.slow
def test_no_call_borrows_its_frame_from_the_heap(simulate, fast):
    traced = Board(simulate("breadboard8", powered=False))
    traced.make(tiles=10, follow=True)
    watch = """
import sys
called = set()
def note(frame, event, _):
    if event == "call" and frame.f_globals["__name__"].startswith("lifeboard.life"):
        called.add((frame.f_globals["__name__"], frame.f_code.co_qualname))
rule, life = parse("/2/3"), parse("B3/S23")
world.reserve(rule)
parse, world.reserve = lambda _: rule, lambda _: None
world._ticks = 4090
sys.setprofile(note)
"""
    execute(traced.sim, watch)
    traced.exercise(["/2/3"], False)
    execute(traced.sim, "world.clear(); world.set_rule(life); world.window.follow = False")
    traced.put(runs_of(at(BLINKER) | at(GLIDER, 20, 20)))
    traced.step(12)
    called = traced.ask("sorted(called)")
    assert ["lifeboard.life.infinite.growth", "Growth._judge"] in called
    assert ["lifeboard.life.infinite.tiles", "TilePool._drop"] in called
    execute(fast.sim, MEASURE)
    sizes = {name: fast.words(module, name) for module, name in called}
    assert {name: size for name, size in sizes.items() if size > 11} == {}
