"""The files that outlast a power cut and an update: versioned JSON, replaced atomically."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
DAMAGED = ".damaged"

_FOLDER = "lifeboard.data"
_DRAFT = _FOLDER + "/draft"


def names() -> list[str]:
    try:
        return sorted(os.listdir(_FOLDER))
    except OSError:
        return []


def read(name: str) -> "dict[str, Any]":
    with open(f"{_FOLDER}/{name}") as file:
        values: dict[str, Any] = json.load(file)
    if values["format"] != FORMAT:
        raise ValueError("unknown format")
    return values


def write(name: str, values: "dict[str, Any]") -> None:
    """If this raises OSError, or the power goes, the old file is still whole."""
    values["format"] = FORMAT
    if _FOLDER not in os.listdir():
        os.mkdir(_FOLDER)
    try:
        with open(_DRAFT, "w") as file:
            file.write(json.dumps(values))
        os.rename(_DRAFT, f"{_FOLDER}/{name}")
    except OSError:
        remove("draft")
        raise


def remove(name: str) -> None:
    if name in names():
        os.remove(f"{_FOLDER}/{name}")


def set_aside(name: str) -> None:
    os.rename(f"{_FOLDER}/{name}", f"{_FOLDER}/{name}{DAMAGED}")
