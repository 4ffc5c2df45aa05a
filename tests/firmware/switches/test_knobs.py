import pytest

from support import BLINKER, BLOCK, changes, flip, lit


def steps_in(sim, ms):
    return len(changes([sim.leds, *sim.advance(ms)]))


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_the_speed_knob_runs_from_a_quarter_to_six(start, preset):
    sim = start(preset, fade=0, hold_ms=10)
    flip(sim, BLINKER)
    counts = []
    for position in (0, 0.4, 0.7, 1):
        sim.turn("speed", position)
        sim.advance(500)
        counts.append(steps_in(sim, 4000))
    assert counts[0] == 1 and counts[-1] == 24
    assert counts == sorted(set(counts))


@pytest.mark.slow
def test_at_top_speed_no_ball_flashes_more_than_three_times_a_second(start):
    sim = start(hold_ms=10)
    flip(sim, BLINKER)
    sim.turn("speed", 1)
    light = [sum(frame.pixels[5][4]) for frame in sim.advance(10_000)]
    half = max(light) / 2
    assert 28 <= sum(a < half <= b for a, b in zip(light, light[1:], strict=False)) <= 30


@pytest.mark.slow
def test_noise_is_not_a_turn(start):
    sim = start(fade=0, hold_ms=10, speed=5)
    flip(sim, BLINKER)
    assert steps_in(sim, 8000) == 40


def test_brightness_runs_from_a_visible_minimum_to_the_owners_maximum(start):
    sim = start(brightness=40, hold_ms=0)
    flip(sim, BLOCK)
    peaks = []
    for position in (0, 0.5, 1):
        sim.turn("brightness", position)
        sim.advance(600)
        assert lit(sim.leds) == BLOCK
        peaks.append(max(sim.leds.data))
    assert peaks[0] == 13 < peaks[1] < peaks[2] == 102  # 5% and 40% of 255


def test_the_brightness_knob_counts_from_power_up(start):
    sim = start(powered=False)
    sim.turn("brightness", 0)
    sim.power_on()
    assert max(max(frame.data) for frame in sim.advance(1500)) == 13


def test_locked_knobs_do_nothing(start):
    sim = start(fade=0, hold_ms=10, speed=2, brightness=40, locked=["speed", "brightness"])
    flip(sim, BLINKER)
    sim.turn("speed", 1)
    sim.turn("brightness", 0)
    assert steps_in(sim, 3000) == 6
    assert max(sim.leds.data) == 102
