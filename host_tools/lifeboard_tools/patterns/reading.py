"""Gets a pattern's bytes and chooses their reader by content, since file names mislead."""

import re
import sys

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import plaintext, rle
from lifeboard_tools.patterns.pattern import Pattern

MAX_BYTES = 1 << 20

_CONVERT = "Open it in Golly and save it as RLE."
# What a file starts with, and what to say about it.
_REFUSALS = {
    r"\x1f\ufffd|PK\x03\x04": "this is a compressed file. Unpack it first.",
    r"[^\x00]*\x00": "this is not UTF-8 text. Save the pattern as plain text in UTF-8.",
    r"<": "this is an HTML page, not a pattern. Download the raw RLE file instead.",
    r"\{\\rtf": "this is rich text. Save the pattern as plain text.",
    r"#Life 1\.0[56]": f"the Life 1.05 and 1.06 formats are not supported. {_CONVERT}",
    r"#MCell": f"the MCell format is not supported. {_CONVERT}",
    r"\[M2\]": f"the macrocell format is not supported. {_CONVERT}",
    r"x[spq][0-9]+_": "an apgcode is not supported. Use the pattern's RLE instead.",
}


def parse(data: bytes) -> Pattern:
    """Read RLE or plaintext."""
    if len(data) > MAX_BYTES:
        raise LifeboardError(f"the file is too large. Choose one under {MAX_BYTES >> 20} MiB.")
    # Cells are ASCII, so a comment in an older encoding can lose its accents harmlessly.
    text = data.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise LifeboardError("the file is empty. Give a pattern in RLE or plaintext.")
    for start, refusal in _REFUSALS.items():
        if re.match(start, text.lstrip(" \t\r\n")):
            raise LifeboardError(refusal)
    # str.splitlines would also break a comment at a form feed or a Unicode separator.
    lines = re.split(r"\r\n?|\n", text)
    return rle.read(lines) if rle.recognises(lines) else plaintext.read(lines)


def load(source: str) -> Pattern:
    """Read the pattern in a file, or on standard input if `source` is `-`."""
    name = "standard input" if source == "-" else source
    try:
        if source == "-":
            return parse(sys.stdin.buffer.read(MAX_BYTES + 1))
        with open(source, "rb") as file:
            return parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise LifeboardError(
            f"Cannot read {name}: {error.strerror}. "
            "Give the path of an RLE or plaintext file, or - for standard input."
        ) from error
    except LifeboardError as error:
        raise LifeboardError(f"{name}: {error}") from error
