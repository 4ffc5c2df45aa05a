"""Plays a state machine's scan on the simulated panel, for the PC engines.

Most scans find the panel just as the last one left it. One that has been seen to change nothing is
not played again while that holds, and gives the same bits as before.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.panel import SimulatedPanel
from lifeboard_tools.sim.panel.registers import Burst, Wire
from lifeboard_tools.sim.pio_program import Machine, PinEvent, trace

# When each step is over, and what it is: a burst on the shared clock, or an edge on another pin.
_Steps = list[tuple[int, Burst | PinEvent]]


@lru_cache(maxsize=16)
def _steps(machine: Machine, data: bytes) -> _Steps:
    """Gather the events on SCK, MOSI and MISO into bursts, which the registers play at one go."""
    wires = {machine.sideset_base: Wire.SCK, machine.out_base: Wire.MOSI}
    wires[machine.in_base] = Wire.MISO
    steps: _Steps = []
    for is_burst, group in groupby(trace(machine, data).events, lambda event: event.pin in wires):
        events = list(group)
        if is_burst:
            start_ns = events[0].at_ns
            moves = [(at_ns - start_ns, wires[pin], bool(level)) for at_ns, pin, level in events]
            steps.append((events[-1].at_ns, Burst(tuple(wires), moves)))
        else:
            steps += [(event.at_ns, event) for event in events]
    return steps


class _Repeat(NamedTuple):
    """A scan that left the panel in the state that it found, and had settled `after_ns` later."""

    steps: _Steps
    state: object
    after_ns: int
    received: int
    bit_count: int


class PioScan:
    """One state machine that reads the switches. It is played only as far as it is asked about."""

    def __init__(self, panel: SimulatedPanel, machine: Machine) -> None:
        self._panel, self._machine = panel, machine
        self._steps: _Steps = []
        self._started_ns = self._ends_ns = self._played = 0
        self._received = self._bit_count = 0
        self._repeat: _Repeat | None = None

    def start(self, now_ns: int, data: bytes) -> None:
        """Feed the machine these bytes."""
        if now_ns < self._ends_ns:
            raise FirmwareError("A scan was started before the last one had ended.")
        self._play(now_ns)
        self._steps = _steps(self._machine, data)
        self._started_ns, self._ends_ns = now_ns, now_ns + trace(self._machine, data).length_ns
        self._played = self._received = self._bit_count = 0

    def stop(self, now_ns: int) -> None:
        self._play(now_ns)
        self._steps, self._ends_ns = [], now_ns

    def received(self, now_ns: int, size: int) -> bytes:
        """Return the bytes that the scan has read so far, for DMA that has room for `size`."""
        self._play(now_ns)
        count, spare_bits = divmod(self._bit_count, 8)
        if self._played == len(self._steps) and self._bit_count != 8 * size:
            raise FirmwareError(f"A scan read {self._bit_count} bits, and DMA took {size} bytes.")
        return (self._received >> spare_bits).to_bytes(count)

    def _play(self, now_ns: int) -> None:
        """Bring the scan up to `now_ns`."""
        if self._played or now_ns < self._ends_ns:
            self._play_steps(now_ns)
            return
        registers, steps, after_ns = self._panel.registers, self._steps, now_ns - self._started_ns
        state, last = registers.state_at_rest(self._started_ns), self._repeat
        if last and last.steps is steps and last.state == state and last.after_ns <= after_ns:
            self._played = len(steps)
            self._received, self._bit_count = last.received, last.bit_count
            return
        self._play_steps(now_ns)
        if state and state == registers.state_at_rest(now_ns) and self._works_only_the_registers():
            self._repeat = _Repeat(steps, state, after_ns, self._received, self._bit_count)

    def _works_only_the_registers(self) -> bool:
        """Whether the scan's pins are the registers' own. On a miswired panel, they may not be."""
        panel = self._panel
        return all(
            step.pins == panel.bus_pins
            if isinstance(step, Burst)
            else step.pin in (panel.latch_pin, panel.load_pin)
            for _, step in self._steps
        )

    def _play_steps(self, now_ns: int) -> None:
        panel, started_ns = self._panel, self._started_ns
        for after_ns, step in self._steps[self._played :]:
            at_ns = started_ns + after_ns
            if at_ns > now_ns:
                return
            self._played += 1
            if isinstance(step, Burst):
                self._received = (self._received << step.reads) | panel.shift(at_ns, step)
                self._bit_count += step.reads
            else:
                panel.drive(at_ns, step.pin, step.level)
