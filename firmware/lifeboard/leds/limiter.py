"""Keep every frame inside the current budget.

It dims at once and recovers slowly, so that the wall does not pulse with its population.
"""

from lifeboard.leds import CHANNEL_MA, FULL_GAIN, IDLE_MA


class Limiter:
    def __init__(self, led_count: int, budget_ma: int) -> None:
        self._allowed = (budget_ma - led_count * IDLE_MA) * 255 // CHANNEL_MA
        # Drop enough low bits that allowed * FULL_GAIN is a small integer.
        self._shift = 0
        while self._allowed >> self._shift >= 1 << 18:
            self._shift += 1
        self._gain = FULL_GAIN

    def gain_for(self, total: int) -> int:
        """How much to dim the next frame, whose bytes would add up to `total`."""
        fits = (self._allowed >> self._shift) * FULL_GAIN // ((total >> self._shift) + 1)
        # Never under half of what fits, or a faint picture after a bright one would vanish.
        recovered = max(self._gain + (self._gain >> 8) + 1, fits >> 1)
        self._gain = min(FULL_GAIN, fits, recovered)
        return self._gain
