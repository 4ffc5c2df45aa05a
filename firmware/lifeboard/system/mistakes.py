"""The error for a user's mistake, and the helpers that word it. The host imports this too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_LOWERS_ONLY_ASCII = "É".lower() == "É"


class MistakeError(ValueError):
    """A wrong key or value. The message names the key and the remedy."""

    details = ""  # further lines, for a notice. A refusal on the link has room for only one.

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.problem = problem


def shown(value: object) -> str:
    """A value as its author would have typed it, cut short if it is long."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (list, dict)):  # these nest without limit, and ports order dicts apart
        return "[...]" if isinstance(value, list) else "{...}"
    if isinstance(value, int) and abs(value) >> 128:  # CPython refuses to print the longest
        return "a huge number"
    text = f'"{value}"' if isinstance(value, str) else str(value)
    return text if len(text) <= 40 else text[:40] + "..."


def explain(error: Exception) -> str:
    """Why something could not be run, for its owner."""
    if isinstance(error, MemoryError):
        return "this board has too little memory."
    return str(error) if isinstance(error, MistakeError) else f"it failed with {repr(error)}."


def folded(word: str) -> str:
    """Trimmed and in lower case by ASCII's rules, which are all that MicroPython knows."""
    word = word.strip(" \t\r\n")
    if _LOWERS_ONLY_ASCII:  # and is slow to take a str apart
        return word.lower()
    return "".join(c.lower() if ord(c) < 128 else c for c in word)


def _letter_pairs(word: str) -> set[str]:
    word = "^" + folded(word) + "$"
    return {word[at : at + 2] for at in range(len(word) - 1)}


def guess(word: str, known: "Iterable[str]") -> str:
    """A question that offers the nearest known word, and a space. It is empty if none is near."""
    pairs = _letter_pairs(word[:40])
    shared, _, nearest = max((len(pairs & _letter_pairs(k)), -len(k), k) for k in known)
    return f"Did you mean {nearest}? " if 2 * shared >= len(pairs) else ""


def suggest(word: str, known: "Iterable[str]") -> str:
    """The remedy for an unknown word: the nearest known one, and the full list."""
    known = sorted(known)
    return guess(word, known) + "Choose from " + ", ".join(known) + "."
