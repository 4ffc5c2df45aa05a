"""A potentiometer, with its noise taken out."""

from machine import ADC, Pin

_REAL_CHANGE = 1024  # of 65535, after smoothing: less is noise
_DEAD_END = 2048  # so that both ends are reached despite that margin


class Knob:
    def __init__(self, pin: int) -> None:
        self._adc = ADC(Pin(pin))
        if hasattr(ADC, "ATTN_11DB"):
            self._adc.atten(ADC.ATTN_11DB)  # the ESP32's widest range
        self._smoothed = self._accepted = sum(self._adc.read_u16() for _ in range(16)) // 16

    def moved(self) -> bool:
        self._smoothed += (self._adc.read_u16() - self._smoothed) >> 3
        if abs(self._smoothed - self._accepted) < _REAL_CHANGE:
            return False
        self._accepted = self._smoothed
        return True

    def between(self, low: int, high: int) -> int:
        """The knob's position on a square law, which feels even for both speed and light."""
        turn = (self._accepted - _DEAD_END) * 256 // (65536 - 2 * _DEAD_END)
        turn = max(0, min(turn, 256))
        return low + ((high - low) * turn * turn >> 16)
