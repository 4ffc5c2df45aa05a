"""A chain of 74HC595s and a chain of 74HC165s on one clock.

At each rising edge the 595s take in the level on MOSI, and the 165s put their next bit on MISO.
These chips have no delay, so a scan that races that edge may well get the right bits here, and
the wrong ones on a board. `ShiftRegisters.margins` says how close it came.
"""

from enum import Enum, auto
from functools import lru_cache
from random import Random
from typing import NamedTuple

from lifeboard_tools.sim.panel.matrix import SimulatedMatrix
from lifeboard_tools.sim.panel.spi import BitEvent, Spi

FAR_NS = 1000  # times are counted up to this: many times any delay of a 74HC part


class Margins(NamedTuple):
    """The least time so far, before or after, between a rising clock edge and each of these."""

    read_ns: int  # a reading of a bit that the 165s loaded
    write_ns: int  # a change on MOSI


class Wire(Enum):
    """One of the three wires that shifting uses."""

    SCK = auto()
    MOSI = auto()
    MISO = auto()


class Burst:
    """Moves on the GPIOs `pins` of SCK, MOSI and MISO, with no latch or load among them.

    Each is a time from the first, a wire, and the level that is driven. One on MISO is a reading.
    """

    def __init__(self, pins: tuple[int, ...], moves: list[tuple[int, Wire, bool]]) -> None:
        self.pins, self.moves = pins, moves
        self.length_ns = moves[-1][0]
        self.reads = sum(wire is Wire.MISO for _, wire, _ in moves)


class _Chips(NamedTuple):
    """The state of both chains and their shared wires. Each event returns the next state."""

    stage_mask: int  # a bit for each stage of the 595s
    stages: int  # what the 595s hold, and would show if latched
    inputs: int = 0  # what the 165s hold
    inputs_left: int = 0  # how many bits of that are still to come. The highest is on MISO.
    loading: bool = False
    clock: bool = False
    mosi: bool = False
    since_edge_ns: int = FAR_NS
    since_read_ns: int = FAR_NS
    since_write_ns: int = FAR_NS
    read_margin_ns: int = FAR_NS
    write_margin_ns: int = FAR_NS

    @property
    def miso(self) -> bool:
        """The last 165's serial input is grounded, so zeros follow what was loaded."""
        return bool(self.inputs_left and (self.inputs >> (self.inputs_left - 1)) & 1)

    def wait(self, ns: int) -> "_Chips":
        return self._replace(
            since_edge_ns=min(self.since_edge_ns + ns, FAR_NS),
            since_read_ns=min(self.since_read_ns + ns, FAR_NS),
            since_write_ns=min(self.since_write_ns + ns, FAR_NS),
        )

    def set_clock(self, high: bool) -> "_Chips":
        if self.clock or not high:
            return self._replace(clock=high)
        return self._replace(
            clock=True,
            stages=((self.stages << 1) | self.mosi) & self.stage_mask,
            # A 165 does not shift while /PL is low.
            inputs_left=self.inputs_left if self.loading else max(self.inputs_left - 1, 0),
            since_edge_ns=0,
            read_margin_ns=min(self.read_margin_ns, self.since_read_ns),
            write_margin_ns=min(self.write_margin_ns, self.since_write_ns),
        )

    def set_mosi(self, high: bool) -> "_Chips":
        if high == self.mosi:
            return self
        margin_ns = min(self.write_margin_ns, self.since_edge_ns)
        return self._replace(mosi=high, since_write_ns=0, write_margin_ns=margin_ns)

    def note_read(self) -> "_Chips":
        if not self.inputs_left:
            return self
        margin_ns = min(self.read_margin_ns, self.since_edge_ns)
        return self._replace(since_read_ns=0, read_margin_ns=margin_ns)


# A scan repeats the same few events thousands of times a second. As the state is a value, each
# is worked out once, and the PC engines keep their speed.
_remembered = lru_cache(maxsize=4096)


@_remembered
def _load(chips: _Chips, loading: bool, inputs: int, count: int) -> _Chips:
    return chips._replace(loading=loading, inputs=inputs, inputs_left=count)


@_remembered
def _exchange(chips: _Chips, idle_ns: int, spi: Spi, data: bytes) -> tuple[_Chips, bytes]:
    """Play one transfer out edge by edge, after a pause. Returns the bytes that were read."""
    idle_level = bool(spi.polarity)
    chips = chips.set_clock(idle_level).wait(idle_ns)
    sent, received = int.from_bytes(data), 0
    for bit in reversed(range(8 * len(data))):
        for event in spi.bit_events:
            match event:
                case BitEvent.SEND:
                    chips = chips.set_mosi(bool((sent >> bit) & 1))
                case BitEvent.LEAD:
                    chips = chips.set_clock(not idle_level)
                case BitEvent.SAMPLE:
                    chips = chips.note_read()
                    received |= chips.miso << bit
                case BitEvent.TRAIL:
                    chips = chips.set_clock(idle_level)
                case BitEvent.WAIT:
                    chips = chips.wait(spi.half_period_ns)
    return chips, received.to_bytes(len(data))


