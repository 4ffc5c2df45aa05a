"""What a backup holds, and how that is spelt as JSON and checked.

Format 2 adds titles, the playlist and the owner's modes. A backup with none of those is written
as format 1, which an earlier Lifeboard can restore if it knows every key and rule in it.
"""

import re
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from lifeboard.config import settings
from lifeboard.config.values import Number
from lifeboard.life import rules
from lifeboard.life.pattern_limits import MAX_ALL_RLE, MAX_PATTERNS, MAX_RLE
from lifeboard.playlist.item import MAX_ITEMS, Item
from lifeboard.system.mistakes import MistakeError, shown, suggest
from lifeboard_tools import playlists
from lifeboard_tools.boards import Description
from lifeboard_tools.device import mode_files, titles
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.limits import MAX_SIDE
from lifeboard_tools.patterns.wire import Packed, check_name
from lifeboard_tools.slot import Files

LATEST = 2

_ITEM_KEYS = ("kind", "name", "seconds", "rule", "caption")
_SIDE = Number(1, MAX_SIDE)
_COUNT = "0*(?:[1-9][0-9]{0,6})?"
_BODY = re.compile(f"(?:{_COUNT}(?:[bo.$]|[p-y]?[A-X]))*{_COUNT}!")


@dataclass(frozen=True)
class Backup:
    """All that a spare board needs in order to take a panel's place."""

    description: Description
    settings: dict[str, Any]
    patterns: dict[str, Packed]
    titles: dict[str, str] = field(default_factory=dict)  # by the names of their patterns
    playlist: list[Item] = field(default_factory=list)
    own_modes: Files = field(default_factory=dict)  # by their paths within modes/


def content_of(backup: Backup) -> dict[str, Any]:
    """A backup as JSON's values, in the earliest format that can hold it."""
    content: dict[str, Any] = {
        "format": 1,
        "description": backup.description.values,
        "settings": backup.settings,
        "patterns": {name: asdict(packed) for name, packed in backup.patterns.items()},
    }
    if backup.titles or backup.playlist or backup.own_modes:
        content["format"] = 2
        for name, title in backup.titles.items():
            content["patterns"][name]["title"] = title
        content["playlist"] = [
            {key: getattr(item, key) for key in _ITEM_KEYS} for item in backup.playlist
        ]
        content["modes"] = {path: _spelt(data) for path, data in backup.own_modes.items()}
    return content


def _spelt(data: bytes) -> dict[str, str]:
    """A file as text if it is that, so that people can read the code that they would restore."""
    try:
        return {"text": data.decode()}
    except UnicodeDecodeError:
        return {"base64": b64encode(data).decode()}


def _section(parent: dict[str, Any], key: str) -> dict[str, Any]:
    """A part of a backup that must be a JSON object."""
    section = parent.get(key)
    if not isinstance(section, dict):
        raise MistakeError(key, "is missing, or is not a JSON object. Use an undamaged backup.")
    return section


def checked(content: dict[str, Any]) -> Backup:
    """The backup that a file's JSON holds. A setting need not suit the description."""
    description = Description.of(_section(content, "description"), "description")
    stored = {
        key: settings.check(key, value, settings.MAX_SPEED, "settings.")
        for key, value in _section(content, "settings").items()
    }
    listed = _section(content, "patterns")
    saved = {check_name(name): checked_pattern(name, _section(listed, name)) for name in listed}
    if len(saved) > MAX_PATTERNS or sum(len(p.rle) for p in saved.values()) > MAX_ALL_RLE:
        raise MistakeError(
            "patterns",
            f"a board keeps {MAX_PATTERNS}, with {MAX_ALL_RLE:,} characters between them. "
            "Remove some from the file.",
        )
    title_of = {
        name: _checked_title(name, values["title"])
        for name, values in listed.items()
        if values.get("title") is not None
    }
    playlist = _checked_playlist(content.get("playlist", []))
    modes = _checked_modes(_section(content, "modes")) if "modes" in content else {}
    return Backup(description, stored, saved, title_of, playlist, modes)


