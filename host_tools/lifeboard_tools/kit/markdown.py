"""The Markdown of a kit's pages."""

import re
from collections.abc import Iterable, Sequence
from textwrap import fill


def plain(words: str) -> str:
    """Return a user's words on one line, with nothing that Markdown would take for markup."""
    return re.sub(r"([\\`*_<>\[\]&#!])", r"\\\1", " ".join(words.split()))


def table(heading: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def page(blocks: Iterable[str]) -> bytes:
    """Return a file of these headings, tables, lists and paragraphs, with the last wrapped."""
    wrapped = (b if b[0] in "#|-" else fill(b, 100, break_on_hyphens=False) for b in blocks)
    return ("\n\n".join(wrapped) + "\n").encode()
