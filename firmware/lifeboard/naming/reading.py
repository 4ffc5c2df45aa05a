"""Hand a world's live cells to a census, counted from the panel's top left."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.census.census import Census
    from lifeboard.life.grid import Grid
    from lifeboard.life.infinite.window import Window
    from lifeboard.viper import ptr8

# The size of a tile, as in life/infinite/tile_bits.py.
_TILE_SHIFT = const(5)
_WITHIN_TILE = const(31)
_PHASE_SHIFT = const(7)
_BLOCK_SHIFT = const(8)

_TILE_CELLS = const(1 << (2 * _TILE_SHIFT))


@micropython.viper
def _next_set(bits: ptr8, bit: int, end: int) -> int:
    """Return the first set bit from `bit` on, or else `end`. Bits count from the buffer's start."""
    while bit < end:
        rest = bits[bit >> 3] >> (bit & 7)
        if rest & 1:
            return bit
        bit = bit + 1 if rest else (bit | 7) + 1
    return end


def read_grid(census: "Census", grid: "Grid") -> None:
    for y in range(grid.height):
        _read_row(census, grid, y)


def _read_row(census: "Census", grid: "Grid", y: int) -> None:
    row = bit = (grid.first + y * grid.stride) << 3
    while census.is_working():
        bit = _next_set(grid.bits, bit, row + grid.width)
        if bit == row + grid.width:
            return
        census.add(bit - row, y)
        bit += 1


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
