"""The firmware's PIO program and DMA set-up, on emulated PIO and DMA, a clock cycle at a time."""

import json
from pathlib import Path

import pytest
from rp2040py.simulator import Simulator as Emulator

from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.repl import execute

# What old and new WS2812Bs and SK6812s all accept: each bit's high and low time, in ns.
WINDOW = {"0": ((250, 380), (850, 1000)), "1": ((650, 750), (580, 600))}
LATCH_NS = 300_000

# From the RP2040 datasheet.
RAM, IO_BANK, DMA, PIO = 0x2000_0000, 0x4001_4000, 0x5000_0000, 0x5020_0000
TXF, INSTR_MEM, CLKDIV, EXECCTRL, SHIFTCTRL, INSTR, PINCTRL = 16, 72, 200, 204, 208, 216, 220
SET_PINS, SET_PINDIRS, JMP = 0xE000, 0xE080, 0x0000
FUNCTION_PIO = 6
OUT_LOW = 2  # rp2.PIO's: the direction, then the level


@pytest.fixture(scope="module")
def frames():
    """pingpong12's first lit frame, and the one that it sends next when in a hurry."""
    with Simulator("pingpong12") as sim:
        printed = execute(sim, Path(__file__).with_name("on_board.py").read_text())
    return json.loads(printed.splitlines()[-1])


def start_machine(chip, frame, clock_hz):
    """What rp2.StateMachine writes to the registers. Returns the address of its FIFO."""
    block, index = divmod(frame["machine"], 4)
    base, words, options, pin = PIO + (block << 20), frame["words"], frame["options"], frame["pin"]
    assert options.keys() == {"out_init", "out_shiftdir", "autopull", "pull_thresh"}
    assert options["out_init"] == OUT_LOW

    def write(register, value):
        chip.write_uint32(base + register + 24 * index, value)

    origin = 32 - len(words)
    for at, word in enumerate(words, origin):
        chip.write_uint32(base + INSTR_MEM + 4 * at, word)
    write(CLKDIV, clock_hz * 256 // frame["freq"] << 8)  # in 256ths, rounded down
    write(EXECCTRL, 31 << 12 | origin << 7)
    write(
        SHIFTCTRL,
        options["pull_thresh"] % 32 << 25
        | options["out_shiftdir"] << 19
        | options["autopull"] << 17,
    )
    write(PINCTRL, 1 << 26 | pin << 5 | 1 << 20 | pin)  # one pin for `set`, the same for `out`
    for instruction in (SET_PINS | 0, SET_PINDIRS | 1, JMP | origin):
        write(INSTR, instruction)
    chip.write_uint32(IO_BANK + 8 * pin + 4, FUNCTION_PIO + block)
    chip.write_uint32(base, 1 << index)
    return base + TXF + 4 * index


def edges_ns(frame, data, clock_mhz):
    """When the pin changes, from DMA's start until long after the last bit should have gone."""
    chip = Emulator().rp2040
    fifo = start_machine(chip, frame, clock_mhz * 1_000_000)
    advance, tick, cycle_ns = (
        chip.pio[frame["machine"] // 4].advance,
        chip.clock.tick,
        1000 / clock_mhz,
    )

    def run(microseconds):
        for _ in range(microseconds * clock_mhz):
            tick(cycle_ns)
            advance(1)

    run(10)
    pin, times, started = chip.gpio[frame["pin"]], [], chip.clock.nanos
    assert pin.value.name == "LOW"
    pin.add_listener(lambda *_: times.append(round(chip.clock.nanos - started, 1)))
    for at, byte in enumerate(data, RAM):
        chip.write_uint8(at, byte)
    for register, value in enumerate((RAM, fifo, frame["count"], frame["ctrl"])):
        chip.write_uint32(DMA + 64 * frame["channel"] + 4 * register, value)
    run(11 * len(data) + 100)
    assert pin.value.name == "LOW"
    return times


def decode(times):
    """The bits that an LED would read, with a "?" for each that is outside the window."""

    def read(rise, fall, next_rise):
        for bit, (high, low) in WINDOW.items():
            low_fits = next_rise is None or low[0] <= round(next_rise - fall, 1) <= low[1]
            if high[0] <= round(fall - rise, 1) <= high[1] and low_fits:
                return bit
        return "?"

    return "".join(map(read, times[::2], times[1::2], [*times[2::2], None]))


def bits_of(data):
    return "".join(f"{byte:08b}" for byte in data)


@pytest.mark.parametrize("clock_mhz", [125, 133, 150, 200])
def test_every_pulse_and_the_latch_are_inside_the_window(frames, clock_mhz):
    lit, following = frames
    assert lit["count"] == 144 * 3
    data = [*range(256), *lit["data"][256:]]
    times = edges_ns(lit, data, clock_mhz)
    assert decode(times) == bits_of(data)
    assert following["time_ns"] - lit["time_ns"] - times[-1] >= LATCH_NS


def test_a_slightly_slower_pio_clock_leaves_the_window(frames):
    frame = frames[0] | {"freq": 10_100_000, "count": 8}
    assert "?" in decode(edges_ns(frame, b"\xff" * 8, 133))
