"""Work out the next generation under any rule that counts neighbours, eight cells at a time.

Each bit position is its own adder, and counts a cell's neighbours into four bytes: eights,
fours, twos and ones. The neighbourhoods differ only in their corners:

    Moore      von Neumann    Golly's H      honeycomb: even row    odd row
    x x x        . x .          x x .                    x x .       . x x
    x o x        x o x          x o x                    x o x       x o x
    x x x        . x .          . x x                    x x .       . x x

The rule is then a polynomial in those four bytes and the cell itself, with & for times and ^ for
plus. Every rule has one, so every rule costs the same, and there is no branch:

    t0 ^ (t1 & ones) ^ (t2 & twos) ^ (t3 & twos & ones) ^ ... ^ (t8 & eights)

Each term t is birth's, 0x00 or 0xFF, and is flipped for live cells if survival's differs.
"""

import sys

import micropython
from micropython import const

from lifeboard.system import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.cells import Cells
    from lifeboard.life.rules import Rule
    from lifeboard.viper import ptr8, ptr32

# The slots of `masks`, which is a rule as the kernel reads it. Each is a byte of 0x00 or 0xFF.
_TERMS = const(0)  # nine slots: t0 to t8 for a dead cell
_FLIPS = const(9)  # nine slots: whether each of those differs for a live cell
_NORTH_WEST = const(18)  # four slots: whether each corner is a neighbour, on an even row
_NORTH_EAST = const(19)
_SOUTH_WEST = const(20)
_SOUTH_EAST = const(21)
_ALTERNATE = const(22)  # whether an odd row has the other corners
_SLOTS = const(23)

# Those last five slots for each neighbourhood, as bits, with NORTH_WEST on the right.
_CORNERS = {"M": 0b01111, "V": 0b00000, "H": 0b01001}
_HONEYCOMB = const(0b10101)

# `_write_masks` works on two tables in one word, each with a bit for every count of neighbours.
_TABLE_MASK = const(0x1FF)
_SECOND_TABLE = const(16)
_BOTH_TABLES = const(1 | (1 << _SECOND_TABLE))
_WITHOUT_ONES = const(0b01010101 * _BOTH_TABLES)  # the counts 0, 2, 4 and 6
_WITHOUT_TWOS = const(0b00110011 * _BOTH_TABLES)  # 0, 1, 4 and 5
_WITHOUT_FOURS = const(0b00001111 * _BOTH_TABLES)  # 0 to 3
_WITHOUT_EIGHTS = const(0b00000001 * _BOTH_TABLES)  # only 0, since no count is above 8

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)


@micropython.viper
def _step(masks: ptr8, source: ptr8, target: ptr8, shape: ptr32):  # type: ignore[no-untyped-def]
    """Write into `target` the cells of `source` that are born or survive, by the rule in `masks`.

    Both are the bits of grids of this `shape`. It walks down each column of bytes, holding three
    rows at a time. `source` needs its ghosts. What this leaves beyond `target`'s cells is junk.
    """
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


@micropython.viper
def _age(was: ptr8, live: ptr8, old: ptr8, new: ptr8, shape: ptr32, oldest: int):  # type: ignore[no-untyped-def]
    """Finish a step of a rule with dying states: undo births on dying cells, and age those cells.

    `was` and `live` are the live layers before and after `_step`. `old` and `new` are the layers
    of ages before and after, end to end. `oldest` is the last age before death.
    """
    stride = shape[_STRIDE]
    layer_bytes = 2 * shape[_FIRST] + shape[_HEIGHT] * stride  # the rows, and a margin at each end
    for column in range((shape[_WIDTH] + 7) >> 3):
        # The bits of this column that are cells, and not ghosts or padding.
        inside = 0xFF if column < (shape[_WIDTH] >> 3) else (1 << (shape[_WIDTH] & 7)) - 1
        at = shape[_FIRST] + column
        end = at + shape[_HEIGHT] * stride
        while at < end:
            # Ages never pass `oldest`, so one that has all of its set bits is equal to it.
            dying = 0
            expired = 0xFF
            in_layer = at
            bits = oldest
            while bits:
                age = old[in_layer]
                dying |= age
                if bits & 1:
                    expired &= age
                in_layer += layer_bytes
                bits >>= 1

            lives = live[at] & ~dying
            live[at] = lives & 0xFF
            carry = dying | (was[at] & ~lives)  # these grow one older: add 1, a layer at a time
            keep = inside & ~expired
            last = in_layer
            in_layer = at
            while in_layer < last:
                age = old[in_layer]
                new[in_layer] = (age ^ carry) & keep & 0xFF
                carry &= age
                in_layer += layer_bytes
            at += stride


