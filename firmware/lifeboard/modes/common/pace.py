"""When the next generation is due."""

from micropython import const

LONGEST_FADE_MS = const(1400)

# Progress towards a step is counted in milliseconds times steps per 100 seconds.
_WHOLE_STEP = const(100_000)
_LONGEST_FRAME_MS = const(4000)  # keeps that product a small integer


def period_ms(steps_per_100_s: int) -> int:
    """The time from one step to the next."""
    return _WHOLE_STEP // steps_per_100_s


class Pace:
    """A metronome that can be held back before its first beat."""

    def __init__(self) -> None:
        self.hold(0)

    def hold(self, hold_ms: int) -> None:
        """Start again. The first step comes as the hold ends."""
        self._hold_ms, self._progress = hold_ms, _WHOLE_STEP

    def put_off(self, delay_ms: int) -> None:
        """Have the next step come this much later, or not if that is less than 0."""
        self._hold_ms = max(self._hold_ms, delay_ms)

    def release(self) -> None:
        """End the hold now."""
        self._hold_ms = 0

    def due(self, frame_ms: int, steps_per_100_s: int) -> bool:
        """Let a frame's time pass, and return whether a step falls in it."""
        if self._hold_ms > 0:
            self._hold_ms -= frame_ms
            if self._hold_ms > 0:
                return False
        else:
            self._progress += min(frame_ms, _LONGEST_FRAME_MS) * steps_per_100_s
        if self._progress < _WHOLE_STEP:
            return False
        self._progress %= _WHOLE_STEP  # after a stall, carry on rather than catch up
        return True
