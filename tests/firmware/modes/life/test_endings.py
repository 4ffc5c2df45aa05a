"""Knowing the ending, and a show that uses it."""

from itertools import groupby
from statistics import median

import pytest

from support import BLINKER, BLOCK, answer, board, flip, lit, oracle

FAST = board(grid={"max_speed": 60})


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 7, 2402, 150])
def test_status_gives_outcome_period_and_lifespan(start, seed):
    cells = oracle.soup(seed)
    lifespan, period, empty = oracle.ending(cells)
    sim = start(FAST, speed=60, hold_ms=200, fade=0)
    flip(sim, cells)
    assert answer(sim, "status")["lifespan"] is None
    sim.advance(1000 * (3 * (lifespan + period) + 16) / 60 + 2000)
    status = answer(sim, "status")
    outcome = "extinct" if empty else "still" if period == 1 else "cycle"
    assert (status["outcome"], status["period"], status["lifespan"]) == (outcome, period, lifespan)


@pytest.mark.slow
def test_the_lifespan_counts_from_the_last_edit(start):
    sim = start("breadboard8", speed=6, hold_ms=100, drawing="timed")
    for cells in (BLINKER, {(0, 0), (1, 0), (0, 1)}):  # the second grows into a block
        flip(sim, cells, True)
        flip(sim, cells, False)
        sim.advance(3000)
    assert answer(sim, "status")["lifespan"] == 1


def test_an_ended_world_turns_pale(start):
    sim = start(hold_ms=0, fade=0)
    flip(sim, BLOCK | {(8, 8)})
    sim.press("step")
    running = sim.leds.pixels[1][1]
    sim.press("step")
    ended = sim.leds.pixels[1][1]
    assert min(ended) > min(running) + 10 and lit(sim.leds) == BLOCK


@pytest.mark.slow
def test_the_show_picks_long_lived_soups_and_mixes_in_classics(simulate, micropython):
    sim = simulate(FAST, engine="micropython", speed=50, fade=0)
    # Once the last item has faded, the next is held still for half a second.
    shown = [(cells, len(list(run))) for cells, run in groupby(map(lit, sim.advance(80_000)))]
    items = [cells for cells, frames in shown if 45 <= frames <= 58]
    soups = [oracle.ending(cells)[0] for cells in items if len(cells) > 34]
    assert len(soups) >= 4 and median(soups[1:]) > 120  # a random soup's median is 64
    assert any(len(cells) < 25 for cells in items)
