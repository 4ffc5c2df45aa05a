"""A scan that is repeated from memory must read what it would have read, had it been played."""

from random import Random

import pytest

from lifeboard_tools.sim.panel.registers import ShiftRegisters
from lifeboard_tools.sim.pio_scan import PioScan

SIDE = 12


def meddle(sim, chance):
    """Move a switch or plant a fault, at random."""
    x, y, faults = chance.randrange(SIDE), chance.randrange(SIDE), sim.faults
    chance.choice(
        [
            lambda: [sim.flip(x, row) for row in range(y + 1)],
            lambda: [sim.flip(column, y) for column in range(x + 1)],
            lambda: faults.stick(x, y, chance.random() < 0.7),
            lambda: faults.remove_diode(x, y),
            lambda: faults.reverse_diode(x, y),
            lambda: faults.open_line(chance.choice(["row", "column"]), x),
            lambda: faults.swap_lines(chance.choice(["row", "column"]), x, y),
            lambda: faults.slow_lines(chance.choice([3, 3, 60, 900])),
            lambda: [(faults.chatter(x, y, on), sim.advance(9)) for on in (True, False)],
        ]
    )()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_remembering_scans_changes_no_reading(simulate, monkeypatch, seed):
    readings, bursts = [], []
    received, shift = PioScan.received, ShiftRegisters.shift

    def note_reading(scan, now_ns, size):
        readings.append((now_ns, received(scan, now_ns, size)))
        return readings[-1][1]

    def note_burst(registers, end_ns, burst):
        bursts.append(end_ns)
        return shift(registers, end_ns, burst)

    def story():
        readings.clear()
        bursts.clear()
        sim, chance = simulate(), Random(seed)
        for _ in range(30):
            meddle(sim, chance)
            sim.advance(chance.uniform(0, 60))
        return readings.copy(), sim.internals.panel.registers.margins

    monkeypatch.setattr(PioScan, "received", note_reading)
    monkeypatch.setattr(ShiftRegisters, "shift", note_burst)
    remembered, played = story(), len(bursts)
    monkeypatch.setattr(ShiftRegisters, "state_at_rest", lambda registers, now_ns: None)
    assert story() == remembered
    assert played < 0.8 * len(bursts)
