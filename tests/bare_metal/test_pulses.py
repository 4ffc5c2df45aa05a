"""The firmware's PIO program and DMA set-up, on emulated PIO and DMA, a clock cycle at a time."""

import pytest
from rp2040py.simulator import Simulator as Emulator

from bare_metal.peripherals import RAM, asked_for, run_for, start_dma, start_machine

# What old and new WS2812Bs and SK6812s all accept: each bit's high and low time, in ns.
WINDOW = {"0": ((250, 380), (850, 1000)), "1": ((650, 750), (580, 600))}
LATCH_NS = 300_000


@pytest.fixture(scope="module")
def frames():
    """pingpong12's first lit frame, and the one that it sends next when in a hurry."""
    return asked_for("pingpong12")["frames"]


def edges_ns(frame, data, clock_mhz):
    """When the pin changes, from DMA's start until long after the last bit should have gone."""
    chip = Emulator().rp2040
    tx_fifo, _ = start_machine(chip, frame, clock_mhz)
    run_for(chip, 10, clock_mhz)
    pin, times, started = chip.gpio[frame["out_base"]], [], chip.clock.nanos
    assert pin.value.name == "LOW"
    pin.add_listener(lambda *_: times.append(round(chip.clock.nanos - started, 1)))
    for at, byte in enumerate(data, RAM):
        chip.write_uint8(at, byte)
    start_dma(chip, frame, RAM, tx_fifo)
    run_for(chip, 11 * len(data) + 100, clock_mhz)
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