@_remembered
def _shift(chips: _Chips, idle_ns: int, burst: Burst) -> tuple[_Chips, int]:
    """Play a burst out move by move, after a pause. Returns the bits that were read."""
    received, then_ns = 0, -idle_ns
    for at_ns, wire, level in burst.moves:
        chips, then_ns = chips.wait(at_ns - then_ns), at_ns
        if wire is Wire.SCK:
            chips = chips.set_clock(level)
        elif wire is Wire.MOSI:
            chips = chips.set_mosi(level)
        else:
            chips = chips.note_read()
            received = (received << 1) | chips.miso
    return chips, received


class ShiftRegisters:
    """The 595s that drive the matrix's cathode lines, and the 165s that read its anode lines.

    Line n is output n % 8 (QA is 0), or input D(n % 8), of chip n // 8 from the controller.
    """

    def __init__(self, matrix: SimulatedMatrix, cathodes: int, anodes: int, random: Random) -> None:
        self._matrix = matrix
        self._cathode_mask = (1 << cathodes) - 1
        self._input_chips = (anodes + 7) // 8
        self._input_mask = (1 << (8 * self._input_chips)) - 1
        stage_mask = (1 << (8 * ((cathodes + 7) // 8))) - 1
        self._chips = _Chips(stage_mask, random.getrandbits(cathodes))  # 595s wake up in any state
        self._now_ns = 0  # when the clock, MOSI or MISO was last used
        self._latch_high = False

    @property
    def margins(self) -> Margins:
        return Margins(self._chips.read_margin_ns, self._chips.write_margin_ns)

    @property
    def output(self) -> bool:
        """The level on MISO. Unlike `miso`, this does not count as a reading."""
        return self._chips.miso

    def latch(self, now_ns: int, high: bool) -> None:
        """The 595s' RCLK: as it rises, their outputs take what has been shifted in."""
        if high and not self._latch_high:
            outputs = self._chips.stages & self._cathode_mask
            self._matrix.drive(now_ns, outputs ^ self._cathode_mask, outputs)
        self._latch_high = high

    def load(self, now_ns: int, high: bool) -> None:
        """The 165s' /PL: they follow their inputs while it is low, and keep them as it rises."""
        if not high:
            self._chips = _load(self._chips, True, 0, 0)
        elif self._chips.loading:
            self._take_inputs(now_ns, loading=False)

    def clock(self, now_ns: int, high: bool) -> None:
        self._chips = self._at(now_ns).set_clock(high)

    def mosi(self, now_ns: int, high: bool) -> None:
        self._chips = self._at(now_ns).set_mosi(high)

    def miso(self, now_ns: int) -> bool:
        if self._chips.loading:
            self._take_inputs(now_ns, loading=True)
        self._chips = self._at(now_ns).note_read()
        return self._chips.miso

    def transfer(self, end_ns: int, spi: Spi, data: bytes) -> bytes:
        """Play all the edges of an SPI transfer that has just ended, and return the bytes read."""
        if self._chips.loading:
            self._take_inputs(end_ns, loading=True)
        start_ns = end_ns - 16 * len(data) * spi.half_period_ns
        idle_ns = min(max(start_ns - self._now_ns, 0), FAR_NS)
        self._chips, received = _exchange(self._chips, idle_ns, spi, data)
        self._now_ns = end_ns
        return received

    def shift(self, end_ns: int, burst: Burst) -> int:
        """Play a burst that has just ended, and return the bits that it read."""
        if self._chips.loading:
            self._take_inputs(end_ns, loading=True)
        idle_ns = min(max(end_ns - burst.length_ns - self._now_ns, 0), FAR_NS)
        self._chips, received = _shift(self._chips, idle_ns, burst)
        self._now_ns = end_ns
        return received

    def state_at_rest(self, now_ns: int) -> object:
        """Return the state of the chips and their matrix, or None if either has yet to settle."""
        matrix = self._matrix.state_at_rest(now_ns)
        if matrix is None or now_ns < self._now_ns + FAR_NS:
            return None
        return matrix, self._chips, self._latch_high

    def _at(self, now_ns: int) -> _Chips:
        """Move the clock on to `now_ns`, and return the chips' state then."""
        waited_ns, self._now_ns = now_ns - self._now_ns, now_ns
        return self._chips.wait(waited_ns)

    def _take_inputs(self, now_ns: int, loading: bool) -> None:
        """Load the 165s from the matrix's anode lines."""
        levels = ~self._matrix.low_anodes(now_ns) & self._input_mask
        # The nearest chip's byte comes out first, D7 leading.
        inputs = int.from_bytes(levels.to_bytes(self._input_chips, "little"), "big")
        self._chips = _load(self._chips, loading, inputs, 8 * self._input_chips)
