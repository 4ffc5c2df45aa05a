"""The patterns that have names: the firmware's classics, and the objects that a census names.

Only the classics are on a board. The objects are drawn here, from their apgcodes.
"""

import re
from dataclasses import replace

from lifeboard.life.census import names as census_names
from lifeboard.life.library import PATTERNS
from lifeboard.system.mistakes import guess
from lifeboard_tools.patterns import apgcode, rle, rules
from lifeboard_tools.patterns.pattern import CellPattern

# What else LifeWiki and the Life Lexicon call some of them.
_OTHER_NAMES = {
    "eater": ("eater 1", "fishhook"),
    "octagon-2": ("octagon II",),
    "figure-eight": ("figure 8",),
    "galaxy": ("Kok's galaxy",),
    "mold": ("mould",),
    "queen-bee-shuttle": ("cis-queen bee shuttle",),
    "lwss": ("lightweight spaceship",),
    "mwss": ("middleweight spaceship",),
    "hwss": ("heavyweight spaceship",),
    "gosper-gun": ("Gosper glider gun", "Gosper's glider gun", "glider gun"),
    "aircraft-carrier": ("carrier",),
    "half-bakery": ("bi-loaf", "bi-loaf 1"),
    "integral-sign": ("integral",),
    "boat-tie-ship": ("ship tie boat",),
    "very-long-boat": ("long long boat",),
    "very-long-ship": ("long long ship",),
    "mirrored-table": ("table on table",),
    "beehive-on-dock": ("beehive and dock",),
    "block-on-dock": ("block and dock",),
    "cis-mirrored-bun": ("cis-mirrored R-bee",),
    "cis-mirrored-bookend": ("bookends",),
    "long-snake": ("python",),
}


def _letters(name: str) -> str:
    return re.sub("[ _'’-]", "", name.lower())


_CLASSICS = {name: body for name, _, _, body in PATTERNS}
_SPELLINGS = {_letters(name): name for name in _CLASSICS}
_SPELLINGS |= {_letters(other): name for name, others in _OTHER_NAMES.items() for other in others}
_OBJECTS = {
    name.lower().replace(" ", "-"): code
    for code, name in (line.split(" ", 1) for line in census_names.NAMES.decode().splitlines())
    if _letters(name) not in _SPELLINGS
}
_SPELLINGS |= {_letters(name): name for name in _OBJECTS}

ON_BOARD = tuple(_CLASSICS)
NAMES = (*ON_BOARD, *_OBJECTS)


def name_of(typed: str) -> str | None:
    """Return a name as the library spells it, or None if the library lacks it.

    Case, spaces, hyphens, underscores and apostrophes make no difference.
    """
    return _SPELLINGS.get(_letters(typed))


def yields_to_saved(typed: str) -> bool:
    """Whether this name is the library's only if the panel has no saved pattern called that.

    That holds of all but the classics' own names, so that a larger library hides nobody's `ship`.
    """
    return name_of(typed) is not None and _letters(typed) not in map(_letters, ON_BOARD)


def advice(typed: str) -> str:
    """Say which name may have been meant, and where to see them all."""
    others = [other for names in _OTHER_NAMES.values() for other in names]
    return guess(typed, [*NAMES, *others]) + "`lifeboard convert --list` lists the library."


def find(typed: str) -> CellPattern | None:
    """Return the library's pattern of that name, or None."""
    name = name_of(typed)
    if name in _CLASSICS:
        return rle.read_body([(1, _CLASSICS[name])], rules.Dialect(rules.LIFE))
    if name in _OBJECTS:
        return replace(apgcode.read([(1, _OBJECTS[name])]), rule=rules.LIFE)
    return None
