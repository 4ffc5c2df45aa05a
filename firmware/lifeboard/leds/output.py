"""What every way of driving WS2812s has in common: two buffers, and a pause between frames."""

from time import sleep_us, ticks_us

from lifeboard.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board.leds import Leds

_LATCH_US = 350  # the slowest LEDs take 280 us of quiet as the end of a frame


class Output:
    """Fill `wire`, then call `show`. Afterwards `wire` is the other buffer."""

    def __init__(self, leds: "Leds", bit_ns: int, background: bool) -> None:
        size = leds.count * len(leds.order)
        self.wire = bytearray(size)
        self._sending = bytearray(size)
        self.frame_us = size * 8 * bit_ns // 1000 + _LATCH_US
        self._busy_us = self.frame_us if background else _LATCH_US  # after _send returns
        self._sent_at = ticks_us()

    def show(self) -> None:
        self._wait()
        self.wire, self._sending = self._sending, self.wire
        try:
            self._send(self._sending)
        finally:  # Ctrl-C can land here, and the dark frame must still wait its turn
            self._sent_at = ticks_us()

    def close(self) -> None:
        """Leave the LEDs dark."""
        for at in range(len(self.wire)):
            self.wire[at] = 0
        self.show()
        self._wait()

    def _wait(self) -> None:
        left_us = self._busy_us - elapsed(ticks_us(), self._sent_at)
        if left_us > 0:
            sleep_us(left_us)

    def _send(self, wire: bytearray) -> None:
        raise NotImplementedError
