"""Cells of up to 256 states, as layers of one bit a cell.

    state      0   1   2   3   4   5 ...
    live       .   1   .   .   .   .        the only layer that needs ghosts
    ages[0]    .   .   1   .   1   .
    ages[1]    .   .   .   1   1   .        a dying cell's state - 1, in binary
    ages[2]    .   .   .   .   .   1

A cell is dead (state 0), live (1), or dying (2 and up). The layers of ages lie end to end in
one buffer, so that a kernel can reach them all. Their ghosts and padding are always zero.

A rule with families uses the same layers in another way, which life/families/ describes.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

# The slots of `_run`.
_START_X = const(0)
_Y = const(1)
_END_X = const(2)  # just past the last cell
_STATE = const(3)
_AGE_LAYERS = const(4)

_NO_BITS = bytearray()
# The run of cells that `fill` hands to viper. As arguments, it would take its frame past 11 words.
_run = array("i", (0, 0, 0, 0, 0))


@micropython.viper
def _fill(live: ptr8, ages: ptr8, shape: ptr32, run: ptr32):  # type: ignore[no-untyped-def]
    """Write a run of cells into the `live` layer and each layer of `ages`, a byte at a time."""
    x = run[_START_X]
    end = run[_END_X]
    age = run[_STATE] - 1 if run[_STATE] else 0
    layer_bytes = 2 * shape[_FIRST] + shape[_HEIGHT] * shape[_STRIDE]  # rows, and both margins
    while x < end:
        cells = 0xFF << (x & 7)  # from x to the end of its byte, or of the run
        if end <= (x | 7):
            cells &= (1 << (end & 7)) - 1
        at = shape[_FIRST] + run[_Y] * shape[_STRIDE] + (x >> 3)
        live[at] = ((live[at] | cells) if run[_STATE] == 1 else (live[at] & ~cells)) & 0xFF
        for layer in range(run[_AGE_LAYERS]):
            ages[at] = ((ages[at] | cells) if (age >> layer) & 1 else (ages[at] & ~cells)) & 0xFF
            at += layer_bytes
        x = (x | 7) + 1


@micropython.viper
def count_in_layers(bits: ptr8, start: int, stop: int, layer_bytes: int, end: int) -> int:
    """Count the cells that are set in any layer.

    The first layer's cells are the bytes from `start` up to `stop`. Each further layer's lie
    `layer_bytes` on, until `end`.
    """
    count = 0
    for first in range(start, stop):
        byte = 0
        at = first
        while at < end:
            byte |= bits[at]
            at += layer_bytes
        while byte:
            byte &= byte - 1  # clears the lowest set bit
            count += 1
    return count


def layers_for(states: int) -> int:
    """Return how many layers a rule needs: the live one, and one for each bit of its oldest age."""
    layers = 1
    while (states - 2) >> (layers - 1):
        layers += 1
    return layers


class Cells:
    """A rectangle of cells, each in any state, held as a stack of Grids.

    Only the constructor and `reserve` allocate. Two that are copied or compared must be of one
    size.
    """

    def __init__(self, width: int, height: int, states: int = 2) -> None:
        self.width = width
        self.height = height
        self.live = Grid(width, height)
        self.ages: list[Grid] = []
        self.age_bits = _NO_BITS  # the buffer that the Grids of `ages` share
        if states > 2:
            self.reserve(states)

    def reserve(self, states: int) -> None:
        """Make room for so many states, keeping the cells. This may replace `ages`."""
        age_layers, size = layers_for(states) - 1, len(self.live.bits)
        if age_layers > len(self.ages):
            bits = bytearray(age_layers * size)
            view = memoryview(bits)
            view[: len(self.age_bits)] = self.age_bits
            self.ages = [
                Grid(self.width, self.height, view[at : at + size])
                for at in range(0, len(bits), size)
            ]
            self.age_bits = bits

    def get(self, x: int, y: int) -> int:
        """Return a cell's state."""
        age = layer = 0
        while layer < len(self.ages):  # a `for` would take this frame past 11 words
            age |= self.ages[layer].get(x, y) << layer
            layer += 1
        return age + 1 if age else self.live.get(x, y)

    def fill(self, x: int, y: int, count: int, state: int) -> None:
        """Set a run of cells along a row. What lies outside the grid is ignored."""
        # Clipped here, since a 64-bit viper reads a negative item as a large one.
        if 0 <= y < self.height and x + count > 0 and x < self.width:
            _run[_START_X] = x if x > 0 else 0
            _run[_Y] = y
            _run[_END_X] = x + count if x + count < self.width else self.width
            _run[_STATE] = state
            _run[_AGE_LAYERS] = len(self.ages)
            _fill(self.live.bits, self.age_bits, self.live.shape, _run)

    def clear(self) -> None:
        self.live.clear()
        self.clear_dying()

    def clear_dying(self) -> None:
        for layer in self.ages:
            layer.clear()

    def copy_from(self, other: "Cells") -> None:
        """Copy every cell. Room must have been reserved for the states that `other` holds."""
        self.live.copy_from(other.live)
        for layer in range(len(self.ages)):
            if layer < len(other.ages):
                self.ages[layer].copy_from(other.ages[layer])
            else:
                self.ages[layer].clear()

    def same_as(self, other: "Cells") -> bool:
        """Return whether every cell is in the same state, whatever the ghosts hold."""
        if len(self.ages) < len(other.ages):
            return other.same_as(self)
        for layer in range(len(self.ages)):
            if layer >= len(other.ages):
                if self.ages[layer].population():
                    return False
            elif not self.ages[layer].same_as(other.ages[layer]):
                return False
        return self.live.same_as(other.live)

    def is_empty(self) -> bool:
        """Return whether every cell is dead. In a busy world that is far quicker than a count."""
        return self.live.is_empty() and not (self.ages and self.population())

    def population(self) -> int:
        """Count the cells that are not dead. With families, only a count of 0 is exact."""
        count = self.live.population()
        if self.ages:
            size = len(self.live.bits)
            count += count_in_layers(self.age_bits, 0, size, size, len(self.age_bits))
        return count
