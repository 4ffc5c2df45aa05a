"""Any of Bays' rules, a whole column of cells at a time.

The cells behind one ball are a *column*: bit z is layer z, front first. Its low byte is at
y * width + x, and its high byte a fixed distance on. A volume only 8 deep has no high bytes,
and a distance of 0: what is read twice is masked off, and the low byte is written last.

Each bit position is its own adder, and sums a 3x3x3 cube, centre included, an axis at a time:

    down the panel     three columns               0..3     ones, twos
    into the panel     that, shifted each way      0..9     east1 east2 east4 east8
    along the row      the last three of those     0..27    five planes, made one by one

A sum is over a limit if adding 31 - limit to it carries out of five bits. Both of the rule's
limits are tried at once, on two copies of the column, so every rule costs the same:

    bits 23..12   sum + (31 - most)           carries if there are too many
    bits 11..0    sum + (31 - fewest) + 1     carries if there are enough
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

DEEPEST = const(12)
_COLUMN = const(0xFFF)
_TWICE = const(0x1001)

# A plan holds these, then the five planes of birth's addends, then where survival's differ.
_WIDTH = const(0)
_HEIGHT = const(1)
_DEPTH = const(2)
_HIGH = const(3)
_WRAP = const(4)
_BIRTH = const(5)
_FLIPS = const(10)


def new_plan(width: int, height: int, depth: int, high: int) -> "array[int]":
    return array("i", [width, height, depth, high] + [0] * 11)


def set_wrap(plan: "array[int]", wrap: bool) -> None:
    plan[_WRAP] = _COLUMN if wrap else 0


def set_rule(plan: "array[int]", counts: bytes) -> None:
    """The fewest and most neighbours for survival, then for birth."""
    for bit in range(5):
        birth = _addends(counts[2], counts[3], bit)
        plan[_BIRTH + bit] = birth
        plan[_FLIPS + bit] = birth ^ _addends(counts[0] + 1, counts[1] + 1, bit)  # and itself


def _addends(fewest: int, most: int, bit: int) -> int:
    return (~fewest >> bit & 1) * _COLUMN | (~most >> bit & 1) * _COLUMN << DEEPEST


@micropython.viper
def step(plan: ptr32, source: ptr8, target: ptr8, top: int, bottom: int):  # type: ignore[no-untyped-def]
    """Work out the rows from `top` to just before `bottom`."""
    width = plan[_WIDTH]
    high = plan[_HIGH]
    wrap = plan[_WRAP]
    back = plan[_DEPTH] - 1
    full = (2 << back) - 1
    last_row = (plan[_HEIGHT] - 1) * width
    west1 = west2 = west4 = west8 = here1 = here2 = here4 = here8 = alive = 0
    for y in range(top, bottom):
        row = y * width
        above = row - width if row else last_row
        below = row + width if row < last_row else 0
        above_mask = full if row else wrap
        below_mask = full if row < last_row else wrap
        for x in range(width + 2):  # from one before the row to one after it
            at = x - 1
            mask = full
            if x == 0 or x > width:
                at = 0 if x else width - 1
                mask &= wrap
            a = (source[above + at] | source[above + at + high] << 8) & above_mask
            b = (source[below + at] | source[below + at + high] << 8) & below_mask
            column = (source[row + at] | source[row + at + high] << 8) & mask
            ones = (a ^ b ^ column) & mask
            twos = (a & b | column & (a | b)) & mask

            a = (ones << 1 | ones >> back & wrap) & full
            b = ones >> 1 | (ones & wrap & 1) << back
            east1 = a ^ b ^ ones
            carry = a & b | ones & (a | b)
            a = (twos << 1 | twos >> back & wrap) & full
            b = twos >> 1 | (twos & wrap & 1) << back
            odd = a ^ b ^ twos
            pair = a & b | twos & (a | b)
            east2 = odd ^ carry
            east4 = pair ^ odd & carry
            east8 = pair & odd & carry

            if x > 1:  # the first two rounds only fill the pipeline
                alive *= _TWICE
                plane = (west1 ^ here1 ^ east1) * _TWICE
                pair = west1 & here1 | east1 & (west1 | here1)
                addend = plan[_BIRTH] ^ alive & plan[_FLIPS]
                over = plane & addend | _COLUMN & (plane | addend)

                odd = west2 ^ here2 ^ east2
                plane = (odd ^ pair) * _TWICE
                carry = odd & pair
                pair = west2 & here2 | east2 & (west2 | here2)
                addend = plan[_BIRTH + 1] ^ alive & plan[_FLIPS + 1]
                over = plane & addend | over & (plane | addend)

                odd = west4 ^ here4 ^ east4
                plane = (odd ^ pair ^ carry) * _TWICE
                carry = odd & pair | carry & (odd | pair)
                pair = west4 & here4 | east4 & (west4 | here4)
                addend = plan[_BIRTH + 2] ^ alive & plan[_FLIPS + 2]
                over = plane & addend | over & (plane | addend)

                odd = west8 ^ here8 ^ east8
                plane = (odd ^ pair ^ carry) * _TWICE
                carry = odd & pair | carry & (odd | pair)
                pair = west8 & here8 | east8 & (west8 | here8)
                addend = plan[_BIRTH + 3] ^ alive & plan[_FLIPS + 3]
                over = plane & addend | over & (plane | addend)

                plane = (pair | carry) * _TWICE
                addend = plan[_BIRTH + 4] ^ alive & plan[_FLIPS + 4]
                over = plane & addend | over & (plane | addend)

                alive = (over ^ over >> DEEPEST) & full
                at = row + x - 2
                target[at + high] = alive >> 8 & 0xFF
                target[at] = alive & 0xFF

            west1 = here1
            west2 = here2
            west4 = here4
            west8 = here8
            here1 = east1
            here2 = east2
            here4 = east4
            here8 = east8
            alive = column
