"""Keep the fades going while the link does what cannot be cut into pieces.

Requests make garbage, and to collect it takes a Pico three frames. To load a request's code takes
more. For that long, a timer's interrupt makes the frames. It moves the fade on and sends it, and
does nothing else: the mode and the switches wait, and then catch up.
"""

import gc

from machine import Timer
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_REQUEST_BYTES = const(8 * 1024)  # of garbage, which few requests exceed
_ANY_TIMER = const(-1)
_ANY_HEAP_BYTES = const(1 << 29)


class Understudy:
    """Stands in for the frame loop, which must then ask how much of its time is `uncovered`."""

    def __init__(self, show: "Callable[[int], None]", period_ms: int) -> None:
        """`show` moves the fade on by so many milliseconds, and sends it. It must not allocate.

        It may run in the middle of a collection, so what it moves from one attribute to another
        must also be held by one that stays. `period_ms` must leave the wire time to spare, or each
        interrupt would wait for it, and leave none for the work.
        """
        self._covered_ms = 0
        self._show, self._period_ms = show, period_ms
        self._timer = Timer(_ANY_TIMER)
        self._on_timer = self._make_frame  # bound once, since that allocates
        self._least_free = _ANY_HEAP_BYTES  # with less, a request might set the collector off

    def cover(self, work: "Callable[..., object]", *arguments: object) -> None:
        """Do some work that leaves the picture alone, and make frames meanwhile."""
        try:
            self._start_timer()
            work(*arguments)
        finally:
            self._timer.deinit()

    def uncovered(self, frame_ms: int) -> int:
        """Return how much of the time since the loop's last frame the fade has yet to move by."""
        frame_ms, self._covered_ms = frame_ms - self._covered_ms, 0
        return max(0, frame_ms)

    def tidy(self) -> None:
        """After a request, collect the garbage if the next request might otherwise have to."""
        try:
            self._start_timer()
            if 0 < gc.mem_free() < self._least_free:  # 0 on a port that cannot count
                gc.collect()
                # The threshold also counts what was allocated and given back at once.
                self._least_free = max(_REQUEST_BYTES, gc.mem_free() - gc.threshold() // 2)
        finally:
            self._timer.deinit()

    def _start_timer(self) -> None:
        try:
            self._timer.init(period=self._period_ms, callback=self._on_timer, hard=True)
        except OSError:  # the chip has no alarm to spare, so the picture waits
            pass

    def _make_frame(self, timer: Timer) -> None:
        self._covered_ms += self._period_ms
        self._show(self._period_ms)
