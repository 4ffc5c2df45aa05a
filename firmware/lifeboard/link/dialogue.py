"""Gather lines into requests, and spin out their replies. docs/link.md has the protocol."""

from micropython import const

from lifeboard.link.job import Job
from lifeboard.link.port import BYTES_PER_FRAME, Port
from lifeboard.link.usage import USAGE
from lifeboard.link.writing import json_pieces
from lifeboard.system import console
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from lifeboard.link.requests import Requests

    # A request's work, in pieces: a data line, None to rest until the next frame, a job to be
    # run before then, or the result, whole or in parts.
    Reply = Iterator[str | dict[str, Any] | tuple[dict[str, Any], ...] | Job | None]

_DISK_FULL = const(28)  # ENOSPC, which MicroPython's errno lacks
_LAST_LINES = const(("ok ", "error "))  # how a reply's last line begins, and so no other may

_LINE_BYTES = const(200)
_TOO_LONG = f"a line may have only {_LINE_BYTES} characters."
_LINE_EFFORT = const(8)  # ending a line takes as long as this many bytes
_QUIET_MS = const(500)
_PATIENCE = const(3)  # bad requests, before we take it for noise and stop answering

_BACKSPACE = const(8)
_TAB = const(9)
_LF = const(10)
_CR = const(13)
_TAG = const(35)  # "#"
_DELETE = const(127)
_SPACE = const(32)
_LONGEST_TAG = const(9)  # with its #

_LINE_ENDS = const((_CR, _LF))
_ERASERS = const((_BACKSPACE, _DELETE))


def _opening(line: bytes | bytearray) -> int:
    """A line's first three bytes as one number, which takes no memory."""
    return (line[0] << 16) | (line[1] << 8) | line[2] if len(line) > 2 else 0


# How a request with no tag begins.
_OPENINGS = tuple(_opening(request.encode()) for request in USAGE)


def _complaint(error: Exception) -> str:
    """What follows `error` in the reply to a request that raised."""
    if isinstance(error, MistakeError):
        return str(error).replace("\r", " ").replace("\n", " ")
    if isinstance(error, MemoryError):
        return "the board has too little memory for that. Nothing has changed."
    if isinstance(error, OSError) and error.errno == _DISK_FULL:
        cause = "the board's disk is full"
    else:
        cause = f"the board failed with {repr(error)}"
    return f"{cause}. Nothing has changed. Delete a pattern or a file, and retry."


