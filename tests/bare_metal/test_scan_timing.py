"""The firmware's scan, on emulated PIO and DMA a cycle at a time, against a 74HC595 and a 74HC165.

Their datasheets give no times for 3.3 V, only for 2 V and 4.5 V. Every time shortens as the supply
rises, so the limits here are bounds on those for 2 V, over the whole range of temperature.
NXP's 74HC165, for one, then has a delay of 250 ns, and needs pulses of 120 and a recovery of 150.
"""

from bisect import bisect_left, bisect_right
from functools import cache, partial

import pytest
from rp2040py.simulator import Simulator as Emulator

from bare_metal.peripherals import RAM, asked_for, run_for, start_dma, start_machine
from support import board, oracle

PULSE_NS = 150  # the least that SCK, RCLK or /PL may stay at either level
SET_UP_NS = 200  # before a rising edge: SER, and /PL's return to high. Also from SCK's to RCLK's.
HOLD_NS = 50  # SER, after a rising edge
OUTPUT_NS = 300  # from SCK or /PL until Q7 is valid, and from RCLK until a line is driven
SYNCHRONISER_CYCLES = 2  # PIO sees an input this late
LEVELS = RAM + 0x1000

BOARDS = {
    "pingpong12": board(),
    "wall1920": board("wall1920"),
    "more 595s than 165s, and load beside latch": board(
        grid={"width": 8, "height": 20},
        switches={"sck": 2, "mosi": 9, "miso": 22, "latch": 7, "load": 6, "settle_us": 90},
    ),
}
SETTLE_NS = dict(zip(BOARDS, (20_000, 150_000, 90_000), strict=True))


@cache
def scan_of(name):
    """The DMA that reads, and the DMA that writes."""
    return sorted(asked_for(BOARDS[name])["scan"], key=lambda asked: asked["data"] is not None)


class Registers:
    """Both chains and the matrix, each as slow as it may be. It records every edge."""

    def __init__(self, chip, description, closed, settle_ns, clock_mhz):
        self.chip, self.closed, self.settle_ns = chip, closed, settle_ns
        self.pins = description["switches"]
        self.lines = description["grid"]["height"] + 1
        self.line_bytes = (description["grid"]["width"] + 7) // 8
        self.edges = {
            (name, high): [] for name in ("sck", "mosi", "latch", "load") for high in (0, 1)
        }
        self.stages = self.outputs = 0  # every line is driven at first
        self.bits = []
        self.delay_ns = OUTPUT_NS + SYNCHRONISER_CYCLES * 1000 / clock_mhz
        self.valid = chip.clock.create_alarm(lambda: self.put(self.bits[:1] == [1]))
        for name in ("sck", "mosi", "latch", "load"):
            chip.gpio[self.pins[name]].add_listener(partial(self.edge, name))

    def put(self, level):
        self.chip.gpio[self.pins["miso"]].set_input_value(level)

    def change_output(self, bits):
        """Until it is valid, Q7 shows the wrong level."""
        self.bits = bits
        self.put(bits[:1] != [1])
        self.valid.schedule(self.delay_ns)

    def edge(self, name, state, _):
        high, now_ns = state.name == "HIGH", self.chip.clock.nanos
        self.edges[name, high].append(now_ns)
        if high and name == "sck":
            mosi = self.chip.gpio[self.pins["mosi"]].value.name == "HIGH"
            self.stages = (self.stages << 1 | mosi) % (1 << self.lines)
            self.change_output(self.bits[1:])
        elif high and name == "latch":
            self.outputs = self.stages
        elif high and name == "load":
            assert self.chip.gpio[self.pins["sck"]].value.name == "HIGH"
            low = {x for x, y in self.closed if not self.outputs >> y & 1}
            order = [8 * chip + 7 - bit for chip in range(self.line_bytes) for bit in range(8)]
            self.change_output([int(x not in low) for x in order])

    def least_ns(self, first, second):
        """The shortest time from one kind of edge to another at the same instant or later."""
        later = self.edges[second]
        find = bisect_right if first == second else bisect_left
        pairs = [(at, find(later, at)) for at in self.edges[first]]
        return min(later[index] - at for at, index in pairs if index < len(later))

    def breaches(self):
        """Each pair of edges that came too close."""
        rise = ("sck", 1)
        limits = {
            ((name, high), (name, 1 - high)): PULSE_NS
            for name in ("sck", "latch", "load")
            for high in (0, 1)
        }
        for high in (0, 1):
            limits |= {(("mosi", high), rise): SET_UP_NS, (rise, ("mosi", high)): HOLD_NS}
        limits |= {
            (("load", 1), rise): SET_UP_NS,
            (rise, ("load", 0)): HOLD_NS,
            (rise, ("latch", 1)): SET_UP_NS,
            (("latch", 1), rise): HOLD_NS,
            (("load", 1), ("latch", 1)): HOLD_NS,  # the 165s' inputs
            (("latch", 1), ("load", 1)): OUTPUT_NS + self.settle_ns,
        }
        return [pair for pair, least_ns in limits.items() if self.least_ns(*pair) < least_ns]


def scan_twice(name, clock_mhz, **changes):
    """Returns the registers, and whether the second scan read exactly the closed switches."""
    description, (reader, writer) = BOARDS[name], scan_of(name)
    closed = oracle.soup(3, description["grid"]["width"], description["grid"]["height"] + 1)
    chip = Emulator().rp2040
    tx_fifo, rx_fifo = start_machine(chip, writer | changes, clock_mhz)
    registers = Registers(chip, description, closed, SETTLE_NS[name], clock_mhz)
    for at, byte in enumerate(writer["data"], RAM):
        chip.write_uint8(at, byte)
    for _ in range(2):
        start_dma(chip, reader, rx_fifo, LEVELS)
        start_dma(chip, writer, RAM, tx_fifo)
        run_for(chip, registers.lines * (SETTLE_NS[name] // 1000 + 25), clock_mhz)
    assert len(registers.edges["load", 1]) == 2 * registers.lines
    read = {
        (x, y)
        for y in range(registers.lines)
        for x in range(8 * registers.line_bytes)
        if not chip.read_uint8(LEVELS + y * registers.line_bytes + x // 8) >> x % 8 & 1
    }
    return registers, read == closed


@pytest.mark.parametrize(
    ("name", "clock_mhz"),
    [*(("pingpong12", mhz) for mhz in (48, 133, 150, 200)), *((name, 125) for name in BOARDS)],
)
def test_every_edge_keeps_the_datasheets_times_and_every_switch_is_read(name, clock_mhz):
    registers, is_right = scan_twice(name, clock_mhz)
    assert registers.breaches() == []
    assert is_right


def test_a_much_faster_pio_clock_breaks_them():
    registers, is_right = scan_twice("pingpong12", 125, freq=20_000_000)
    assert {(("load", 0), ("load", 1)), (("mosi", 0), ("sck", 1))} <= set(registers.breaches())
    assert not is_right
