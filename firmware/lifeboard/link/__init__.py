"""Lines to and from the USB serial port, a little each frame, without ever waiting.

docs/link.md describes the protocol.
"""

import json
import select
import sys

from lifeboard.values import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from lifeboard.link.requests import Requests

    # A request's work, in pieces: a data line, None to rest until the next frame, or the result.
    Reply = Iterator[str | dict[str, Any] | None]

_LINE_BYTES = 200
_BYTES_PER_FRAME = 64
_STALL_MS = 1000
_QUIET_MS = 500
_PATIENCE = 3  # bad requests, before we take it for noise and stop answering

_TAB, _LF, _CR, _TAG, _DELETE = 9, 10, 13, 35, 127
_BACKSPACE = 8


def _ready(poller: "Any") -> bool:
    for _ in poller.ipoll(0):
        return True
    return False


class Link:
    def __init__(self, requests: "Requests") -> None:
        self._requests = requests
        self._stdin: Any = sys.stdin.buffer
        self._stdout: Any = sys.stdout.buffer
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(self._stdin, select.POLLIN)
        self._writable.register(self._stdout, select.POLLOUT)
        _ready(self._readable)  # the first call allocates
        self._byte = bytearray(1)
        self._line = bytearray()
        self._flaw = ""  # why the line being read is no good
        self._tag = ""
        self._reply: Reply | None = None
        self._unsent = b""
        self._sent = 0
        self._cut_short = False
        self._stalled_ms = self._quiet_ms = self._bad_requests = 0

    def announce(self, text: str) -> None:
        """Say something unasked, unless that would interrupt."""
        if not (self._unsent or self._reply or self._line):
            self._tag = ""
            self._say(text)

    def poll(self, frame_ms: int) -> None:
        for _ in range(_BYTES_PER_FRAME):
            if self._unsent:
                if not self._write_byte(frame_ms):
                    return
            elif self._reply:
                self._work(self._reply)
                return
            elif _ready(self._readable):
                self._stdin.readinto(self._byte)
                self._quiet_ms = 0
                self._take(self._byte[0])
            else:
                if self._quiet_ms < _QUIET_MS:
                    self._quiet_ms += min(frame_ms, _QUIET_MS)
                else:
                    self._bad_requests = 0
                return

    def _write_byte(self, frame_ms: int) -> bool:
        # Being writable promises room for one byte. A second might block for half a second.
        if _ready(self._writable):
            self._byte[0] = self._unsent[self._sent]
            self._stdout.write(self._byte)
            self._stalled_ms = 0
            self._sent += 1
        elif self._stalled_ms < _STALL_MS:
            self._stalled_ms += min(frame_ms, _STALL_MS)
            return False
        else:
            # Nobody is reading. We must, or a full input buffer would hide Ctrl-C.
            self._sent, self._cut_short = len(self._unsent), True
        if self._sent == len(self._unsent):
            self._unsent, self._sent = b"", 0
        return True

    def _say(self, text: str) -> None:
        start = "\r\n" if self._cut_short else ""
        self._cut_short = False
        self._unsent += f"{start}{self._tag}{text}\r\n".encode()

    def _echo(self, data: bytes) -> None:
        if self._bad_requests < _PATIENCE and self._line[0] != _TAG and not self._flaw:
            self._unsent = data

    def _take(self, byte: int) -> None:
        if byte in (_CR, _LF):
            if self._line or self._flaw:
                self._end_line()
        elif byte in (_BACKSPACE, _DELETE):
            if self._line:
                self._echo(b"\b \b")
                self._line = self._line[:-1]
        elif byte != _TAB and not 32 <= byte < _DELETE:
            self._flaw = "only printable ASCII can be typed here."
        elif len(self._line) < _LINE_BYTES:
            self._line.append(byte)
            self._echo(bytes(self._byte))
        else:
            self._flaw = f"a line may have only {_LINE_BYTES} characters."

    def _end_line(self) -> None:
        words, flaw = self._line.decode().split(), self._flaw
        self._line, self._flaw = bytearray(), ""
        self._tag = ""
        if words and words[0][0] == "#" and len(words[0]) <= 9:
            self._tag = words.pop(0) + " "
        if not flaw and not (words and self._requests.knows(words[0])):
            flaw = "unknown request. Try: help"
        if not self._tag:
            if flaw and self._bad_requests >= _PATIENCE:
                return
            self._unsent = b"\r\n"
        if flaw:
            self._bad_requests = min(self._bad_requests + 1, _PATIENCE)
            self._say("error " + flaw)
        else:
            self._bad_requests = 0
            self._reply = self._requests.answer(words[0], words[1:])

    def _work(self, reply: "Reply") -> None:
        try:
            piece = next(reply)
        except MistakeError as mistake:
            piece = f"error {mistake}"
            self._reply = None
        except (OSError, MemoryError) as error:
            full = isinstance(error, OSError) and error.errno == 28
            cause = "the board's disk is full" if full else f"the board failed with {repr(error)}"
            piece = f"error {cause}. Nothing has changed. Delete a pattern or a file, and retry."
            self._reply = None
        if isinstance(piece, dict):
            piece = "ok " + json.dumps(piece)
            self._reply = None
        if piece is not None:
            self._say(piece)
