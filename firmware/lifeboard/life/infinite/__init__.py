"""The unbounded world: a pool of tiles, seen through a window. It is loaded on demand.

The infinite plane is cut into tiles of 32x32 cells. Cell (x, y) lies in the tile at
(x >> 5, y >> 5). A tile exists only where there are cells, or where one could next be born:

    +-------+-------+
    |       |       |
    |     o |       |       The glider has reached the east side of its tile, so the tile
    |      o|       |       beyond that side exists too, though it is still empty.
    |    ooo|       |
    |       |       |
    +-------+-------+

The tiles round a tile lie in nine "directions", numbered so that 8 - n is opposite n. A set of
directions is nine bits. Cells "touch" their own tile, and each one that their bounding box reaches:

    0 1 2        . . .|. . . . .|. . .
    3 4 5             |o . . o .|           these cells touch 3 and 4
    6 7 8        . . .|. . . . .|. . .

Read the modules in this order:

    tiles.py          the pool: how its memory is laid out, and how tiles come and go
    tile_records.py   each tile's position, neighbours and state, and searches through them
    tile_bits.py      each tile's cells, and their copying to and from a Grid
    window.py         the part that the panel shows
    world.py          InfiniteWorld, which steps the tiles, and is all that other code uses
    growth.py         whether a pattern is still growing beyond the window
    footprint.py      how many tiles a pattern would need
"""
