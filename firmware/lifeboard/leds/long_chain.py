"""The fader's last step, for a chain so long that its positions take four bytes.

It has a module of its own so that every other board is spared its memory.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

# The layout of the fader's arrays, as in shades.py.
_NOW = const(0)
_RECORD_BYTES = const(12)
_CELL_SHADES = const(3072)
_CELLS = const(0)
_CHANNELS = const(1)


@micropython.viper
def copy_to_wire(table: ptr8, counts: ptr32, wire: ptr8, positions: ptr32):  # type: ignore[no-untyped-def]
    """Copy each cell's lights to its LED's bytes in the output buffer, `wire`.

    The arguments are those of `copy_to_wire` in shades.py, but for the width of `positions`.
    """
    channels = counts[_CHANNELS]
    for cell in range(counts[_CELLS]):
        source = _RECORD_BYTES * table[_CELL_SHADES + cell] + _NOW
        for channel in range(channels):
            wire[positions[cell] * channels + channel] = table[source + channel] & 0xFF
