"""Life by the book, a cell at a time. It shares nothing with the firmware."""

import random
from collections import Counter
from functools import cache
from itertools import chain


@cache
def _neighbours(width, height, edges):
    def around(x, y):
        near = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        if edges == "torus":
            return [(nx % width, ny % height) for nx, ny in near]
        return [(nx, ny) for nx, ny in near if 0 <= nx < width and 0 <= ny < height]

    return {(x, y): around(x, y) for x in range(width) for y in range(height)}


def evolve(cells, generations=1, width=12, height=12, edges="torus"):
    neighbours = _neighbours(width, height, edges)
    for _ in range(generations):
        counts = Counter(chain.from_iterable(map(neighbours.get, cells)))
        cells = [cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)]
        cells = frozenset(cells)
    return frozenset(cells)


def ending(cells, width=12, height=12):
    """The generation at which the cycle starts, its period, and whether it is empty."""
    seen = {}
    cells = frozenset(cells)
    while cells not in seen:
        seen[cells] = len(seen)
        cells = evolve(cells, 1, width, height)
    return seen[cells], len(seen) - seen[cells], not cells


def soup(seed, width=12, height=12):
    chance = random.Random(seed)
    return {(x, y) for y in range(height) for x in range(width) if chance.random() < 0.35}


def cells_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "o"}


def rows_of(cells, width=12, height=12):
    return ["".join("o" if (x, y) in cells else "." for x in range(width)) for y in range(height)]
