"""Turn what a reply holds into text, in short pieces that a full heap still has room for."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def json_pieces(values: "dict[str, Any]") -> "Iterator[str]":
    """An object as JSON: a piece for each item of a list, and one for all the other values.

    Each piece takes a Pico about as long, whatever its size.
    """
    lists = [key for key in values if isinstance(values[key], list) and values[key]]
    rest = values.copy()
    for key in lists:
        del rest[key]
    between = ", " if rest else ""
    yield "{"
    for key in lists:
        for place, item in enumerate(values[key]):
            yield (", " if place else json.dumps(key) + ": [") + json.dumps(item)
        yield "]" + (between if key == lists[-1] else ", ")
    yield json.dumps(rest)[1:]
