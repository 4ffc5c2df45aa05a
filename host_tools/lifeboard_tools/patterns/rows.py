"""A grid as rows of text: `.` and `o`, or under a rule of many states a digit a cell.

Under a rule with families, cells that have no colours yet are `.` and `o` too. States over 9
are characters from U+010A on, which only RLE can turn into output.
"""

import re

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.limits import MAX_AREA
from lifeboard_tools.patterns.pattern import CellPattern

_MARKS = "0123456789" + "".join(map(chr, range(0x10A, 0x200)))
_STATES = {mark: state for state, mark in enumerate(_MARKS)}
_NOT_DEAD = re.compile(r"[^.0]")


def to_rows(pattern: CellPattern, multi_state: bool) -> list[str]:
    """Return the whole frame as text, top row first."""
    if pattern.width * pattern.height > MAX_AREA:
        raise LifeboardError(
            f"The pattern is {pattern.width}x{pattern.height}, too large to spell cell by cell "
            f"(the limit is {MAX_AREA:,} cells). Use --format rle."
        )
    multi_state = multi_state and not rules.is_colourless(pattern)
    dead, alive = "01" if multi_state else ".o"
    columns: list[list[int]] = [[] for _ in range(pattern.height)]
    for x, y in pattern.cells:
        columns[y].append(x)
    rows = []
    for y, xs in enumerate(columns):
        row = [dead] * pattern.width
        for x in xs:
            row[x] = _MARKS[pattern.states.get((x, y), 1)] if multi_state else alive
        rows.append("".join(row))
    return rows


def from_rows(rows: list[str], rule: str | None) -> CellPattern:
    """The reverse of `to_rows`. Any mark that is neither `.` nor a state is a live cell."""
    found = {
        (mark.start(), y): _STATES.get(mark[0], 1)
        for y, row in enumerate(rows)
        for mark in _NOT_DEAD.finditer(row)
    }
    has_digits = any(rows[y][x] in _STATES for x, y in found)
    states = rules.kept_states(found, rule) if has_digits else {}
    return CellPattern(max(map(len, rows), default=0), len(rows), frozenset(found), rule, states)


def population(row: str) -> int:
    """Count the cells of a row that are not dead."""
    return len(row) - row.count(".") - row.count("0")
