"""Fill a grid's ghosts and zero its padding, so that equal cells mean equal bytes.

This is the portable way. Callers use `kernels.fill_edges`, which on an Arm chip is assembly.
"""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.viper import ptr8


@micropython.viper
def _fill(bits: ptr8, first: int, stride: int, width: int, height: int, keep: int):  # type: ignore[no-untyped-def]
    """Fill the ghosts of a grid with this layout, and clear every other bit that is not a cell.

    Each ghost is the cell across the grid, masked by `keep`: 0xFF to wrap, or 0 for dead edges.
    """
    # The ghost rows above and below, and then the spare words beyond them.
    row = first - stride
    below = first + height * stride
    for at in range(stride):
        bits[row + at] = bits[below - stride + at] & keep
        bits[below + at] = bits[first + at] & keep
    for at in range(row):
        bits[at] = 0
        bits[below + stride + at] = 0

    # The two ghosts of each row, ghost rows included, and the padding between them.
    last = width - 1
    while row <= below:
        leftmost = bits[row] & 1 & keep
        rightmost = (bits[row + (last >> 3)] >> (last & 7)) & 1 & keep
        bits[row - 1] = (bits[row - 1] | (rightmost << 7)) & 0xFF
        at = row + (width >> 3)
        bits[at] = ((bits[at] & ((1 << (width & 7)) - 1)) | (leftmost << (width & 7))) & 0xFF
        row += stride
        at += 1
        while at < row:
            bits[at] = 0
            at += 1


def fill_edges(grid: "Grid", wrap: bool) -> None:
    """Give a grid the ghosts of a torus if `wrap` is true, and otherwise dead ones."""
    _fill(grid.bits, grid.first, grid.stride, grid.width, grid.height, 0xFF if wrap else 0)
