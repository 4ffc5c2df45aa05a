"""The part of the infinite plane that the panel shows: where it is, and whether it repeats."""

from micropython import const

from lifeboard.life.cells import Cells
from lifeboard.life.cycle import CycleFinder
from lifeboard.life.infinite.tile_bits import show
from lifeboard.life.infinite.tile_records import offset_of_changes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.life.infinite.tiles import TilePool

# The size of a tile, and the packing of a corner, as in life/infinite/tile_bits.py.
_TILE_SHIFT = const(5)
_TILE_SIDE = const(32)
_WITHIN_TILE = const(31)
_PHASE_SHIFT = const(7)
_BLOCK_SHIFT = const(8)
_CORNER_SHIFT = const(16)
_CORNER_X_MASK = const(0xFFFF)

# A tile's record, and where positions wrap, as in life/infinite/tile_records.py.
_RECORD_SHIFT = const(4)
_X = const(9)
_Y = const(10)
_CELL_MASK = const(0xFFFFFFF)
_HALF_WAY = const(0x8000000)

# A repeat counts once it has lasted this many generations, or every tile is asleep. A glider
# that crosses the rim can leave the window the same for a few.
_CONVINCING_GENERATIONS = const(8)

_DEAD_ZONE_DIVISOR = const(6)  # changes within a sixth of a side of the middle do not move it


def wrapped(position: int) -> int:
    """Bring a cell's position into the range from -HALF_WAY up to HALF_WAY."""
    return ((position + _HALF_WAY) & _CELL_MASK) - _HALF_WAY


def layer_of(cells: Cells, layer: int) -> "Grid":
    """Return a layer of `cells` by its number in the pool: 0 is the live one, then the ages."""
    return cells.ages[layer - 1] if layer else cells.live


