"""The wall picks out a visitor's objects and spells their names, as read from the LEDs."""

from itertools import groupby, pairwise, product

import pytest

from support import BLINKER, BLOCK, GLIDER, board, flip, lit, pictures, tap
from support.objects import NAMED, moved, spelt
from support.oracle import cells_of


def golden(frame):
    """The balls that have the colour of the letters."""
    return {(x, y) for x, y in lit(frame) if frame.pixels[y][x][0] > frame.pixels[y][x][2]}


def test_a_glider_on_the_levers_is_named_once(start):
    sim = start(naming="spell")
    assert spelt(flip(sim, GLIDER) + sim.advance(15_000)) == "GLIDER"
    assert len(lit(sim.leds)) in (5, 6, 7)


@pytest.mark.slow
def test_each_kind_is_picked_out_and_then_named(start):
    sim = start(naming="spell", hold_ms=100)
    beehive = moved(NAMED["beehive"], 6, 7)
    frames = flip(sim, BLOCK | beehive) + sim.advance(10_000)
    assert spelt(frames) == "BLOCKBEEHIVE"
    picked = [golden(frame) for frame in frames if lit(frame) == BLOCK | beehive]
    assert [cells for cells, _ in groupby(picked) if cells in (BLOCK, beehive)] == [BLOCK, beehive]


@pytest.mark.slow
def test_it_waits_until_a_pattern_has_settled(start):
    sim = start(naming="spell", hold_ms=100, speed=6)
    flip(sim, moved(cells_of([".o.", "ooo"]), 4, 5))  # which is a traffic light by generation 9
    assert not spelt(sim.advance(1500))
    assert spelt(sim.advance(7000)) == "BLINKER"


@pytest.mark.slow
def test_a_wide_panel_shows_the_whole_name(start):
    bank = {"width": 12, "height": 8, "left": 0, "top": 0}
    sim = start(board(grid={"width": 32, "height": 8}, switches=bank), naming="spell")
    frames = flip(sim, GLIDER) + sim.advance(8000)
    assert spelt(frames) == "GLIDER" and max(len(lit(frame)) for frame in frames) > 50


@pytest.mark.slow
def test_an_object_with_no_name_is_called_what_it_is(start):
    sim = start(naming="spell", rule="HighLife", hold_ms=100)
    assert spelt(flip(sim, BLOCK) + sim.advance(8000)) == "STILLLIFE"


@pytest.mark.slow
def test_buttons_too(start):
    sim = start("breadboard8", naming="spell")
    assert spelt(tap(sim, BLOCK) + sim.advance(16_000)) == "BLOCK"


@pytest.mark.slow
@pytest.mark.parametrize("after_ms", [1500, 3000], ids=["picked out", "being spelt"])
def test_a_touch_cuts_it_short(start, after_ms):
    sim = start(naming="spell", hold_ms=100)
    flip(sim, BLOCK)
    sim.advance(after_ms)
    assert golden(sim.leds)
    sim.press("run", 50)
    frames = sim.advance(5000)
    assert pictures(frames[30:]) == [BLOCK] and not golden(sim.leds)


@pytest.mark.slow
def test_the_idle_show_is_not_interrupted(start):
    assert not spelt(start(naming="spell").advance(20_000))


@pytest.mark.slow
def test_unasked_the_leds_are_just_as_they_are_with_no_naming(start):
    def seen(**settings):
        sim = start(**settings)
        return [frame.data for frame in flip(sim, BLOCK | BLINKER) + sim.advance(7000)]

    assert seen() == seen(naming="off") != seen(naming="spell")


@pytest.mark.slow
def test_no_ball_flashes_over_three_times_a_second(start):
    sim = start(naming="spell", hold_ms=100, speed=6)
    frames = flip(sim, BLINKER | BLOCK) + sim.advance(10_000)
    assert spelt(frames) == "BLOCKBLINKER"
    half = max(max(frame.data) for frame in frames) / 2
    for x, y in product(range(12), repeat=2):
        seen = [(frame.time_ms, max(frame.pixels[y][x]) > half) for frame in frames]
        times = [ms for (_, was_bright), (ms, bright) in pairwise(seen) if bright > was_bright]
        assert all(last - first >= 990 for first, last in zip(times, times[3:], strict=False)), (
            times
        )


@pytest.mark.slow
def test_the_next_visitors_pattern_is_named_too(start):
    sim = start(naming="spell", hold_ms=100)
    assert spelt(flip(sim, BLOCK) + sim.advance(6000)) == "BLOCK"
    flip(sim, BLOCK, False)
    assert spelt(flip(sim, moved(NAMED["boat"], 6, 6)) + sim.advance(6000)) == "BOAT"
