"""What a board stores, as the page lists it: settings, saved patterns, the playlist and modes."""

import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from lifeboard_tools.device.calls.basics import OldFirmwareError
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import RefusedError

_Listed = TypeVar("_Listed")

_SETTINGS_LIFE_S = 1


class Inventory:
    """Keeps the latest that the board has said in `contents`, which is None until it has.

    The lists are slow to read, and change behind the page's back only while it cannot reach the
    board or is not looking. So they are read again only after `forget`, or when asked for.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self.contents: dict[str, Any] | None = None
        self._settings_due_s = 0.0

    def forget(self) -> None:
        self.contents = None

    def refresh(self, settings: bool = False, lists: bool = False) -> dict[str, Any]:
        """Read again whatever is old, or is asked for, and return the contents."""
        before = self.contents
        contents = dict(before or {})
        if settings or not before or time.monotonic() >= self._settings_due_s:
            contents |= self._read_settings()
            self._settings_due_s = time.monotonic() + _SETTINGS_LIFE_S
        if lists or not before:
            contents |= self._read_lists()
        self.contents = contents
        return contents

    def _read_settings(self) -> dict[str, Any]:
        return {"settings": self._client.settings(), "stored": self._client.read("stored").values}

    def _read_lists(self) -> dict[str, Any]:
        client = self._client
        return {
            "saved": [asdict(saved) | {"label": saved.label} for saved in _or_none(client.saved)],
            "playlist": [
                vars(item) | {"rule": item.rule or ""} for item in _or_none(client.playlist)
            ],
            "own_modes": _or_none(client.own_mode_names),
        }


def _or_none(read: Callable[[], list[_Listed]]) -> list[_Listed]:
    """Read a list, which is empty if the board cannot give it. The rest of the page still works."""
    try:
        return read()
    except (OldFirmwareError, RefusedError):
        return []
