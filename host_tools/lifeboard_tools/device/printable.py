"""Keep text from a board or a file from working the terminal that shows it."""

import re

# Control characters, line breaks, overrides of the writing direction, and halves of characters.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_printable(text: str) -> bool:
    """Unlike `str.isprintable`, this allows the joiners that Persian names and emoji need."""
    return not _UNPRINTABLE.search(text)


def printable(text: str) -> str:
    """Replace each character that a terminal might act on with U+FFFD."""
    return _UNPRINTABLE.sub("\ufffd", text)
