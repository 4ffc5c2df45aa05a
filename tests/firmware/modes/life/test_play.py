"""What levers, buttons and controls do. With `fade=0`, each picture is one generation."""

import pytest

from support import (
    BLINKER,
    BLOCK,
    GLIDER,
    board,
    changes,
    flip,
    glowing,
    lit,
    oracle,
    pictures,
    tap,
)


def test_a_flip_shows_the_levers_at_once_in_an_empty_world(start):
    sim = start()
    sim.advance(3000)
    frames = flip(sim, {(3, 3)})
    first = next(frame for frame in frames if lit(frame) == {(3, 3)})
    assert first.data == sim.advance(500)[-1].data  # no fade


def test_life_starts_after_two_quiet_seconds(start):
    sim = start(fade=0)
    flip(sim, BLINKER)
    sim.advance(1500)
    flipped_ms = sim.time_ms
    flip(sim, BLOCK)
    frames = sim.advance(4000)
    assert 2000 <= changes(frames)[0] - flipped_ms <= 2050
    assert pictures(frames)[:3] == [oracle.evolve(BLINKER | BLOCK, n) for n in range(3)]


def test_a_later_flip_goes_back_to_the_levers(start):
    sim = start()
    flip(sim, GLIDER)
    sim.advance(5000)
    flip(sim, {(5, 4)})
    assert lit(sim.leds) == GLIDER - {(5, 4)}


@pytest.mark.parametrize("edges", [None, "plane"])
def test_edges_wrap_unless_they_are_dead(start, edges):
    sim = start(fade=0, speed=6, **({"edges": edges} if edges else {}))
    flip(sim, GLIDER)
    seen = pictures(sim.advance(7000))
    assert len(seen) > 18
    assert seen == [oracle.evolve(GLIDER, n, edges=edges or "torus") for n in range(len(seen))]


def test_buttons_clear_the_show_then_invert_cells_and_hold_the_world(start):
    sim = start("breadboard8", fade=0, drawing="timed")
    sim.advance(2000)
    tap(sim, {(0, 0)})
    assert lit(sim.leds) == {(0, 0)}
    tap(sim, BLINKER | {(0, 0)})
    assert lit(sim.leds) == BLINKER
    sim.advance(2050)
    upright = {(5, 4), (5, 5), (5, 6)}
    assert lit(sim.leds) == upright
    pressed_ms = sim.time_ms
    tap(sim, {(1, 1)})
    assert lit(sim.leds) == upright | {(1, 1)}
    assert 2000 <= changes(sim.advance(2200))[0] - pressed_ms <= 2050


@pytest.mark.slow
@pytest.mark.parametrize(("speed", "steps"), [(4, 40), (6, 60), (0.25, 2.5)])
def test_ten_seconds_hold_the_right_number_of_generations(start, speed, steps):
    sim = start(fade=0, speed=speed, hold_ms=10)
    flip(sim, GLIDER)
    assert abs(len(changes(sim.advance(10_000))) - steps) <= 1
    sim.press("run")
    assert len(changes(sim.advance(5000))) == 0


def test_the_description_can_lift_the_speed_limit(start):
    sim = start(board(grid={"max_speed": 60}), speed=60, hold_ms=10, fade=0)
    flip(sim, GLIDER)
    assert abs(len(changes(sim.advance(2000))) - 120) <= 1


def test_while_paused_a_flip_shows_and_stays(start):
    sim = start(fade=0)
    sim.press("run")
    flip(sim, BLINKER)
    assert pictures(sim.advance(4000)) == [BLINKER]
    assert pictures(sim.press("run")) == [BLINKER, oracle.evolve(BLINKER)]


def test_step_pauses_and_moves_one_generation(start):
    sim = start()
    flip(sim, GLIDER)
    for generation in (1, 2):
        sim.press("step")
        sim.advance(500)
        assert pictures(sim.advance(2500)) == [oracle.evolve(GLIDER, generation)]


def test_restart_reloads_the_last_seed_even_after_clear(start):
    sim = start()
    flip(sim, GLIDER)
    sim.advance(4000)
    sim.press("restart")
    assert lit(sim.leds) == GLIDER
    sim.press("clear")
    assert pictures(sim.advance(3000)) == [set()]
    assert glowing(sim.leds) == GLIDER
    sim.press("restart")
    assert lit(sim.leds) == GLIDER


def test_random_seeds_a_new_soup_each_time(start):
    sim = start(fade=0)
    soups = []
    for _ in range(10):
        sim.press("random")
        soups.append(frozenset(lit(sim.leds)))
    assert len(set(soups)) == 10
    assert 0.3 < sum(map(len, soups)) / 1440 < 0.4
    assert pictures(sim.advance(2500))[1] == oracle.evolve(soups[-1])
    sim.press("restart")
    assert lit(sim.leds) == soups[-1]


def test_a_held_control_acts_once(start):
    sim = start()
    flip(sim, GLIDER)
    sim.press("step", 2000)
    assert lit(sim.leds) == oracle.evolve(GLIDER)


def test_a_locked_control_does_nothing(start):
    sim = start(locked=["clear"])
    flip(sim, BLOCK)
    assert pictures(sim.press("clear")) == [BLOCK]


def test_pause_at_stops_there_until_run_is_pressed(start):
    sim = start(fade=0, speed=6, hold_ms=10, pause_at=5)
    flip(sim, GLIDER)
    assert lit(sim.advance(3000)[-1]) == oracle.evolve(GLIDER, 5)
    sim.press("run")
    assert len(changes(sim.advance(1000))) == 6


def test_what_is_done_on_the_panel_is_never_stored(start):
    sim = start(fade=0, hold_ms=10)
    files = {path: path.stat().st_mtime_ns for path in sim.internals.disk.rglob("*")}
    flip(sim, BLINKER)
    sim.turn("speed", 0)
    sim.press("run")
    sim.power_on()
    assert len(changes(sim.advance(2000))) >= 5
    assert files == {path: path.stat().st_mtime_ns for path in sim.internals.disk.rglob("*")}