@micropython.viper
def _write_masks(masks: ptr8, birth: int, survival: int, corners: int):  # type: ignore[no-untyped-def]
    """Fill `masks` from a Rule's `birth` and `survival`, and a neighbourhood's `corners`.

    It turns a truth table into a polynomial: for each bit of the count in turn, every entry that
    has that bit becomes its difference from the entry that lacks it. Two tables go at once:
    birth's, which gives the terms, and where survival differs from it, which gives the flips.
    """
    terms = birth | ((birth ^ survival) << _SECOND_TABLE)
    terms ^= (terms & _WITHOUT_ONES) << 1
    terms ^= (terms & _WITHOUT_TWOS) << 2
    terms ^= (terms & _WITHOUT_FOURS) << 4
    terms ^= (terms & _WITHOUT_EIGHTS) << 8
    bits = (terms & _TABLE_MASK) | ((terms >> _SECOND_TABLE) << _FLIPS) | (corners << _NORTH_WEST)
    for slot in range(_SLOTS):
        masks[slot] = (((bits >> slot) & 1) * 0xFF) & 0xFF


class AnyRuleKernel:
    """Steps Cells under any rule. It keeps the last rule's masks, to spare making them again."""

    def __init__(self) -> None:
        # The functions of the further kernels, once a rule has needed them.
        self._step_by_table: Any = None
        self._step_families: Any = None
        self._masks = bytearray(_SLOTS)
        self._rule: Rule | None = None
        self._honeycomb = False
        self._oldest = 0  # the last age before death, or 0 for a rule with no dying states

    def reserve(self, rule: "Rule") -> None:
        """Load any further kernel that a rule needs."""
        if rule.table and not self._step_by_table:
            self._step_by_table = _step_of("lifeboard.life.kernels.isotropic")
        if rule.families and not self._step_families:
            self._step_families = _step_of("lifeboard.life.families.inherit")

    def advance(self, rule: "Rule", source: "Cells", target: "Cells", honeycomb: bool) -> None:
        """Write the generation after `source` into `target`, whose ghosts are left unfilled."""
        if rule is not self._rule or honeycomb != self._honeycomb:
            self._prepare(rule, honeycomb)
        if rule.families:
            self._step_families(source, target, rule.families)
            return
        if rule.table:
            self._step_by_table(rule.table, source.live.bits, target.live.bits, target.live.shape)
        else:
            _step(self._masks, source.live.bits, target.live.bits, target.live.shape)
        if self._oldest:
            if self._oldest >> len(source.ages) or self._oldest >> len(target.ages):
                raise ValueError("reserve the rule's states first")  # viper would not notice
            _age_all(source, target, self._oldest)

    def _prepare(self, rule: "Rule", honeycomb: bool) -> None:
        self.reserve(rule)
        self._rule, self._honeycomb, self._oldest = rule, honeycomb, rule.states - 2
        shifted_rows = honeycomb and rule.neighbourhood == "H"
        corners = _HONEYCOMB if shifted_rows else _CORNERS[rule.neighbourhood]
        _write_masks(self._masks, rule.birth, rule.survival, corners)


def _step_of(module: str) -> "Any":
    """Load a kernel's module, and return its `step`."""
    loading.load(module)
    return sys.modules[module].step


def _age_all(source: "Cells", target: "Cells", oldest: int) -> None:
    """Call `_age`, whose six arguments would take the frame of `advance` past 11 words."""
    _age(
        source.live.bits,
        target.live.bits,
        source.age_bits,
        target.age_bits,
        target.live.shape,
        oldest,
    )
