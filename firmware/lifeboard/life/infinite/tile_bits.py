"""Copy a tile's cells between the pool and a Grid.

In the pool, one layer of one phase of a tile is 32 rows of 4 bytes, with no ghosts. Cell x is
bit x of its row. To be stepped, a tile is gathered into a 32x32 Grid, and the result is stored:

    pool --gather--> Grid, with ghosts --kernel--> Grid --store--> pool, in the other phase

In these functions `pool` is the pool's cells, `records` is its records, and `grid` is a Grid's
bits. `base` chooses a layer and a phase: it is where tile 0 has them. tiles.py draws the layout.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

# The size of a tile, in cells.
_TILE_SHIFT = const(5)  # from a cell's position to its tile's
_TILE_SIDE = const(1 << _TILE_SHIFT)
_WITHIN_TILE = const(_TILE_SIDE - 1)  # masks a cell's position down to its place in its tile
_HALF_SIDE = const(_TILE_SIDE // 2)

# The size of a tile, in the bytes of one layer. Each shift turns a number into an offset.
_ROW_SHIFT = const(2)
_ROW_BYTES = const(1 << _ROW_SHIFT)
_PHASE_SHIFT = const(_ROW_SHIFT + _TILE_SHIFT)
_PHASE_BYTES = const(1 << _PHASE_SHIFT)
_BLOCK_SHIFT = const(_PHASE_SHIFT + 1)  # a block is both phases of a tile
_BLOCK_BYTES = const(1 << _BLOCK_SHIFT)

# The `first` and `stride` of a 32x32 Grid.
_GRID_FIRST = const(12)
_GRID_STRIDE = const(8)

# A direction is a row plus a column of the three by three tiles. North and west are both 0.
_CENTRE = const(1)
_EAST = const(2)
_MIDDLE_ROW = const(3)
_SOUTH_ROW = const(6)
_ALL_DIRECTIONS = const(0x1FF)

# `show` takes a corner as (y << CORNER_SHIFT) | x.
_CORNER_SHIFT = const(16)
_CORNER_X_MASK = const(0xFFFF)

# The slots and bits of a tile's record, as in life/infinite/tile_records.py.
_RECORD_SHIFT = const(4)
_DUE = const(12)
_CHANGE = const(13)
_TOUCHES = const(14)
_DUE_NEXT = const(2)
_DUE_TWICE = const(3)
_CHANGE_Y_SHIFT = const(5)
_CHANGED = const(1 << 10)

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)


@micropython.viper
def gather(grid: ptr8, pool: ptr8, records: ptr32, tile: int, base: int):  # type: ignore[no-untyped-def]
    """Copy a tile into a 32x32 grid, whose ghosts get the nearest cells of the tiles round it."""
    row = _GRID_FIRST - _GRID_STRIDE
    for band in range(3):  # the last row of the tiles above, all 32 rows, the first row below
        links = (tile << _RECORD_SHIFT) + 3 * band  # to this band's three tiles, from the west
        at = base + (_PHASE_BYTES - _ROW_BYTES if band == 0 else 0)
        west = at + (records[links] << _BLOCK_SHIFT) + (_ROW_BYTES - 1)
        east = at + (records[links + _EAST] << _BLOCK_SHIFT)
        at += records[links + _CENTRE] << _BLOCK_SHIFT
        end = at + (_PHASE_BYTES if band == 1 else _ROW_BYTES)
        while at < end:
            grid[row - 1] = pool[west] & 0xFF
            grid[row] = pool[at] & 0xFF
            grid[row + 1] = pool[at + 1] & 0xFF
            grid[row + 2] = pool[at + 2] & 0xFF
            grid[row + 3] = pool[at + 3] & 0xFF
            grid[row + _ROW_BYTES] = pool[east] & 0xFF
            row += _GRID_STRIDE
            at += _ROW_BYTES
            west += _ROW_BYTES
            east += _ROW_BYTES


@micropython.viper
def store(grid: ptr8, pool: ptr8, records: ptr32, tile: int, base: int):  # type: ignore[no-untyped-def]
    """Copy a 32x32 grid over a tile, update its record, and wake the tiles that a change touches.

    Store the live layer first: it resets TOUCHES and CHANGE, and the other layers add to them.
    """
    # Copy the rows, noting where there are cells and which of them differ from what was there.
    west = middle = east = 0  # all rows ORed together: the first byte, the middle two, the last
    low = high = 0  # the columns that changed, 0 to 15 and 16 to 31: halves stay small integers
    bottom = 0  # the last row that changed
    top = _TILE_SIDE  # the first row that did, if any
    row = _GRID_FIRST
    at = first = base + (tile << _BLOCK_SHIFT)
    while row < _GRID_FIRST + _TILE_SIDE * _GRID_STRIDE:
        a = grid[row]
        b = grid[row + 1]
        c = grid[row + 2]
        d = grid[row + 3]
        if a | b | c | d | pool[at] | pool[at + 1] | pool[at + 2] | pool[at + 3]:
            west |= a
            middle |= b | c
            east |= d
            new_low = (a ^ pool[at]) | ((b ^ pool[at + 1]) << 8)
            new_high = (c ^ pool[at + 2]) | ((d ^ pool[at + 3]) << 8)
            if new_low | new_high:
                pool[at] = a & 0xFF
                pool[at + 1] = b & 0xFF
                pool[at + 2] = c & 0xFF
                pool[at + 3] = d & 0xFF
                low |= new_low
                high |= new_high
                bottom = (at - first) >> _ROW_SHIFT
                if bottom < top:
                    top = bottom
        row += _GRID_STRIDE
        at += _ROW_BYTES

    # Record the directions that the cells touch.
    record = tile << _RECORD_SHIFT
    slot = record + _TOUCHES + ((base >> _PHASE_SHIFT) & 1)
    if base < _BLOCK_BYTES:  # the live layer
        records[slot] = 0
        records[record + _CHANGE] = 0
    if west | middle | east:
        columns = (west & 1) | (1 << _CENTRE) | ((east >> 7) << _EAST)
        directions = columns << _MIDDLE_ROW
        if pool[first] | pool[first + 1] | pool[first + 2] | pool[first + 3]:  # the first row
            directions |= columns
        if pool[at - 4] | pool[at - 3] | pool[at - 2] | pool[at - 1]:  # the last row
            directions |= columns << _SOUTH_ROW
        records[slot] = (records[slot] | directions) & _ALL_DIRECTIONS
    if top == _TILE_SIDE:
        return

    # Record the middle of the box round the changes.
    left = 0 if low else _HALF_SIDE
    while not (((low if low else high) >> (left & (_HALF_SIDE - 1))) & 1):
        left += 1
    right = _TILE_SIDE - 1 if high else _HALF_SIDE - 1
    while not (((high if high else low) >> (right & (_HALF_SIDE - 1))) & 1):
        right -= 1
    records[record + _CHANGE] = (
        _CHANGED | (((top + bottom) >> 1) << _CHANGE_Y_SHIFT) | ((left + right) >> 1)
    )

    # Make each tile that this box touches due in the next step.
    columns = (low & 1) | (1 << _CENTRE) | ((high >> (_HALF_SIDE - 1)) << _EAST)
    directions = (
        (columns if top == 0 else 0)
        | (columns << _MIDDLE_ROW)
        | ((columns << _SOUTH_ROW) if bottom == _TILE_SIDE - 1 else 0)
    )
    while directions:
        if directions & 1:
            slot = (records[record] << _RECORD_SHIFT) + _DUE
            records[slot] = (records[slot] | _DUE_NEXT) & _DUE_TWICE
        directions >>= 1
        record += 1  # on to the link for the next direction


@micropython.viper
def population(pool: ptr8, at: int, tiles: int, layer_bytes: int, end: int) -> int:
    """Count the cells that are set in any layer, in one phase of so many `tiles` from `at`.

    Each further layer lies `layer_bytes` on, until `end`.
    """
    count = 0
    stop = at + (tiles << _BLOCK_SHIFT)
    while at < stop:
        low = high = 0  # a row's cells, in halves that stay small integers
        row = at
        while row < end:
            low |= pool[row] | (pool[row + 1] << 8)
            high |= pool[row + 2] | (pool[row + 3] << 8)
            row += layer_bytes
        if low | high:
            # Add neighbouring fields, all at once: bits, then pairs, then nibbles, then bytes.
            low -= (low >> 1) & 0x5555
            high -= (high >> 1) & 0x5555
            low = (low & 0x3333) + ((low >> 2) & 0x3333) + (high & 0x3333) + ((high >> 2) & 0x3333)
            low = (low & 0x0F0F) + ((low >> 4) & 0x0F0F)
            count += (low & 0xFF) + (low >> 8)
        at += _ROW_BYTES
        if not at & (_PHASE_BYTES - 1):
            at += _PHASE_BYTES  # past the other phase
    return count


@micropython.viper
def paint(pool: ptr8, first_bit: int, count: int, value: int):  # type: ignore[no-untyped-def]
    """Set `count` bits to `value`, 0 or 1. `first_bit` counts from the start of the pool."""
    for x in range(first_bit, first_bit + count):
        pool[x >> 3] = ((pool[x >> 3] & ~(1 << (x & 7))) | (value << (x & 7))) & 0xFF


@micropython.viper
def show(grid: ptr8, shape: ptr32, pool: ptr8, at: int, corner: int):  # type: ignore[no-untyped-def]
    """OR the tile whose first row is at `at` into a grid of any size, clipping it to fit.

    `corner` is the place in the grid just past the tile's bottom right cell. Unlike the top left
    cell's place it is never negative, so its x and y can share one argument.
    """
    left = (corner & _CORNER_X_MASK) - _TILE_SIDE
    top = (corner >> _CORNER_SHIFT) - _TILE_SIDE
    width = shape[_WIDTH]
    for y in range(
        top if top > 0 else 0,
        top + _TILE_SIDE if top + _TILE_SIDE < shape[_HEIGHT] else shape[_HEIGHT],
    ):
        row = shape[_FIRST] + y * shape[_STRIDE]
        for column in range(_ROW_BYTES):
            byte = pool[at + _ROW_BYTES * (y - top) + column]
            x = left + 8 * column
            if byte != 0 and x > -8 and x < width:
                if width - x < 8:  # it hangs over the grid's right edge
                    byte &= (1 << (width - x)) - 1
                if x < 0:  # or over its left edge
                    byte >>= 0 - x
                    x = 0
                byte <<= x & 7  # it may now span two of the grid's bytes
                to = row + (x >> 3)
                grid[to] = (grid[to] | byte) & 0xFF
                grid[to + 1] = (grid[to + 1] | (byte >> 8)) & 0xFF
