"""Plaintext (`.cells`): a picture in `.` and `O`, with comments that start with `!`.

A picture under a rule of many states has a digit a cell, and names it in a `!Rule:` comment.
The cells of a row may be set apart, as in `0 1 0` or a spreadsheet's `0,1,0`.
"""

import re

from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.limits import MAX_SIDE, check_size
from lifeboard_tools.patterns.lines import LineError, Passage
from lifeboard_tools.patterns.pattern import CellPattern
from lifeboard_tools.patterns.rows import from_rows, population

# `#` starts a comment too, but some rows start with it, and must not vanish silently:
# someone's drawing, such as `##.` or `# . .`, and a spreadsheet's error, such as `#REF!,1,0`.
_ROW_WITH_HASH = r"#(?:[#.]*+|(?: [#.]){2,}+|[A-Z/0]{3,}+[!?]?(?:[,;\t][0-9])++)\s*+$"
_COMMENT = re.compile(rf"\s*+(?!{_ROW_WITH_HASH})[!#]")
_RULE = re.compile(r"\s*(?:[!#]\s*(?i:rule)\s*[:=]|#r\s)(.+)")
_SEPARATOR = r"(?: *+[,;\t] *+| ++)"
_SPACED_ROW = re.compile(rf"[0-9.Oo*Xx](?:{_SEPARATOR}[0-9.Oo*Xx])++[,;]?")
_WITHOUT_SEPARATORS = str.maketrans("", "", " \t,;")


def named_dialect(lines: Passage) -> rules.Dialect:
    """The rule in the last `!Rule:` comment, if there is one."""
    named = [(found[1].strip(), number) for number, line in lines if (found := _RULE.match(line))]
    return rules.dialect(*named[-1]) if named else rules.Dialect()


def read(lines: Passage) -> CellPattern:
    """Read a picture, in marks or in digits, with or without separators between its cells."""
    rows = [(number, line.rstrip()) for number, line in lines if not _COMMENT.match(line)]
    dialect = named_dialect(lines)
    drawn = [index for index, (_, row) in enumerate(rows) if row]
    if not drawn:
        raise LineError(1, "there are only comments, so the pattern is empty. Add rows of . and O.")
    # An empty line is a dead row inside the picture, and mere spacing around it.
    rows = rows[drawn[0] : drawn[-1] + 1][: MAX_SIDE + 1]
    # Only the shared indent goes: more of it might stand for dead cells, or might not.
    indent = min(len(row) - len(row.lstrip()) for _, row in rows if row)
    rows = _without_separators([(number, row[indent:]) for number, row in rows])

    marks, remedy = ".Oo*Xx", "Draw dead cells as . and live ones as O, and start a comment with !."
    if re.fullmatch(r"[\s,;]*+[0-9][0-9\s,;]*+", rows[0][1]):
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


def _without_separators(rows: Passage) -> Passage:
    """The rows without the separators, if they are a table with one between all their cells."""
    if not _SPACED_ROW.fullmatch(rows[0][1]):
        return rows
    for number, row in rows:
        if not _SPACED_ROW.fullmatch(row):
            raise LineError(
                number,
                f"{row[:40]!r} is not set out like the first row. Give one mark for every cell, "
                "such as 0 or 1, and leave no cell or row empty.",
            )
    closed = [(number, row.translate(_WITHOUT_SEPARATORS)) for number, row in rows]
    if not any("0" in row or "." in row for _, row in closed):
        number, row = rows[0]
        raise LineError(
            number,
            f"the gaps in {row[:40]!r} could be dead cells, or could only set cells apart. "
            "Draw dead cells as . and live ones as O, with no gaps.",
        )
    width = len(closed[0][1])
    for number, row in closed:
        if len(row) != width:
            raise LineError(
                number, f"this row has {len(row)} cells, and the first has {width}. Give them all."
            )
    return closed


def write(rows: list[str], rule: str | None) -> str:
    """Write rows as `to_rows` spells them. The rule is named only if it has over two states."""
    heading = [f"!Rule: {rule}"] if rules.has_many_states(rule) else []
    # A picture needs a cell to be a picture.
    return "\n".join(heading + [row.replace("o", "O") for row in rows or ["."]])
