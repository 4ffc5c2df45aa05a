"""The one grid layout. Cell x is bit x of its row, least significant first.

    spare word
    ghost row     g g g g g g | g . . . . . g     g: a ghost, the copy of a cell across an edge
    row 0         0 1 2 3 4 5 | g . . . . . g <-- the bit before row 1 is its remaining ghost
    row 1         0 1 2 3 4 5 | g . . . . . g
    ghost row     g g g g g g | g . . . . . .
    spare word    '-------- stride ---------'     (whole 32-bit words)

With the ghosts filled in, a kernel needs to know nothing about edges.
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.viper import ptr8, ptr32

_SPARE_BYTES = const(4)  # the spare word at each end, which a kernel may read

# The slots of a Grid's shape, which is how viper code is told its layout.
_FIRST = const(0)  # the byte where row 0 starts
_STRIDE = const(1)  # the bytes from one row to the next
_WIDTH = const(2)  # in cells
_HEIGHT = const(3)


@micropython.viper
def copy_bytes(target: ptr8, source: ptr8, count: int):  # type: ignore[no-untyped-def]
    """Copy the first `count` bytes. Unlike a slice, this allocates nothing."""
    for at in range(count):
        target[at] = source[at] & 0xFF


@micropython.viper
def zero_bytes(target: ptr8, count: int):  # type: ignore[no-untyped-def]
    """Clear the first `count` bytes."""
    for at in range(count):
        target[at] = 0


@micropython.viper
def _same(bits: ptr8, other: ptr8, shape: ptr32) -> bool:
    """Return whether two grids of one shape have the same cells, ignoring ghosts and padding."""
    whole = shape[_WIDTH] >> 3  # how many bytes of a row are all cells
    rest = (1 << (shape[_WIDTH] & 7)) - 1  # the cells in the byte after those
    for y in range(shape[_HEIGHT]):
        at = shape[_FIRST] + y * shape[_STRIDE]
        end = at + whole
        while at < end:
            if bits[at] != other[at]:
                return False
            at += 1
        if (bits[end] ^ other[end]) & rest:
            return False
    return True


@micropython.viper
def _population(bits: ptr8, shape: ptr32, whole: int) -> int:
    """Count a grid's set cells, ignoring ghosts and padding.

    Unless the `whole` count is wanted, stop after the first row that has any.
    """
    alive = 0
    for y in range(shape[_HEIGHT]):
        at = shape[_FIRST] + y * shape[_STRIDE]
        remaining = shape[_WIDTH]
        while remaining > 0:
            byte = bits[at]
            if remaining < 8:
                byte &= (1 << remaining) - 1
            while byte:
                byte &= byte - 1  # clears the lowest set bit
                alive += 1
            at += 1
            remaining -= 8
        if alive and not whole:
            break
    return alive


class Grid:
    """A rectangle of one-bit cells, laid out as above. Positions are not checked."""

    def __init__(self, width: int, height: int, bits: "Any" = None) -> None:
        """Make an empty grid or, given `bits` of the right size, one that uses that memory."""
        self.width = width
        self.height = height
        self.stride = (width + 2 + 31) // 32 * 4  # the cells and two ghosts, in whole words
        self.first = _SPARE_BYTES + self.stride  # where row 0 starts
        self.shape = array("i", (self.first, self.stride, width, height))  # the same, for viper
        self.bits: bytearray = bits or bytearray(2 * _SPARE_BYTES + (height + 2) * self.stride)

    def get(self, x: int, y: int) -> int:
        return (self.bits[self.first + y * self.stride + (x >> 3)] >> (x & 7)) & 1

    def set(self, x: int, y: int, alive: int) -> None:
        if self.get(x, y) != alive:
            self.bits[self.first + y * self.stride + (x >> 3)] ^= 1 << (x & 7)

    def clear(self) -> None:
        zero_bytes(self.bits, len(self.bits))

    def copy_from(self, other: "Grid") -> None:
        """Copy a grid of the same size, ghosts and all."""
        copy_bytes(self.bits, other.bits, len(self.bits))

    def same_as(self, other: "Grid") -> bool:
        """Return whether the cells match, whatever the ghosts and padding hold."""
        return _same(self.bits, other.bits, self.shape)

    def population(self) -> int:
        return _population(self.bits, self.shape, True)

    def is_empty(self) -> bool:
        return not _population(self.bits, self.shape, False)
