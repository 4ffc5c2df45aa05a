"""The host's side of the line protocol in docs/link.md."""

import json
import re
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any, NoReturn, Self

from lifeboard_tools.device.advice import POWER_CYCLE
from lifeboard_tools.device.ports import close_port, open_port
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.slot import POINTER

MAX_REQUEST = 190  # a line of 200, less the tag

_TIMEOUT_S = 12  # a watchdog's 8 s, and a start
_SOCKET_TIMEOUT_S = 120  # the emulated RP2040 can take 100 s over one of its own
_CHATTER_TIMEOUTS = 3  # how long to bear a program that prints and never answers
_FIRST_RETRY_S = 1

# A half-typed line must not run. The firmware drops a line with control characters; at the REPL,
# Ctrl-U erases it, and Ctrl-B leaves the raw REPL, whose silence would pass for a hang.
_FRESH_LINE = "\x15\x02\r"
_PROMPT = ">>> "

# The first release's firmware sends this much of a line in each frame, and an own mode may print
# between frames. Tags take turns at two lengths, so that such text cannot land at the same place
# in two replies running and make them agree.
_UNBROKEN_BYTES = 48
_TAG_LENGTHS = (8, 5)

# The first release lists a pattern called `error` with no space before it.
_PATTERN_CALLED_ERROR = re.compile(r"error [0-9]+x[0-9]+ \S+")
# It also sends a character beyond U+FFFF, such as an emoji, as two surrogates, each in UTF-8.
_SURROGATE_PAIR = re.compile(rb"\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]")


class RefusedError(LifeboardError):
    """The board answered `error`."""


class GarbledError(LifeboardError):
    """The board answered `ok`, but its reply was damaged on the way."""


class NotRunningError(LifeboardError):
    """MicroPython's REPL answered in the firmware's place."""


@dataclass(frozen=True)
class Reply:
    """A reply's data lines, and the object that follows its `ok`."""

    lines: list[str]
    values: dict[str, Any]
    # Other text came too, and a line was long enough for old firmware to have let some into it.
    interrupted: bool = field(default=False, compare=False, repr=False)


def assignment(key: str, value: object) -> str:
    """A setting as `set` takes it."""
    return f"{key}={','.join(value) if isinstance(value, list) else value}"


def check_request(line: str) -> None:
    if not (line.isascii() and line.isprintable()):
        raise LifeboardError(f"Cannot send {line[:60]!r}. Use plain ASCII, on one line.")


def new_tag(length: int) -> str:
    """A tag that no mode will happen to print. To the REPL, it makes the whole line a comment."""
    return f"#{secrets.token_hex(length)[:length]} "


def gather(heard: Iterable[str], request: str, source: str) -> Reply | None:
    """Read lines, less their tag, to the end of a request's reply. None if they run out first."""
    lines: list[str] = []
    for text in heard:
        if text.startswith((" error ", " ok ")):  # the space marks it as data
            lines.append(text[1:])
        elif request == "patterns" and _PATTERN_CALLED_ERROR.fullmatch(text):
            lines.append(text)
        elif text.startswith("error "):
            raise RefusedError(text.removeprefix("error "))
        elif text.startswith("ok {"):
            try:
                return Reply(lines, json.loads(text.removeprefix("ok ")))
            except ValueError:
                raise GarbledError(
                    f"The reply from {source} was garbled. "
                    "Close any other program that has the port open, and try again."
                ) from None
        else:
            lines.append(text)
    return None


def _decoded(line: bytes) -> str:
    """A line from the board as text, less its ending."""

    def joined(pair: re.Match[bytes]) -> bytes:
        halves = pair[0].decode(errors="surrogatepass")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16").encode()

    return _SURROGATE_PAIR.sub(joined, line).decode(errors="replace").rstrip("\r")


