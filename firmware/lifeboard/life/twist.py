"""The ghosts of a Klein bottle and of a cross-surface. Imported only for those edges.

    klein                cross
g  i h g  i          a  i h g  c        Sides first. Then each ghost row is the far row
c  a b c  a          i  a b c  g        backwards, with that row's own two ghosts,
f  d e f  d          f  d e f  d        which settles the corners.
i  g h i  g          c  g h i  a
a  c b a  c          g  c b a  i
"""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32


@micropython.viper
def twist(bits: ptr8, shape: ptr32, sides_too: bool):  # type: ignore[no-untyped-def]
    """The ghosts must be clear, as dead edges leave them."""
    # Places count bits from the buffer's start, so a ghost's is found like any cell's.
    width = shape[2]
    pitch = shape[1] << 3
    top = shape[0] << 3
    bottom = top + (shape[3] - 1) * pitch

    row = top
    while row <= bottom:
        far = top + bottom - row if sides_too else row
        cell = far + width - 1
        if bits[cell >> 3] >> (cell & 7) & 1:
            bits[(row >> 3) - 1] = (bits[(row >> 3) - 1] | 0x80) & 0xFF
        if bits[far >> 3] & 1:
            ghost = row + width
            bits[ghost >> 3] = (bits[ghost >> 3] | 1 << (ghost & 7)) & 0xFF
        row += pitch

    for lower in range(2):
        cell = (top if lower else bottom) + width
        ghost = (bottom + pitch if lower else top - pitch) - 1
        end = ghost + width + 2
        while ghost < end:
            if bits[cell >> 3] >> (cell & 7) & 1:
                bits[ghost >> 3] = (bits[ghost >> 3] | 1 << (ghost & 7)) & 0xFF
            cell -= 1
            ghost += 1
