"""The kinds of value that people type, in a board's description or as a setting."""

from lifeboard.system.mistakes import MistakeError, folded, shown, suggest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any


class Kind:
    """A kind of value, which can check one and say what is wrong with it."""

    def check(self, key: str, value: "Any") -> "Any":
        """Return the value in its stored form, or raise a MistakeError that names `key`."""
        raise NotImplementedError

    def read(self, text: str) -> "Any":
        """Convert typed text to a value for `check`. Text that makes no sense is left as it is."""
        return text


class Number(Kind):
    """A number from `low` to `high` inclusive, which may have to be `whole`."""

    def __init__(self, low: float, high: float, whole: bool = True) -> None:
        self.low, self.high, self.whole = low, high, whole

    def check(self, key: str, value: "Any") -> "Any":
        if type(value) in (int, float) and self.low <= value <= self.high:
            if value == int(value):
                return int(value)
            if not self.whole:
                return value
        noun = "whole number" if self.whole else "number"
        raise MistakeError(
            key, f"{shown(value)} will not do. Give a {noun} from {self.low} to {self.high}."
        )

    def read(self, text: str) -> "Any":
        try:
            return int(text) if text.isdigit() else float(text)
        except ValueError:
            return text


class Choice(Kind):
    """One word from a list of options, in upper or lower case."""

    def __init__(self, options: "Iterable[str]") -> None:
        self.options = sorted(options)

    def check(self, key: str, value: "Any") -> "Any":
        word = folded(value) if isinstance(value, str) else ""
        if word not in self.options:
            raise MistakeError(key, f"{shown(value)} is unknown. " + suggest(word, self.options))
        return word


class ListOf(Kind):
    """A list of at most `most` values of the kind `item`, typed with commas between them.

    If it is `unique`, no value may come twice.
    """

    def __init__(self, item: Kind, unique: bool = True, most: int = 100_000) -> None:
        self.item, self.unique, self.most = item, unique, most

    def check(self, key: str, value: "Any") -> "Sequence[Any]":
        if not isinstance(value, (list, tuple)):
            raise MistakeError(key, f"{shown(value)} is not a list. Put it in [square brackets].")
        if len(value) > self.most:
            raise MistakeError(key, f"lists {len(value)} things. List at most {self.most}.")
        items = [self.item.check(key, item) for item in value]
        seen = set()
        for item in items:
            if self.unique and item in seen:
                raise MistakeError(key, f"{shown(item)} comes twice. List it once.")
            seen.add(item)
        return items

    def read(self, text: str) -> "Any":
        return [self.item.read(item) for item in text.split(",") if item]
