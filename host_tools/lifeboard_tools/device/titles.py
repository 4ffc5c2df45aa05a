"""A saved pattern's title: what a person called it, in any script, beside its plain name."""

import unicodedata
from collections.abc import Collection
from itertools import count
from urllib.parse import quote, unquote

from lifeboard.life.pattern_limits import MAX_NAME, MAX_TITLE
from lifeboard_tools.device.printable import is_printable, printable
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.wire import name_from


def tidy(typed: str) -> str:
    """Spell accents in one way, and leave single spaces between the words."""
    return " ".join(unicodedata.normalize("NFC", typed).split())


def check(typed: str) -> str:
    """Return a title as it is to be kept, or raise LifeboardError."""
    title = tidy(typed)
    if not is_printable(typed):
        raise LifeboardError(
            f"{typed[:40]!r} will not do as a name, as it has a character that cannot be shown. "
            "Type it again."
        )
    if not any(unicodedata.category(character)[0] in "LNS" for character in title):
        raise LifeboardError("The pattern needs a name with a letter or a digit in it.")
    if len(encode(title)) > MAX_TITLE:
        fits = next(n for n in count() if len(encode(title[: n + 1])) > MAX_TITLE)
        raise LifeboardError(f"That name is too long for a board. Shorten it to {fits} characters.")
    return title


def encode(title: str) -> str:
    return quote(title, safe="")


def decode(text: str) -> str:
    """Read a title from a board. Any program may have stored it, so it is made safe to print."""
    return printable(tidy(unquote(text)))


def free_name(title: str, taken: Collection[str]) -> str:
    """A name that is made from the title, and that no other pattern has."""
    name = name_from(title) or "pattern"
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    names = (name[: MAX_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)
