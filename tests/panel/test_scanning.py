"""Switches and knobs on less usual builds, and at less usual moments."""

import pytest

from support import BLOCK, answer, board, flip, lit


def test_a_slow_matrix_with_an_odd_number_of_lines_is_scanned_in_two_frames(simulate):
    # Twelve rows and the controls. Two scans of 20 ms fit in each press, and two of 30 do not.
    sim = simulate(board(switches={"type": "momentary", "settle_us": 400}), hold_ms=0)
    sim.faults.bounce(0)
    cells = [(x, 5) for x in range(6)]
    for cell in cells:
        sim.flip(*cell, True)
        sim.advance(45)
        sim.flip(*cell, False)
    sim.advance(100)
    assert lit(sim.leds) == set(cells)


def test_chatter_in_a_small_bank_is_reported_by_its_place_on_the_panel(simulate):
    sim = simulate(board(switches={"width": 8, "height": 4, "left": 3, "top": 6}), fade=0)
    sim.faults.chatter(4, 8)
    sim.advance(1500)
    assert answer(sim, "status")["chattering"] == [[4, 8]]


def test_chatter_is_still_noticed_after_a_stall(simulate):
    sim = simulate(fade=0)
    sim.skip(60_000)
    sim.faults.chatter(4, 8)
    sim.advance(1500)
    assert answer(sim, "status")["chattering"] == [[4, 8]]


def test_a_locked_brightness_knob_does_not_count_at_power_up(simulate):
    sim = simulate(powered=False, brightness=40, hold_ms=0, fade=0, locked=["brightness"])
    sim.turn("brightness", 0)
    sim.power_on()
    flip(sim, BLOCK)
    assert max(sim.leds.data) == 102  # 40% of 255


@pytest.mark.parametrize("seed", range(4))  # the 595s wake up holding anything
def test_the_first_row_is_read_from_the_first_scan_and_is_no_touch(simulate, seed):
    sim = simulate(powered=False, seed=seed)
    flip(sim, {(3, 0)})
    sim.power_on()
    assert lit(sim.advance(1000)[-1]) == {(3, 0)}
    assert answer(sim, "status")["show"]


def test_an_upside_down_lever_keeps_its_place_in_a_bank_that_is_not_square(simulate):
    switches = {"width": 8, "height": 4, "left": 3, "top": 6, "inverted": [[9, 8]]}
    sim = simulate(board(switches=switches), hold_ms=0)
    assert lit(flip(sim, {(4, 6)})[-1]) == {(4, 6)}
    assert lit(flip(sim, {(9, 8)})[-1]) == {(4, 6), (9, 8)}
