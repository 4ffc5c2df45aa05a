"""The idle show, and when it takes over."""

import pytest

from support import BLINKER, BLOCK, GLIDER, board, changes, flip, lit, oracle, pictures

FAST = board(grid={"max_speed": 60})


def followed(frames, seed):
    """How many generations of `seed` the frames show before anything else."""
    count = 0
    for picture in pictures(frames):
        if picture != seed:
            return count
        seed, count = oracle.evolve(seed), count + 1
    return None


@pytest.mark.parametrize("preset", ["pingpong12", "panel16"])
def test_with_no_lever_closed_the_show_plays_life_from_a_soup(start, preset):
    sim = start(preset, fade=0)
    sim.advance(1000)
    seen = pictures(sim.advance(2000))
    assert len(seen[0]) > sim.width * sim.height / 5
    assert seen[:5] == [oracle.evolve(seen[0], n, sim.width, sim.height) for n in range(5)]


@pytest.mark.slow
def test_a_run_repeats_exactly_with_its_seed_on_either_engine(simulate, micropython):
    def film(engine, seed):
        sim = simulate(engine=engine, seed=seed)
        return sim.advance(2000) + flip(sim, GLIDER)

    assert film("cpython", 1) == film("cpython", 1) == film("micropython", 1) != film("cpython", 2)


@pytest.mark.slow
def test_the_show_never_sticks(start):
    sim = start(FAST, speed=60, fade=0)
    frames = sim.advance(60_000)
    assert max(b - a for a, b in zip(changes(frames), changes(frames)[1:], strict=False)) < 2700
    seen = pictures(frames)
    fresh = [b for a, b in zip(seen, seen[1:], strict=False) if b != oracle.evolve(a)]
    assert len({frozenset(soup) for soup in fresh if len(soup) > 30}) >= 4


def test_the_show_moves_on_at_its_cap(start):
    sim = start(fade=0, speed=6, show_generations=4)
    sim.advance(1000)
    soup = lit(sim.leds)
    assert followed(sim.advance(2000), soup) == 5  # generations 0 to 4


@pytest.mark.slow
def test_levers_closed_at_power_up_are_the_seed_and_give_way_when_it_ends(start):
    sim = start(powered=False, fade=0)
    flip(sim, BLINKER)
    sim.power_on()
    sim.advance(1000)
    assert 2 < followed(sim.advance(6000), BLINKER) < 15


@pytest.mark.slow
@pytest.mark.parametrize("pattern", [BLOCK, BLINKER, {(0, 0)}], ids=["still", "cycle", "extinct"])
def test_a_persons_pattern_has_two_minutes_after_it_ends(start, pattern):
    sim = start(board(defaults=None))  # as a description that was stored with the first release
    flip(sim, pattern)
    sim.advance(4000)
    sim.skip(114_000)
    assert max(len(lit(frame)) for frame in sim.advance(1800)) <= 5
    assert len(lit(sim.advance(1000)[-1])) > 25


@pytest.mark.slow
def test_any_touch_starts_the_two_minutes_again(start):
    sim = start()
    flip(sim, BLOCK)
    for touch in (lambda: sim.turn("brightness", 0.5), lambda: sim.press("mode"), lambda: None):
        sim.advance(3000)
        sim.skip(100_000)
        assert pictures(sim.advance(1000)) == [BLOCK]
        touch()


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "period"), [(2402, 48), (3536, 64), (150, 162)])
def test_long_periods_are_found_and_never_early(start, seed, period):
    cells = oracle.soup(seed)
    begins, true_period, _ = oracle.ending(cells)
    assert true_period == period
    sim = start(FAST, speed=60, fade=0, hold_ms=200, give_way_s=1)
    flip(sim, cells)
    shown = followed(sim.advance(9000), cells)
    assert shown is not None and shown >= begins + period


@pytest.mark.slow
def test_after_ten_minutes_a_paused_panel_returns_to_the_show_at_the_owners_speed(start):
    sim = start(fade=0, speed=5)
    flip(sim, BLOCK)
    sim.turn("speed", 0)
    sim.advance(1000)
    sim.press("run")
    sim.skip(598_000)
    assert pictures(sim.advance(1500)) == [BLOCK]
    sim.advance(2000)
    assert len(changes([sim.leds, *sim.advance(2000)])) == 10


def test_zero_means_never(start):
    sim = start(give_way_s=0, reset_s=0, hold_ms=0)
    flip(sim, BLINKER)
    sim.skip(3 * 86_400_000)
    assert pictures(sim.advance(1000)) == [BLINKER]
    sim.press("run")
    sim.advance(2000)
    sim.skip(3 * 86_400_000)
    assert max(len(lit(frame)) for frame in sim.advance(2000)) == 5
