"""The USB serial port, a few bytes each frame, without ever waiting."""

import select
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BYTES_PER_FRAME = const(48)  # each way
_INBOX_BYTES = const(1024)
_CTRL_C = const(3)
_LOST = const(0)  # stands where bytes were dropped, and spoils that line


def _ready(poller: "Any") -> bool:
    """Whether the poller's stream is ready now. Unlike `poll`, `ipoll` does not allocate."""
    for _ in poller.ipoll(0):
        return True
    return False


class Port:
    """Bytes that have come wait in `inbox`, and those yet to go in `outbox`."""

    def __init__(self) -> None:
        self.inbox, self.outbox = bytearray(), bytearray()
        self._stdin: Any = sys.stdin.buffer
        self._stdout: Any = sys.stdout.buffer
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(self._stdin, select.POLLIN)
        self._writable.register(self._stdout, select.POLLOUT)
        _ready(self._readable)  # the first call allocates
        self._byte = bytearray(1)

    def receive(self) -> None:
        """Take in what has come, up to a frame's share.

        It reads even with no room left, since MicroPython's own buffer hides Ctrl-C when full.
        """
        for _ in range(BYTES_PER_FRAME):
            if not _ready(self._readable):
                return
            self._stdin.readinto(self._byte)
            if self._byte[0] == _CTRL_C:  # it gets this far only while an owner's mode runs
                raise KeyboardInterrupt
            if len(self.inbox) < _INBOX_BYTES:
                self.inbox.append(self._byte[0])
            else:
                self.inbox[-1] = _LOST

    def send(self) -> None:
        """Send what the host has room for, up to a frame's share.

        Being writable promises room for only one byte. A second might block for half a second.
        """
        count = min(len(self.outbox), BYTES_PER_FRAME)
        sent = 0
        while sent < count and _ready(self._writable):
            self._byte[0] = self.outbox[sent]
            self._stdout.write(self._byte)
            sent += 1
        self.outbox[:sent] = b""
