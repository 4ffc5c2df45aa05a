"""The driver for a PC, where `lifeboard run` passes each frame on to pixel controllers."""

from machine import UART
from micropython import const

from lifeboard.leds.output import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.chain import Chain

FRAME_MS = const(16)


class UartOutput(Output):
    """Writes the whole chain's bytes to a UART. No wire sets the pace, so FRAME_MS does."""

    least_frame_us = 1000 * FRAME_MS

    def __init__(self, leds: "Chain") -> None:
        self._uart = UART(0)
        super().__init__(leds, bit_ns=0, background=False)

    def _send(self, lanes: list[memoryview]) -> None:
        for data in lanes:
            self._uart.write(data)
