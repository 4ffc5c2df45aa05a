"""Golly's macrocell (`.mc`): a quadtree, a node a line, with the root last.

A few lines can describe an astronomical pattern, so each node is measured as it is read.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.limits import MAX_LEVEL, MAX_NODES, check_size
from lifeboard_tools.patterns.lines import Line, LineError
from lifeboard_tools.patterns.pattern import Cell, CellPattern

_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,8}[.*]{0,8}")
_LEAF_LEVEL = 3
_BRANCH = re.compile(r"\s+".join(["([0-9]{1,9})"] * 5))
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


class _Node(NamedTuple):
    """A square of side 2**level. The box round its cells is measured from its top left."""

    level: int
    population: int = 0
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0
    parts: tuple[tuple[int, int, "_Node"], ...] = ()  # those with cells, each as (x, y, node)
    state: int = 0  # at level 0, which is one cell


_CELLS = [_Node(0, min(state, 1), state=state) for state in range(256)]


def read(lines: list[Line]) -> CellPattern:
    """Read a macrocell file, whose first line is its `[M2]`."""
    content = [line for line in lines[1:] if line[1][0] != "#"]
    if not content:
        raise LineError(lines[-1][0], "no nodes are given, so the pattern is empty. Copy it all.")
    if len(content) > MAX_NODES:
        raise LineError(
            content[MAX_NODES][0], f"the pattern is too large. Keep it within {MAX_NODES:,} nodes."
        )
    named = None
    for number, line in lines:
        if line.startswith("#FRAME"):
            raise LineError(number, "this is a timeline. Save one generation of it in Golly.")
        if line.startswith(("#R ", "#R\t")):
            named = line[2:].strip(), number
    dialect = rules.dialect(*named) if named else rules.Dialect()
    nodes: list[_Node] = []
    in_leaves = 0
    for number, line in content:
        if line[0] in ".*$":
            in_leaves += line.count("*")
            check_size(number, 0, 0, in_leaves)
            node = _leaf(number, line)
        else:
            node = _branch(number, line, nodes, dialect.states)
        check_size(number, node.right - node.left + 1, node.bottom - node.top + 1, node.population)
        nodes.append(node)
    pattern = _expanded(nodes[-1], dialect.rule)
    states = {state for _, line in content if line.startswith("1 ") for state in line.split()[1:]}
    if str(rules.BOUNDARY_STATE) in states:
        return replace(pattern, caveat=dialect.boundary_caveat)
    return pattern


def _leaf(number: int, line: str) -> _Node:
    """Read an 8x8 square that is drawn in `.`, `*` and `$`."""
    rows = line.removesuffix("$").split("$", 8)
    if not _LEAF.fullmatch(line) or len(rows) > 8:
        raise LineError(number, "this leaf is damaged. Give up to 8 rows of 8 . or *, ended by $.")
    alive = _CELLS[1]
    parts = [(x, y, alive) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "*"]
    if not parts:
        return _Node(_LEAF_LEVEL)
    xs, ys, _ = zip(*parts, strict=True)
    return _Node(_LEAF_LEVEL, len(parts), min(xs), ys[0], max(xs), ys[-1], tuple(parts))


def _branch(number: int, line: str, nodes: list[_Node], states: tuple[int, ...]) -> _Node:
    """Read a line that gives a level and four quarters.

    A quarter is 0 if it is empty. Otherwise it is the number of one of the earlier `nodes`, counted
    from 1, or at level 1 a cell's state.
    """
    match = _BRANCH.fullmatch(line)
    if not match or not int(match[1]):
        raise LineError(
            number, f"{line[:40]!r} is not a node. Give a level and 4 quarters, as in 4 1 0 0 2."
        )
    level, *quarters = map(int, match.groups())
    if level > MAX_LEVEL:
        raise LineError(number, f"the pattern is too large. Keep it within {MAX_LEVEL} levels.")
    parts = []
    for (across, down), index in zip(_QUARTERS, quarters, strict=True):
        if not index:
            continue
        if level == 1:
            if index >= len(states):
                raise LineError(number, f"the rule has no state {index}. Correct the #R line.")
            part = _CELLS[states[index]]
        elif index <= len(nodes) and nodes[index - 1].level == level - 1:
            part = nodes[index - 1]
        else:
            raise LineError(
                number, f"{index} is not an earlier node of level {level - 1}. Save the file again."
            )
        if part.population:
            parts.append((across << (level - 1), down << (level - 1), part))
    if not parts:
        return _Node(level)
    counts, lefts, tops, rights, bottoms = zip(
        *[(p.population, x + p.left, y + p.top, x + p.right, y + p.bottom) for x, y, p in parts],
        strict=True,
    )
    return _Node(level, sum(counts), min(lefts), min(tops), max(rights), max(bottoms), tuple(parts))


def _expanded(root: _Node, rule: str | None) -> CellPattern:
    """Return the pattern of all the cells under the root."""
    if not root.population:
        return CellPattern(0, 0, frozenset(), rule)
    found: dict[Cell, int] = {}
    waiting = [(-root.left, -root.top, root)]
    while waiting:
        x, y, node = waiting.pop()
        if node.state:
            found[x, y] = node.state
        else:
            waiting += [(x + dx, y + dy, part) for dx, dy, part in node.parts]
    states = rules.kept_states(found, rule)
    width, height = root.right - root.left + 1, root.bottom - root.top + 1
    # Golly centres the root on (0, 0), with one more row below that point than above it.
    half = 1 << (root.level - 1)
    origin = root.left - half, root.top - half + 1
    return CellPattern(width, height, frozenset(found), rule, states, origin)