class Window:
    """A panel-sized copy of the cells in a pool of tiles, with its top left cell at (x, y).

    An InfiniteWorld owns one, and calls its `begin` and `step` after doing the same to the tiles.
    """

    def __init__(self, width: int, height: int, tiles: "TilePool", honeycomb: bool) -> None:
        self.x = self.y = 0
        self.follow = False  # whether it moves towards the cells that are changing
        self.cells = Cells(width, height)
        self.previous = Cells(width, height)  # the generation before, seen from the same place
        self.period = 0  # of what it shows, or 0 while that is not repeating
        self._width = width
        self._height = height
        self._honeycomb = honeycomb
        self.tiles = tiles
        self._cycles = CycleFinder(width, height)
        self._repeat = 0  # a period that has been seen, but may not yet be convincing
        self._settled = Cells(width, height)  # what must come round every `_repeat` steps
        self._wait = 0  # the steps until it next must
        self._held = 0  # for how many generations it has done so

    def reserve(self, states: int) -> None:
        """Make room for cells of so many states."""
        for holder in (self.cells, self.previous, self._settled, self._cycles):
            holder.reserve(states)

    def move_to(self, x: int, y: int) -> None:
        """Move the window. Its cells follow at the next `begin` or `step`."""
        self.x = wrapped(x)
        self.y = wrapped(y)
        self.tiles.centre_x = self.x + (self._width >> 1)
        self.tiles.centre_y = self.y + (self._height >> 1)

    def left_of(self, tile: int) -> int:
        """Return the x of a tile's first cell, counted from the window's."""
        return wrapped((self.tiles.records[(tile << _RECORD_SHIFT) | _X] << _TILE_SHIFT) - self.x)

    def top_of(self, tile: int) -> int:
        """Return its y."""
        return wrapped((self.tiles.records[(tile << _RECORD_SHIFT) | _Y] << _TILE_SHIFT) - self.y)

    def begin(self, states: int) -> None:
        """Show the tiles as they are, and forget the past."""
        self._show(self.cells, self.tiles.phase)
        self.previous.clear()
        self._cycles.start(self.cells, states)
        self.period = self._repeat = 0

    def step(self, states: int, ticks: int, asleep: bool) -> None:
        """Show the tiles' new generation. `ticks` counts steps, and `asleep` is of every tile."""
        self.cells, self.previous = self.previous, self.cells
        if self.follow and self._drift(ticks):
            self._show(self.previous, self.tiles.phase ^ 1)
        self._show(self.cells, self.tiles.phase)
        self._check_repeat(states)
        self.period = self._repeat if asleep or self._held >= _CONVINCING_GENERATIONS else 0

    def _check_repeat(self, states: int) -> None:
        """Look for a period or, if one has been seen, check that it still holds.

        A repeat proves nothing here, since debris may come back. So the checks never stop.
        """
        if not self._repeat:
            self._wait = self._held = self._repeat = self._cycles.period(self.cells, self.previous)
            if self._repeat:
                self._settled.copy_from(self.cells)
        elif self._wait > 1:
            self._wait -= 1
        elif self.cells.same_as(self._settled):
            self._wait = self._repeat
            self._held = min(self._held + self._repeat, _CONVINCING_GENERATIONS)
        else:
            self._repeat = 0
            self._cycles.start(self.cells, states)

    # Following

    def _drift(self, ticks: int) -> bool:
        """Move towards the nearest changes, and return whether the window moved.

        It goes a cell every second step, which is the speed of Life's fastest ships.
        """
        if ticks & 1:
            return False
        dx = self._pull(False, self._width)
        dy = self._pull(True, self._height)
        if self._honeycomb:  # shifted rows must stay shifted, so go two rows, half as often
            dy = 0 if ticks & 2 else 2 * dy
        self.move_to(self.x + dx, self.y + dy)
        return dx != 0 or dy != 0

    def _pull(self, down: bool, side: int) -> int:
        """Return which way to move across, or `down`, along a side of this length: -1, 0 or 1.

        Changes near the middle do not pull, so that the window does not jitter.
        """
        tiles = self.tiles
        offset = offset_of_changes(tiles.records, tiles.used, tiles.centre_x, tiles.centre_y, down)
        if abs(offset) <= max(1, side // _DEAD_ZONE_DIVISOR):
            return 0
        return 1 if offset > 0 else -1

    # Copying from the tiles. It takes four methods to keep each call's state within 11 words.

    def _show(self, cells: Cells, phase: int) -> None:
        """Fill `cells` with one phase of the tiles under the window."""
        cells.clear()
        layer = 0
        while layer < self.tiles.layers and self.tiles.used:
            self._show_layer(
                layer_of(cells, layer), (layer * self.tiles.layer_bytes) | (phase << _PHASE_SHIFT)
            )
            layer += 1

    def _show_layer(self, grid: "Grid", base: int) -> None:
        """Copy one layer of each tile under the window. `base` is where tile 0 has that layer."""
        bottom = _TILE_SIDE - (self.y & _WITHIN_TILE)
        while bottom < self._height + _TILE_SIDE:
            right = _TILE_SIDE - (self.x & _WITHIN_TILE)
            while right < self._width + _TILE_SIDE:
                self._show_tile(grid, base, (bottom << _CORNER_SHIFT) | right)
                right += _TILE_SIDE
            bottom += _TILE_SIDE

    def _show_tile(self, grid: "Grid", at: int, corner: int) -> None:
        """Copy the tile that ends at `corner`. `at` starts as the layer's base."""
        at += self._tile_before(corner) << _BLOCK_SHIFT
        show(grid.bits, grid.shape, self.tiles.bits, at, corner)

    def _tile_before(self, corner: int) -> int:
        """Return the tile whose last cell is just above and left of `corner` in the window."""
        x = self.x + (corner & _CORNER_X_MASK) - 1
        y = self.y + (corner >> _CORNER_SHIFT) - 1
        return self.tiles.find(x >> _TILE_SHIFT, y >> _TILE_SHIFT)
