"""The objects on the wall, as the page lists them and finds them."""

import time
from functools import lru_cache
from typing import Any

from lifeboard_tools import patterns
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import RefusedError
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.outcome_words import object_in_words, repeats_with_no_names
from lifeboard_tools.patterns.pattern import Cell

_PLACES_LIFE_S = 1  # a pattern that is sent can move an object, with no change in `status`

_HOW_TO_FIND = "Point at one or tap it, to see it on the wall."
_OUT_OF_VIEW = "That is out of the wall's view just now."
_TOO_FAST = "They are moving too fast to follow. Pause to see them."
_NOT_PLACED = "The board cannot say where they are just now."
_NONE = "There are no objects, as no cell is alive."
_OLD_FIRMWARE = "This board's firmware is too old to name objects. Update it with lifeboard flash."
_NEEDS_EDGES = "This has no name. It repeats only very slowly, or because of the wall's edges."
_UNKNOWN = "The board cannot tell what is here."
_WHY_NO_LIST = {  # by the `census` in `status`
    "working": "The board is working out what is here…",
    "changing": "Things are still changing. Once they settle, each object is named here.",
    "too large": "There is too much here for the board to sort into objects.",
    "unsupported": "The board cannot name objects under this rule.",
    "off": "Naming is turned off. You can turn it on in Settings, under Visitors.",
    "no room": "The board has too little memory to name objects.",
}


def describe(status: dict[str, Any]) -> dict[str, Any] | None:
    """The list's `entries`, and a `note` to go with them. It is None in a mode that has no list."""
    if status["mode"] != "life":
        return None
    entries = list(map(_entry, status.get("objects") or ()))
    return {"entries": entries, "note": _HOW_TO_FIND if entries else _why_none(status)}


def _why_none(status: dict[str, Any]) -> str:
    if "census" not in status:
        return _OLD_FIRMWARE
    if repeats_with_no_names(status):
        return _NEEDS_EDGES
    return _NONE if status["objects"] == [] else _WHY_NO_LIST.get(status["census"], _UNKNOWN)


def _entry(obj: dict[str, Any]) -> dict[str, Any]:
    kind = "spaceship" if obj["speed"] else "oscillator" if obj["period"] > 1 else "still life"
    return {
        "apgcode": obj["apgcode"],
        "name": obj["name"],
        "kind": kind,
        "count": obj["count"],
        "nature": object_in_words(obj).rpartition(": ")[2],
        "picture": _picture(obj["apgcode"]),
    }


@lru_cache(maxsize=256)
def _picture(apgcode: str) -> list[Cell]:
    """The cells that a code spells, or none if it is in a form that only newer tools can read."""
    try:
        return sorted(patterns.parse(apgcode.encode()).cells)
    except LifeboardError:
        return []


class Locator:
    """Asks a board where its objects are, but only when they may have moved."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._places: dict[str, Any] | None = None
        self._moment: list[object] = []  # what `status` said when those were read
        self._due_s = 0.0

    def places(self, status: dict[str, Any]) -> dict[str, Any] | None:
        """Each kind's `cells` on the panel by its apgcode, and `why_none` for a kind with none."""
        if status["mode"] != "life" or not status.get("objects"):
            return None
        moment = [status.get(key) for key in ("generation", "objects", "touches")]
        if moment != self._moment or time.monotonic() >= self._due_s:
            try:
                self._places = {"cells": self._client.object_cells(), "why_none": _OUT_OF_VIEW}
            except RefusedError as refusal:
                why = _TOO_FAST if "too fast" in str(refusal) else _NOT_PLACED
                self._places = {"cells": {}, "why_none": why}
            self._moment, self._due_s = moment, time.monotonic() + _PLACES_LIFE_S
        return self._places
