"""Conway's rule, eight cells at a time, on any chip that has viper.

Each bit position is its own adder. A row's three cells sum to a two-bit number, held
in two bytes ("ones" and "twos"). Walking down a column of bytes, each row is summed
once and used three times:

    above    a a a    0..3
    middle   m . m    0..2      total = ones + 2 * (four "twos" bits)
    below    b b b    0..3

A cell lives if the total is 3, or 2 and it is alive. That is: exactly one of the four
"twos" bits is set, and either the "ones" bit or the cell itself.
"""

import micropython
from micropython import const

from lifeboard.life.edges import fill_edges

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.viper import ptr8

# The values of `edges`, as in life/kernels/__init__.py.
_TORUS = const(1)
_UNFILLED = const(2)


def step(source: "Grid", target: "Grid", edges: int) -> None:
    """Write the generation after `source` into `target`, and fill its ghosts as `edges` says."""
    if source is not target:
        _step(source.bits, target.bits, target.first, target.stride, target.width, target.height)
    if edges != _UNFILLED:
        fill_edges(target, edges == _TORUS)


@micropython.viper
def _step(source: ptr8, target: ptr8, first: int, stride: int, width: int, height: int):  # type: ignore[no-untyped-def]
    """Write the generation after `source` into `target`, the bits of two grids of this layout.

    `source` needs its ghosts. What this leaves beyond `target`'s cells is junk.
    """
    above_ones = above_twos = middle_ones = middle_twos = sides_ones = sides_twos = alive = 0
    for column in range(first, first + ((width + 7) >> 3)):
        at = column - stride
        end = column + height * stride
        while at <= end:
            # Sum the row at `at`, which is the one below the row to be written.
            centre = source[at]
            west = (centre << 1) | (source[at - 1] >> 7)
            east = (centre >> 1) | (source[at + 1] << 7)
            pair_ones = west ^ east
            pair_twos = west & east
            below_ones = pair_ones ^ centre
            below_twos = pair_twos | (pair_ones & centre)

            if at > column:  # the first two rounds only fill the pipeline
                half = above_ones ^ below_ones
                carry = (above_ones & below_ones) | (half & sides_ones)
                odd = above_twos ^ below_twos ^ sides_twos ^ carry
                crowded = (above_twos & below_twos) | (sides_twos & carry)
                target[at - stride] = odd & ~crowded & ((half ^ sides_ones) | alive) & 0xFF

            # Move down a row. The middle row counts only its sides, not the cell itself.
            above_ones = middle_ones
            above_twos = middle_twos
            middle_ones = below_ones
            middle_twos = below_twos
            sides_ones = pair_ones
            sides_twos = pair_twos
            alive = centre
            at += stride
