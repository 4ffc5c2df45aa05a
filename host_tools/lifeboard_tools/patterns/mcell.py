"""MCell (`.mcl`): `#GAME`, `#RULE`, `#BOARD`, `#WRAP`, and runs on lines that start with `#L`."""

import re
from dataclasses import replace

from lifeboard_tools.patterns import rules, runs
from lifeboard_tools.patterns.lines import Line, LineError
from lifeboard_tools.patterns.pattern import Cell, CellPattern, crop
from lifeboard_tools.patterns.topology import Topology

_TAGS = runs.letters("abcdefghij")
_BOARD = re.compile(r"([1-9][0-9]{0,8}) *x *([1-9][0-9]{0,8})", re.IGNORECASE)


def read(lines: list[Line]) -> CellPattern:
    """Read an MCell file, whose first line is its `#MCell`."""
    body = []
    named = size = None
    edges = "plane"
    for number, line in lines[1:]:
        key, _, value = line.replace("\t", " ").partition(" ")
        key, value = key.upper(), value.strip()
        if key == "#L":
            body.append((number, value))
        elif key in ("#RULE", "#GOLLY"):
            named = named or (value, number)
        elif key == "#BOARD":
            size = _size(number, value)
        elif key == "#WRAP":
            edges = _edges(number, value)
        elif key == "#GAME" and value.lower() not in ("life", "generations"):
            raise LineError(
                number, f"the game {value[:40]!r} is unsupported. Use Life or Generations."
            )
        elif key[0] != "#":
            raise LineError(number, f"unexpected {line[:20]!r}. Start a line of cells with #L.")
    if not body:
        raise LineError(lines[-1][0], "there is no #L line, so the pattern is empty. Add one.")
    dialect = rules.dialect(*named) if named else rules.Dialect()
    # Under a two-state rule, MCell's higher states are colours that show a live cell's age.
    states = dialect.states if len(dialect.states) > 2 else (0, *[1] * 255)
    tags = dict(zip(_TAGS, states, strict=False))
    remedy = f"Under this rule, MCell has counts, . (dead), A to {_TAGS[len(states) - 1]} and $."
    pattern = runs.read(body, tags, dialect.rule, remedy)
    if size is None:
        return replace(pattern, origin=(0, 0) if rules.grid_of(pattern.rule) else None)
    board = Topology(edges, *size)
    return replace(pattern, origin=_origin(pattern, board), board=board)


def _size(number: int, text: str) -> tuple[int, int] | None:
    if text == "0x0":  # no bounds
        return None
    if not (size := _BOARD.fullmatch(text)):
        raise LineError(number, f"{text[:40]!r} is not a board's size. Write it like 80x60.")
    return int(size[1]), int(size[2])


def _edges(number: int, text: str) -> str:
    if text not in ("0", "1"):
        raise LineError(number, f"#WRAP is {text[:40]!r}. Give 1 for a torus, or 0 for a plane.")
    return "torus" if text == "1" else "plane"


def _origin(pattern: CellPattern, board: Topology) -> Cell:
    """Return where Golly puts the pattern's top left on the file's board.

    It starts in the corner, then moves by half of the room to spare, rounded up.
    """
    tight = crop(pattern)
    left, top = board.corner
    return left + (board.width - tight.width + 1) // 2, top + (board.height - tight.height + 1) // 2
