"""Give the next generation its colours, eight cells at a time.

A survivor keeps its colour. A newborn has three parents, and takes the colour that most of them
have or, if all three differ, the fourth.

A colour is two bits, low and high. Where two parents agree, each bit of the newborn's is that bit's
majority. Where all differ, it is the opposite: parents 00, 01 and 10 have 11. They all differ just
if they disagree on the low bit, and on the high bit, and on `low ^ high`. So three bits are counted
among the parents, side by side in the three lanes of one word:

    bits 29 to 20     19 to 10     9 to 0
      low ^ high        high         low         eight cells, and a neighbour at each side
"""

import micropython
from micropython import const

from lifeboard.life import kernels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.cells import Cells
    from lifeboard.viper import ptr8, ptr32

_LANE = const(10)  # bits

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)


@micropython.viper
def _inherit(was: ptr8, live: ptr8, old: ptr8, new: ptr8, shape: ptr32, families: int):  # type: ignore[no-untyped-def]
    """Write the `new` colours of the `live` cells, from the `old` ones of those that `was` has.

    With two families, one layer stands for both bits, and so the parents never all differ.
    """
    stride = shape[_STRIDE]
    to_high = 2 * shape[_FIRST] + shape[_HEIGHT] * stride if families > 2 else 0  # a layer's size
    for y in range(shape[_HEIGHT]):
        at = shape[_FIRST] + y * stride
        end = at + ((shape[_WIDTH] + 7) >> 3)
        while at < end:
            low = old[at] & live[at]
            high = old[at + to_high] & live[at]
            born = live[at] & ~was[at]
            if born:  # whose own bits were 0, so a newborn can be counted with its parents
                ones = twos = 0
                row = at - stride
                while row <= at + stride:
                    far = row + to_high
                    lows = (old[row - 1] >> 7) | (old[row] << 1) | ((old[row + 1] & 1) << 9)
                    highs = (old[far - 1] >> 7) | (old[far] << 1) | ((old[far + 1] & 1) << 9)
                    west = lows | (highs << _LANE) | ((lows ^ highs) << (2 * _LANE))
                    east = west >> 2
                    half = west ^ east
                    row_ones = half ^ (west >> 1)
                    twos |= (west & east) | (half & (west >> 1)) | (ones & row_ones)
                    ones ^= row_ones
                    row += stride
                disagree = ones ^ twos  # a count of 1 or 2
                all_differ = disagree & (disagree >> _LANE) & (disagree >> (2 * _LANE))
                low |= born & (twos ^ all_differ)
                high |= born & ((twos >> _LANE) ^ all_differ)
            new[at] = low & 0xFF
            new[at + to_high] = high & 0xFF
            at += 1


def step(source: "Cells", target: "Cells", families: int) -> None:
    """Write the generation after `source` into `target`, with its colours.

    Every layer of `source` needs its ghosts. What this leaves beyond `target`'s cells is junk.
    """
    kernels.step(source.live, target.live, kernels.UNFILLED)
    _inherit(
        source.live.bits,
        target.live.bits,
        source.age_bits,
        target.age_bits,
        target.live.shape,
        families,
    )
