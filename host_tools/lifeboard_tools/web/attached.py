"""A board on a cable, mirrored over the link."""

import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import GarbledError, RefusedError, Reply, SerialLink
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.web.source import BoardView, Source

_VIEWS_PER_SWITCH_READ = 3
_CLOSING_WAIT_S = 1  # for a reply under way
_LONGEST_SILENCE_S = 2
_SILENT = "The board has stopped answering. It may be busy, hung or unplugged."


class _WatchedLink(SerialLink):
    """A link that calls `on_line` for each line of a reply. A large picture comes over seconds."""

    def __init__(self, port: str, on_line: Callable[[], None]) -> None:
        super().__init__(port)
        self._on_line = on_line

    def _listen(self) -> Iterator[str | None]:
        for text in super()._listen():
            if text is not None:
                self._on_line()
            yield text


class AttachedSource(Source):
    """Shows a real board by asking it over USB, and reconnects if its cable was pulled."""

    def __init__(self, port: str) -> None:
        self._port = port
        with ExitStack() as cable:
            link = cable.enter_context(_WatchedLink(port, self._note_life))
            self._description = Client(link.request).description()
            self._cable = cable.pop_all()
        self._link: SerialLink | None = link
        super().__init__(self._description, "attached")
        self._closed: set[tuple[int, int]] = set()
        self._views = 0
        self._ended = False
        self._heard_s: float | None = None  # the last sign of life, while a reply is awaited

    def close(self) -> None:
        self._ended = True
        if self._link_lock.acquire(timeout=_CLOSING_WAIT_S):
            self._cable.close()
            self._link_lock.release()

    def silence(self) -> str:
        heard_s = self._heard_s
        return _SILENT if heard_s and time.monotonic() - heard_s > _LONGEST_SILENCE_S else ""

    def _note_life(self) -> None:
        self._heard_s = time.monotonic()

    def _exchange(self, line: str) -> Reply:
        if self._ended:
            raise LifeboardError("Lifeboard is stopping.")
        self._note_life()
        try:
            self._link = self._link or self._reconnect()
            return self._link.request(line)
        except (RefusedError, GarbledError):
            raise
        except LifeboardError:
            self._link = None
            self._cable.close()
            raise
        finally:
            self._heard_s = None

    def _reconnect(self) -> SerialLink:
        """Open the port again, and check that the board is still the one that the page drew."""
        link = self._cable.enter_context(_WatchedLink(self._port, self._note_life))
        if Client(link.request).description().values != self._description.values:
            raise LifeboardError("The board's description has changed. Run `lifeboard sim` again.")
        return link

    def view(self) -> BoardView:
        with self._link_lock:
            reply = self._client.read("picture")
            if self._views % _VIEWS_PER_SWITCH_READ == 0:
                rows = enumerate(self._client.read("switches").lines)
                self._closed = {(x, y) for y, row in rows for x, c in enumerate(row) if c == "o"}
            self._views += 1
            closed = sorted(self._closed)
        # The palette comes before gamma, as a screen wants it.
        palette = bytes.fromhex(reply.values["palette"]).ljust(3 * 256, b"\0")
        inks = b"".join(map(b64decode, reply.lines))
        colours = b"".join(palette[3 * ink : 3 * ink + 3] for ink in inks)
        return BoardView(colours, reply.values["fade_ms"], {"closed": closed})

    def act(self, action: list[Any]) -> None:
        match action:
            case ["lever", int(x), int(y), bool(closed)]:
                with self._link_lock:
                    if closed != ((x, y) in self._closed):
                        self.request(f"flip {x} {y}")
                        self._closed ^= {(x, y)}
            case _:
                super().act(action)
