"""Run-length encoding: a header such as `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`."""

import re
from collections.abc import Iterator
from itertools import groupby

from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.pattern import LineError, Pattern, check_size

_HEADER_START = re.compile(r"x\s*=", re.IGNORECASE)
_HEADER = re.compile(
    r"x\s*=\s*([0-9]{1,20})[\s,]*y\s*=\s*([0-9]{1,20})[\s,]*(?:rule\s*=\s*(.*))?", re.IGNORECASE
)
# A row of nothing but `o` is left to plaintext, where a line break means a new row.
_RUNS = re.compile(r"(?!o+$)[0-9bo][0-9bo\s]*(?:[$!].*)?|\$.*")
_RULE_COMMENT = re.compile(r"#r\s+(.+)")
_LINE_LENGTH = 70

_TWO_STATES = {"b": False, ".": False, "o": True, "A": True}
_HISTORY_STATES = _TWO_STATES | {"B": False, "C": True, "D": False, "E": True, "F": False}


def recognises(lines: list[str]) -> bool:
    """Whether there is a header, or the first line that is no comment holds runs."""
    content = [line for _, line in _content(lines)]
    return any(map(_HEADER_START.match, content)) or any(map(_is_runs, content[:1]))


def read(lines: list[str]) -> Pattern:
    content = list(_content(lines))
    width = height = 0
    rule, states = None, _TWO_STATES
    for number, line in enumerate(lines, 1):
        if number < content[0][0] and (comment := _RULE_COMMENT.match(line.strip())):
            rule = rules.normalise(comment[1], number)

    # Words above a header are a title, or the `Code:` that comes along from a forum.
    start = next(
        index
        for index, (_, line) in enumerate(content)
        if _HEADER_START.match(line) or (index == 0 and _is_runs(line))
    )
    number, line = content[start]
    if _HEADER_START.match(line):
        header = _HEADER.fullmatch(line)
        if not header:
            raise LineError(number, "the header should read like `x = 3, y = 3, rule = B3/S23`.")
        width, height = int(header[1]), int(header[2])
        check_size(number, width, height, 0)
        if header[3]:
            rule = rules.normalise(header[3], number)
            if header[3].lower().startswith(rules.HISTORY):
                states = _HISTORY_STATES
        start += 1
        if start == len(content):
            raise LineError(number, "no cells follow the header. Copy the pattern up to its `!`.")

    cells: set[tuple[int, int]] = set()
    x = y = 0
    for number, count, tag in _runs(content[start:]):
        if tag == "$":
            x, y = 0, y + count
            continue
        if tag not in states:
            raise LineError(
                number, f"unexpected {tag!r}. RLE has counts, b (dead), o (alive), $ and a last !."
            )
        # Headers are often wrong, so the frame grows rather than cut the pattern.
        width, height = max(width, x + count), max(height, y + 1)
        check_size(number, width, height, len(cells) + count * states[tag])
        if states[tag]:
            cells.update((x + offset, y) for offset in range(count))
        x += count
    return Pattern(width, height, frozenset(cells), rule)


def _content(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            yield number, line


def _is_runs(line: str) -> bool:
    return _RUNS.fullmatch(line) is not None


def _runs(content: list[tuple[int, str]]) -> Iterator[tuple[int, int, str]]:
    """Yield (line number, count, tag) up to the `!`. A count may be wrapped across lines."""
    count: int | None = None
    for number, line in content:
        runs, end, _ = line.partition("!")
        for character in "".join(runs.split()):
            if "0" <= character <= "9":
                count = 10 * (count or 0) + int(character)
                check_size(number, count, 0, 0)
            elif count == 0:
                raise LineError(number, f"a run of 0{character} is empty. Counts start at 1.")
            else:
                yield number, count or 1, character
                count = None
        if end:
            break
    if count is not None:
        raise LineError(number, f"the count {count} has nothing to repeat. Add b, o or $ after it.")


def write(rows: list[str], rule: str, generation: int) -> str:
    tags = "$".join(row.rstrip(".") for row in rows).rstrip("$").replace(".", "b")
    lines = [""]
    for tag, group in groupby(tags + "!"):
        count = len(list(group))
        run = f"{count}{tag}" if count > 1 else tag
        if len(lines[-1]) + len(run) > _LINE_LENGTH:
            lines.append("")
        lines[-1] += run
    width = max(map(len, rows), default=0)
    return "\n".join([f"x = {width}, y = {len(rows)}, rule = {rule}", *lines])
