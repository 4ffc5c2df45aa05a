"""Turn what a reply holds into text, in short pieces that a full heap still has room for."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_KEYS_PER_PIECE = 6  # more would save a Pico time, but need more of its heap in one piece


def json_pieces(*parts: "dict[str, Any]") -> "Iterator[str]":
    """The parts as one object: a piece for each item of a list, and for every few other keys."""
    yield "{"
    between, few = "", {}
    for values in parts:
        for key in values:
            value = values[key]
            if isinstance(value, list) and value:
                for place, item in enumerate(value):
                    yield ", " if place else f"{between}{json.dumps(key)}: ["
                    yield json.dumps(item)
                yield "]"
                between = ", "
            else:
                few[key] = value
                if len(few) == _KEYS_PER_PIECE:
                    yield between + json.dumps(few)[1:-1]
                    between, few = ", ", {}
    yield between + json.dumps(few)[1:] if few else "}"
