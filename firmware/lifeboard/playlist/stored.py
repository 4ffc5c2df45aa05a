"""The playlist's file, which holds a line for each item."""

import json

from lifeboard.config import files
from lifeboard.playlist.item import Item, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def read(notices: list[str]) -> list[Item]:
    """Return the stored items. A damaged file is set aside, and a notice is added."""
    try:
        return [parse(line.split()) for line in files.read(files.PLAYLIST)["items"]]
    except MemoryError:  # no fault of the file's
        raise
    except Exception:  # damage can take any shape
        notices.append(files.set_aside(files.PLAYLIST))
        return []


def write(items: list[Item]) -> None:
    """Replace the file or, if there are no items, remove it."""
    if items:
        files.write_pieces(files.PLAYLIST, _json_of(items))
    else:
        files.remove(files.PLAYLIST)


def _json_of(items: list[Item]) -> "Iterator[bytes]":
    """The file's text, in pieces that a full heap still has room for."""
    yield f'{{"format": {files.FORMAT}, "items": ['.encode()
    for place, item in enumerate(items):
        yield ((", " if place else "") + json.dumps(item.line())).encode()
    yield b"]}"
