"""Gets a pattern's bytes and chooses their reader by content, since file names mislead."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable
from functools import partial

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import (
    apgcode,
    dblife,
    json_report,
    library,
    lif,
    macrocell,
    mcell,
    pasted,
    plaintext,
    rle,
)
from lifeboard_tools.patterns.limits import MAX_BYTES, MAX_LINES
from lifeboard_tools.patterns.lines import Passage
from lifeboard_tools.patterns.pattern import CellPattern
from lifeboard_tools.text import decode

_GZIP = b"\x1f\x8b"
_MOST_GZIP_PARTS = 10_000
# What a file starts with, and what to say about it.
_REFUSALS = {
    r"\x1f\ufffd|PK\x03\x04": "this is a zip archive, or is packed twice. Unpack it first.",
    r"[^\x00]*+\x00": "this is not UTF-8 text. Save the pattern as plain text in UTF-8.",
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
_SAMPLE_LENGTH = 1000  # characters of a row, to tell a picture from words
# Code within a sentence that is no pattern: a mark or two, figures, or a header with no cells.
_MENTION = re.compile(r".{1,2}|[0-9\s,.]++|[xX]\s*+=[^$!]*+")
# A line that can only be RLE's cells, and not someone's words.
_CELLS = re.compile(
    r"^[ \t]*+(?:x *+=.* )?(?=[0-9bo.A-X]++\$|[0-9]++[bo])[0-9bo.A-X$]++(?:!|[ \t]*+$)",
    re.MULTILINE,
)
_LETTER = re.compile(r"[^\W\d_]")

Reader = Callable[[], CellPattern]


class NoSuchPatternError(LifeboardError):
    """A pattern's source is neither a file nor a name in the library."""


def load(source: str) -> CellPattern:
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
        if re.fullmatch(r"[\w '’-]+", source):
            remedy += " " + library.advice(source)
        elif "://" in source:
            remedy = "Download the pattern first, and give the file."
        elif source.endswith("!"):
            remedy = "To give the cells themselves, use - and paste them, or save them in a file."
        exists = source == "-" or os.path.isfile(source)
        kind = LifeboardError if exists else NoSuchPatternError
        raise kind(f"Cannot read {name}: {error.strerror}. {remedy}") from error
    except LifeboardError as error:
        raise LifeboardError(f"{name}: {error}") from error


def parse(data: bytes) -> CellPattern:
    """Read any of the formats, gzipped or not."""
    if len(data) > MAX_BYTES:
        raise LifeboardError(f"the file is too large. Choose one under {MAX_BYTES >> 20} MiB.")
    if data.startswith(_GZIP):
        data = _unpacked(data)
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise LifeboardError(f"the file is too large. Keep it within {MAX_LINES:,} lines.")
    for sign, refusal in _REFUSALS.items():
        if re.match(sign, text.lstrip(" \t\n")):
            raise LifeboardError(refusal)
    text = pasted.unquoted(text)
    return (_reader_of_code_block(text) or _reader_of_whole_text(text))()


def _unpacked(data: bytes) -> bytes:
    """Undo gzip, within the limit on a file's size."""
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


def _reader_of_code_block(text: str) -> Reader | None:
    """Return the reader for the first block of code that holds a pattern, or None."""
    for start, block in pasted.code_blocks(text):
        rows = [row for _, line in block if (row := line.strip())]
        if all(row[0] in "#!" for row in rows) and not any(map(_ANNOUNCEMENT.match, rows)):
            continue
        if len(rows) == 1 and _MENTION.fullmatch(rows[0]):
            continue
        if reader := _choose_reader(block):
            # The first pattern counts, even if only a later one has a block.
            earlier = _CELLS.search(text, 0, start) and _choose_reader(pasted.passage(text[:start]))
            return earlier or reader
    return None


def _reader_of_whole_text(text: str) -> Reader:
    """Return the reader for the text as a whole, or raise LifeboardError if it is no pattern."""
    if text.lstrip().startswith("<"):
        raise LifeboardError(
            "this is an HTML page, not a pattern. Download the raw RLE file instead."
        )
    whole = pasted.passage(text)
    if not any(line.strip() for _, line in whole):
        raise LifeboardError("the file is empty. Give a pattern, such as bo$2bo$3o! in RLE.")
    if reader := _choose_reader(whole):
        return reader
    raise LifeboardError(
        "No pattern found. Give RLE such as bo$2bo$3o!, or rows of . and O. "
        "Remove any words around it, or put it between [code] and [/code]."
    )


def _choose_reader(passage: Passage) -> Reader | None:
    """Return the reader for the format that these lines are in, or None if they are just words.

    A damaged pattern still gets its reader, which will name the damage.
    """
    lines = [(number, text) for number, line in passage if (text := line.strip())]
    texts = [line for _, line in lines]
    if texts[0][0] == "{":
        return partial(json_report.read, passage)
    if rle.find_header([line for line in lines if line[1][0] != "#"]) is not None:
        return partial(rle.read, lines)
    for at, line in enumerate(texts[:_PREAMBLE_LINES]):
        if announcement := _ANNOUNCEMENT.match(line):
            return partial(_ANNOUNCED[announcement[0].lower()], lines[at:])
    first = next((line for line in texts if line[0] not in "#!"), "")
    if dblife.recognises(texts):
        return partial(dblife.read, passage)
    if lif.PAIR.match(first):
        return partial(lif.read_unannounced_cells, lines)
    if rle.RUNS.match(first) or ("$" in first and _mostly("0123456789bo$!", first)):
        # Above the cells, a `!` starts a comment and does not end the pattern.
        at = texts.index(first)
        return partial(rle.read, [line for line in lines[:at] if line[1][0] == "#"] + lines[at:])
    if apgcode.START.match(first):
        return partial(apgcode.read, lines)
    if any(map(lif.BLOCK.match, texts)):
        return partial(lif.read_blocks, lines)
    marks = re.sub(r"[\s,;]", "", first[:_SAMPLE_LENGTH])
    if _mostly(".Oo*Xx", marks) or not _LETTER.search(first):
        return partial(plaintext.read, passage)
    return None


def _mostly(marks: str, line: str) -> bool:
    """Whether more than half of the line is made of these marks."""
    return 2 * sum(map(line.count, marks)) > len(line)
