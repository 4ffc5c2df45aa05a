"""Reads, places and writes Life patterns. Internal."""

from lifeboard_tools.patterns.pattern import Pattern, crop, place
from lifeboard_tools.patterns.reading import load, parse
from lifeboard_tools.patterns.rows import from_rows, to_rows
from lifeboard_tools.patterns.writing import FORMATS, render, write

__all__ = [
    "FORMATS",
    "Pattern",
    "crop",
    "from_rows",
    "load",
    "parse",
    "place",
    "render",
    "to_rows",
    "write",
]
