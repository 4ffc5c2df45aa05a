"""Patterns, boards and ways of watching that the scenarios share."""

import copy
from itertools import groupby
from pathlib import Path

from lifeboard_tools import boards
from oracle import cells_of

DATA = Path(__file__).parent / "data"

BLINKER = {(4, 5), (5, 5), (6, 5)}
BLOCK = {(1, 1), (2, 1), (1, 2), (2, 2)}
GLIDER = {(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)}

SEEN_MS = 50  # bounce, two scans and a frame


def board(preset="pingpong12", **sections):
    """A preset with some keys changed. None removes a key or a section."""
    values = copy.deepcopy(boards.load(preset).values)
    for name, keys in sections.items():
        if isinstance(keys, dict):
            merged = values.get(name, {}) | keys
            keys = {key: value for key, value in merged.items() if value is not None}
        values[name] = keys
    return {name: keys for name, keys in values.items() if keys is not None}


def lit(frame):
    return cells_of(frame.cells)


def glowing(frame):
    return {
        (x, y)
        for y, row in enumerate(frame.pixels)
        for x, (red, green, blue) in enumerate(row)
        if 0 < red == green == blue
    }


def flip(sim, cells, closed=None):
    for x, y in sorted(cells):
        sim.flip(x, y, closed)
    return sim.advance(SEEN_MS)


def tap(sim, cells):
    return flip(sim, cells, True) + flip(sim, cells, False)


def pictures(frames):
    """Each different set of lit cells, in turn."""
    return [cells for cells, _ in groupby(map(lit, frames))]


def changes(frames):
    """The times at which the set of lit cells changed."""
    return [next(group).time_ms for _, group in groupby(frames, lit)][1:]
