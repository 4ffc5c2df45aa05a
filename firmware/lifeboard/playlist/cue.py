"""An item of the playlist, made ready for a mode to play."""

import os

from lifeboard.config.saved_pattern import SavedPattern
from lifeboard.life import rules
from lifeboard.life.pattern import Pattern
from lifeboard.system import loading, memory
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.pattern import GridFacts
    from lifeboard.playlist.item import Item


def from_library(names: list[str]) -> dict[str, tuple[int, int, str]]:
    """Return the width, height and RLE of those of these patterns that the library has."""
    from lifeboard.life.library import PATTERNS

    loading.unload("lifeboard.life.library")
    return {name: (width, height, rle) for name, width, height, rle in PATTERNS if name in names}


class Entry:
    """An item's values. The item itself would keep the code that reads one in memory."""

    def __init__(self, item: "Item") -> None:
        self.kind, self.name, self.seconds = item.kind, item.name, item.seconds
        self.rule, self.caption = item.rule, item.caption


class Cue:
    """What the context tells a mode of the item that is playing.

    Life plays `pattern` under `rule`, or soups if there is no pattern. With no rule either, the
    item is a mode, which plays its usual show.
    """

    def __init__(
        self, item: Entry, library: dict[str, tuple[int, int, str]], owners_rule: str
    ) -> None:
        """Raises MistakeError if what the item names is not there."""
        self.item = item
        self.pattern: Pattern | None = None
        self.rule: rules.Rule | None = None
        if item.kind == "mode":
            _require_file_of(item.name)
            return
        if item.kind == "saved":
            self.pattern = _saved(item.name)
        elif item.kind == "library":
            if item.name not in library:
                raise MistakeError(item.name, "the library has no such pattern.")
            width, height, rle = library[item.name]
            self.pattern = Pattern(width, height, rules.LIFE, [rle.encode()])
        own_rule = None if item.rule else self.pattern and self.pattern.rule
        self.rule = own_rule or rules.parse(item.rule or owners_rule)
        if self.pattern:
            self.pattern.replaced_rule, self.pattern.rule = self.pattern.rule, self.rule

    def to_admit(self) -> Pattern | None:
        """What Life must make room for."""
        if self.rule and not self.pattern:
            return Pattern(1, 1, self.rule, [b"o!"])  # which is admitted for the sake of its rule
        return self.pattern

    def check_suits(self, grid: "GridFacts", edges: str) -> None:
        """Raise MistakeError if a panel is too small for it, or cannot run its rule."""
        pattern = self.to_admit()
        if pattern and (reason := pattern.objection(grid, edges)):
            raise MistakeError(self.item.name if self.pattern else "soup", reason)


def _require_file_of(mode: str) -> None:
    path = f"{loading.OWN_MODES}/{mode}"
    try:
        if mode.endswith(".py"):
            os.stat(path)
    except OSError:
        raise MistakeError(mode, f"the board has no {path}.")


def _saved(name: str) -> SavedPattern:
    """A copy of its own, whose rule may be changed. It is held in memory if there is room."""
    try:
        pattern = SavedPattern(name)
    except OSError:
        raise MistakeError(name, "no such saved pattern.")
    memory.if_room(memory.LINK_BYTES, pattern.hold)
    return pattern
