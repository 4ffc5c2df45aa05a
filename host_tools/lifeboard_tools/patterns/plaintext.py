"""Plaintext (`.cells`): a picture in `.` and `O`, with comments that start with `!`.

A picture under a Generations rule has a digit a cell, and names its rule in a `!Rule:` comment.
"""

import re

from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.limits import MAX_SIDE, check_size
from lifeboard_tools.patterns.lines import LineError, Passage
from lifeboard_tools.patterns.pattern import Pattern
from lifeboard_tools.patterns.rows import from_rows, population

# `#` starts a comment too, but `##.` is someone's drawing and must not vanish silently.
_COMMENT = re.compile(r"\s*(?:!|#(?![#.]*+\s*$))")
_RULE = re.compile(r"\s*(?:[!#]\s*(?i:rule)\s*[:=]|#r\s)(.+)")


def read(lines: Passage) -> Pattern:
    rows = []
    named = None
    for number, line in lines:
        if not _COMMENT.match(line):
            rows.append((number, line.rstrip()))
        elif comment := _RULE.match(line):
            named = comment[1].strip(), number
    dialect = rules.dialect(*named) if named else rules.Dialect()
    drawn = [index for index, (_, row) in enumerate(rows) if row]
    if not drawn:
        raise LineError(1, "there are only comments, so the pattern is empty. Add rows of . and O.")
    # An empty line is a dead row inside the picture, and mere spacing around it.
    rows = rows[drawn[0] : drawn[-1] + 1][: MAX_SIDE + 1]
    # Only the shared indent goes: more of it might stand for dead cells, or might not.
    indent = min(len(row) - len(row.lstrip()) for _, row in rows if row)
    rows = [(number, row[indent:]) for number, row in rows]

    marks, remedy = ".Oo*Xx", "Draw dead cells as . and live ones as O, and start a comment with !."
    if re.fullmatch("[0-9]+", rows[0][1]):
        last = min(max(dialect.states), 9)
        marks = f"0-{last}"
        remedy = f"Use the digits 0 to {last}, or name the rule in a line such as `!Rule: /2/3`."
    strays = re.compile(f"[^{marks}]")
    total = 0
    for y, (number, row) in enumerate(rows):
        if stray := strays.search(row):
            raise LineError(number, f"unexpected {stray[0]!r}. {remedy}")
        total += population(row)
        check_size(number, len(row), y + 1, total)
    return from_rows([row for _, row in rows], dialect.rule)


def write(rows: list[str], rule: str | None) -> str:
    heading = [f"!Rule: {rule}"] if rules.has_many_states(rule) else []
    # A picture needs a cell to be a picture.
    return "\n".join(heading + [row.replace("o", "O") for row in rows or ["."]])
