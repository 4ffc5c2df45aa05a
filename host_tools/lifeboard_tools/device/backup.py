"""A panel's description, stored settings and patterns, as one JSON file."""

import json
import os
import re
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lifeboard import settings
from lifeboard.life import rules
from lifeboard.values import MAX_ALL_RLE, MAX_PATTERNS, MAX_RLE, MistakeError, Number, shown
from lifeboard_tools.boards import Description
from lifeboard_tools.device.link import MAX_REQUEST, Link, RefusedError, assignment
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.limits import MAX_SIDE
from lifeboard_tools.patterns.wire import Packed, check_name

FORMAT = 1

_MAX_BYTES = 2 << 20  # twice the largest description
_SIDE = Number(1, MAX_SIDE)
_COUNT = "0*(?:[1-9][0-9]{0,6})?"
_BODY = re.compile(f"(?:{_COUNT}(?:[bo.$]|[p-y]?[A-X]))*{_COUNT}!")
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
        try:
            link.request(f"set {assignment(key, value)}")
        except RefusedError as error:
            if not str(error).startswith("mode: "):  # one of the owner's, which this board lacks
                raise
            left_out.append(f"the setting {error}")
    return left_out


def write(backup: Backup, path: Path, keep_previous: bool = False) -> Path | None:
    """Replace the file in one step, so that a failure leaves any earlier backup whole.

    Return where the previous file is kept, if it is.
    """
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
        if target.exists() and not _may_replace(target):
            raise LifeboardError(f"{path} holds something other than a backup. Name another file.")
        with TemporaryDirectory(dir=target.parent, prefix=".lifeboard-") as folder:
            draft = Path(folder, target.name)
            _write_through(draft, f"{json.dumps(content, indent=2, sort_keys=True)}\n".encode())
            kept = _keep_beside(target, draft) if keep_previous else None
            draft.replace(target)
    except OSError as error:
        raise LifeboardError(
            f"Cannot write {path}: {error.strerror}. Choose another place for the backup."
        ) from None
    return kept


def _may_replace(target: Path) -> bool:
    """`backup wall.toml` is an easy slip. An empty file has nothing to lose."""
    with target.open("rb") as file:
        start = file.read(_MAX_BYTES)
    return not start or (b'"description"' in start and b'"patterns"' in start)


def _keep_beside(target: Path, draft: Path) -> Path | None:
    """Copy what `draft` is about to replace. An earlier copy may be the best, so it stays too."""
    if not target.exists() or (previous := target.read_bytes()) == draft.read_bytes():
        return None
    names = (target.with_name(f"{target.name}.bak{n if n > 1 else ''}") for n in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    copy = draft.with_name(kept.name)
    _write_through(copy, previous)
    return copy.replace(kept)


def _write_through(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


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
    if len(saved) > MAX_PATTERNS or sum(len(p.rle) for p in saved.values()) > MAX_ALL_RLE:
        raise MistakeError(
            "patterns",
            f"a board keeps {MAX_PATTERNS}, with {MAX_ALL_RLE:,} characters between them. "
            "Remove some from the file.",
        )
    return Backup(description, stored, saved)


def _checked_pattern(name: str, values: dict[str, Any]) -> Packed:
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
