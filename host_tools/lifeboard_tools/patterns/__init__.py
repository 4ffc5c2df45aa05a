"""Reads, places and writes Life patterns. Internal.

    pattern.py           CellPattern, which every reader returns and every writer takes
    reading.py           chooses a reader by a file's content, helped by pasted.py
    writing.py           chooses a writer by the name of a format
    rle.py, plaintext.py, json_report.py                    formats that are read and written
    apgcode.py, dblife.py, lif.py, macrocell.py, mcell.py   formats that are only read
    runs.py, rows.py     the two ways of spelling cells, which several formats share
    rules.py, topology.py, position.py   a file's rule, its bounded grid, and its place on that
    panel.py, honeycomb.py, wire.py      fitting a pattern to a panel, and sending it there
    library.py           the patterns that have names

A new format needs a module with a `read` function, and a line in reading.py to recognise it.
"""

from lifeboard_tools.patterns.pattern import CellPattern, crop, place
from lifeboard_tools.patterns.reading import NoSuchPatternError, load, parse
from lifeboard_tools.patterns.rows import from_rows, to_rows
from lifeboard_tools.patterns.writing import FORMATS, render, write

__all__ = [
    "FORMATS",
    "CellPattern",
    "NoSuchPatternError",
    "crop",
    "from_rows",
    "load",
    "parse",
    "place",
    "render",
    "to_rows",
    "write",
]
