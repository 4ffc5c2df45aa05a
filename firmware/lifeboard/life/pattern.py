"""A pattern as it is sent and saved: the body of an RLE file, and the frame that it fills.

The text is held and read in short pieces, since a heap that has run for months may have no
long stretch free, and since a saved pattern's pieces may be read straight from flash.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life import rules
from lifeboard.life.pattern_limits import MAX_RLE
from lifeboard.system.mistakes import MistakeError, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Protocol

    from lifeboard.life.rules import Rule
    from lifeboard.viper import ptr8, ptr32

    class GridFacts(Protocol):
        """What Life needs to know of a panel. A board and a mode's context both have these."""

        width: int
        height: int
        honeycomb: bool
        spare_bytes: int


PIECE_BYTES = const(480)

_LONGEST_SIDE = const(100_000)

# The slots of a cursor. The first three are the run of cells that was last read.
X = const(0)
Y = const(1)
COUNT = const(2)
_AT = const(3)  # the next character of the present piece
_DIGITS = const(4)  # the value of a count that has begun
_PREFIX = const(5)  # what a letter from p to y adds to the state that follows it
_WIDTH = const(6)
_HEIGHT = const(7)
_SLOTS = const(8)

# The characters of RLE.
_DOLLAR = const(36)
_DOT = const(46)
_ZERO = const(48)
_NINE = const(57)
_CAPITAL_A = const(65)
_CAPITAL_X = const(88)
_SMALL_B = const(98)
_SMALL_O = const(111)
_SMALL_P = const(112)
_SMALL_Y = const(121)
_STATES_PER_PREFIX = const(24)


@micropython.viper
def _next_run(text: ptr8, end: int, cursor: ptr32, above: int) -> int:
    """Move `cursor` on to the next run whose state is over `above`, and return that state.

    Return 0 at the end of the piece, at the `!`, or at the first thing wrong.
    """
    x = cursor[X] + cursor[COUNT]
    y = cursor[Y]
    at = cursor[_AT]
    digits = cursor[_DIGITS]
    prefix = cursor[_PREFIX]
    found = length = 0
    while at < end and digits <= _LONGEST_SIDE and not found:
        mark = text[at]
        length = digits if digits else 1
        state = -1
        if mark >= _CAPITAL_A and mark <= _CAPITAL_X:
            state = prefix + 1 + mark - _CAPITAL_A
        elif prefix:
            break
        elif mark >= _SMALL_P and mark <= _SMALL_Y:
            prefix = _STATES_PER_PREFIX * (1 + mark - _SMALL_P)
        elif mark >= _ZERO and mark <= _NINE:
            digits = 10 * digits + mark - _ZERO
        elif mark == _DOLLAR and y <= cursor[_HEIGHT]:
            x = digits = 0
            y += length
        elif mark == _SMALL_B or mark == _DOT:
            state = 0
        elif mark == _SMALL_O:
            state = 1
        else:
            break
        if state >= 0:
            if x + length > cursor[_WIDTH] or y >= cursor[_HEIGHT]:
                break
            x += length
            digits = prefix = 0
            if state > above:
                found = state
        at += 1
    if not found:
        length = 0
    cursor[X] = x - length
    cursor[Y] = y
    cursor[COUNT] = length
    cursor[_AT] = at
    cursor[_DIGITS] = digits
    cursor[_PREFIX] = prefix
    return found


def _checked_side(key: str, side: int) -> int:
    if type(side) is not int or not 1 <= side <= _LONGEST_SIDE:
        remedy = f"Give a whole number from 1 to {_LONGEST_SIDE}."
        raise MistakeError(key, f"{shown(side)} will not do. {remedy}")
    return side


