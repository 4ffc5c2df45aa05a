"""Both scans of shift registers, as MicroPython's own PIO, DMA and SoftSPI make them."""

import pytest

from chip.unlit import unlit
from firmware.switches.test_scanning import SAFE_MARGIN_NS
from host_tools.sim.test_registers import MODE_0_SCAN
from lifeboard_tools.sim.repl import execute, launch
from support import FOREGROUND, answer, ask, board, flip, lit, oracle

# Each block of PIO can take a whole program again, and the first DMA channel is free.
ALL_GIVEN_BACK = """
import rp2
@rp2.asm_pio()
def fills_the_memory():
    for _ in range(32):
        nop()
for block in range(2):
    rp2.PIO(block).add_program(fills_the_memory)
channels = [rp2.DMA() for _ in range(12)]
print(any(rp2.StateMachine(number).active() for number in range(8)))
"""


def closed_switches(sim):
    rows = ask(sim, "switches")[0]
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def test_the_background_scan_outlasts_a_write_to_flash_and_ctrl_c_gives_everything_back(chip):
    sim = unlit(chip(board(switches={"settle_us": 300}, leds={"pins": [12, 13, 14, 15]})))
    assert answer(sim, "status")["scan"] == "background"
    cells = oracle.soup(2, 12, 12)
    for cell in cells:
        sim.flip(*cell)
    assert answer(sim, "set brightness=40") == {"brightness": 40}
    assert closed_switches(sim) == cells
    assert execute(sim, ALL_GIVEN_BACK) == "False\n"


def test_it_starts_again_after_ctrl_c_or_a_watchdog_in_the_middle_of_a_scan(chip):
    sim = unlit(chip(board(switches={"settle_us": 1000})))  # so that one is always under way
    flip(sim, {(3, 4)})
    launch(sim, "from lifeboard import boot; boot.run('slot_a')")
    sim.advance(1500)
    assert closed_switches(sim) == {(3, 4)}
    sim.internals.emulator.rp2040.watchdog.on_watchdog_trigger()
    sim.flip(5, 6)
    sim.advance(2500)
    assert closed_switches(sim) == {(3, 4), (5, 6)}


@pytest.mark.parametrize(("lanes", "scan"), [(7, "background"), (8, "foreground")])
def test_it_takes_the_last_state_machine_if_there_is_one(chip, lanes, scan):
    pins = {"sck": 20, "mosi": 17, "miso": 19, "latch": 21, "load": 18}  # miso is in the group
    grid = {"width": 7, "height": 16}  # and there are more 595s than 165s
    switches = pins | {"controls": ["clear"]}
    sim = unlit(chip(board(grid=grid, leds={"pins": list(range(lanes))}, switches=switches)))
    cells = oracle.soup(2, 7, 16)
    flip(sim, cells)
    assert (answer(sim, "status")["scan"], closed_switches(sim)) == (scan, cells)


def test_the_foreground_scan_keeps_well_away_from_the_edge_that_shifts_and_mode_0_does_not(chip):
    sim = chip(board(switches=FOREGROUND), hold_ms=0)
    cells = oracle.soup(2, 12, 12)
    flip(sim, cells)
    assert lit(sim.next_frame()) == cells  # so many flips at once make a long frame
    margins = sim.internals.panel.registers.margins
    print(margins)
    assert min(margins) >= SAFE_MARGIN_NS

    flip(sim, cells ^ {(2, 1)})
    assert (
        execute(sim, MODE_0_SCAN.replace("(20, (", f"({FOREGROUND['load']}, (")) == "[251, 255]\n"
    )
    assert sim.internals.panel.registers.margins.read_ns == 0
