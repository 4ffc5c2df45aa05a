"""Reads a file's JSON, and checks its fields one by one."""

import re
from typing import Any

import pyjson5

from lifeboard.system.mistakes import shown
from lifeboard_tools.errors import LifeboardError

_MAX_ENTRIES = 64  # of outputs, panels and so on. No WLED has more.


def parse(name: str, text: str) -> Any:
    """Return the value in a file's text.

    Ledmaps are typed by hand, and WLED forgives much, so this reads JSON5: comments, single quotes,
    bare keys and a comma before a bracket. An error quotes no text, as cfg.json has private parts.
    """
    try:
        return pyjson5.decode(text)
    except (pyjson5.Json5Exception, OverflowError) as error:  # the second is from a bad escape
        raise LifeboardError(f"{name} {_why_not_json(text, error)}") from None


def _why_not_json(text: str, error: Exception) -> str:
    """Say what a file is instead, and what to do about it."""
    start = text.strip().lower()
    if not start:
        return "is empty. Download it from the device again."
    if start == "not found" or (start.startswith("<") and "404 not found" in start):
        return (
            "is the device's answer that it has no such file. Most have no ledmap.json or "
            "2d-gaps.json, so leave it out."
        )
    if start.startswith("<"):
        return "is a web page, not JSON. Download the file itself from the device."
    if start.startswith("{\\rtf"):
        return "is rich text, not JSON. Save it as plain text."
    if start.startswith("```"):
        return "begins with a line of backticks. Remove that line, and the one at the end."
    if isinstance(error, pyjson5.Json5EOF):
        problem = f"has something unfinished{_place(text, error)}, such as an open bracket"
    else:
        problem = f"is not valid JSON{_place(text, error)}"
    return f"{problem}. Mend it, or download it from the device again."


def _place(text: str, error: Exception) -> str:
    """Say where an error is. The parser gives a count of characters, and only in its message."""
    near = re.search(r"near (\d+)", error.args[0])
    if not near:
        return ""
    lines = text[: int(near[1])].split("\n")
    return f" near line {len(lines)}, column {len(lines[-1])}"


def whole_number(value: object) -> int | None:
    """Return a value as a whole number, if it is one. WLED takes 3.0 and "3" in a ledmap."""
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,9}", value):
        return int(value)
    if isinstance(value, int | float) and abs(value) < 1 << 32 and value == int(value):
        return int(value)
    return None


class Fields:
    """A JSON object in the file `name`. A field that is missing or null has its default."""

    def __init__(self, name: str, values: object, path: str = "") -> None:
        self._name, self._path = name, path
        if not isinstance(values, dict):
            raise self._mistake("", values, "an object in braces")
        self._values = {key: value for key, value in values.items() if value is not None}

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def _mistake(self, key: str, value: object, wanted: str) -> LifeboardError:
        return LifeboardError(
            f"{self._name}: {(self._path + key).rstrip('.')} is {shown(value)}, but "
            f"should be {wanted}. Mend it, or download the file from the device again."
        )

    def _list(self, key: str) -> list[Any]:
        values = self._values.get(key, [])
        if not isinstance(values, list) or len(values) > _MAX_ENTRIES:
            raise self._mistake(key, values, f"a list of at most {_MAX_ENTRIES} entries")
        return values

    def number(self, key: str, default: int, least: int = 0, most: int = 65_535) -> int:
        value = self._values.get(key, default)
        number = whole_number(value)
        if number is None or not least <= number <= most:
            raise self._mistake(key, value, f"a whole number from {least} to {most}")
        return number

    def flag(self, key: str) -> bool:
        value = self._values.get(key, False)
        if value not in (True, False):
            raise self._mistake(key, value, "true or false")
        return bool(value)

    def text(self, key: str) -> str:
        value = self._values.get(key, "")
        if not isinstance(value, str):
            raise self._mistake(key, value, "text in quotes")
        return value

    def first_pin(self) -> int | None:
        """Return the first number in the list `pin`, or None if there is none."""
        pins = self._list("pin")
        if not pins:
            return None
        return Fields(self._name, {"pin": pins[0]}, self._path).number("pin", -1, least=-1)

    def within(self, key: str) -> "Fields":
        """Return the object in a field, which is empty if the field is missing."""
        return Fields(self._name, self._values.get(key, {}), f"{self._path}{key}.")

    def each(self, key: str) -> list["Fields"]:
        """Return the objects in a field that lists them."""
        return [
            Fields(self._name, value, f"{self._path}{key}[{index}].")
            for index, value in enumerate(self._list(key))
        ]
