"""Work out the next generation under any rule but Conway's, with the kernels that it needs.

Most rules only count neighbours. Each bit position is its own adder, and counts them into four
words: eights, fours, twos and ones. The neighbourhoods differ only in their corners:

    Moore      von Neumann    Golly's H      honeycomb: even row    odd row
    x x x        . x .          x x .                    x x .       . x x
    x o x        x o x          x o x                    x o x       x o x
    x x x        . x .          . x x                    x x .       . x x

The rule is then a polynomial in those four words and the cell itself, with & for times and ^ for
plus. Every rule has one, so every rule costs the same, and there is no branch:

    t0 ^ (t1 & ones) ^ (t2 & twos) ^ (t3 & twos & ones) ^ ... ^ (t8 & eights)

Each term t is birth's, 0 or 1, and is flipped for live cells if survival's differs. This module
finds the terms. any_thumb.py does the sums on an Arm chip, and any_bytewise.py on the others.
"""

import sys

from micropython import const

from lifeboard.system import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.cells import Cells
    from lifeboard.life.rules import Rule

# The bits of `terms`, which is a rule as those two kernels take it.
_TERMS = const(0)  # nine bits: t0 to t8 for a dead cell
_FLIPS = const(9)  # nine bits: whether each of those differs for a live cell
_NORTH_WEST = const(18)  # four bits: whether each corner is a neighbour, on an even row
_NORTH_EAST = const(19)
_SOUTH_WEST = const(20)
_SOUTH_EAST = const(21)
_ALTERNATE = const(22)  # whether an odd row has the other corners, as on a honeycomb
_SLOTS = const(23)

# Those last five bits for each neighbourhood, with NORTH_WEST on the right.
_CORNERS = {"M": 0b01111, "V": 0b00000, "H": 0b01001}
_HONEYCOMB = const(0b10101)

# `terms_of` works on two tables at once, each with a bit for every count of neighbours.
_BOTH_TABLES = const((1 << _TERMS) | (1 << _FLIPS))
_WITHOUT_ONES = const(0b01010101 * _BOTH_TABLES)  # the counts 0, 2, 4 and 6
_WITHOUT_TWOS = const(0b00110011 * _BOTH_TABLES)  # 0, 1, 4 and 5
_WITHOUT_FOURS = const(0b00001111 * _BOTH_TABLES)  # 0 to 3
_WITHOUT_EIGHTS = const(0b00000001 * _BOTH_TABLES)  # only 0, since no count is above 8


def terms_of(rule: "Rule", honeycomb: bool) -> int:
    """Return the `terms` of a rule that counts neighbours.

    It turns a truth table into a polynomial: for each bit of the count in turn, every entry that
    has that bit becomes its difference from the entry that lacks it. Two tables go at once:
    birth's, which gives the terms, and where survival differs from it, which gives the flips.
    """
    terms = (rule.birth << _TERMS) | ((rule.birth ^ rule.survival) << _FLIPS)
    terms ^= (terms & _WITHOUT_ONES) << 1
    terms ^= (terms & _WITHOUT_TWOS) << 2
    terms ^= (terms & _WITHOUT_FOURS) << 4
    terms ^= (terms & _WITHOUT_EIGHTS) << 8
    shifted_rows = honeycomb and rule.neighbourhood == "H"
    return terms | ((_HONEYCOMB if shifted_rows else _CORNERS[rule.neighbourhood]) << _NORTH_WEST)


class AnyRuleKernel:
    """Steps Cells under any rule. It keeps the last rule's terms, to spare finding them again."""

    def __init__(self, counting_module: str) -> None:
        """The `counting_module` is whichever of any_thumb and any_bytewise suits the chip."""
        self._step = _step_of(counting_module)
        # The functions of the further kernels, once a rule has needed them.
        self._step_by_table: Any = None
        self._step_families: Any = None
        self._age: Any = None
        self._rule: Rule | None = None
        self._honeycomb = False
        self._terms = 0

    def reserve(self, rule: "Rule") -> None:
        """Load any further kernel that a rule needs."""
        if rule.table and not self._step_by_table:
            self._step_by_table = _step_of("lifeboard.life.kernels.isotropic")
        if rule.families and not self._step_families:
            self._step_families = _step_of("lifeboard.life.families.inherit")
        if rule.states > 2 and not self._age:  # with families too, as such a rule may stand for all
            self._age = _step_of("lifeboard.life.kernels.dying")

    def advance(self, rule: "Rule", source: "Cells", target: "Cells", honeycomb: bool) -> None:
        """Write the generation after `source` into `target`, whose ghosts are left unfilled."""
        if rule is not self._rule or honeycomb != self._honeycomb:
            self.reserve(rule)
            self._rule, self._honeycomb, self._terms = rule, honeycomb, terms_of(rule, honeycomb)
        if rule.families:
            self._step_families(source, target, rule.families)
            return
        if rule.table:
            self._step_by_table(rule.table, source.live.bits, target.live.bits, target.live.shape)
        else:
            self._step(source.live.bits, target.live.bits, target.live.shape, self._terms)
        if rule.states > 2:
            self._age(source, target, rule.states - 2)


def _step_of(module: str) -> "Any":
    """Load a kernel's module, and return its `step`."""
    loading.load(module)
    return sys.modules[module].step
