"""A long step is spread over frames, and nobody sees half of one."""

import pytest

from firmware.life.infinite.test_world import Board, within
from firmware.naming.test_namer import places
from lifeboard_tools.sim.repl import execute
from support import BLINKER, answer, ask, board, flip, oracle, pictures, tap
from support.infinite_oracle import at, evolve, runs_of
from support.objects import moved

# A simulator's clock stands still while the firmware works. By this one, a frame has time for just
# one piece of a step.
SLOW_CHIP = """
_clock = [0]
def ticks_us():
    _clock[0] = _clock[0] + 2500
    return _clock[0]
"""

IN_PIECES = """
def prepare(pieces):
    "Return whether the step is ready after so many pieces."
    ready = False
    for _ in range(pieces):
        ready = world.prepare_step()
    return ready

def facts():
    return [world.generation, world.population(), world.used, world.lost, world.outcome()]

def spread(generations):
    for _ in range(generations):
        while not world.prepare_step():
            pass
        world.step()
"""

SEEDS = at({(5, 5), (6, 5), (4, 7), (7, 6), (6, 8)})  # which grows in every direction
ON_A_CORNER = at(oracle.soup(3, 10, 10), -5, -5)  # of four tiles


@pytest.fixture
def slow(simulate, micropython):
    slow = Board(simulate("breadboard8", engine="micropython", powered=False))
    execute(slow.sim, IN_PIECES)
    return slow


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "345/2/4"])
def test_steps_in_pieces_give_the_oracles_cells(slow, rule):
    slow.seed(ON_A_CORNER, rule=rule)
    slow.spread(40)
    assert slow.views()[0] == evolve(ON_A_CORNER, 40, rule)


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["B2/S", "/12/3"])
def test_until_a_step_that_drops_tiles_is_done_the_last_generation_is_reported(slow, rule):
    def start():
        slow.seed(SEEDS, rule=rule, tiles=6)
        slow.step(69)
        slow.ask("world.step()")  # with no count after it
        slow.ask("world.window.move_to(200, 0)")  # so that the farthest tiles are full ones

    start()
    before, population = slow.facts(), len(slow.views()[0])
    slow.step(1)
    after, cells = slow.facts(), slow.views()
    assert before[:2] == [70, population] and 0 < before[3] < after[3]

    pieces, ready = 0, False
    while not ready:
        start()
        pieces += 1
        ready = slow.prepare(pieces)
        assert slow.facts() == before, pieces
        slow.ask("world.step()")
        assert slow.facts() == after, pieces
    assert slow.views() == cells and pieces > 8


def test_whatever_reaches_the_tiles_finishes_the_step_first(slow):
    following = evolve(ON_A_CORNER, 1)
    far = at(BLINKER, 100, 0)
    for pieces in range(1, 6):

        def interrupt(pieces=pieces):
            slow.seed(ON_A_CORNER)
            slow.prepare(pieces)

        interrupt()
        assert slow.views()[0] == following
        interrupt()
        assert slow.ask("[world.get(x, -2) for x in range(-6, 6)]") == [
            following.get((x, -2), 0) for x in range(-6, 6)
        ]
        interrupt()
        slow.put(runs_of(far))
        slow.step(3)
        assert slow.views()[0] == evolve(following | far, 3)
        interrupt()
        slow.set_rule("345/2/4")
        slow.step(3)
        assert slow.views()[0] == evolve(following, 3, "345/2/4")


@pytest.mark.slow
def test_a_clear_at_any_point_of_a_step_leaves_a_sound_pool(slow):
    pieces, ready = 0, False
    while not ready:
        slow.seed(SEEDS, rule="B2/S", tiles=6)
        slow.step(70)
        pieces += 1
        ready = slow.prepare(pieces)
        slow.ask("world.clear()")
        assert slow.facts() == [0, 0, 0, 0, "extinct"]
        slow.put(runs_of(SEEDS))
        slow.spread(12)
        assert slow.views()[0] == evolve(SEEDS, 12, "B2/S")


def test_spreading_allocates_nothing(slow):
    slow.seed(SEEDS, rule="B2/S", tiles=6)
    locked = "micropython.heap_lock(); spread(80); micropython.heap_unlock()"
    execute(slow.sim, f"def watch(): {locked}\nwatch()")
    assert slow.ask("world.lost") > 0


# The whole panel


