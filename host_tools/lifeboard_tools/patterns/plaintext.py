"""Plaintext (`.cells`): a picture in `.` and `O`, with comments that start with `!`."""

import re

from lifeboard_tools.patterns.pattern import LineError, Pattern, check_size

_ALIVE = "Oo*Xx"
# `#` starts a comment too, but `##.` is someone's drawing and must not vanish silently.
_COMMENT = re.compile(r"\s*(?:!|#(?![#.]*\s*$))")


def read(lines: list[str]) -> Pattern:
    rows = [(n, line.rstrip()) for n, line in enumerate(lines, 1) if not _COMMENT.match(line)]
    drawn = [index for index, (_, row) in enumerate(rows) if row]
    if not drawn:
        raise LineError(1, "there are only comments, so the pattern is empty. Add rows of . and O.")
    # An empty line is a dead row inside the picture, and mere spacing around it.
    rows = rows[drawn[0] : drawn[-1] + 1]
    # Only the shared indent goes: more of it might stand for dead cells, or might not.
    indent = min(len(row) - len(row.lstrip()) for _, row in rows if row)

    cells: set[tuple[int, int]] = set()
    width = 0
    for y, (number, row) in enumerate(rows):
        width = max(width, len(row) - indent)
        check_size(number, width, y + 1, len(cells))
        for x, character in enumerate(row[indent:]):
            if character in _ALIVE:
                cells.add((x, y))
            elif character != ".":
                raise LineError(
                    number,
                    f"unexpected {character!r}. Draw dead cells as . and live ones as O, "
                    "and start a comment with !.",
                )
    return Pattern(width, len(rows), frozenset(cells), None)


def write(rows: list[str], rule: str, generation: int) -> str:
    return "\n".join(rows).replace("o", "O")
