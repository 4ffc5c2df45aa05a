"""The WS2812 driver for the RP2040 and RP2350. DMA feeds PIO, and the CPU is left free."""

import rp2
from machine import Pin
from micropython import const

from lifeboard.leds.output import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rp2.asm_pio import invert, mov, null, out, pins, x

    from lifeboard.leds.chain import Chain

# The default timing is then 3 + 4 + 6 cycles, which suits old and new WS2812Bs and
# SK6812s alike, whichever way the clock divider rounds.
_PIO_HZ = const(10_150_000)
_PIO_KHZ = const(_PIO_HZ // 1000)

_MOST_MACHINES = const(12)  # on an RP2350
_MACHINES_PER_BLOCK = const(4)
_DREQS_PER_BLOCK = const(8)  # DMA request lines: its machines' TX FIFOs, then their RX FIFOs
_BYTE_TRANSFERS = const(0)  # as the `size` of a DMA channel


def _assemble(zero: int, one: int, bit: int) -> "Any":
    """Return the PIO program that sends each bit as a short or a long pulse.

    The arguments are in cycles from the rising edge. A 0 falls at `zero`, a 1 falls at `one`, and
    the next bit begins at `bit`:

        ___/^^^^^^\\XXXXXXXX\\____________/
           0     zero     one          bit
    """

    @rp2.asm_pio(
        out_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True, pull_thresh=8
    )
    def program() -> None:
        out(x, 1)  # waits here, low, when the frame runs out
        mov(pins, invert(null))[zero - 1]
        mov(pins, x)[one - zero - 1]
        mov(pins, null)[bit - one - 2]

    return program


class _Lane:
    """One data pin, with the state machine and DMA channel behind it."""

    def __init__(self, number: int, program: "Any", pin: int, size: int) -> None:
        """Start state machine `number` on `pin`, for frames of `size` bytes."""
        self.block = number // _MACHINES_PER_BLOCK
        self._pin = Pin(pin)
        self._machine = rp2.StateMachine(number, program, freq=_PIO_HZ, out_base=self._pin)
        self._machine.active(1)
        self.dma = rp2.DMA()
        dreq = _DREQS_PER_BLOCK * self.block + number % _MACHINES_PER_BLOCK
        # A byte written to the FIFO is copied across the word, so none needs shifting.
        ctrl = self.dma.pack_ctrl(size=_BYTE_TRANSFERS, inc_write=False, treq_sel=dreq)
        self.dma.config(write=self._machine, count=size, ctrl=ctrl)

    def close(self) -> None:
        self.dma.close()
        self._machine.active(0)
        self._pin.init(Pin.OUT, value=0)


def _free_machines(count: int) -> list[int]:
    """Return the numbers of the first `count` state machines that are free to use."""
    free: list[int] = []
    for number in range(_MOST_MACHINES):
        if len(free) < count:
            try:
                rp2.StateMachine(number)
                free.append(number)
            except ValueError:  # the radio has it, or this is an RP2040, which has eight
                pass
    if len(free) < count:
        raise OSError(f"leds.pins: only {len(free)} state machines are free")
    return free


class PioOutput(Output):
    """Sends all lanes at once in the background, each through its own state machine."""

    def __init__(self, leds: "Chain") -> None:
        # Round each time to the nearest whole number of PIO cycles.
        zero, one, bit = ((ns * _PIO_KHZ + 500_000) // 1_000_000 for ns in leds.timing_ns)
        self._program = _assemble(zero, one, bit)
        self._lanes = [
            _Lane(number, self._program, pin, count * len(leds.order))
            for number, pin, count in zip(
                _free_machines(len(leds.pins)), leds.pins, leds.lane_lengths
            )
        ]
        super().__init__(leds, bit * 1_000_000 // _PIO_KHZ + 1, background=True)

    def _send(self, lanes: list[memoryview]) -> None:
        for lane in range(len(lanes)):
            self._lanes[lane].dma.config(read=lanes[lane], trigger=True)

    def close(self) -> None:
        super().close()
        for lane in self._lanes:
            lane.close()
        for block in {lane.block for lane in self._lanes}:
            rp2.PIO(block).remove_program(self._program)
