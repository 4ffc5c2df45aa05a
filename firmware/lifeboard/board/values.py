"""The kinds of value that only a description has. config/values.py has the others."""

from lifeboard.config.values import Kind
from lifeboard.system.mistakes import MistakeError, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Flag(Kind):
    """True or false."""

    def check(self, key: str, value: "Any") -> "Any":
        if not isinstance(value, bool):
            raise MistakeError(key, f"{shown(value)} will not do. Give true or false, unquoted.")
        return value


class Text(Kind):
    """Any text of up to 60 characters."""

    def check(self, key: str, value: "Any") -> "Any":
        if isinstance(value, str):
            value = _join_surrogates(value)
        if not isinstance(value, str) or len(value) > 60:
            raise MistakeError(key, f"{shown(value)} will not do. Quote up to 60 characters.")
        return value


def _join_surrogates(text: str) -> str:
    """Make one character of each surrogate pair.

    JSON spells a character beyond U+FFFF, such as an emoji, as a pair of escapes that carry ten
    bits each. MicroPython reads those as two characters, which it sends as invalid UTF-8.
    """
    codes: list[int] = []
    for code in map(ord, text):
        if codes and 0xD800 <= codes[-1] < 0xDC00 <= code < 0xE000:
            code = 0x10000 + ((codes.pop() - 0xD800) << 10) + (code - 0xDC00)
        codes.append(code)
    return "".join(map(chr, codes))