class Pattern:
    """Cells in a frame. `rule` None means whichever is in force."""

    replaced_rule: "Rule | None" = None  # its own, once a playlist has given it another

    def __init__(
        self, width: int, height: int, rule: "Rule | None", pieces: "Sequence[bytes]"
    ) -> None:
        self.width = _checked_side("width", width)
        self.height = _checked_side("height", height)
        self.rule = rule
        self.length = sum(map(len, pieces))  # in characters
        self.tiles: int | None = None  # how many it takes on the infinite plane, once counted
        self._pieces = pieces

    def piece(self, number: int) -> bytes:
        """A piece of the RLE, counted from 0. Those past the end are empty."""
        return self._pieces[number] if number < len(self._pieces) else b""

    def pieces(self) -> "Iterator[bytes]":
        number = 0
        while piece := self.piece(number):
            yield piece
            number += 1

    def check(self) -> None:
        """Raise MistakeError unless the RLE is sound."""
        unfinished = MistakeError("rle", f"end it with ! within {MAX_RLE} characters.")
        if self.length > MAX_RLE:
            raise unfinished
        reader = RunReader()
        reader.start(self)
        if state := reader.next_run(self.rule.states - 1 if self.rule else 1):
            raise MistakeError("rle", f"it has a cell in state {state}. Name a rule that has one.")
        if not reader.rest():
            raise unfinished
        if reader.rest() != b"!" or reader.characters_read() != self.length - 1:
            raise MistakeError(
                "rle",
                f"character {reader.characters_read() + 1} is not one of 0-9, b, o, $ and the "
                f"states' letters, or runs outside the {self.width}x{self.height} frame.",
            )

    def objection(self, grid: "GridFacts", edges: str) -> str | None:
        """Why it cannot be played on a grid. The infinite plane has its own limit."""
        if self.rule and (reason := rules.objection(self.rule, edges, grid.height, grid.honeycomb)):
            return reason
        if edges == "infinite" or (self.width <= grid.width and self.height <= grid.height):
            return None
        return f"{self.width}x{self.height} does not fit this {grid.width}x{grid.height} grid."

    def runs(self, left: int, top: int) -> "Iterator[tuple[int, int, int, int]]":
        """(x, y, count, state) for each run that is not dead, with the frame at (left, top)."""
        reader = RunReader()
        reader.start(self)
        cursor = reader.cursor
        while state := reader.next_run(0):
            yield left + cursor[X], top + cursor[Y], cursor[COUNT], state


_EMPTY = Pattern(1, 1, None, [])


class RunReader:
    """Reads a pattern one run of cells at a time, and allocates nothing to do so."""

    def __init__(self) -> None:
        self.cursor = array("i", [0] * _SLOTS)
        self._pattern = _EMPTY
        self._text = b""
        self._next_piece = self._earlier_characters = 0

    def start(self, pattern: Pattern) -> None:
        for slot in range(_SLOTS):
            self.cursor[slot] = 0
        self.cursor[_WIDTH], self.cursor[_HEIGHT] = pattern.width, pattern.height
        self._pattern = pattern
        self._text = b""
        self._next_piece = self._earlier_characters = 0

    def next_run(self, above: int) -> int:
        """Put the next run whose state is over `above` in `cursor`. Return that state, or 0."""
        while True:
            state = _next_run(self._text, len(self._text), self.cursor, above)  # type: ignore[arg-type]
            if state or self.cursor[_AT] < len(self._text) or not self._turn_page():
                return state

    def rest(self) -> bytes:
        """What is left of the piece in which reading stopped."""
        return self._text[self.cursor[_AT] :]

    def characters_read(self) -> int:
        """A prefix that no state follows is not counted, since it is what is wrong."""
        return self._earlier_characters + self.cursor[_AT] - (self.cursor[_PREFIX] > 0)

    def _turn_page(self) -> bool:
        """Move on to the next piece. Return False if there is none."""
        self._earlier_characters += len(self._text)
        self._text = self._pattern.piece(self._next_piece)
        self._next_piece += 1
        self.cursor[_AT] = 0
        return len(self._text) > 0
