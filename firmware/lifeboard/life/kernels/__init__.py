"""Work out the next generation, by the fastest kernel that this chip can run.

    thumb.py          Conway's rule, in Arm assembly
    bytewise.py       Conway's rule, in viper, for the chips that cannot run that
    any_rule.py       every other rule, for which it loads and calls these:
    any_thumb.py      the rules that only count neighbours, in Arm assembly
    any_bytewise.py   the same in viper, for the chips that cannot run that
    isotropic.py      the rules that ask where the neighbours are, in viper
    dying.py          the dying states of a Generations rule, in viper

Immigration and QuadLife take Conway's kernel, and then life/families/inherit.py for their colours.

`advance` takes any rule, and Cells. `step(source, target, edges)` is Conway's rule alone, on
Grids, by whichever of the first two kernels suits the chip. The other is not even imported.

The grids are of one size, at most 4,095 cells wide. `source`'s ghosts are read as they are.
With DEAD or TORUS edges, `step` leaves the very bytes that life/edges.py would. Given
one grid as both `source` and `target`, it only fills that grid's ghosts.
"""

import sys

from micropython import const

from lifeboard.system import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.cells import Cells
    from lifeboard.life.grid import Grid
    from lifeboard.life.kernels.any_rule import AnyRuleKernel
    from lifeboard.life.rules import Rule

# The values of `edges`, which says what becomes of the target's ghosts and padding.
DEAD = 0
TORUS = 1
UNFILLED = 2  # they hold junk, for the caller to fill

# The packing of a grid's size, as in life/kernels/thumb.py.
_WIDTH_BITS = const(12)

# `sys.implementation._mpy` has a field for the kind of machine code that the port runs.
_ARCHITECTURE_SHIFT = const(10)
_ARCHITECTURE_MASK = const(0xF)
_ARMV6M = const(4)  # the first of the Cortex-M kinds
_ARMV7EMDP = const(8)  # and the last

_architecture = (getattr(sys.implementation, "_mpy", 0) >> _ARCHITECTURE_SHIFT) & _ARCHITECTURE_MASK
# The unix port on 32-bit Arm gives the same numbers, but has no assembler.
HAS_THUMB = _ARMV6M <= _architecture <= _ARMV7EMDP and sys.platform == "rp2"


def thumb_size(grid: "Grid") -> int:
    """Pack a grid's height and width into one number, since assembly takes only four arguments."""
    return (grid.height << _WIDTH_BITS) | grid.width


def step_thumb(source: "Grid", target: "Grid", edges: int) -> None:
    """Write the generation after `source` into `target`. Call it only if HAS_THUMB."""
    thumb.step(source.bits, target.bits, thumb_size(target), edges)


if HAS_THUMB:
    from lifeboard.life.kernels import thumb

    step = step_thumb
    _COUNTING_MODULE = "lifeboard.life.kernels.any_thumb"
else:
    from lifeboard.life.kernels import bytewise

    step = bytewise.step
    _COUNTING_MODULE = "lifeboard.life.kernels.any_bytewise"

_ANY_RULE_MODULE = "lifeboard.life.kernels.any_rule"
_ISOTROPIC_MODULE = "lifeboard.life.kernels.isotropic"
_DYING_MODULE = "lifeboard.life.kernels.dying"
_any_rule: "AnyRuleKernel | None" = None


def fill_edges(grid: "Grid", edges: int) -> None:
    """Give a grid DEAD or TORUS ghosts, and zero its padding."""
    step(grid, grid, edges)


def reserve(rule: "Rule") -> None:
    """Load the kernel for a rule, so that `advance` will allocate nothing."""
    global _any_rule
    if not (rule.is_life or _any_rule):
        loading.load(_ANY_RULE_MODULE)
        from lifeboard.life.kernels.any_rule import AnyRuleKernel

        _any_rule = AnyRuleKernel(_COUNTING_MODULE)
    if _any_rule:
        _any_rule.reserve(rule)


def release() -> None:
    """Free what `reserve` loaded. No world may step afterwards without reserving again."""
    global _any_rule
    _any_rule = None
    for module in (_ANY_RULE_MODULE, _COUNTING_MODULE, _ISOTROPIC_MODULE, _DYING_MODULE):
        loading.release(module)


def advance(rule: "Rule", source: "Cells", target: "Cells", honeycomb: bool) -> None:
    """Write the generation after `source` into `target`, whose ghosts are left unfilled.

    Both need room for the rule's states. Layers of ages that the rule has no use for are not
    touched, so keep them clear.
    """
    if rule.is_life:
        step(source.live, target.live, UNFILLED)
        return
    if not _any_rule:
        reserve(rule)
    if _any_rule:
        _any_rule.advance(rule, source, target, honeycomb)
