"""The knob, `dimmer` and `brightness`, on a budget that is tight and on one that is ample."""

import random
from itertools import pairwise

import pytest

from lifeboard.leds import FULL_GAIN
from lifeboard.leds.limiter import Limiter
from support import answer, board, lit

SIXTEEN_BLOCKS = "14x14 " + "3$".join(["2o2b2o2b2o2b2o$2o2b2o2b2o2b2o"] * 4) + "!"
WITH_A_KNOB = board("panel16", knobs={"brightness": 27})


def showing_64_cells(sim):
    answer(sim, f"send {SIXTEEN_BLOCKS}")
    sim.advance(3000)  # for the limiter to recover from the show's soup
    assert len(lit(sim.leds)) == 64
    return sim


def light(sim):
    frames = sim.advance(400)
    assert max(frame.current_ma for frame in frames) <= 400
    assert len(lit(frames[-1])) == 64
    return sum(frames[-1].data)


def rises(values):
    return all(less < more for less, more in pairwise(values))


@pytest.mark.parametrize("brightness", [10, 100])
def test_each_step_of_the_knob_shows_on_usb_power(simulate, brightness):
    sim = showing_64_cells(simulate(WITH_A_KNOB, brightness=brightness, hold_ms=0))
    lights = []
    for position in (0, 0.4, 0.6, 0.8, 1):
        sim.turn("brightness", position)
        lights.append(light(sim))
    assert rises(lights)
    assert sim.leds.current_ma > 385


@pytest.mark.parametrize("brightness", [10, 100])
def test_each_step_of_the_dimmer_shows_on_usb_power(start, brightness):
    sim = showing_64_cells(start("panel16", brightness=brightness, hold_ms=0))
    lights = []
    for dimmer in range(10, 101, 10):
        answer(sim, f"set dimmer={dimmer}")
        lights.append(light(sim))
    assert rises(lights)
    assert lights[-1] > 4 * lights[0]


@pytest.mark.slow
def test_status_says_how_far_the_limit_dims_the_panel(simulate):
    tight = showing_64_cells(simulate("panel16", brightness=100, hold_ms=0))
    ample = board("panel16", power={"supply_ma": 20_000, "budget_ma": None})
    free = showing_64_cells(simulate(ample, brightness=100, hold_ms=0))
    assert answer(free, "status")["limit_percent"] == 100
    share = 100 * sum(tight.leds.data) / sum(free.leds.data)
    assert answer(tight, "status")["limit_percent"] == pytest.approx(share, abs=1)


def test_on_an_ample_budget_the_dimmer_is_a_share_of_the_brightness(simulate):
    sim = simulate(brightness=80, dimmer=50)
    assert max(max(frame.data) for frame in sim.advance(1500)) == 102  # 40% of 255


def test_no_position_of_the_knob_takes_a_picture_over_its_budget():
    chance = random.Random(1)
    for _ in range(20_000):
        leds, channel_ma = chance.randint(9, 2000), chance.randint(1, 100)
        budget_ma = leds + chance.randint(3, 20 * leds)
        full_peak = chance.randint(13, 255)
        peak = chance.randint(2, full_peak)
        total = chance.randrange(leds * 3 * peak)
        limiter = Limiter(leds, budget_ma, channel_ma)
        limiter.turn_down(peak, full_peak)
        sent = total * limiter.gain_for(total) // FULL_GAIN
        assert leds + sent * channel_ma / 255 <= budget_ma


@pytest.mark.parametrize("channel_ma", [5, 18.5, 60])
def test_the_budget_goes_by_the_leds_own_current(simulate, channel_ma):
    description = board("panel16", power={"channel_ma": channel_ma, "supply_ma": 600})
    description["power"]["budget_ma"] = 500
    sim = showing_64_cells(simulate(description, brightness=100, hold_ms=0))
    drawn_ma = 256 + sum(sim.leds.data) * channel_ma / 255
    assert 460 < drawn_ma <= 500
    assert answer(sim, "status")["current_ma"] == pytest.approx(drawn_ma, rel=0.02)
