"""Reduces the many spellings of a two-state rule to one."""

import re

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.pattern import LineError

LIFE = "B3/S23"
# Life, with extra states that only mark up the picture.
HISTORY = "lifehistory"
_NAMES_OF_LIFE = {"life", "conway", "conwayslife", "conway'slife", HISTORY}
_SPELLINGS = [
    re.compile(spelling + "(?P<shape>[HV]?)", re.IGNORECASE)
    for spelling in (
        "B(?P<birth>[0-8]*)[/_]?S(?P<survival>[0-8]*)",
        "S(?P<survival>[0-8]*)[/_]?B(?P<birth>[0-8]*)",
        "(?P<survival>[0-8]*)/(?P<birth>[0-8]*)",
    )
]


def normalise(text: str, number: int) -> str:
    """Spell the rule on line `number` as B.../S..., keeping any grid suffix such as `:T12,10`."""
    name, colon, grid = "".join(text.split()).partition(":")
    suffix = colon + grid
    if name.lower() in _NAMES_OF_LIFE:
        return LIFE + suffix
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(name):
            birth, survival = ("".join(sorted(set(match[key]))) for key in ("birth", "survival"))
            return f"B{birth}/S{survival}{match['shape'].upper()}{suffix}"
    raise LineError(
        number, f"the rule {text[:40]!r} is not supported. Use a two-state rule such as {LIFE}."
    )


def require_life(source: str, rule: str | None, edges: str, width: int, height: int) -> None:
    """Refuse a pattern that would not behave on this grid as its author meant."""
    grid = f":{edges[0].upper()}{width},{height}"
    if rule not in (None, LIFE, LIFE + grid):
        raise LifeboardError(
            f"{source} is for the rule {rule}, but this board runs {LIFE}{grid}. "
            "Remove the rule from the file to run it anyway."
        )
