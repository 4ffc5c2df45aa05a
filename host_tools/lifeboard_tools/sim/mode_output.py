"""Picks out what an owner's mode says, from all that a board sends on USB."""

import re
from collections import deque

MOST_LINES = 200

# The firmware starts each line that a mode prints, and each of its traceback, with its file's name.
_FROM_A_MODE = re.compile(rb"\w+\.py: ")
_LONGEST_LINE = 4096


class ModeOutput:
    """Keeps the latest lines of a mode's prints and tracebacks, until they are taken."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=MOST_LINES)
        self._unfinished = b""

    def hear(self, data: bytes) -> None:
        """Take in the next bytes from the board."""
        *finished, unfinished = (self._unfinished + data).split(b"\r\n")
        self._unfinished = unfinished[-_LONGEST_LINE:]
        self._lines += (raw.decode(errors="replace") for raw in finished if _FROM_A_MODE.match(raw))

    def forget_unfinished(self) -> None:
        """Drop half a line, whose rest will never come because the power has gone."""
        self._unfinished = b""

    def take(self) -> list[str]:
        """Return the lines that have come since the last call."""
        lines = list(self._lines)
        self._lines.clear()
        return lines
