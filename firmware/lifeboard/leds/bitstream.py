"""The WS2812 driver for chips without PIO."""

from machine import Pin, bitstream
from micropython import const

from lifeboard.leds.output import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.chain import Chain

_HIGH_THEN_LOW = const(0)  # bitstream's encoding in which each bit is a timed pulse


class BitstreamOutput(Output):
    """Sends one lane after another with `machine.bitstream`, which holds the CPU meanwhile."""

    def __init__(self, leds: "Chain") -> None:
        zero_ns, one_ns, bit_ns = leds.timing_ns
        self._timing = (zero_ns, bit_ns - zero_ns, one_ns, bit_ns - one_ns)
        self._pins = [Pin(pin, Pin.OUT, value=0) for pin in leds.pins]
        super().__init__(leds, bit_ns, background=False)

    def _send(self, lanes: list[memoryview]) -> None:
        for lane in range(len(lanes)):
            bitstream(self._pins[lane], _HIGH_THEN_LOW, self._timing, lanes[lane])
