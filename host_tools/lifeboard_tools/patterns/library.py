"""The firmware's classic patterns, by name."""

import re

from lifeboard.life.library import PATTERNS
from lifeboard_tools.patterns import rle, rules
from lifeboard_tools.patterns.pattern import CellPattern

NAMES = tuple(name for name, *_ in PATTERNS)


def name_of(typed: str) -> str | None:
    """Return a name as the library spells it, or None if the library lacks it.

    Case, spaces, hyphens and underscores make no difference.
    """
    letters = re.sub("[ _-]", "", typed.lower())
    return next((name for name in NAMES if name.replace("-", "") == letters), None)


def find(typed: str) -> CellPattern | None:
    """Return the library's pattern of that name, or None."""
    wanted = name_of(typed)
    for name, _, _, body in PATTERNS:
        if name == wanted:
            return rle.read_body([(1, body)], rules.Dialect(rules.LIFE))
    return None