@pytest.fixture
def panel(start):
    def make(preset="pingpong12", **settings):
        settings = {"edges": "infinite", "speed": 60, "hold_ms": 200, "give_way_s": 0} | settings
        sim = start(board(preset, grid={"max_speed": 60}), powered=False, **settings)
        path = sim.internals.disk / "slot_a/lifeboard/modes/life/__init__.py"
        path.write_text(path.read_text() + SLOW_CHIP)
        sim.power_on()
        return sim

    return make


@pytest.mark.slow
def test_the_world_slows_down_and_the_link_sees_only_whole_generations(panel):
    sim, story = panel(rule="Seeds"), [SEEDS]
    for _ in range(60):
        story.append(evolve(story[-1], 1, "B2/S"))
    flip(sim, SEEDS)
    began_ms = sim.time_ms
    for turn in range(8):
        sim.advance(10 * turn)
        status = answer(sim, "status")
        assert status["population"] == len(story[status["generation"]])
        rows, facts = ask(sim, "get")
        cells = story[facts["generation"]]
        assert oracle.cells_of(rows) == set(within(cells, 0, 0, 12, 12))
        assert facts["population"] == len(cells)
    assert 5 < 1000 * status["generation"] / (sim.time_ms - began_ms) < 30  # of the 60 asked for
    for turn in range(4):
        sim.advance(10 * turn)
        lines, facts = ask(sim, "cells")
        assert lines and facts["population"] == len(evolve(SEEDS, facts["generation"], "B2/S"))


@pytest.mark.parametrize("delay_ms", range(0, 50, 10))
def test_a_pause_holds_and_the_step_control_gives_one_generation(panel, delay_ms):
    sim = panel(rule="Seeds")
    flip(sim, SEEDS)
    sim.advance(900 + delay_ms)
    answer(sim, "press run")
    paused_at = answer(sim, "status")["generation"]
    sim.advance(300)
    assert answer(sim, "cells")["generation"] == paused_at
    answer(sim, "press step")
    status = answer(sim, "status")
    assert status["generation"] == paused_at + 1
    assert status["population"] == len(evolve(SEEDS, paused_at + 1, "B2/S"))


def test_pause_at_stops_on_its_generation(panel):
    sim = panel(rule="Seeds", pause_at=15)
    flip(sim, SEEDS)
    sim.advance(2000)
    status = answer(sim, "status")
    assert (status["generation"], status["paused"]) == (15, True)


@pytest.mark.parametrize("delay_ms", range(0, 30, 10))
def test_a_drop_in_mid_step_still_keeps_the_next_step_away(panel, delay_ms):
    sim = panel("breadboard8", drawing="drop")
    tap(sim, {(3, 3)})
    sim.advance(2000 + delay_ms)
    assert answer(sim, "status")["generation"] > 0
    tap(sim, {(5, 5)})
    sim.advance(150)  # of the third of a second that is safe
    assert answer(sim, "status")["generation"] == 0


@pytest.mark.slow
def test_a_census_is_of_a_whole_generation_though_most_frames_end_in_mid_step(panel):
    # The row of four becomes a beehive, so the census of generation 0 is of no use.
    cells = at({(0, 1), (1, 1), (2, 1), (3, 1)} | moved(BLINKER, 3, 4))
    for delay_ms in range(0, 60, 10):
        sim = panel(hold_ms=200 + delay_ms, naming="quiet")
        flip(sim, cells)
        sim.advance(300)
        answer(sim, "status")
        sim.advance(1500)
        facts, found = places(sim)
        assert {code for code, _ in found} == {"xs6_696", "xp2_7"}
        expected = within(evolve(cells, facts["generation"]), 0, 0, 12, 12)
        assert set().union(*(place for _, place in found)) == set(expected)


@pytest.mark.slow
@pytest.mark.slow
def test_a_button_in_mid_step_inverts_the_ball_as_it_was_seen(panel):
    """The end of a blinker is never the same in the generation that is under way."""
    sim, end = panel("breadboard8", drawing="timed", fade=0), (2, 3)
    for turn in range(6):
        sim.press("clear")
        tap(sim, {end, (3, 3), (4, 3)})
        frames = sim.advance(300 + 10 * turn) + tap(sim, {end})
        seen, held = pictures(frames)[-2:]
        assert (end in seen) != (end in held), turn
