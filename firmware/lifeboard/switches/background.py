"""Scan in the background, with what pio_setup.py has made ready, and debounce by time.

While nothing moves, one scan follows close on another, so a flip is found at once. But a scan that
finds anything is followed by 10 ms with none:

    contact   ^^^^^^^^^^\\_/\\___________________________________
    scans     |  |  |  |  |              |              |  |  |
                          in doubt       believed

So the scans that decide a switch are as far apart as in the foreground, and debounce.py rejects
the same glitches and the same bounce. Only the wait for the first of them has gone.
"""

from time import sleep_us, ticks_us

from micropython import const

from lifeboard.switches.matrix import Matrix
from lifeboard.system.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from lifeboard.switches.bank import Bank

_DEBOUNCE_US = const(10_000)
_LOOK_US = const(1900)  # between looks, and so between the starts of short scans
_CLOSE_LOOK_US = const(400)  # between looks at a scan that will settle a doubt
_EARLY_US = const(300)  # a look comes this long before a scan is due, to start it on time
_COUNT_US = const(9000)  # the chatter filter's limits suit a scan about every 10 ms

# This keeps a scanner's buffers from the collector for as long as DMA may use them.
_opened: "list[PioScanner]" = []


class PioScanner:
    """Fills `levels`, which are laid out as a Scanner's, in `duration_us`. Only one can be open.

    Either call `scan`, or `start` and then follow its `progress`. A scan runs once, and then
    everything stands still. So a CPU that stalls, as it does to write flash, overruns nothing.
    """

    def __init__(self, lines: int, line_bytes: int, script: bytearray, duration_us: int) -> None:
        close()
        self.line_bytes, self.script, self.duration_us = line_bytes, script, duration_us
        self.levels = bytearray(b"\xff" * (line_bytes * lines))
        # The hardware, as far as it has been taken: two DMA channels, and PIO.
        self.reader: Any = None
        self.writer: Any = None
        self.machine: Any = None
        self.program: Any = None
        self.block: Any = None
        _opened.append(self)

    def start(self) -> None:
        """Start a scan. The last one must have had its `duration_us`."""
        self.reader.config(write=self.levels, trigger=True)
        self.writer.config(read=self.script, trigger=True)

    def progress(self) -> int:
        """Return how many bytes of `levels` the latest scan has filled."""
        left: int = self.reader.count
        return len(self.levels) - left

    def scan(self) -> bool:
        """Make a whole scan, and wait for it."""
        self.start()
        sleep_us(self.duration_us)
        while self.progress() < len(self.levels):
            pass
        return True


def close() -> None:
    """Give back the open scanner's hardware, once any scan has ended and left the pins at rest."""
    for scanner in _opened:
        sleep_us(scanner.duration_us)
        if scanner.reader:
            scanner.reader.close()
        if scanner.writer:
            scanner.writer.close()
        if scanner.block:
            scanner.machine.active(0)
            scanner.block.remove_program(scanner.program)
    _opened.clear()


class BackgroundMatrix(Matrix):
    """Calls back from `look`, which the frame loop calls while it rests. `poll` only keeps time.

    Each look takes as much of a scan as has arrived, so a flip does not wait for the later lines.
    """

    _scanner: PioScanner

    def __init__(
        self,
        bank: "Bank",
        scanner: PioScanner,
        on_switch: "Callable[[int, int, bool], None]",
        on_control: "Callable[[str, bool], None]",
    ) -> None:
        super().__init__(bank, scanner, on_switch, on_control)
        self.background = self
        self._started_at = self._counted_at = self._doubted_at = ticks_us()
        self._period_us = _DEBOUNCE_US  # the least, from the latest scan's start to the next's
        self._size = len(scanner.levels)
        self.in_doubt = False  # whether it has found a change that is yet to be believed

    def poll(self, since_ms: int) -> None:
        self._pass_time(since_ms)

    def look(self) -> int:
        """Report what has moved, and start a scan if it may. Return the us to the next look."""
        scanner = self._scanner
        if self._end < self._size:
            self._start, self._end = self._end, scanner.progress()
            # Most scans only show that nothing has moved, which this is the quickest way to see.
            # The scan after a find is always a counted one, so it is never passed over.
            if self._counts or scanner.levels != self._debouncer.levels:
                self._judge()
            if self._end < self._size:
                left_us = scanner.duration_us - elapsed(ticks_us(), self._started_at)
                return max(1, min(left_us, _CLOSE_LOOK_US if self.in_doubt else _LOOK_US))
        left_us = self._period_us - elapsed(ticks_us(), self._started_at)
        if left_us > _EARLY_US:
            return left_us - _EARLY_US
        if left_us > 0:
            sleep_us(left_us)
        self._start_scan()
        return _CLOSE_LOOK_US if self.in_doubt else _LOOK_US

    def decides_within(self, us: int) -> bool:
        """Whether the scan that will settle the doubt starts within this time, or has started."""
        return elapsed(ticks_us(), self._doubted_at) > _DEBOUNCE_US - us

    def _start_scan(self) -> None:
        self._scanner.start()
        now: Any = ticks_us()
        self._started_at = now
        self._counts = not 0 <= now - self._counted_at < _COUNT_US
        if self._counts:
            self._counted_at = now
        self._end, self._period_us = 0, self._scanner.duration_us

    def _judge(self) -> None:
        """Debounce the bytes that have arrived since the last look."""
        if self._debounce():
            self._period_us = max(self._period_us, _DEBOUNCE_US)
            self.in_doubt, self._doubted_at = not self.moved, self._started_at
        elif self._end == self._size and self._doubted_at != self._started_at:
            self.in_doubt = False
