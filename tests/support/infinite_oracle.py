"""Unbounded Life by the book, on a dict of states. It shares nothing with the firmware."""

from collections import Counter

from support.oracle import cells_of

R_PENTOMINO = cells_of([".oo", "oo.", ".o."])
ACORN = cells_of([".o.....", "...o...", "oo..ooo"])
DIEHARD = cells_of(["......o.", "oo......", ".o...ooo"])
GLIDER = cells_of([".o.", "..o", "ooo"])
SPACESHIP = cells_of(["o..o.", "....o", "o...o", ".oooo"])
EATER = cells_of(["oo..", "o.o.", "..o.", "..oo"])
FIGURE_EIGHT = cells_of(["ooo..."] * 3 + ["...ooo"] * 3)
SWITCH_ENGINE = cells_of(["......o.", "....o.oo", "....o.o.", "....o...", "..o.....", "o.o....."])
BLINKER_PUFFER = cells_of(
    ["...o", ".o...o", "o", "o....o", "ooooo", ".", ".", "."]
    + [".oo", "oo.ooo", ".oooo", "..oo", "."]
    + [".....oo", "...o....o", "..o", "..o.....o", "..oooooo"]
)
GOSPER_GUN = cells_of(
    [
        "........................o...........",
        "......................o.o...........",
        "............oo......oo............oo",
        "...........o...o....oo............oo",
        "oo........o.....o...oo..............",
        "oo........o...o.oo....o.o...........",
        "..........o.....o.......o...........",
        "...........o...o....................",
        "............oo......................",
    ]
)

_SIDES = [(0, -1), (-1, 0), (1, 0), (0, 1)]
_CORNERS = {"": [(-1, -1), (1, -1), (-1, 1), (1, 1)], "V": [], "H": [(-1, -1), (1, 1)]}


def evolve(cells, generations=1, rule="B3/S23", honeycomb=False):
    """`cells` maps (x, y) to a state. A honeycomb's odd rows lie half a cell to the right."""
    shape = rule[-1] if rule[-1] in "HV" else ""
    fields = rule.removesuffix(shape).split("/")
    survival, birth, states = fields if len(fields) == 3 else (fields[1][1:], fields[0][1:], 2)
    survival, birth, states = set(map(int, survival)), set(map(int, birth)), int(states)
    near = [_SIDES + _CORNERS[shape]] * 2
    if honeycomb and shape == "H":
        near = [_SIDES + [(dx, -1), (dx, 1)] for dx in (-1, 1)]
    for _ in range(generations):
        live = [cell for cell, state in cells.items() if state == 1]
        counts = Counter([(x + dx, y + dy) for x, y in live for dx, dy in near[y % 2]])
        after = {cell: 1 for cell, count in counts.items() if count in birth and cell not in cells}
        for cell, state in cells.items():
            if state == 1 and counts[cell] in survival:
                after[cell] = 1
            elif state + 1 < states:
                after[cell] = state + 1
        cells = after
    return cells


def at(shape, x=0, y=0):
    return {(x + dx, y + dy): 1 for dx, dy in shape}


def runs_of(cells):
    return [(x, y, 1, state) for (x, y), state in sorted(cells.items())]
