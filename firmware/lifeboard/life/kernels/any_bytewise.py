"""Any rule that counts neighbours, eight cells at a time, on any chip that has viper.

any_rule.py describes the method, and the `terms` that stand for a rule.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from lifeboard.viper import ptr8, ptr32

# The bits of `terms`, as in life/kernels/any_rule.py.
_TERMS = const(0)
_FLIPS = const(9)
_NORTH_WEST = const(18)
_NORTH_EAST = const(19)
_SOUTH_WEST = const(20)
_SOUTH_EAST = const(21)
_ALTERNATE = const(22)
_SLOTS = const(23)

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

_masks = bytearray(_SLOTS)  # where `_step` turns each of those bits into a byte of 0x00 or 0xFF


def step(source: bytearray, target: bytearray, shape: "array[int]", terms: int) -> None:
    """Call `_step`, with the same arguments as any_thumb.py's `step` takes."""
    _step(_masks, source, target, shape, terms)


@micropython.viper
def _step(masks: ptr8, source: ptr8, target: ptr8, shape: ptr32, terms: int):  # type: ignore[no-untyped-def]
    """Write into `target` the cells of `source` that are born or survive, by the rule in `terms`.

    Both are the bits of grids of this `shape`. It walks down each column of bytes, holding three
    rows at a time. `source` needs its ghosts. What this leaves beyond `target`'s cells is junk.
    """
    for slot in range(_SLOTS):
        masks[slot] = (((terms >> slot) & 1) * 0xFF) & 0xFF

    stride = shape[_STRIDE]
    alternate = masks[_ALTERNATE]
    for column in range(shape[_FIRST], shape[_FIRST] + ((shape[_WIDTH] + 7) >> 3)):
        at = column - stride
        north = source[at]
        north_west = (north << 1) | (source[at - 1] >> 7)
        north_east = (north >> 1) | (source[at + 1] << 7)
        at = column
        alive = source[at]
        west = (alive << 1) | (source[at - 1] >> 7)
        east = (alive >> 1) | (source[at + 1] << 7)
        swap = 0  # 0xFF on the odd rows of a honeycomb
        end = column + shape[_HEIGHT] * stride
        while at < end:
            below = at + stride
            south = source[below]
            south_west = (south << 1) | (source[below - 1] >> 7)
            south_east = (south >> 1) | (source[below + 1] << 7)

            # Three above, three below and two beside: each group gives ones and twos.
            left = north_west & (masks[_NORTH_WEST] ^ swap)
            right = north_east & (masks[_NORTH_EAST] ^ swap)
            half = left ^ right
            above_ones = half ^ north
            above_twos = (left & right) | (half & north)
            left = south_west & (masks[_SOUTH_WEST] ^ swap)
            right = south_east & (masks[_SOUTH_EAST] ^ swap)
            half = left ^ right
            below_ones = half ^ south
            below_twos = (left & right) | (half & south)
            sides_ones = west ^ east
            sides_twos = west & east

            # Add the three groups.
            half = above_ones ^ below_ones
            ones = half ^ sides_ones
            carry = (above_ones & below_ones) | (half & sides_ones)
            left = above_twos ^ below_twos
            right = sides_twos ^ carry
            twos = left ^ right
            fours = (above_twos & below_twos) ^ (sides_twos & carry) ^ (left & right)
            eights = above_twos & below_twos & sides_twos & carry

            # The polynomial: `low` is t0 to t3, `high` is t4 to t7, and t8 comes last.
            low = (masks[_TERMS + 0] ^ (masks[_FLIPS + 0] & alive)) ^ (
                (masks[_TERMS + 1] ^ (masks[_FLIPS + 1] & alive)) & ones
            )
            low ^= (
                (masks[_TERMS + 2] ^ (masks[_FLIPS + 2] & alive))
                ^ ((masks[_TERMS + 3] ^ (masks[_FLIPS + 3] & alive)) & ones)
            ) & twos
            high = (masks[_TERMS + 4] ^ (masks[_FLIPS + 4] & alive)) ^ (
                (masks[_TERMS + 5] ^ (masks[_FLIPS + 5] & alive)) & ones
            )
            high ^= (
                (masks[_TERMS + 6] ^ (masks[_FLIPS + 6] & alive))
                ^ ((masks[_TERMS + 7] ^ (masks[_FLIPS + 7] & alive)) & ones)
            ) & twos
            target[at] = (
                low ^ (high & fours) ^ ((masks[_TERMS + 8] ^ (masks[_FLIPS + 8] & alive)) & eights)
            ) & 0xFF

            # Move down a row.
            north_west = west
            north = alive
            north_east = east
            west = south_west
            alive = south
            east = south_east
            swap ^= alternate
            at = below
