"""WS2812 output on the RP2040 and RP2350: DMA feeds PIO while the CPU gets on."""

import rp2
from machine import Pin

from lifeboard.leds.output import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rp2.asm_pio import invert, mov, null, out, pins, x

    from lifeboard.board.leds import Leds

# The default timing is then 3 + 4 + 6 cycles, which suits old and new WS2812Bs and
# SK6812s alike, whichever way the clock divider rounds.
_PIO_HZ = 10_150_000


def _assemble(zero: int, one: int, bit: int) -> "Any":
    """Arguments are in cycles from a bit's rising edge.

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


class PioOutput(Output):
    def __init__(self, leds: "Leds") -> None:
        zero, one, bit = ((ns * (_PIO_HZ // 1000) + 500_000) // 1_000_000 for ns in leds.timing_ns)
        self._program = _assemble(zero, one, bit)
        self._pin = Pin(leds.pins[0])
        self._machine = rp2.StateMachine(0, self._program, freq=_PIO_HZ, out_base=self._pin)
        self._machine.active(1)
        self._dma = rp2.DMA()
        # A byte written to the FIFO fills all four of its lanes, so none needs shifting.
        ctrl = self._dma.pack_ctrl(size=0, inc_write=False, treq_sel=0)
        self._dma.config(write=self._machine, ctrl=ctrl)
        super().__init__(leds, bit * 1_000_000 // (_PIO_HZ // 1000) + 1, background=True)

    def _send(self, wire: bytearray) -> None:
        self._dma.config(read=wire, count=len(wire), trigger=True)

    def close(self) -> None:
        super().close()
        self._dma.close()
        self._machine.active(0)
        rp2.PIO(0).remove_program(self._program)
        self._pin.init(Pin.OUT, value=0)
