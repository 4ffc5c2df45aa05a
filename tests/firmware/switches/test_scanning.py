"""Switches and knobs on less usual builds, and at less usual moments."""

import pytest

from support import BLOCK, FOREGROUND, answer, board, flip, lit, oracle

# A 74HC165 on 3.3 V takes some tens of ns to change its output, and a wall's wires add as much.
SAFE_MARGIN_NS = 400


def test_a_slow_matrix_with_an_odd_number_of_lines_is_scanned_in_two_frames(simulate):
    # Twelve rows and the controls. Two scans of 20 ms fit in each press, and two of 30 do not.
    sim = simulate(board(switches=FOREGROUND | {"type": "momentary", "settle_us": 400}), hold_ms=0)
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
def test_the_first_row_is_read_from_the_first_scan_and_is_no_touch(simulate, scan, seed):
    sim = simulate(board(switches=scan), powered=False, seed=seed)
    flip(sim, {(3, 0)})
    sim.power_on()
    assert lit(sim.advance(1000)[-1]) == {(3, 0)}
    assert answer(sim, "status")["show"]


def test_an_upside_down_lever_keeps_its_place_in_a_bank_that_is_not_square(simulate):
    switches = {"width": 8, "height": 4, "left": 3, "top": 6, "inverted": [[9, 8]]}
    sim = simulate(board(switches=switches), hold_ms=0)
    assert lit(flip(sim, {(4, 6)})[-1]) == {(4, 6)}
    assert lit(flip(sim, {(9, 8)})[-1]) == {(4, 6), (9, 8)}


@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_the_scan_reads_and_writes_well_away_from_the_edge_that_shifts(start, preset):
    sim = start(preset, hold_ms=0)
    cells = oracle.soup(2, 12, 12)
    assert lit(flip(sim, cells)[-1]) == cells
    margins = sim.internals.panel.registers.margins
    assert margins.read_ns >= SAFE_MARGIN_NS
    assert margins.write_ns >= SAFE_MARGIN_NS


@pytest.mark.parametrize(("width", "height"), [(8, 1), (9, 2), (4, 40), (40, 4), (17, 25)])
def test_chains_of_595s_and_165s_may_differ_in_length(simulate, scan, width, height):
    grid = {"width": max(width, 4), "height": max(height, 4)}
    switches = scan | {"width": width, "height": height, "left": 0, "top": 0, "controls": None}
    sim = simulate(board(grid=grid, switches=switches), hold_ms=0, fade=0)
    cells = oracle.soup(5, width, height) | {(width - 1, height - 1)}
    flip(sim, cells)
    assert lit(sim.advance(150)[-1]) == cells


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(4, 70), (20, 65)])
def test_a_very_tall_bank_is_read_right_and_without_allocating(
    simulate, micropython, width, height
):
    grid = {"width": width, "height": height}
    tall = board("wall1920", grid=grid, leds={"pins": [15]}, switches={"controls": None})
    sim = simulate(tall, engine="micropython", hold_ms=0, fade=0)
    sim.internals.lock_heap()
    cells = oracle.soup(5, width, height) | {(0, 0), (0, 1), (width - 1, height - 1)}
    flip(sim, cells)
    assert lit(sim.advance(300)[-1]) == cells


@pytest.mark.parametrize("settle_us", [20, 50, 70, 150])
def test_every_line_gets_its_whole_settle_time(simulate, scan, settle_us):
    sim = simulate(board(switches=scan | {"settle_us": settle_us}), hold_ms=0)
    sim.faults.slow_lines(settle_us)
    diagonal = {(at, at) for at in range(12)}
    assert lit(flip(sim, diagonal)[-1]) == diagonal
