"""One item of a playlist, and the line that it is sent and stored as.

KIND NAME SECONDS [RULE [CAPTION ...]]        library glider 20 - A GLIDER
"""

from lifeboard.config import settings
from lifeboard.config.values import Choice, Number
from lifeboard.life.pattern_limits import NAME_RULE, is_pattern_name
from lifeboard.system.mistakes import MistakeError, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

KINDS = ("library", "saved", "soup", "mode")
MAX_ITEMS = 32
MAX_CAPTION = 40  # characters
CAPTION_LETTERS = " !&',-./0123456789:?ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # all that the banner spells
SECONDS = Number(2, 86_400)
NOTHING = "-"  # in a line, for a soup's name or for no rule


class Item:
    """Something to play for so many `seconds`. With no `rule`, it has its own or the owner's."""

    def __init__(self, kind: str, name: str, seconds: int, rule: str | None, caption: str) -> None:
        self.kind, self.name, self.seconds = kind, name, seconds
        self.rule, self.caption = rule, caption

    def line(self) -> str:
        rule = self.rule or NOTHING
        return f"{self.kind} {self.name} {self.seconds} {rule} {self.caption}".strip()


def parse(words: "Sequence[str]") -> Item:
    """Read the words of a line, or raise MistakeError. What it names need not exist."""
    if len(words) < 3:
        raise MistakeError("item", "write it as: KIND NAME SECONDS [RULE [CAPTION]]")
    kind = Choice(KINDS).check("kind", words[0])
    name = _checked_name(kind, words[1])
    seconds = SECONDS.check("seconds", SECONDS.read(words[2]))
    rule = _checked_rule(kind, name, words[3]) if words[3:] and words[3] != NOTHING else None
    caption = " ".join(words[4:]).upper()
    if len(caption) > MAX_CAPTION or caption.strip(CAPTION_LETTERS):
        remedy = f"Use up to {MAX_CAPTION} of A-Z, 0-9, spaces and ! & ' , - . / : ?"
        raise MistakeError("caption", f"{shown(caption)} cannot be spelt. {remedy}")
    return Item(kind, name, seconds, rule, caption)


def _checked_name(kind: str, name: str) -> str:
    if kind == "mode":
        return str(settings.check("mode", name, 0))
    if kind == "soup" and name != NOTHING:
        raise MistakeError("name", f"a soup has none. Write {NOTHING} in its place.")
    if not is_pattern_name(name):
        raise MistakeError("name", "use " + NAME_RULE)
    return name


def _checked_rule(kind: str, name: str, rule: str) -> str:
    if kind == "mode" and name != "life3d":
        remedy = "Only patterns, soups and life3d do."
        raise MistakeError("rule", f"the mode {name} takes none. {remedy}")
    return str(settings.check("life3d_rule" if kind == "mode" else "rule", rule, 0))
