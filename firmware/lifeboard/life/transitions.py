"""Any rule of two states as a plain table: whether a cell is next alive, for each neighbourhood.

A neighbourhood is a number from 0 to 511, with a bit for each of nine cells in reading order:

    0 1 2
    3 4 5      4 is the cell itself
    6 7 8
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.rules import Rule
    from lifeboard.viper import ptr8

NEIGHBOURHOODS = const(512)

_ITSELF = const(0b000_010_000)
# The cells that count as neighbours. "H" is Golly's, which lacks north-east and south-west.
COUNTED = {"M": 0b111_101_111, "V": 0b010_101_010, "H": 0b110_101_011}


@micropython.viper
def _from_counts(table: ptr8, birth: int, survival: int, counted: int):  # type: ignore[no-untyped-def]
    """Fill `table` from a Rule's `birth` and `survival`, for the neighbours in `counted`."""
    for cells in range(NEIGHBOURHOODS):
        counts = survival if cells & _ITSELF else birth
        neighbours = cells & counted
        while neighbours:
            neighbours &= neighbours - 1  # clears the lowest set bit
            counts >>= 1
        table[cells] = counts & 1


@micropython.viper
def _from_bits(table: ptr8, bits: ptr8):  # type: ignore[no-untyped-def]
    """Fill `table` from an isotropic Rule's own, which has a bit for each neighbourhood."""
    for cells in range(NEIGHBOURHOODS):
        table[cells] = (bits[cells >> 3] >> (cells & 7)) & 1


def write_transitions(table: bytearray, rule: "Rule") -> None:
    """Fill a table of NEIGHBOURHOODS bytes with 0s and 1s. It allocates nothing."""
    if rule.table:
        _from_bits(table, rule.table)  # type: ignore[arg-type]
    else:
        _from_counts(table, rule.birth, rule.survival, COUNTED[rule.neighbourhood])
