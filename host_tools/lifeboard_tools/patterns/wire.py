"""Patterns as the link carries them and the board stores them."""

import re
from dataclasses import dataclass

from lifeboard.values import MAX_NAME, MAX_RLE, NAME_RULE, is_pattern_name
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import rules, runs
from lifeboard_tools.patterns.pattern import Pattern

# Whole runs, and few enough to leave room on a line for the longest name, size and rule.
_PIECE = re.compile(r".{0,111}[bo.A-X$!]")


@dataclass(frozen=True)
class Packed:
    """A frame that the board centres on its grid, and the body of its RLE."""

    width: int
    height: int
    rule: str | None
    rle: str

    def requests(self, verb: str) -> list[str]:
        """`verb` is `send`, or `save` and a name."""
        first, *rest = _PIECE.findall(self.rle)
        head = filter(None, (verb, f"{self.width}x{self.height}", self.rule, first))
        return [" ".join(head), *(f"more {piece}" for piece in rest)]


def pack(frame: Pattern) -> Packed:
    """`frame` is from `Panel.frame`."""
    body = "".join(runs.write(frame, rules.has_many_states(frame.rule)))
    if len(body) > MAX_RLE:
        raise LifeboardError(
            f"The pattern is too large to send: its RLE has {len(body):,} characters, and a "
            f"board takes {MAX_RLE:,}. Choose a smaller one, or use `lifeboard evolve`."
        )
    return Packed(frame.width, frame.height, frame.rule, body)


def check_name(name: str) -> str:
    if not is_pattern_name(name):
        raise LifeboardError(f"{name[:40]!r} will not do as a pattern's name. Use {NAME_RULE}")
    return name


def name_from(title: str) -> str:
    """The nearest name to a title, or nothing."""
    return "-".join(re.findall("[a-z0-9_]+", title.lower()))[:MAX_NAME]
