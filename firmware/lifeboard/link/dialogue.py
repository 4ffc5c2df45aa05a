"""Gather lines into requests, and spin out their replies. docs/link.md has the protocol."""

import gc
import json

from lifeboard import MistakeError
from lifeboard.link.port import BYTES_PER_FRAME, Port
from lifeboard.modules import SET_UP, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from lifeboard.link.requests import Requests

    # A request's work, in pieces: a data line, None to rest until the next frame, or the result.
    Reply = Iterator[str | dict[str, Any] | None]

_LINE_BYTES = 200
_TOO_LONG = f"a line may have only {_LINE_BYTES} characters."
_LINE_EFFORT = 8  # ending a line takes as long as this many bytes
_QUIET_MS = 500
_PATIENCE = 3  # bad requests, before we take it for noise and stop answering

_BACKSPACE = 8
_TAB = 9
_LF = 10
_CR = 13
_TAG = 35  # "#"
_DELETE = 127

_LINE_ENDS = (_CR, _LF)
_ERASERS = (_BACKSPACE, _DELETE)

# request: its arguments
USAGE = {
    "help": "",
    "status": "",
    "get": "",
    "set": "[KEY=VALUE ...]",
    "stored": "",
    "send": "WxH [RULE] RLE",
    "save": "NAME WxH [RULE] RLE",
    "more": "RLE",
    "patterns": "",
    "pattern": "NAME",
    "delete": "NAME",
    "description": "",
    "picture": "",
    "switches": "",
    "flip": "X Y",
    "press": "CONTROL",
    "selftest": "",
    "light": "[+] [LED=CHANNEL ...]",
    "raw": "",
    "leave": "",
}
_OPENINGS = [b"#"] + [request.encode() for request in USAGE]


class Dialogue:
    def __init__(self, port: Port, subject: "tuple[Any, ...]") -> None:
        """`subject` is what `Requests` takes. Noise asks for nothing, so that is made late."""
        self._subject = subject
        self._requests: Requests | None = None
        self._port = port
        self._line = bytearray()
        self._flaw = ""  # why the line being read is no good
        self._tag = ""
        self._reply: Reply | None = None
        self._quiet_ms = self._bad_requests = 0

    def serve(self, requests: "Requests") -> None:
        self._subject, self._requests = (), requests

    def idle(self) -> bool:
        return not (self._port.outbox or self._reply or self._line)

    def announce(self, text: str) -> None:
        """Say something unasked, unless that would interrupt."""
        if self.idle():
            self._tag = ""
            self._say(text)

    def poll(self, frame_ms: int) -> None:
        port = self._port
        if port.outbox:
            port.send()
        elif self._reply:
            self._work(self._reply)
        elif port.inbox:
            self._quiet_ms = 0
            self._read()
        elif self._quiet_ms < _QUIET_MS:
            self._quiet_ms += min(frame_ms, _QUIET_MS)
        else:
            self._bad_requests = 0

    def _read(self) -> None:
        inbox = self._port.inbox
        taken, effort = 0, BYTES_PER_FRAME
        while effort > 0 and taken < len(inbox) and not self._reply:
            effort -= _LINE_EFFORT if inbox[taken] in _LINE_ENDS else 1
            self._take(inbox[taken])
            taken += 1
        inbox[:taken] = b""  # in place, like all that noise causes: garbage would cost frames

    def _say(self, text: str) -> None:
        self._port.outbox += f"{self._tag}{text}\r\n".encode()

    def _echo(self, byte: int) -> None:
        if self._bad_requests < _PATIENCE and self._line[0] != _TAG and not self._flaw:
            self._port.outbox += b"\b \b" if byte == _BACKSPACE else bytes((byte,))

    def _take(self, byte: int) -> None:
        if byte in _LINE_ENDS:
            if (self._line or self._flaw) and not self._is_more_noise():
                self._end_line()
            self._line[:] = b""
            self._flaw = ""
        elif byte in _ERASERS:
            if self._line:
                self._echo(_BACKSPACE)
                self._line[-1:] = b""
        elif byte != _TAB and not 32 <= byte < _DELETE:
            self._flaw = "only printable ASCII can be typed here."
        elif len(self._line) < _LINE_BYTES:
            self._line.append(byte)
            self._echo(byte)
        else:
            self._flaw = _TOO_LONG

    def _is_more_noise(self) -> bool:
        if self._bad_requests < _PATIENCE:
            return False
        if not self._flaw:
            for opening in _OPENINGS:
                if self._line.startswith(opening):
                    return False
        return True

    def _end_line(self) -> None:
        words, flaw = self._line.decode().split(), self._flaw
        self._tag = ""
        if words and words[0][0] == "#" and len(words[0]) <= 9:
            self._tag = words.pop(0) + " "
        if not flaw and not (words and words[0].lower() in USAGE):
            flaw = "unknown request. Try: help"
        if flaw and self._bad_requests >= _PATIENCE:
            return
        if not self._tag:
            self._say("")
        if flaw:
            self._bad_requests = self._bad_requests + 1
            self._say("error " + flaw)
        else:
            self._bad_requests = 0
            self._reply = self._answer(words)

    def _answer(self, words: list[str]) -> "Reply":
        if not self._requests:
            for name in SET_UP:  # one a frame, so that the panel hardly falters
                load(name)
                yield None
            self._requests = load("lifeboard.link.requests").Requests(*self._subject)
            yield None
            gc.collect()  # importing leaves much garbage
            yield None
        yield from self._requests.answer(words[0], words[1:])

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
