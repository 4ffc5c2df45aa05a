"""Reads, places and writes Life patterns. Internal."""

from lifeboard_tools.patterns.pattern import Pattern, place
from lifeboard_tools.patterns.reading import load, parse
from lifeboard_tools.patterns.writing import FORMATS, render

__all__ = ["FORMATS", "Pattern", "load", "parse", "place", "render"]
