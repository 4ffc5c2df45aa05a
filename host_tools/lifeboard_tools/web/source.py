"""A board as the page sees it, and all that can be done to one over the link alone."""

import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lifeboard_tools import patterns, playlists
from lifeboard_tools.boards import Description
from lifeboard_tools.device.client import Client, Export
from lifeboard_tools.device.link import RefusedError, Reply
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.outcome_words import outcome_in_words
from lifeboard_tools.web import colours, commands, keeping, objects, rule_words
from lifeboard_tools.web.inventory import Inventory
from lifeboard_tools.web.layout import BoardKind, describe


@dataclass(frozen=True)
class BoardView:
    """How a board looks at one moment."""

    colours: bytes  # red, green and blue for a screen, ball by ball
    fade_ms: int
    parts: dict[str, Any]  # where levers and knobs stand, and what is broken


class Source(ABC):
    """A board that the page shows and works, whichever kind it is.

    Any thread may call its methods, and any of them may wait for the board.
    """

    def __init__(self, description: Description, kind: BoardKind) -> None:
        self.layout = describe(description, kind)
        self._client = Client(self.request)
        self._link_lock = threading.RLock()
        self.inventory = Inventory(self._client)
        self._locator = objects.Locator(self._client)

    @abstractmethod
    def view(self) -> BoardView:
        """Return how the board looks now."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the board. Requests fail from now on."""

    @abstractmethod
    def _exchange(self, line: str) -> Reply:
        """Send one request and wait for its reply. The caller holds the link's lock."""

    def request(self, line: str) -> Reply:
        with self._link_lock:
            return self._exchange(line)

    def silence(self) -> str:
        """Say that the board is not answering, if it has been silent for longer than it should."""
        return ""

    def printed(self) -> list[str]:
        """The latest lines that an own mode has printed, if they can be had."""
        return []

    def figures(self, locating: bool = False) -> dict[str, Any]:
        """Return the board's status and what explains it, or the reason why it gives none.

        With `locating`, the `places` of its objects are found too, which takes the board's time.
        """
        try:
            with self._link_lock:
                status = self._client.status()
                if status["state"] != "running":
                    with suppress(RefusedError):  # safe mode has settings, which may be the cause
                        self.inventory.refresh()
                    return {"status": status}
                settings = self.inventory.refresh()["settings"]
                places = self._locator.places(status) if locating else None
        except LifeboardError as error:
            self.inventory.forget()
            return {"trouble": str(error)}
        return {
            "status": status,
            "colours": colours.for_mode(status, settings["palette"]),
            "rule": rule_words.describe(status, settings),
            "outcome": outcome_in_words(status),
            "census": objects.describe(status),
            "places": places,
            "passed_over": playlists.passed_over(status["notices"]),
        }

    def act(self, action: list[Any]) -> None:
        """Work a switch or a control, as a tab asks."""
        match action:
            case ["switch", int(x), int(y), bool(closed)]:
                if closed:
                    self.request(f"flip {x} {y}")
            case ["control", str(name), bool(held)]:
                if held:
                    self._client.press(name)
            case _:
                raise LifeboardError(commands.UNKNOWN)

    def command(self, command: list[Any]) -> dict[str, Any]:
        """Do one of `commands`. Return its reply, with the `inventory` afterwards."""
        with self._link_lock:
            reply = commands.do(self._client, command)
            lists = command[0] in commands.CHANGE_LISTS
            return reply | {"inventory": self.inventory.refresh(settings=True, lists=lists)}

    def send(self, pattern: patterns.CellPattern, run: bool = False) -> list[str]:
        """Start Life from a pattern, and return any warnings. With `run`, a pause ends."""
        with self._link_lock:
            warnings = self._client.send(pattern).warnings
            if run:
                commands.run_if_paused(self._client)
            return warnings

    def export(self, seed: bool = False) -> Export:
        """Return the whole pattern, or the seed that it grew from, as RLE."""
        with self._link_lock:
            return keeping.export(self._client, seed)

    def back_up(self) -> Export:
        """Return all that the board stores, as the text of a backup."""
        with self._link_lock:
            return keeping.back_up(self._client)
