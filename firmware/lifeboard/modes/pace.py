"""When the next generation is due."""

_STEP = 100_000  # milliseconds times steps per 100 s


def period_ms(steps_per_100_s: int) -> int:
    return _STEP // steps_per_100_s


class Pace:
    def __init__(self) -> None:
        self.hold(0)

    def hold(self, hold_ms: int) -> None:
        """The first step comes as the hold ends."""
        self._hold_ms, self._progress = hold_ms, _STEP

    def release(self) -> None:
        self._hold_ms = 0

    def due(self, frame_ms: int, steps_per_100_s: int) -> bool:
        if self._hold_ms > 0:
            self._hold_ms -= frame_ms
            if self._hold_ms > 0:
                return False
        else:
            self._progress += min(frame_ms, 4000) * steps_per_100_s
        if self._progress < _STEP:
            return False
        self._progress %= _STEP  # after a stall, carry on rather than catch up
        return True
