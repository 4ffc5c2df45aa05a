"""The scan's timing as MicroPython's own SoftSPI makes it, pin by pin."""

from firmware.switches.test_scanning import SAFE_MARGIN_NS
from host_tools.sim.test_registers import MODE_0_SCAN
from lifeboard_tools.sim.repl import execute
from support import flip, lit, oracle


def test_the_scan_keeps_well_away_from_the_edge_that_shifts_and_mode_0_does_not(chip):
    sim = chip(hold_ms=0)
    cells = oracle.soup(2, 12, 12)
    flip(sim, cells)
    assert lit(sim.next_frame()) == cells  # so many flips at once make a long frame
    margins = sim.internals.panel.registers.margins
    print(margins)
    assert min(margins) >= SAFE_MARGIN_NS

    flip(sim, cells ^ {(2, 1)})
    assert execute(sim, MODE_0_SCAN) == "[251, 255]\n"
    assert sim.internals.panel.registers.margins.read_ns == 0
