"""A panel's description, stored settings and patterns, as one JSON file."""

import json
import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lifeboard import settings
from lifeboard.life import rules
from lifeboard.values import MistakeError, Number, shown
from lifeboard_tools import patterns
from lifeboard_tools.boards import Description
from lifeboard_tools.device.link import MAX_REQUEST, Link, RefusedError, assignment
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.limits import MAX_SIDE
from lifeboard_tools.patterns.wire import MAX_CHARACTERS, Packed, check_name

FORMAT = 1

_MAX_BYTES = 2 << 20  # twice the largest description
_SIDE = Number(1, MAX_SIDE)
_MAX_PATTERNS, _MAX_ALL_RLE = 32, 16_000
_TOGETHER = ("rule", "edges")  # either alone might not suit the other's old value


@dataclass(frozen=True)
class Backup:
    description: Description
    settings: dict[str, Any]
    patterns: dict[str, Packed]


def take(link: Link) -> Backup:
    try:
        values = json.loads("".join(link.request("description").lines))
        description = Description.of(dict(values), "the board's description")
    except (ValueError, TypeError):
        raise LifeboardError(
            "The board's description is damaged. Replace it with `lifeboard flash --board NAME`, "
            "which keeps the settings and patterns, and try again."
        ) from None
    saved = {}
    for line in link.request("patterns").lines:
        name = line.split()[0]
        reply = link.request(f"pattern {name}")
        frame = reply.values
        saved[name] = Packed(frame["width"], frame["height"], frame["rule"], "".join(reply.lines))
    return Backup(description, link.request("stored").values, saved)


def apply(backup: Backup, link: Link) -> list[str]:
    """Give a board that has the backup's description the rest. Return what it would not take.

    A board keeps settings and patterns that a new description no longer suits, so a sound backup
    may hold some. They must not cost the owner all the others.
    """
    left_out = _apply_settings(backup, link)
    for name, packed in backup.patterns.items():
        try:
            for request in packed.requests(f"save {name}"):
                link.request(request)
        except RefusedError as error:
            # This is how the board says that it cannot play one, as against cannot store it.
            if not str(error).startswith("pattern: "):
                raise LifeboardError(
                    f"The restore stopped at the pattern {name}: {error} Then restore again."
                ) from None
            left_out.append(f"the pattern {name}{str(error).removeprefix('pattern')}")
    return left_out


def _apply_settings(backup: Backup, link: Link) -> list[str]:
    board = backup.description.board
    wanted, left_out = {}, []
    for key, value in backup.settings.items():
        try:
            if len(f"set {assignment(key, value)}") > MAX_REQUEST:
                raise MistakeError(key, "is too long for one request. Set it again by hand.")
            wanted[key] = settings.check(key, value, board.max_speed)
        except MistakeError as mistake:
            left_out.append(f"the setting {mistake}")
    try:
        settings.check_together(board.defaults | wanted, board)
    except MistakeError as mistake:
        left_out.append(f"the setting {mistake}")
        wanted = {key: value for key, value in wanted.items() if key not in _TOGETHER}
    changes = dict.fromkeys([*link.request("stored").values, *_TOGETHER], "default") | wanted
    link.request(" ".join(["set", *(assignment(key, changes.pop(key)) for key in _TOGETHER)]))
    # One at a time, since all of them may not fit on a line.
    for key, value in changes.items():
        link.request(f"set {assignment(key, value)}")
    return left_out


def write(backup: Backup, path: Path) -> None:
    """Replace the file in one step, so that a failure leaves any earlier backup whole."""
    content = {
        "format": FORMAT,
        "description": backup.description.values,
        "settings": backup.settings,
        "patterns": {name: asdict(packed) for name, packed in backup.patterns.items()},
    }
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise LifeboardError(f"{path} is not an ordinary file. Name one, such as panel.json.")
        with TemporaryDirectory(dir=target.parent, prefix=".lifeboard-") as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8") as file:
                print(json.dumps(content, indent=2, sort_keys=True), file=file, flush=True)
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise LifeboardError(
            f"Cannot write {path}: {error.strerror}. Choose another place for the backup."
        ) from None


def read(path: Path) -> Backup:
    """Open a backup, and check all of it."""
    remedy = "Give a file that `lifeboard backup` wrote."
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_MAX_BYTES))
    except OSError as error:
        raise LifeboardError(f"Cannot read {path}: {error.strerror}. {remedy}") from None
    except (ValueError, RecursionError):
        raise LifeboardError(f"{path} is not JSON, or is cut short. {remedy}") from None
    version = content.get("format") if isinstance(content, dict) else None
    if type(version) is not int or version < 1:
        raise LifeboardError(f"{path} is not a backup, as it has no format number. {remedy}")
    if version > FORMAT:
        raise LifeboardError(f"{path} is from a later Lifeboard. Upgrade this one.")
    try:
        return _checked(content)
    except (LifeboardError, MistakeError) as mistake:
        raise LifeboardError(f"{path}: {mistake}") from None


def _section(parent: dict[str, Any], key: str) -> dict[str, Any]:
    section = parent.get(key)
    if not isinstance(section, dict):
        raise MistakeError(key, "is missing, or is not a JSON object. Use an undamaged backup.")
    return section


def _checked(content: dict[str, Any]) -> Backup:
    description = Description.of(_section(content, "description"), "description")
    stored = {
        key: settings.check(key, value, settings.MAX_SPEED, "settings.")
        for key, value in _section(content, "settings").items()
    }
    listed = _section(content, "patterns")
    saved = {check_name(name): _checked_pattern(name, _section(listed, name)) for name in listed}
    if len(saved) > _MAX_PATTERNS or sum(len(p.rle) for p in saved.values()) > _MAX_ALL_RLE:
        raise MistakeError(
            "patterns",
            f"a board keeps {_MAX_PATTERNS}, with {_MAX_ALL_RLE:,} characters between them. "
            "Remove some from the file.",
        )
    return Backup(description, stored, saved)


def _checked_pattern(name: str, values: dict[str, Any]) -> Packed:
    key = f"patterns.{name}"
    width, height = (_SIDE.check(f"{key}.{side}", values.get(side)) for side in ("width", "height"))
    rule, body = values.get("rule"), values.get("rle")
    if rule is not None:
        try:
            rule = rules.parse(str(rule)).name
        except MistakeError as mistake:
            raise LifeboardError(f"{key}.{mistake}") from None
    if not (
        isinstance(body, str)
        and len(body) <= MAX_CHARACTERS
        and re.fullmatch(r"(?:[0-9]{0,6}(?:[bo.$]|[p-y]?[A-X]))*!", body)
    ):
        raise MistakeError(
            f"{key}.rle",
            f"{shown(body)} will not do. Give counts, cells, $ and a final !, "
            f"in up to {MAX_CHARACTERS:,} characters.",
        )
    try:
        header = f"x = {width}, y = {height}, rule = {rule or rules.LIFE.name}"
        drawn = patterns.parse(f"{header}\n{body}".encode())
    except LifeboardError as error:
        raise MistakeError(f"{key}.rle", str(error).partition(": ")[2]) from None
    if (drawn.width, drawn.height) != (width, height):
        raise MistakeError(key, f"its cells overrun {width}x{height}. Correct the size.")
    return Packed(width, height, rule, body)
