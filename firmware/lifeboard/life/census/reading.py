"""Hand a world's live cells to a census, counted from the panel's top left."""

import micropython
from micropython import const

from lifeboard.life.census.census import TOO_LARGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.census.census import Census
    from lifeboard.life.grid import Grid
    from lifeboard.life.infinite.window import Window
    from lifeboard.viper import ptr8, ptr32

# The size of a tile, as in life/infinite/tile_bits.py.
_TILE_SHIFT = const(5)
_WITHIN_TILE = const(31)
_PHASE_SHIFT = const(7)
_BLOCK_SHIFT = const(8)

_TILE_CELLS = const(1 << (2 * _TILE_SHIFT))

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

# The packing of a place, as in life/census/colony.py.
_Y_SHIFT = const(15)


@micropython.viper
def _next_set(bits: ptr8, bit: int, end: int) -> int:
    """Return the first set bit from `bit` on, or else `end`. Bits count from the buffer's start."""
    while bit < end:
        rest = bits[bit >> 3] >> (bit & 7)
        if rest & 1:
            return bit
        bit = bit + 1 if rest else (bit | 7) + 1
    return end


@micropython.viper
def _list_cells(places: ptr32, bits: ptr8, shape: ptr32, corner: int, most: int) -> int:
    """List up to `most` live cells of a grid whose top left is `corner`. Return their number."""
    count = 0
    for y in range(shape[_HEIGHT]):
        row = shape[_FIRST] + y * shape[_STRIDE]
        for x in range(shape[_WIDTH]):
            if (bits[row + (x >> 3)] >> (x & 7)) & 1:
                if count < most:
                    places[count] = corner + (y << _Y_SHIFT) + x
                count += 1
    return count


def read_grid(census: "Census", grid: "Grid") -> None:
    """Add the cells all at once, since one at a time would keep a flip waiting."""
    colony = census.colony
    corner = (colony.top << _Y_SHIFT) | colony.left
    colony.first_count = _list_cells(colony.places, grid.bits, grid.shape, corner, colony.most)
    if colony.first_count > colony.most:
        census.verdict = TOO_LARGE


def read_plane(census: "Census", window: "Window") -> None:
    """Add the cells of every tile, in the window or beyond it."""
    for tile in range(1, window.tiles.used + 1):
        _read_tile(census, window, tile)


def _read_tile(census: "Census", window: "Window", tile: int) -> None:
    first = bit = ((tile << _BLOCK_SHIFT) | (window.tiles.phase << _PHASE_SHIFT)) << 3
    while census.is_working():
        bit = _next_set(window.tiles.bits, bit, first + _TILE_CELLS)
        if bit == first + _TILE_CELLS:
            return
        census.add(
            window.left_of(tile) + (bit & _WITHIN_TILE),
            window.top_of(tile) + ((bit >> _TILE_SHIFT) & _WITHIN_TILE),
        )
        bit += 1
