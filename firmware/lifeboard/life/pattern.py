"""A pattern as it is sent and saved: the body of an RLE file, and the frame that it fills."""

from array import array

import micropython

from lifeboard import MistakeError
from lifeboard.life import rules
from lifeboard.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.board import Board
    from lifeboard.life.rules import Rule
    from lifeboard.modes import Context
    from lifeboard.viper import ptr8, ptr32

_LONGEST_SIDE = 100_000


@micropython.viper
def _next_run(rle: ptr8, run: ptr32, width: int, height: int, above: int) -> int:
    """Move `run` on to the next whose state is over `above`, and return that state.

    Return 0 at the `!`, or at the first thing wrong. `run` holds x, y, count and the
    place in the text.
    """
    x = run[0] + run[2]
    y = run[1]
    at = run[3]
    count = prefix = found = 0
    while count <= 100_000 and not found:
        mark = rle[at]
        length = count if count else 1
        state = -1
        if mark >= 65 and mark <= 88:  # A-X are 1-24
            state = prefix + mark - 64
        elif prefix:
            at -= 1  # the prefix is what is wrong
            break
        elif mark >= 112 and mark <= 121:  # p-y add 24 to 240 to the letter that follows
            prefix = 24 * (mark - 111)
        elif mark >= 48 and mark <= 57:  # a digit
            count = 10 * count + mark - 48
        elif mark == 36 and y <= height:  # $
            x = count = 0
            y += length
        elif mark == 98 or mark == 46:  # b .
            state = 0
        elif mark == 111:  # o
            state = 1
        else:
            break
        if state >= 0:
            if x + length > width or y >= height:
                break
            run[0] = x
            run[1] = y
            run[2] = length
            x += length
            count = prefix = 0
            if state > above:
                found = state
        at += 1
    run[3] = at
    return found


class Pattern:
    """`rule` None means whichever is in force. Read it with `rewind`, `next_run` and `run`."""

    def __init__(self, width: int, height: int, rule: "Rule | None", rle: str) -> None:
        values = load("lifeboard.values")
        side = values.Number(1, _LONGEST_SIDE)
        self.width: int = side.check("width", width)
        self.height: int = side.check("height", height)
        self.rule = rule
        if len(rle) > values.MAX_RLE or not rle.endswith("!"):
            raise MistakeError("rle", f"end it with ! within {values.MAX_RLE} characters.")
        self.rle = bytearray(rle.encode())
        self.run = array("i", (0, 0, 0, 0))
        state = _next_run(
            self.rle, self.run, self.width, self.height, rule.states - 1 if rule else 1
        )
        if state:
            raise MistakeError("rle", f"it has a cell in state {state}. Name a rule that has one.")
        if self.run[3] != len(self.rle) - 1:
            raise MistakeError(
                "rle",
                f"character {self.run[3] + 1} is not one of 0-9, b, o, $ and the states' letters, "
                f"or runs outside the {width}x{height} frame.",
            )

    def objection(self, grid: "Board | Context", edges: str) -> str | None:
        """Why it cannot be played on a grid. The infinite plane has its own limit."""
        rule = self.rule
        reason = rules.objection(rule, edges, grid.height, grid.honeycomb) if rule else None
        if (
            reason
            or edges == "infinite"
            or (self.width <= grid.width and self.height <= grid.height)
        ):
            return reason
        return f"{self.width}x{self.height} does not fit this {grid.width}x{grid.height} grid."

    def rewind(self) -> None:
        for at in range(4):
            self.run[at] = 0

    def next_run(self) -> int:
        """Put the next run that is not dead in `run`. Return its state, or 0 at the end."""
        return _next_run(self.rle, self.run, self.width, self.height, 0)

    def runs(self, left: int, top: int) -> "Iterator[tuple[int, int, int, int]]":
        run = array("i", (0, 0, 0, 0))
        while state := _next_run(self.rle, run, self.width, self.height, 0):
            yield left + run[0], top + run[1], run[2], state
