"""A pattern that is saved in flash, and is in memory only while there is room for it.

Its file is JSON, but is neither read nor written whole, as that would take twice the pattern's
length in one piece. RLE has no character that JSON escapes, so the text of the `rle` string can
be reached by its place in the file.
"""

import json

from micropython import const

from lifeboard.config import files
from lifeboard.life import rules
from lifeboard.life.pattern import PIECE_BYTES, Pattern
from lifeboard.system import packs
from lifeboard.system.file_room import open_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

ENDING = ".pattern"

_OTHER_FIELDS_BYTES = const(400)  # more than they can take, on either side of the RLE
_RLE_KEY = b'"rle"'


class SavedPattern(Pattern):
    """A pattern whose pieces are read from its file, which allocates, unless it is held."""

    def __init__(self, name: str) -> None:
        """Open the file of this name, and raise any exception if it is damaged."""
        self.name = name
        values = self.fields()
        rule = None if values["rule"] is None else rules.parse(values["rule"])
        super().__init__(values["width"], values["height"], rule, ())
        self._start, self.length = values["rle"]

    def fields(self) -> "dict[str, Any]":
        """Read the file's values, with the RLE's start and length in place of its text."""
        with self._open() as file:
            head = file.read(_OTHER_FIELDS_BYTES)
            start = head.index(b'"', head.index(_RLE_KEY) + len(_RLE_KEY)) + 1
            head = head[:start]  # first, since a short heap may have room for only one end
            tail_start = max(0, file.seek(0, 2) - _OTHER_FIELDS_BYTES)
            file.seek(tail_start)
            tail = file.read(_OTHER_FIELDS_BYTES)
        end = tail.index(b'!"') + 1
        values = files.parse(head + tail[end:])
        values["rle"] = (start, tail_start + end - start)
        return values

    def piece(self, number: int) -> bytes:
        return Pattern.piece(self, number) if self.is_held() else self._read(number * PIECE_BYTES)

    def _read(self, skipped: int) -> bytes:
        """Read a piece from flash. In `piece`, this would take that frame past 11 words."""
        if skipped >= self.length:
            return b""
        with self._open() as file:
            file.seek(self._start + skipped)
            return file.read(min(PIECE_BYTES, self.length - skipped))

    def hold(self) -> None:
        """Keep the RLE in memory."""
        with self._open() as file:  # only once, since opening a file is slow
            file.seek(self._start)
            starts = range(0, self.length, PIECE_BYTES)
            self._pieces = [file.read(min(PIECE_BYTES, self.length - at)) for at in starts]

    def is_held(self) -> bool:
        return len(self._pieces) > 0

    def release(self) -> None:
        """Give back the memory that `hold` took."""
        self._pieces = ()

    def _open(self) -> "BinaryIO":
        packs.listings.clear()  # which may have the only stretch of heap that is left to read into
        file: BinaryIO = open_file(files.path(self.name + ENDING), "rb")
        return file


def write(name: str, pattern: Pattern, title: str) -> None:
    """Replace the file of this name. The title may be empty."""
    files.write_pieces(name + ENDING, _json_of(pattern, title))


def _json_of(pattern: Pattern, title: str) -> "Iterator[bytes]":
    """The text of a pattern's file, in pieces."""
    fields = {
        "format": files.FORMAT,
        "width": pattern.width,
        "height": pattern.height,
        "rule": pattern.rule and pattern.rule.name,
    }
    if title:
        fields["title"] = title
    yield json.dumps(fields)[:-1].encode() + b", " + _RLE_KEY + b': "'
    yield from pattern.pieces()
    yield b'"}'
