"""Believe a switch once two scans in a row agree. Each bit is judged alone.

A scan that finds a change is about 10 ms from the next, so a glitch shorter than that is never
believed, and a false second event would take bounce that lasts through four scans.
"""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8


@micropython.viper
def _confirm(levels: ptr8, earlier: ptr8, believed: ptr8, changed: ptr8, at: int, end: int) -> int:
    """Flip each bit of `believed` that both this scan's `levels` and the `earlier` scan's deny.

    All four arrays have a bit for each switch, and this does their bytes from `at` until `end`.
    `changed` receives the bits that were flipped, and `earlier` a copy of `levels`. Return the end
    of the last byte in which this scan denied anything, or 0.
    """
    denied_end = 0
    while at < end:
        level = levels[at]
        denied = level ^ believed[at]
        change = denied & (earlier[at] ^ believed[at])
        earlier[at] = level & 0xFF
        believed[at] = (believed[at] ^ change) & 0xFF
        changed[at] = change & 0xFF
        at += 1
        if denied:
            denied_end = at
    return denied_end


class Debouncer:
    """Keeps the believed `levels` of `count` bytes of switches, which all begin open.

    `changed` marks the bits that the latest scan flipped.
    """

    def __init__(self, count: int) -> None:
        self.levels = bytearray(b"\xff" * count)
        self.changed = bytearray(count)
        self._earlier = bytearray(self.levels)

    def update(self, levels: bytearray, start: int, end: int) -> int:
        """Take these bytes of a scan. Return where those that differ from belief end, or 0."""
        return _confirm(levels, self._earlier, self.levels, self.changed, start, end)
