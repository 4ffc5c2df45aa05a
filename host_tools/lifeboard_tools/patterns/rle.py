"""Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`."""

import re
from dataclasses import replace
from itertools import takewhile

from lifeboard_tools.patterns import rules, runs
from lifeboard_tools.patterns.limits import check_size
from lifeboard_tools.patterns.lines import Line, LineError
from lifeboard_tools.patterns.pattern import Cell, CellPattern
from lifeboard_tools.patterns.topology import Topology

_HEADER_START = re.compile(r"[xX]\s*=")
_HEADER = re.compile(
    r"x\s*=\s*([0-9]{1,20})[\s,]*y\s*=\s*([0-9]{1,20})[\s,]*(?:rule\s*=(.*))?", re.IGNORECASE
)
# Where a chat window has joined the lines, the cells begin at the first word with a $ or !.
_JOINED = re.compile(r"\s(?=[^\s$!]*+[$!])")
# A row of nothing but `o`, or of digits, is left to plaintext, where each line is a row.
# A `$` before a word is a shell's prompt.
RUNS = re.compile(r"(?!o+$|[0-9\s]++$)[0-9bo][0-9bo\s]*+(?:[$!].*)?$|[0-9.A-X]*+\$(?! [ac-np-z])")
_RULE_COMMENT = re.compile(r"#r\s+(.+)")
_POSITION = re.compile(r"\bPos *= *([-+]?[0-9]{1,99}) *, *([-+]?[0-9]{1,99})")
_LINE_LENGTH = 70
# Old collections pick out some live cells as x, y or z.
_TWO_STATES = {"b": 0, "o": 1, "x": 1, "y": 1, "z": 1}


def find_header(lines: list[Line]) -> int | None:
    """Return the index of the header among the lines, or None.

    A sentence may start with `x =` too, so a damaged header counts only if cells follow it.
    """
    for at, (_, line) in enumerate(lines):
        if _HEADER_START.match(line) and (
            "$" in line
            or _HEADER.fullmatch(_JOINED.split(line, maxsplit=1)[0])
            or any(RUNS.match(following) for _, following in lines[at + 1 : at + 2])
        ):
            return at
    return None


def read(lines: list[Line]) -> CellPattern:
    """Read RLE, with or without its header."""
    content = [line for line in lines if line[1][0] != "#"]
    # Words above a header are a title, or the `Code:` that comes along from a forum.
    if not RUNS.match(content[0][1]):
        content = content[find_header(content) or 0 :]
    number, first = content[0]
    named = [(m[1], n) for n, line in lines if n < number and (m := _RULE_COMMENT.match(line))]
    origin = _stated_position([line for n, line in lines if n < number and line[0] == "#"])
    width = height = 0
    if has_header := _HEADER_START.match(first):
        first, *joined = _JOINED.split(first, maxsplit=1)
        header = _HEADER.fullmatch(first)
        if not header:
            raise LineError(number, "the header should read like `x = 3, y = 3, rule = B3/S23`.")
        width, height = int(header[1]), int(header[2])
        check_size(number, width, height, 0)
        if header[3]:
            named.append((header[3].strip(" ,"), number))
        content[:1] = [(number, text) for text in joined]
        if not content:
            raise LineError(number, "no cells follow the header. Copy the pattern up to its `!`.")
    drawn = read_body(content, _dialect(*named[-1], lines) if named else rules.Dialect())
    if drawn.height < height and not any("!" in text for _, text in content):
        raise LineError(
            content[-1][0],
            f"the cells stop at row {drawn.height} of {height} with no `!`, as if cut short. "
            "Copy the pattern up to its `!`, or add one.",
        )
    if origin is None and (grid := rules.grid_of(drawn.rule)):
        origin = _usual_position(width, height, grid) if has_header else (0, 0)
    # Headers are often wrong, so the frame grows rather than cut the pattern.
    width, height = max(width, drawn.width), max(height, drawn.height)
    return replace(drawn, width=width, height=height, origin=origin)


def _dialect(rule: str, number: int, lines: list[Line]) -> rules.Dialect:
    """Read the file's rule, which may be one that only a table after the cells defines."""
    try:
        return rules.dialect(rule, number)
    except LineError:
        if any(line.startswith("@RULE") for _, line in lines):
            raise LineError(number, f"the rule {rule[:40]!r} {rules.IS_A_TABLE}") from None
        raise


def _stated_position(comments: list[str]) -> Cell | None:
    """Return the position in `#CXRLE Pos=x,y`, which Golly heeds only above other comments."""
    extended = takewhile(lambda comment: comment.startswith("#CXRLE"), comments)
    found = _POSITION.findall("\n".join(extended))
    return (int(found[-1][0]), int(found[-1][1])) if found else None


def _usual_position(width: int, height: int, grid: Topology) -> Cell:
    """Return where Golly puts the top left of a pattern that states no position.

    It centres the size in the header, whatever the cells' own, if that is given and fits the grid.
    """
    if 0 < width <= grid.width and 0 < height <= grid.height:
        return -(width // 2), -(height // 2)
    return grid.corner


def read_body(lines: list[Line], dialect: rules.Dialect) -> CellPattern:
    """Read the runs that follow the header."""
    tags = _TWO_STATES | dict(zip(runs.GOLLY_TAGS, dialect.states, strict=False))
    remedy = "RLE has counts, b (dead), o (alive), $ and a last !."
    if len(dialect.states) > 2:
        last = runs.GOLLY_TAGS[len(dialect.states) - 1]
        remedy = f"Under this rule, RLE has counts, . (dead), A to {last}, $ and a last !."
    pattern = runs.read(lines, tags, dialect.rule, remedy)
    body = "".join(line for _, line in lines).partition("!")[0]
    if runs.GOLLY_TAGS[rules.BOUNDARY_STATE] in body:
        return replace(pattern, caveat=dialect.boundary_caveat)
    return pattern


def write(pattern: CellPattern) -> str:
    header = f"x = {pattern.width}, y = {pattern.height}"
    if pattern.rule:
        header += f", rule = {pattern.rule}"
    body = runs.write(pattern, rules.has_many_states(pattern.rule))
    return "\n".join([*_position_lines(pattern), header, *runs.wrapped(body, _LINE_LENGTH)])


def _position_lines(pattern: CellPattern) -> list[str]:
    """A line for a pattern on a bounded grid, where the header alone would misplace it."""
    grid = rules.grid_of(pattern.rule)
    if not (grid and pattern.cells and pattern.origin):
        return []
    if pattern.origin == _usual_position(pattern.width, pattern.height, grid):
        return []
    x, y = pattern.origin
    return [f"#CXRLE Pos={x},{y}"]