class SerialLink:
    """A conversation with a running panel. `timeout_s` counts from the last byte received."""

    def __init__(self, port: str, timeout_s: float | None = None) -> None:
        self.port = port
        usual_s = _SOCKET_TIMEOUT_S if port.startswith("socket://") else _TIMEOUT_S
        self._timeout_s = timeout_s or usual_s
        self._received = b""
        self._has_heard = False  # anything at all
        self._tag_lengths = cycle(_TAG_LENGTHS)
        self._tag = ""
        self._echo: str | None = None  # what the REPL would send back, until a reply has begun
        self._heard_other_text = self._heard_long_line = False  # since the latest request

    def __enter__(self) -> Self:
        self._serial = open_port(self.port)
        try:
            with self._cable():
                self._greet()
        except BaseException:
            close_port(self._serial)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        close_port(self._serial)

    def request(self, line: str) -> Reply:
        """Send one request, once, and return its reply."""
        check_request(line)
        if len(line) > MAX_REQUEST:
            raise LifeboardError(
                f"The request {line[:30]!r}... is over {MAX_REQUEST} characters. Send less at once."
            )
        with self._cable():
            self._send(line)
            heard = (text for text in self._listen() if text is not None)
            reply = gather(heard, line, self.port)
        if reply is None:
            raise self._silence()
        return replace(reply, interrupted=self._heard_other_text and self._heard_long_line)

    def _greet(self) -> None:
        """Repeat a harmless request until it is answered.

        An ESP32 may reset when its port opens, and loses what comes while it starts. The gaps
        double, so that a board that is merely slow is not buried.
        """
        gap_s = _FIRST_RETRY_S
        retry_at = time.monotonic() + gap_s
        self._send("stored", _FRESH_LINE)
        for text in self._listen():
            if text and text.startswith(("ok {", "error ")):
                return
            if time.monotonic() > retry_at:
                gap_s *= 2
                retry_at = time.monotonic() + gap_s
                self._send("stored", _FRESH_LINE)
        raise self._silence()

    def _send(self, line: str, before: str = "") -> None:
        self._tag = new_tag(next(self._tag_lengths))
        self._echo = line
        self._heard_other_text = self._heard_long_line = False
        self._serial.write(f"{before}{self._tag}{line}\r".encode())

    def _listen(self) -> Iterator[str | None]:
        """Yield the lines that bear the latest tag, and None while waiting, until time is up."""
        heard = answered = now = time.monotonic()
        while max(now - heard, (now - answered) / _CHATTER_TIMEOUTS) < self._timeout_s:
            if b"\n" in self._received:
                raw, _, self._received = self._received.partition(b"\n")
                if (text := self._tagged_text(raw)) is not None:
                    answered = time.monotonic()
                    yield text
            else:
                if data := self._serial.read(self._serial.in_waiting or 1):
                    self._received += data
                    self._has_heard = True
                    heard = time.monotonic()
                yield None
            now = time.monotonic()

    def _tagged_text(self, line: bytes) -> str | None:
        """What follows the latest tag, if a line has it."""
        before, tag, text = _decoded(line).partition(self._tag)
        if before or not tag:
            self._heard_other_text = True
        if not tag:
            return None
        if len(f"{tag}{text}\r\n".encode()) > _UNBROKEN_BYTES:
            self._heard_long_line = True
        echo, self._echo = self._echo, None
        # A mode may print the prompt, but only the REPL repeats the request.
        if before.endswith(_PROMPT) and text == echo:
            self._explain_repl()
        return text

    def _explain_repl(self) -> NoReturn:
        """Ask the REPL whether Lifeboard is there, in a way that changes nothing."""
        word = secrets.token_hex(4)
        self._tag = f"#{word} "  # in two parts below, so that the echo does not bear it
        probe = f"print('#' + '{word}', {POINTER!r} in __import__('os').listdir())\r"
        self._serial.write(probe.encode())
        answer = next(filter(None, self._listen()), None)
        if answer is None:
            raise self._silence()
        if answer == "True":
            raise NotRunningError(
                f"The panel on {self.port} is stopped at MicroPython's REPL. "
                f"To start it, run `mpremote connect {self.port} reset`. "
                "If it stops there again, run `lifeboard flash`."
            )
        raise NotRunningError(
            f"The board on {self.port} is blank: it has MicroPython, but not Lifeboard. "
            "Install it with `lifeboard flash --board NAME`."
        )

    def _silence(self) -> LifeboardError:
        """The error for a board that does not answer."""
        return LifeboardError(
            f"No answer from Lifeboard on {self.port}. The board may be hung, or running another "
            f"program. {POWER_CYCLE}. If that does not help, run `lifeboard flash`."
        )

    @contextmanager
    def _cable(self) -> Iterator[None]:
        """Report any failure of the port as a lost connection."""
        try:
            yield
        except OSError as error:  # pyserial's errors among them
            if self.port.startswith("socket://") and not self._has_heard:
                # Its server hangs up at once on every client but the first.
                raise LifeboardError(
                    f"The port {self.port} is in use. Close the other program that is connected "
                    "to it, such as mpremote or another lifeboard command, and try again."
                ) from None
            raise LifeboardError(
                f"Lost the connection to {self.port}: {error}. Check the cable, and try again."
            ) from None
