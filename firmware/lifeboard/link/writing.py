"""Turn what a reply holds into text, in short pieces that a full heap still has room for."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def json_pieces(values: "dict[str, Any]") -> "Iterator[str]":
    """An object as JSON: a piece for each key, and for each item of a list."""
    yield "{"
    for number, key in enumerate(values):
        value = values[key]
        opening = f"{', ' if number else ''}{json.dumps(key)}: "
        if isinstance(value, list) and value:
            for place, item in enumerate(value):
                yield (", " if place else opening + "[") + json.dumps(item)
            yield "]"
        else:
            yield opening + json.dumps(value)
    yield "}"
