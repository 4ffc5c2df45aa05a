"""The one grid layout. Cell x is bit x of its row, least significant first.

    spare word
    ghost row     g g g g g g | g . . . . . g     g: a ghost, the copy of a cell across an edge
    row 0         0 1 2 3 4 5 | g . . . . . g <-- the bit before row 1 is its left ghost
    row 1         0 1 2 3 4 5 | g . . . . . g
    ghost row     g g g g g g | g . . . . . .
    spare word    '-------- stride ---------'     (whole 32-bit words)

With the ghosts filled in, a kernel needs to know nothing about edges.
"""

from array import array

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.viper import ptr8, ptr32

SPARE = 4


@micropython.viper
def copy_bytes(target: ptr8, source: ptr8, count: int):  # type: ignore[no-untyped-def]
    for at in range(count):
        target[at] = source[at] & 0xFF


@micropython.viper
def zero_bytes(target: ptr8, count: int):  # type: ignore[no-untyped-def]
    for at in range(count):
        target[at] = 0


@micropython.viper
def _same(bits: ptr8, other: ptr8, shape: ptr32) -> bool:
    whole = shape[2] >> 3
    rest = (1 << (shape[2] & 7)) - 1
    for y in range(shape[3]):
        at = shape[0] + y * shape[1]
        end = at + whole
        while at < end:
            if bits[at] != other[at]:
                return False
            at += 1
        if (bits[end] ^ other[end]) & rest:
            return False
    return True


@micropython.viper
def _population(bits: ptr8, first: int, stride: int, width: int, height: int) -> int:
    alive = 0
    for y in range(height):
        at = first + y * stride
        left = width
        while left > 0:
            byte = bits[at]
            if left < 8:
                byte &= (1 << left) - 1
            while byte:
                byte &= byte - 1
                alive += 1
            at += 1
            left -= 8
    return alive


class Grid:
    def __init__(self, width: int, height: int, bits: "Any" = None) -> None:
        """`bits` is memory of the right size for it to use, in place of its own."""
        self.width = width
        self.height = height
        self.stride = (width + 2 + 31) // 32 * 4
        self.first = SPARE + self.stride  # where row 0 starts
        self.shape = array("i", (self.first, self.stride, width, height))  # the same, for viper
        self.bits: bytearray = bits or bytearray(2 * SPARE + (height + 2) * self.stride)

    def get(self, x: int, y: int) -> int:
        return self.bits[self.first + y * self.stride + (x >> 3)] >> (x & 7) & 1

    def set(self, x: int, y: int, alive: int) -> None:
        if self.get(x, y) != alive:
            self.bits[self.first + y * self.stride + (x >> 3)] ^= 1 << (x & 7)

    def clear(self) -> None:
        zero_bytes(self.bits, len(self.bits))

    def copy_from(self, other: "Grid") -> None:
        """`other` must be of the same size."""
        copy_bytes(self.bits, other.bits, len(self.bits))

    def same_as(self, other: "Grid") -> bool:
        """Whether the cells match, whatever the ghosts and padding hold."""
        return _same(self.bits, other.bits, self.shape)

    def population(self) -> int:
        return _population(self.bits, self.first, self.stride, self.width, self.height)
