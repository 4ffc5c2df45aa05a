"""The cells of 3D Life: their generations, the seed that they began as, and how they end.

The next generation is worked out ahead, a band of rows each frame, so a large volume neither
holds up a frame nor is seen half stepped. kernel.py says how the cells are stored in columns.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life.grid import copy_bytes, zero_bytes
from lifeboard.modes.common.painting import overlay
from lifeboard.modes.life3d import kernel
from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.system.chance import Chance
    from lifeboard.viper import ptr8, ptr32

_BAND_COLUMNS = const(256)  # a frame's work, unless a step would then take more than _MOST_BANDS
_MOST_BANDS = const(6)

# The slots of a tally, which sums up one generation.
_DIGEST = const(0)  # a hash of its cells
_LAYERS = const(1)  # a bit for each layer that has a live cell
_POPULATION = const(2)

# A digest takes the columns as the digits of one number, modulo the prime 32730 * 2**15 - 1.
_DIGEST_MULTIPLIER = const(32730)
_DIGEST_SHIFT = const(15)
_DIGEST_MASK = const(0x7FFF)

_MARKS = const(24)  # how many digests are kept, to find cycles with


@micropython.viper
def _tally(tally: ptr32, cells: ptr8, high_offset: int, depth_mask: int, start: int, end: int):  # type: ignore[no-untyped-def]
    """Add the columns of `cells` from `start` to just before `end` to a tally.

    A `start` of 0 begins the tally afresh. `high_offset` and `depth_mask` are the volume's.
    """
    digest = tally[_DIGEST] if start else 0
    layers = tally[_LAYERS] if start else 0
    population = tally[_POPULATION] if start else 0
    for at in range(start, end):
        column = (cells[at] | (cells[at + high_offset] << 8)) & depth_mask
        digest = _DIGEST_MULTIPLIER * (digest & _DIGEST_MASK) + (digest >> _DIGEST_SHIFT) + column
        layers |= column
        while column:
            column &= column - 1  # clears the lowest bit that is set
            population += 1
    tally[_DIGEST] = digest
    tally[_LAYERS] = layers
    tally[_POPULATION] = population


@micropython.viper
def _period(marks: ptr32, digest: int, generation: int) -> int:
    """Return the period of the cycle that this generation completes, or 0 if none is found.

    It must be given each generation's digest in turn. It keeps in `marks[k]` the digest of the
    last generation that was a multiple of 2**k, so a cycle is found within three of its periods.
    Whole volumes would not fit in memory, and a false match, about one step in 40 million, only
    calls an ending early.
    """
    for k in range(_MARKS):
        mask = (1 << k) - 1
        if generation > 0 and marks[k] == digest:
            return ((generation - 1) & mask) + 1
        if not generation & mask:
            marks[k] = digest
    return 0


@micropython.viper
def _mirror(cells: ptr8, first: int, width: int, height: int, mirrors: int):  # type: ignore[no-untyped-def]
    """Reflect the left half onto the right and, if `mirrors` is 2, the top onto the bottom.

    It works on the `width` by `height` bytes that start at `first`, which are either the low or
    the high bytes of the columns.
    """
    for y in range(height):
        row = first + y * width
        source = first + (height - 1 - y) * width if mirrors > 1 and 2 * y >= height else row
        for x in range((width + 1) >> 1):
            cells[row + x] = cells[source + x] & 0xFF
            cells[row + width - 1 - x] = cells[source + x] & 0xFF


class Volume:
    """A box of cells, as wide and tall as the panel and `depth` layers deep.

    `population` and `layers`, which has a bit for each layer with a live cell, describe the
    present generation. `period` is 0 until the cells are seen to repeat.
    """

    def __init__(self, width: int, height: int, depth: int) -> None:
        self.width, self.height, self.depth = width, height, depth
        self.high_offset = width * height if depth > 8 else 0  # to a column's high byte
        self.depth_mask = (1 << depth) - 1  # a bit for each layer
        self._middle = 0b11 << (depth // 2 - 1)  # the two middle layers, both in the low byte
        self.cells = bytearray(width * height + self.high_offset)
        self._next = bytearray(len(self.cells))
        self._seed = bytearray(len(self.cells))
        self._params = kernel.new_params(width, height, depth, self.high_offset)
        # Both divisions round up.
        self._band_rows = max(-(-_BAND_COLUMNS // width), -(-height // _MOST_BANDS))
        self._tally = array("i", (0, 0, 0))
        self._marks = array("i", [0] * _MARKS)
        self._spontaneous = False  # whether cells are born with no neighbours
        self.generation = self.period = self.layers = self.population = self._rows_done = 0

    # After any change to the laws or the cells, call `begin`.

    def set_laws(self, counts: bytes, wrap: bool) -> None:
        """Set the rule, as `kernel.set_rule` takes it, and whether opposite faces are joined."""
        kernel.set_rule(self._params, counts)
        kernel.set_wrap(self._params, wrap)
        self._spontaneous = not counts[kernel.FEWEST_FOR_BIRTH]

    def clear(self) -> None:
        zero_bytes(self.cells, len(self.cells))

    def plant(self, grid: "Grid") -> None:
        """Clear the volume, and put a flat grid's cells in both of the middle layers."""
        self.clear()
        overlay(self.cells, grid.bits, grid.shape, self._middle)

    def scatter(self, chance: "Chance", percent: int, mirrors: int) -> None:
        """Fill the volume at random, `percent` alive, with 0, 1 or 2 mirrors of symmetry."""
        chance.scatter(self.cells, percent)
        if mirrors:
            _mirror(self.cells, 0, self.width, self.height, mirrors)
            _mirror(self.cells, self.high_offset, self.width, self.height, mirrors)

    def set_column(self, x: int, y: int, column: int) -> None:
        at = y * self.width + x
        self.cells[at + self.high_offset] = column >> 8
        self.cells[at] = column & 0xFF

    def invert(self, x: int, y: int) -> None:
        """Invert the cells behind a ball in both of the middle layers."""
        self.cells[y * self.width + x] ^= self._middle

    def bring_to_life(self, x: int, y: int) -> None:
        """Make those two cells alive."""
        self.cells[y * self.width + x] |= self._middle

    def keep_as_seed(self) -> None:
        copy_bytes(self._seed, self.cells, len(self.cells))

    def load_seed(self) -> None:
        copy_bytes(self.cells, self._seed, len(self.cells))

    def begin(self) -> None:
        """Make the cells, as they are now, generation 0."""
        self.generation = self.period = 0
        _tally(
            self._tally, self.cells, self.high_offset, self.depth_mask, 0, self.width * self.height
        )
        self._take_stock()

    def work(self) -> bool:
        """Do a frame's share of the next generation, and return whether it is ready."""
        top = self._rows_done
        if top < self.height:
            self._rows_done = min(top + self._band_rows, self.height)
            kernel.step(self._params, self.cells, self._next, top, self._rows_done)
            self._tally_next(top * self.width, self._rows_done * self.width)
        return self._rows_done == self.height

    def step(self) -> None:
        """Move on to the next generation, first finishing any work that is left on it."""
        while not self.work():
            pass
        self.cells, self._next = self._next, self.cells
        self.generation = count_up(self.generation, 1)
        self._take_stock()

    def outcome(self) -> str:
        if self.period == 1:
            return "still" if self.population else "extinct"
        return "cycle" if self.period else "running"

    def _tally_next(self, start: int, end: int) -> None:
        _tally(self._tally, self._next, self.high_offset, self.depth_mask, start, end)

    def _take_stock(self) -> None:
        """Read the tally of a generation that has just become the present one."""
        self._rows_done = 0
        self.layers, self.population = self._tally[_LAYERS], self._tally[_POPULATION]
        if not (self.population or self._spontaneous):
            self.period = 1
        elif not self.period:
            self.period = _period(self._marks, self._tally[_DIGEST], self.generation)
