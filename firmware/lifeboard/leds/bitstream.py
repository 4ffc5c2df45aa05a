"""WS2812 output for chips without PIO. It blocks while the frame goes out."""

from machine import Pin, bitstream

from lifeboard.leds.output import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board.leds import Leds


class BitstreamOutput(Output):
    def __init__(self, leds: "Leds") -> None:
        zero_ns, one_ns, bit_ns = leds.timing_ns
        self._timing = (zero_ns, bit_ns - zero_ns, one_ns, bit_ns - one_ns)
        self._pin = Pin(leds.pins[0], Pin.OUT, value=0)
        super().__init__(leds, bit_ns, background=False)

    def _send(self, wire: bytearray) -> None:
        bitstream(self._pin, 0, self._timing, wire)
