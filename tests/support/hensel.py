"""Isotropic rules by the book, with each letter's shapes as Golly was seen to treat them."""

import json
import re
from functools import cache

from support import DATA

GOLLY = json.loads((DATA / "hensel.json").read_text())
# The group, such as "2i", of each ring of eight neighbours in reading order.
GROUPS = {ring: group for group, rings in GOLLY["shapes"].items() for ring in rings.split()}
GROUPS |= {"........": "0", "oooooooo": "8"}
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


@cache
def allows(half, ring):
    """Whether half of a rule, such as "2-i34q", allows this ring of neighbours."""
    count, letter = GROUPS[ring][0], GROUPS[ring][1:]
    if not (given := re.search(count + "(-?)([a-z]*)", half)):
        return False
    return not given[2] or (letter in given[2]) != bool(given[1])


def read_rule(name):
    """Birth, survival and states, from a rule spelt like B3/S2-i34q or 2-i34q/3/4."""
    if name[0] == "B":
        return *name[1:].split("/S"), 2
    survival, birth, states = name.split("/")
    return birth, survival, int(states)


def advance(grid, rule, edges):
    """One generation of a grid of states, which is a list of rows of numbers."""
    birth, survival, states = read_rule(rule)
    width, height = len(grid[0]), len(grid)

    def mark(x, y):
        past_side, past_end = not 0 <= x < width, not 0 <= y < height
        if edges == "plane" and (past_side or past_end):
            return "."
        x = -1 - x if past_end and edges in ("klein", "cross") else x
        y = -1 - y if past_side and edges == "cross" else y
        return ".o"[grid[y % height][x % width] == 1]

    def following(state, x, y):
        ring = "".join(mark(x + dx, y + dy) for dx, dy in AROUND)
        if state == 0:
            return int(allows(birth, ring))
        return 1 if state == 1 and allows(survival, ring) else (state + 1) % states

    return [[following(state, x, y) for x, state in enumerate(row)] for y, row in enumerate(grid)]
