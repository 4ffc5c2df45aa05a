"""Gets a pattern's bytes and chooses their reader by content, since file names mislead."""

import gzip
import io
import os
import re
import sys
import zlib

from lifeboard.values import suggest
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import (
    apgcode,
    json_report,
    library,
    lif,
    macrocell,
    mcell,
    plaintext,
    rle,
)
from lifeboard_tools.patterns.limits import MAX_BYTES, MAX_LINES
from lifeboard_tools.patterns.pattern import Pattern

_GZIP = b"\x1f\x8b"
_MOST_GZIP_PARTS = 10_000
# What a file starts with, and what to say about it.
_REFUSALS = {
    r"\x1f\ufffd|PK\x03\x04": "this is a zip archive, or is packed twice. Unpack it first.",
    r"[^\x00]*+\x00": "this is not UTF-8 text. Save the pattern as plain text in UTF-8.",
    r"<": "this is an HTML page, not a pattern. Download the raw RLE file instead.",
    r"\{\\rtf": "this is rich text. Save the pattern as plain text.",
}
# The line with which a format announces itself, and the reader of all from there on.
_ANNOUNCED = {
    "[m2]": macrocell.read,
    "#mcell": mcell.read,
    "#life 1.05": lif.read_blocks,
    "#life 1.06": lif.read_cells,
}
_ANNOUNCEMENT = re.compile("|".join(map(re.escape, _ANNOUNCED)), re.IGNORECASE | re.ASCII)
_PREAMBLE_LINES = 20
_MARKDOWN_FENCE = re.compile(r"```[a-z]*")


def load(source: str) -> Pattern:
    """Read a file, standard input for `-`, or failing a file, a library name or an apgcode."""
    name = "standard input" if source == "-" else source
    try:
        if source == "-":
            return parse(sys.stdin.buffer.read(MAX_BYTES + 1))
        if not os.path.isfile(source):
            if known := library.find(source):
                return known
            if apgcode.START.match(source) and "." not in source:
                return apgcode.read([(1, source)])
        with open(source, "rb") as file:
            return parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        remedy = "Give a pattern file, - for standard input, or a name from the library."
        if re.fullmatch(r"[\w -]+", source):
            remedy += " " + suggest(source, library.NAMES)
        raise LifeboardError(f"Cannot read {name}: {error.strerror}. {remedy}") from error
    except LifeboardError as error:
        raise LifeboardError(f"{name}: {error}") from error


def parse(data: bytes) -> Pattern:
    """Read any of the formats, gzipped or not."""
    if len(data) > MAX_BYTES:
        raise LifeboardError(f"the file is too large. Choose one under {MAX_BYTES >> 20} MiB.")
    if data.startswith(_GZIP):
        data = _unpacked(data)
    # Cells are ASCII, so a comment in an older encoding can lose its accents harmlessly.
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace").read()
    if text.count("\n") > MAX_LINES:
        raise LifeboardError(f"the file is too large. Keep it within {MAX_LINES:,} lines.")
    text = _MARKDOWN_FENCE.sub("", text)
    start = text.lstrip(" \t\n")
    if not start.strip():
        raise LifeboardError("the file is empty. Give a pattern, such as bo$2bo$3o! in RLE.")
    for sign, refusal in _REFUSALS.items():
        if re.match(sign, start):
            raise LifeboardError(refusal)
    # str.splitlines would also break a comment at a form feed or a Unicode separator.
    return json_report.read(text) if start[0] == "{" else _read(text.split("\n"))


def _unpacked(data: bytes) -> bytes:
    if data.count(_GZIP) > _MOST_GZIP_PARTS:  # each takes time, even if it holds nothing
        raise LifeboardError("the file is too large, in its number of gzip parts. Pack it again.")
    try:
        with gzip.open(io.BytesIO(data)) as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise LifeboardError("the gzip data is damaged or cut short. Fetch it again.") from None
    if len(data) > MAX_BYTES:
        raise LifeboardError(
            f"the file is too large once unpacked. Choose one under {MAX_BYTES >> 20} MiB."
        )
    return data


def _read(untrimmed: list[str]) -> Pattern:
    lines = [(number, line) for number, line in enumerate(map(str.strip, untrimmed), 1) if line]
    texts = [line for _, line in lines]
    has_header = any(map(rle.HEADER_START.match, texts))
    for at, line in enumerate([] if has_header else texts[:_PREAMBLE_LINES]):
        if announcement := _ANNOUNCEMENT.match(line):
            return _ANNOUNCED[announcement[0].lower()](lines[at:])
    first = next((line for line in texts if line[0] not in "#!"), "")
    if has_header:
        return rle.read(lines)
    if lif.PAIR.match(first):
        return lif.read_cells(lines)
    if rle.RUNS.match(first):
        # Above the cells, a `!` starts a comment and does not end the pattern.
        at = texts.index(first)
        return rle.read([line for line in lines[:at] if line[1][0] == "#"] + lines[at:])
    if apgcode.START.match(first):
        return apgcode.read(lines)
    if any(map(lif.BLOCK.match, texts)):
        return lif.read_blocks(lines)
    return plaintext.read(untrimmed)
