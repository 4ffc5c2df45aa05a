"""Immigration and QuadLife by the book, on a dict of states. It uses none of the firmware."""

import random
from collections import Counter, defaultdict
from itertools import product

from support import oracle

FAMILIES = {"Immigration": 2, "QuadLife": 4}
_STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def around(cell, grid):
    """A cell's neighbours. `grid` is a width, a height and edges, or None if it has none."""
    if grid:
        return oracle.neighbours(*grid)[cell]
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in _STEPS]


def evolve(states, grid, generations=1):
    """Either rule: with only states 1 and 2, three parents never all differ."""
    for _ in range(generations):
        parents = defaultdict(list)
        for cell in {near for alive in states for near in around(alive, grid)}:
            parents[cell] = [states[near] for near in around(cell, grid) if near in states]
        following = {cell: state for cell, state in states.items() if len(parents[cell]) in (2, 3)}
        for cell, colours in parents.items():
            if cell not in states and len(colours) == 3:
                colour, count = Counter(colours).most_common(1)[0]
                following[cell] = colour if count > 1 else ({1, 2, 3, 4} - set(colours)).pop()
        states = following
    return states


def groups(cells, grid):
    """Sets of cells that are neighbours or share one, in the reading order of their first cells."""
    found, left = [], set(cells)
    while left:
        group = [min(left, key=lambda cell: cell[::-1])]
        left.remove(group[0])
        for cell in group:
            near = {far for close in [cell, *around(cell, grid)] for far in around(close, grid)}
            group += near & left
            left -= near
        found.append(set(group))
    return found


def in_turn(cells, grid, families):
    """Give the groups the colours in turn."""
    return {cell: at % families + 1 for at, g in enumerate(groups(cells, grid)) for cell in g}


def scattered(seed, width, height, families=1, density=0.35):
    chance = random.Random(seed)
    places = product(range(width), range(height))
    return {cell: chance.randint(1, families) for cell in places if chance.random() < density}


def from_rows(rows):
    return {
        (x, y): int(mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if int(mark)
    }


def to_rows(states, width, height):
    return ["".join(str(states.get((x, y), 0)) for x in range(width)) for y in range(height)]


def to_rle(states, width, height):
    letters = str.maketrans("01234", ".ABCD")
    return "$".join(to_rows(states, width, height)).translate(letters) + "!"
