"""Read and write the files in the board's data folder, which outlasts an update.

Each is a JSON object with a format number. It is written as a draft and then renamed, so a power
cut leaves either the old file or the new one.
"""

import json
import os

from lifeboard.system.file_room import open_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

FORMAT = 1
DAMAGED = ".damaged"  # added to the name of a file that is set aside
PLAYLIST = "playlist"

_FOLDER = "lifeboard.data"
_DRAFT = _FOLDER + "/draft"


def names() -> list[str]:
    """Return the names of the stored files, in order. A new board has none, and no folder."""
    try:
        return sorted(os.listdir(_FOLDER))
    except OSError:
        return []


def path(name: str) -> str:
    return f"{_FOLDER}/{name}"


def parse(text: bytes) -> "dict[str, Any]":
    """Return the values in a file's text. Raise an error if it is damaged or of another format."""
    values: dict[str, Any] = json.loads(text)
    if values["format"] != FORMAT:
        raise ValueError("unknown format")
    return values


def read(name: str) -> "dict[str, Any]":
    with open_file(path(name), "rb") as file:
        return parse(file.read())


def write(name: str, values: "dict[str, Any]") -> None:
    """Store `values` as a file, after adding the format number to them."""
    values["format"] = FORMAT
    write_pieces(name, [json.dumps(values).encode()])


def write_pieces(name: str, pieces: "Iterable[bytes]") -> None:
    """Store a file piece by piece. If this raises, or the power goes, the old one stays whole."""
    if _FOLDER not in os.listdir():
        os.mkdir(_FOLDER)
    try:
        with open_file(_DRAFT, "wb") as file:
            for piece in pieces:
                file.write(piece)
        os.rename(_DRAFT, path(name))
    except OSError:
        remove("draft")
        raise


def remove(name: str) -> None:
    """Delete a file, if it exists."""
    if name in names():
        os.remove(path(name))


def set_aside(name: str) -> str:
    """Rename a file that cannot be read, so that it is kept but not read again. Return a notice."""
    try:
        os.rename(path(name), path(name + DAMAGED))
    except OSError:
        return f"The stored file {name} is damaged."
    return notice_of(name + DAMAGED)


def notice_of(damaged: str) -> str:
    """What to tell the owner of a file that has been set aside."""
    return (
        f"A stored file was damaged, or from a later version, and is set aside as {damaged}. "
        f"To forget it: mpremote rm :{path(damaged)} + reset"
    )
