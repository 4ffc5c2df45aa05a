"""Keep every frame inside the current budget.

It dims at once and recovers slowly, so that the wall does not pulse with its population.
"""

import micropython

from lifeboard.leds import CHANNEL_MA, IDLE_MA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8

_FULL = 4096  # gain


@micropython.viper
def _dim(wire: ptr8, count: int, gain: int):  # type: ignore[no-untyped-def]
    for at in range(count):
        wire[at] = (wire[at] * gain >> 12) & 0xFF  # rounding down keeps the sum in bounds


class Limiter:
    def __init__(self, led_count: int, budget_ma: int) -> None:
        self._allowed = (budget_ma - led_count * IDLE_MA) * 255 // CHANNEL_MA
        # Drop enough low bits that allowed * _FULL is a small integer.
        self._shift = 0
        while self._allowed >> self._shift >= 1 << 18:
            self._shift += 1
        self._gain = _FULL

    def apply(self, wire: bytearray, total: int) -> None:
        """`total` is the sum of the bytes in `wire`."""
        gain = min(_FULL, self._gain + (self._gain >> 8) + 1)
        if total > self._allowed:
            fits = (self._allowed >> self._shift) * _FULL // ((total >> self._shift) + 1)
            gain = min(gain, fits)
        self._gain = gain
        if gain < _FULL:
            _dim(wire, len(wire), gain)
