"""Write an object's shape as Catagolue does, in the part of an apgcode after its prefix.

The shape is cut into strips of five rows, with z between them. A character, 0 to v, is a column
whose top cell is its lowest bit. w is two empty columns, x is three, and y with the next character
is 4 to 39. Of all the ways to write it, in any phase and orientation, the shortest is the object's
code, and of those the first in the alphabet.

    . o .
    . . o      the columns are 4, 5 and 6, but another way round they are 1, 5 and 3: xq4_153
    o o o

A code is kept with _ before it and a space after it, so that a search cannot match part of another.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life.grid import copy_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.census.colony import Colony
    from lifeboard.viper import ptr8, ptr32

# The packing of a place, as in life/census/colony.py.
_Y_SHIFT = const(15)
_X_MASK = const(0x7FFF)

ORIENTATIONS = const(8)  # each is made of these bits
_FLIP_X = const(1)
_FLIP_Y = const(2)
_SWAP = const(4)

_STRIP = const(5)
_DIGITS = bytearray(b"0123456789abcdefghijklmnopqrstuvwxyz")
_W = const(32)  # in _DIGITS
_Y = const(34)
_Z = const(35)
_SHORTEST_Y_RUN = const(4)
_LONGEST_Y_RUN = const(39)
_UNDERSCORE = const(0x5F)
_SPACE = const(0x20)
_CODE_BYTES_PER_SIDE = const(3)

# The slots of `shape`.
_START = const(0)  # the cells, in a colony's places
_END = const(1)
_LEFT = const(2)  # the box round them
_TOP = const(3)
_RIGHT = const(4)
_BOTTOM = const(5)
_LONGEST_CODE = const(6)
_SLOTS = const(7)


@micropython.viper
def _measure(places: ptr32, shape: ptr32) -> int:
    """Find the box round the cells, and return its longer side."""
    left = top = _X_MASK
    right = bottom = 0
    for cell in range(shape[_START], shape[_END]):
        x = places[cell] & _X_MASK
        y = places[cell] >> _Y_SHIFT
        left = x if x < left else left
        right = x if x > right else right
        top = y if y < top else top
        bottom = y if y > bottom else bottom
    shape[_LEFT] = left
    shape[_TOP] = top
    shape[_RIGHT] = right
    shape[_BOTTOM] = bottom
    return 1 + (right - left if right - left > bottom - top else bottom - top)


@micropython.viper
def _write(code: ptr8, columns: ptr8, digits: ptr8, places: ptr32, shape: ptr32, way: int) -> int:
    """Write the cells in the orientation `way`. Return the length, or 0 if it is too long."""
    across = shape[_RIGHT] - shape[_LEFT] + 1
    down = shape[_BOTTOM] - shape[_TOP] + 1
    width = down if way & _SWAP else across
    code[0] = _UNDERSCORE
    length = 1
    for top in range(0, across if way & _SWAP else down, _STRIP):
        for x in range(width):
            columns[x] = 0
        for cell in range(shape[_START], shape[_END]):
            x = places[cell] & _X_MASK
            y = places[cell] >> _Y_SHIFT
            x = shape[_RIGHT] - x if way & _FLIP_X else x - shape[_LEFT]
            y = shape[_BOTTOM] - y if way & _FLIP_Y else y - shape[_TOP]
            column = y if way & _SWAP else x
            row = (x if way & _SWAP else y) - top
            if row >= 0 and row < _STRIP:
                columns[column] = (columns[column] | (1 << row)) & 0xFF

        empty = 0
        for x in range(width):
            if not columns[x]:
                empty += 1
                continue
            while empty >= _SHORTEST_Y_RUN:
                run = empty if empty < _LONGEST_Y_RUN else _LONGEST_Y_RUN
                code[length] = digits[_Y]
                code[length + 1] = digits[run - _SHORTEST_Y_RUN]
                length += 2
                empty -= run
            if empty:
                code[length] = digits[0 if empty == 1 else _W + empty - 2]
                length += 1
                empty = 0
            code[length] = digits[columns[x]]
            length += 1
        code[length] = digits[_Z]
        length += 1
        if length > shape[_LONGEST_CODE]:
            return 0
    code[length - 1] = _SPACE  # in place of the last z
    return length


@micropython.viper
def _compare(code: ptr8, length: int, other: ptr8, other_length: int) -> int:
    """Return less than 0 if `code` is shorter than `other` or sorts before it, and 0 if equal."""
    order = length - other_length
    at = 0
    while order == 0 and at < length:
        order = code[at] - other[at]
        at += 1
    return order


class Apgcode:
    """Is shown one object's phases in turn, and keeps the `best` of the ways to write it.

    Only the constructor allocates.
    """

    def __init__(self, longest_side: int) -> None:
        longest_code = _CODE_BYTES_PER_SIDE * longest_side
        self._columns = bytearray(longest_side)
        self._shape = array("i", bytearray(4 * _SLOTS))
        self._shape[_LONGEST_CODE] = longest_code
        self._code = bytearray(longest_code + longest_side + 1)  # it may overrun by one strip
        self._first = bytearray(longest_code)
        self.best = bytearray(longest_code)
        self._length = self._first_length = self.best_length = 0
        self._first_left = self._first_top = 0

    def write(self, colony: "Colony", orientation: int) -> bool:
        """Try the colony's present cells in one orientation. Return False if they are too large.

        Take each phase's orientations in order. The colony's generation 0 begins a new object.
        """
        shape = self._shape
        if not orientation:
            shape[_START], shape[_END] = colony.start, colony.start + colony.count
            if _measure(colony.places, shape) > len(self._columns):
                return False
        self._write(colony.places, orientation)
        if not (orientation or colony.generation):
            copy_bytes(self._first, self._code, self._length)
            self._first_length, self.best_length = self._length, len(self._code)
            self._first_left, self._first_top = shape[_LEFT], shape[_TOP]
        if _compare(self._code, self._length, self.best, self.best_length) < 0:
            copy_bytes(self.best, self._code, self._length)
            self.best_length = self._length
        return self._length > 0

    def _write(self, places: "array[int]", way: int) -> None:
        self._length = _write(self._code, self._columns, _DIGITS, places, self._shape, way)

    def is_as_at_first(self) -> bool:
        """Whether the code last written is the one that this object began with."""
        return not _compare(self._code, self._length, self._first, self._first_length)

    def moved_x(self) -> int:
        """How far right of its first phase the last one lies."""
        return self._shape[_LEFT] - self._first_left

    def moved_y(self) -> int:
        return self._shape[_TOP] - self._first_top
