"""Patterns as the link carries them and the board stores them."""

import re
from dataclasses import dataclass

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import rle, rules
from lifeboard_tools.patterns.pattern import Pattern, place

_NAME_LENGTH = 24
# Whole runs, and few enough to leave room on a line for the longest name, size and rule.
_PIECE = re.compile(r".{0,119}[bo$!]")


@dataclass(frozen=True)
class Packed:
    """A frame that the board centres on its grid, and the body of its RLE."""

    width: int
    height: int
    rule: str
    rle: str

    def requests(self, verb: str) -> list[str]:
        """`verb` is `send`, or `save` and a name."""
        first, *rest = _PIECE.findall(self.rle)
        head = f"{verb} {self.width}x{self.height} {self.rule} {first}"
        return [head, *(f"more {piece}" for piece in rest)]


def pack(pattern: Pattern, width: int, height: int) -> Packed:
    """Frame a pattern so that it lands on this grid where `place` puts it."""
    cells = place(pattern, width, height)
    columns, lines = range(width), range(height)
    if cells and (pattern.width, pattern.height) != (width, height):
        # Cropped, a saved pattern still suits the board after its grid changes size.
        xs, ys = zip(*cells, strict=True)
        columns, lines = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    rows = ["".join("o" if (x, y) in cells else "." for x in columns) for y in lines]
    _, *body = rle.write(rows, rules.LIFE, 0).splitlines()
    return Packed(len(columns), len(lines), rules.LIFE, "".join(body))


def check_name(name: str) -> str:
    if not re.fullmatch(f"[a-z0-9_-]{{1,{_NAME_LENGTH}}}", name):
        raise LifeboardError(
            f"{name[:40]!r} will not do as a pattern's name. "
            f"Use 1 to {_NAME_LENGTH} of a-z, 0-9, - and _."
        )
    return name


def name_from(title: str) -> str:
    """The nearest name to a title, or nothing."""
    return "-".join(re.findall("[a-z0-9_]+", title.lower()))[:_NAME_LENGTH]