class Dialogue:
    """Reads one request at a time from the port, and writes its reply."""

    def __init__(self, port: Port, requests: "Requests") -> None:
        self.requests = requests
        self.job: Job | None = None  # what the request is waiting for the link to run
        self.has_answered = False  # whether a reply has ended since the link last looked
        self._port = port
        self._line = bytearray()
        self._flaw = ""  # why the line being read is no good
        self._tag = ""
        self._reply: Reply | None = None
        self._result: Iterator[str] | None = None  # the rest of a reply's last line
        self._gave_up = self._unfinished_line = False
        self._quiet_ms = self._bad_requests = 0

    def idle(self) -> bool:
        """Whether nothing is being read or said."""
        return not (self._port.outbox or self._reply or self._result or self._line)

    def announce(self, text: str) -> None:
        """Say something unasked, unless that would interrupt."""
        if self.idle():
            self._tag = ""
            self._say(text)

    def poll(self, frame_ms: int) -> None:
        """Do one thing: send, or else work on the reply, or else read, or else pass on a print."""
        port = self._port
        if self._gave_up:
            self._admit_giving_up()
        if self._result:
            self._write_result(self._result)
        if port.outbox:
            port.send()
        elif self._reply:
            self._work(self._reply)
        elif port.inbox:
            self._quiet_ms = 0
            self._read()
        elif console.lines and self.idle():
            self.announce(console.lines.pop(0))
        elif self._quiet_ms < _QUIET_MS:
            self._quiet_ms += min(frame_ms, _QUIET_MS)
        else:
            self._bad_requests = 0

    def give_up(self) -> None:
        """The heap is full. Drop what was being read or answered, and ask for room."""
        self._unfinished_line = self._result is not None
        self._gave_up = True
        self._reply = self._result = None
        self._line[:] = b""
        self.requests.free_memory()

    def _admit_giving_up(self) -> None:
        """Reply with an error. This comes a frame after `give_up`, by when there is room."""
        if self._unfinished_line:
            self._port.outbox += b"\r\n"
        self._say("error " + _complaint(MemoryError()))
        self._gave_up = False

    def _read(self) -> None:
        """Take a frame's share of the inbox, stopping at the end of a request."""
        inbox = self._port.inbox
        taken, effort = 0, BYTES_PER_FRAME
        while effort > 0 and taken < len(inbox) and not self._reply:
            effort -= _LINE_EFFORT if inbox[taken] in _LINE_ENDS else 1
            self._take(inbox[taken])
            taken += 1
        inbox[:taken] = b""  # in place, like all that noise causes: garbage would cost frames

    def _say(self, text: str) -> None:
        """Send a whole line, with the request's tag."""
        self._port.outbox += f"{self._tag}{text}\r\n".encode()

    def _echo(self, byte: int) -> None:
        """Show a person what they type. Programs, which use tags, and noise get no echo."""
        if self._bad_requests < _PATIENCE and self._line[0] != _TAG and not self._flaw:
            self._port.outbox += b"\b \b" if byte == _BACKSPACE else bytes((byte,))

    def _take(self, byte: int) -> None:
        """Add a byte to the line being read, or erase one, or end the line."""
        if byte in _LINE_ENDS:
            if (self._line or self._flaw) and not self._is_more_noise():
                self._end_line()
            self._line[:] = b""
            self._flaw = ""
        elif byte in _ERASERS:
            if self._line:
                self._echo(_BACKSPACE)
                self._line[-1:] = b""
        elif byte != _TAB and not _SPACE <= byte < _DELETE:
            self._flaw = "only printable ASCII can be typed here."
        elif len(self._line) < _LINE_BYTES:
            self._line.append(byte)
            self._echo(byte)
        else:
            self._flaw = _TOO_LONG

    def _is_more_noise(self) -> bool:
        """Whether the line can be dropped without being decoded, which would make garbage."""
        if self._bad_requests < _PATIENCE:
            return False
        return bool(self._flaw) or not (self._line[0] == _TAG or _opening(self._line) in _OPENINGS)

    def _end_line(self) -> None:
        """Start on the request that the line holds, or say what is wrong with it."""
        words, flaw = self._line.decode().split(), self._flaw
        self._tag = ""
        if words and words[0].startswith("#") and len(words[0]) <= _LONGEST_TAG:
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
            self._reply = self.requests.answer(words[0], words[1:])

    def _work(self, reply: "Reply") -> None:
        """Take a request one piece further."""
        try:
            piece = next(reply)
        except MemoryError:
            raise
        except Exception as error:  # no request may stop the panel
            self._reply, self.has_answered = None, True
            self._say("error " + _complaint(error))
            return
        if isinstance(piece, str):
            looks_last = any(piece.startswith(opening) for opening in _LAST_LINES)
            self._say(" " + piece if looks_last else piece)
        elif isinstance(piece, (dict, tuple)):
            parts = (piece,) if isinstance(piece, dict) else piece
            self._reply, self._result = None, json_pieces(*parts)
            self._port.outbox += f"{self._tag}ok ".encode()
        else:
            self.job = piece

    def _write_result(self, pieces: "Iterator[str]") -> None:
        """Keep a frame's worth of the last line in the outbox."""
        while self._result and len(self._port.outbox) < BYTES_PER_FRAME:
            try:
                self._port.outbox += next(pieces).encode()
            except StopIteration:
                self._port.outbox += b"\r\n"
                self._result, self.has_answered = None, True
