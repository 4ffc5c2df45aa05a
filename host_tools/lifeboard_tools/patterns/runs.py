"""Runs such as `2bo$`, which RLE, MCell and the link share."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate, groupby
from string import ascii_uppercase

from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.limits import MAX_POPULATION, MAX_RUNS, MAX_SIDE, check_size
from lifeboard_tools.patterns.lines import Line, LineError
from lifeboard_tools.patterns.pattern import CellPattern

_RUN = re.compile(r"([0-9]*)([a-z][A-X]|.|$)")
_COUNT_DIGITS = 9


def letters(prefixes: str) -> list[str]:
    """The tag of each state: `.`, then A to X, then those again behind each prefix."""
    return [".", *(p + letter for p in ("", *prefixes) for letter in ascii_uppercase[:24])][:256]


GOLLY_TAGS = letters("pqrstuvwxy")


def read(lines: list[Line], tags: Mapping[str, int], rule: str | None, remedy: str) -> CellPattern:
    """Read up to any `!`. A run may be wrapped across lines. `remedy` is for an unknown tag."""
    pieces = ["".join(line.split()) for _, line in lines]
    body = "".join(pieces).partition("!")[0]

    def line_of(run: re.Match[str]) -> int:
        return lines[bisect_right(list(accumulate(map(len, pieces))), run.end() - 1)][0]

    # Cells are made only once the whole is known to be within the limits.
    found: list[tuple[int, int, int, int]] = []
    x = y = width = height = population = 0
    for index, run in enumerate(_RUN.finditer(body)):
        digits, tag = run.groups()
        count = 1
        if digits:
            count = int(digits) if len(digits) <= _COUNT_DIGITS else MAX_SIDE + 1
            if count > MAX_SIDE:
                check_size(line_of(run), count, 0, 0)
            if not tag:
                raise LineError(
                    line_of(run), f"the count {count} has nothing to repeat. Add a cell or $."
                )
            if not count:
                raise LineError(line_of(run), f"a run of 0{tag} is empty. Counts start at 1.")
        if tag in tags:
            if state := tags[tag]:
                found.append((x, y, count, state))
                population += count
            x += count
            height = y + 1
            if x > width:
                width = x
            if x > MAX_SIDE or y >= MAX_SIDE or population > MAX_POPULATION:
                check_size(line_of(run), width, height, population)
        elif tag == "$":
            x, y = 0, y + count
        elif tag:
            raise LineError(line_of(run), f"unexpected {tag!r}. {remedy}")
        if index > MAX_RUNS:
            raise LineError(
                line_of(run), f"the pattern is too large. Keep it within {MAX_RUNS:,} runs."
            )
    cells = frozenset((x + at, y) for x, y, count, _ in found for at in range(count))
    # Under a rule with families, A is the first colour, and o has none.
    lowest = 1 if rules.has_families(rule) and body != body.lower() else 2
    states = {(x + at, y): s for x, y, count, s in found if s >= lowest for at in range(count)}
    return CellPattern(width, height, cells, rule, states)


def write(pattern: CellPattern, multi_state: bool) -> Iterator[str]:
    """Yield each run, and the `!`. The work goes by the population, not the area."""
    tags = GOLLY_TAGS if multi_state and not rules.is_colourless(pattern) else ["b", "o"]
    ordered = sorted((y, x, pattern.states.get((x, y), 1)) for x, y in pattern.cells)
    at_x = at_y = 0
    # Along a run, x and the index rise together.
    keys = ((y, x - index, state) for index, (y, x, state) in enumerate(ordered))
    done = 0
    for (y, lead, state), group in groupby(keys):
        x, count = lead + done, len(list(group))
        if y > at_y:
            yield _run(y - at_y, "$")
            at_x = 0
        if x > at_x:
            yield _run(x - at_x, tags[0])
        yield _run(count, tags[state])
        at_x, at_y, done = x + count, y, done + count
    yield "!"


def wrapped(runs: Iterator[str], length: int) -> list[str]:
    """Lines of whole runs."""
    lines = [""]
    for run in runs:
        if len(lines[-1]) + len(run) > length:
            lines.append("")
        lines[-1] += run
    return lines


def _run(count: int, tag: str) -> str:
    return f"{count}{tag}" if count > 1 else tag
