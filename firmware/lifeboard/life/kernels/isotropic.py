"""Work out the next generation under an isotropic rule, by looking each cell up in its table.

A window of three rows slides down each column of bytes. Each row is a byte's eight cells and the
one on either side, so the whole window is a small integer:

    bit   29 ..... 20   19 ..... 10   9 ...... 0
            south         middle        north

The lowest three bits of each row are then the first cell's neighbourhood. Its middle and south
rows choose a byte of the rule's table, and its north row chooses a bit of that byte.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

_ROW = const(10)  # bits
_THREE = const(0b111)

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)


@micropython.viper
def step(table: ptr8, source: ptr8, target: ptr8, shape: ptr32):  # type: ignore[no-untyped-def]
    """Write into `target` the cells of `source` that are born or survive, by a Rule's `table`.

    Both are the bits of grids of this `shape`. `source` needs its ghosts. What this leaves beyond
    `target`'s cells is junk.
    """
    stride = shape[_STRIDE]
    from_nothing = (table[0] & 1) * 0xFF  # what empty space becomes
    for column in range(shape[_FIRST], shape[_FIRST] + ((shape[_WIDTH] + 7) >> 3)):
        window = 0
        at = column - stride
        end = column + shape[_HEIGHT] * stride
        while at <= end:
            south = (source[at - 1] >> 7) | (source[at] << 1) | ((source[at + 1] & 1) << 9)
            window = (window >> _ROW) | (south << (2 * _ROW))
            if at > column:  # the first two rounds only fill the window
                lives = from_nothing
                if window:
                    lives = 0
                    cell = 8
                    while cell:
                        cell -= 1
                        near = window >> cell
                        byte = table[
                            ((near >> _ROW) & _THREE) | ((near >> (2 * _ROW - 3)) & (_THREE << 3))
                        ]
                        lives = (lives << 1) | ((byte >> (near & _THREE)) & 1)
                target[at - stride] = lives & 0xFF
            at += stride