def _checked_title(name: str, title: object) -> str:
    key = f"patterns.{name}.title"
    if not isinstance(title, str):
        raise MistakeError(key, f"{shown(title)} will not do. Put it in quotes.")
    try:
        return titles.check(title)
    except LifeboardError as error:
        raise MistakeError(key, str(error)) from None


def _checked_playlist(listed: object) -> list[Item]:
    if not isinstance(listed, list) or len(listed) > MAX_ITEMS:
        raise MistakeError("playlist", f"give a list of up to {MAX_ITEMS} items.")
    items = []
    for number, values in enumerate(listed, start=1):
        try:
            items.append(_checked_item(values))
        except LifeboardError as error:
            raise MistakeError(f"playlist, item {number}", str(error)) from None
    return items


def _checked_item(values: object) -> Item:
    if not isinstance(values, dict):
        raise LifeboardError("is not a JSON object. Use an undamaged backup.")
    for key, value in values.items():
        if key not in _ITEM_KEYS:
            raise LifeboardError(f"{shown(key)} is unknown. {suggest(key, _ITEM_KEYS)}")
        if not (value is None or type(value) in (str, int, float)):
            raise LifeboardError(f"{key}: {shown(value)} will not do. Give text or a number.")
    text = {key: "" if values.get(key) is None else str(values[key]) for key in _ITEM_KEYS}
    return playlists.make_item(**text)


def _checked_modes(listed: dict[str, Any]) -> Files:
    files = {path: _checked_file(path, spelt) for path, spelt in listed.items()}
    try:
        mode_files.check(files)
    except LifeboardError as error:
        raise MistakeError("modes", str(error)) from None
    return files


def _checked_file(path: str, spelt: object) -> bytes:
    with suppress(ValueError):
        match spelt:
            case {"text": str(text)}:
                return text.encode()
            case {"base64": str(text)}:
                return b64decode(text, validate=True)
    raise MistakeError(f"modes.{path[:60]}", "give its `text`, or its bytes as `base64`.")


def checked_pattern(name: str, values: dict[str, Any]) -> Packed:
    """The pattern in a backup's entry, or in a board's file, which has the same keys."""
    key = f"patterns.{name}"
    width, height = (_SIDE.check(f"{key}.{side}", values.get(side)) for side in ("width", "height"))
    rule, body = values.get("rule"), values.get("rle")
    states = 2
    if rule is not None:
        try:
            parsed = rules.parse(str(rule))
        except MistakeError as mistake:
            raise LifeboardError(f"{key}.{mistake}") from None
        rule, states = parsed.name, parsed.states
    if not (isinstance(body, str) and len(body) <= MAX_RLE and _BODY.fullmatch(body)):
        raise MistakeError(
            f"{key}.rle",
            f"{shown(body)} will not do. Give counts, cells, $ and a final !, "
            f"in up to {MAX_RLE:,} characters.",
        )
    packed = Packed(width, height, rule, body)
    _check_runs(key, packed, states)
    return packed


def _check_runs(key: str, packed: Packed, states: int) -> None:
    """Judge as the board's life/pattern.py does, which allows more than a pattern file may."""
    x = y = 0
    for digits, mark in re.findall(r"([0-9]*)([p-y]?.)", packed.rle)[:-1]:
        length = int(digits.lstrip("0") or 1)
        if mark == "$":
            fits = y <= packed.height and length <= MAX_SIDE
            x, y = 0, y + length
        else:
            x += length
            fits = x <= packed.width and y < packed.height
        if not fits:
            size = f"{packed.width}x{packed.height}"
            raise MistakeError(key, f"its cells overrun {size}. Correct the size.")
        if mark[-1].isupper():
            state = 24 * ("pqrstuvwxy".find(mark[0]) + 1) + ord(mark[-1]) - ord("A") + 1
            if state >= states:
                raise MistakeError(
                    f"{key}.rle", f"it has a cell in state {state}. Name a rule that has one."
                )
