"""A playlist's items, from values as people type them. The firmware's `parse` is the judge."""

import re
import unicodedata
from collections.abc import Iterable

from lifeboard.playlist.item import CAPTION_LETTERS, MAX_CAPTION, NOTHING, Item, parse
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools.device import typed
from lifeboard_tools.device.printable import printable
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import library

# Letters that Unicode does not take apart into a plain one and an accent, and marks.
_PLAIN = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH", "Ħ": "H", "ẞ": "SS"}
    | dict.fromkeys('"“”„«»‘’‚ʼ´`', "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"×": "X", "⁄": "/"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PASSED_OVER = re.compile(r"Item (\d+) of the playlist is passed over\. (.*)")


def make_item(
    kind: str,
    name: str | None,
    seconds: float | str,
    rule: str | None = None,
    caption: str | None = None,
) -> Item:
    """Check and tidy an item's values, or raise LifeboardError. A board may still refuse it."""
    kind, name, rule = kind.strip().lower(), (name or "").strip(), (rule or "").strip()
    if kind == "library":
        name = _in_boards_library(name)
    if isinstance(seconds, float) and seconds.is_integer():
        seconds = int(seconds)
    values = {"kind": kind, "name": name or NOTHING, "seconds": str(seconds)}
    bare = read_item(" ".join(typed.word(key, text) for key, text in values.items()))
    if rule not in ("", NOTHING):
        rule = typed.rule(rule, in_3d=(bare.kind, bare.name) == ("mode", "life3d"))
    words = (bare.kind, bare.name, str(bare.seconds), rule or NOTHING, spell(caption or ""))
    return read_item(" ".join(words))


def _in_boards_library(typed_name: str) -> str:
    """A name as a board's library has it. Of a pattern that is only the host's, say what to do."""
    name = library.name_of(typed_name)
    if name and name not in library.ON_BOARD:
        raise LifeboardError(
            f"The panel has no copy of {name} to play by itself. Save it there first, as "
            f"`lifeboard send {name} --save` does, and then add that saved pattern."
        )
    return name or typed_name


def read_item(line: str) -> Item:
    """The item in a line as the link carries it."""
    try:
        return parse(line.split())
    except MistakeError as mistake:
        raise LifeboardError(printable(str(mistake))) from None


def spell(caption: str) -> str:
    """A caption as the wall spells it, in capitals with no accents, or raise LifeboardError."""
    spelt = " ".join("".join(map(_spell_character, unicodedata.normalize("NFC", caption))).split())
    if len(spelt) > MAX_CAPTION:
        raise LifeboardError(
            f"caption: it has {len(spelt)} characters. Shorten it to {MAX_CAPTION}."
        )
    return spelt


def _spell_character(character: str) -> str:
    if character.isspace():
        return " "
    apart = unicodedata.normalize("NFKD", character.translate(_PLAIN)).upper()
    plain = _ACCENTS.sub("", apart).translate(_PLAIN)
    if plain.strip(CAPTION_LETTERS):
        marks = " ".join(mark for mark in CAPTION_LETTERS if not mark.isalnum() and mark != " ")
        raise LifeboardError(
            f"caption: the wall cannot spell {character!r}. Use A to Z, digits, spaces and {marks}"
        )
    return plain


def passed_over(notices: Iterable[str]) -> dict[int, str]:
    """Why each item is being passed over, by its index, from the notices in a board's status."""
    found = filter(None, map(_PASSED_OVER.match, notices))
    return {int(notice[1]) - 1: printable(notice[2]) for notice in found}


def describe(item: Item, title: str | None = None) -> str:
    """What an item plays, in a few words. A saved pattern may go by its `title`."""
    if item.kind == "soup":
        return "soup"
    return (title or item.name) + ("" if item.kind == "library" else f" ({item.kind})")
