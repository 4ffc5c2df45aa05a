"""Change what the board stores. Each writes the file first, so a failed write changes nothing."""

from lifeboard import MistakeError, files
from lifeboard.settings import check_together
from lifeboard.store import PATTERN
from lifeboard.values import MAX_ALL_RLE, MAX_PATTERNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.board import Board
    from lifeboard.life.pattern import Pattern
    from lifeboard.store import Store


def change(store: "Store", board: "Board", values: "dict[str, Any]") -> None:
    """Store checked settings. None forgets one."""
    proposed = dict(store.settings)
    for name, value in values.items():
        proposed[name] = board.defaults[name] if value is None else value
    check_together(proposed, board)
    merged = dict(store.stored)
    merged.update(values)
    stored = {name: value for name, value in merged.items() if value is not None}
    if stored != store.stored:
        files.write("settings", {"settings": stored})
        store.stored = stored
        store.apply()


def save(store: "Store", name: str, pattern: "Pattern") -> None:
    others = [len(kept.rle) for other, kept in store.patterns.items() if other != name]
    if len(others) >= MAX_PATTERNS or sum(others) + len(pattern.rle) > MAX_ALL_RLE:
        raise MistakeError(
            name,
            f"the board keeps {MAX_PATTERNS} patterns, with {MAX_ALL_RLE} characters "
            "of RLE between them. Delete one first.",
        )
    values: dict[str, Any] = {"width": pattern.width, "height": pattern.height}
    values.update({"rule": pattern.rule and pattern.rule.name, "rle": pattern.rle.decode()})
    files.write(name + PATTERN, values)
    store.patterns[name] = pattern
    store.apply()


def delete(store: "Store", name: str) -> None:
    files.remove(name + PATTERN)
    del store.patterns[name]
    store.apply()
