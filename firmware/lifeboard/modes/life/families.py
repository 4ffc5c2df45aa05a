"""What Life needs for Immigration and QuadLife, which colour cells by family. It loads on demand.

A family has one colour, whatever a cell's age and the owner's palette. With more, no colour-blind
eye could keep four families apart. So a cell simply fades in as it is born, and out as it dies.
"""

import micropython
from micropython import const

from lifeboard.modes.life.ages import AgePainter
from lifeboard.system import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.cells import Cells
    from lifeboard.life.infinite.world import InfiniteWorld
    from lifeboard.life.universe import Universe
    from lifeboard.life.world import World
    from lifeboard.viper import ptr8, ptr32

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

# Blue, amber, mint and red. Immigration has the first two.
COLOURS = ((0, 110, 255), (255, 170, 0), (120, 255, 220), (210, 0, 0))

_PALETTE = bytes(sum(COLOURS, (0, 0, 0)))  # a cell's ink is its state

# Each comes before those that import it, since imports within imports take much of the stack.
_MODULES = ("inherit", "world", "seed", "groups", "colouring", "universe")


@micropython.viper
def _paint(canvas: ptr8, live: ptr8, lows: ptr8, highs: ptr8, shape: ptr32, last_colour: int):  # type: ignore[no-untyped-def]
    """Write each cell's state, from the `live` layer and the two bits of its colour."""
    cell = 0
    for y in range(shape[_HEIGHT]):
        at = shape[_FIRST] + y * shape[_STRIDE]
        row_end = cell + shape[_WIDTH]
        while cell < row_end:
            alive = live[at]
            low = lows[at]
            high = highs[at] << 1
            byte_end = cell + 8
            if byte_end > row_end:
                byte_end = row_end
            while cell < byte_end:
                canvas[cell] = ((alive & 1) + (((low & 1) | (high & 2)) & last_colour)) & 0xFF
                alive >>= 1
                low >>= 1
                high >>= 1
                cell += 1
            at += 1


def _paint_cells(canvas: bytearray, cells: "Cells", families: int) -> None:
    """Draw cells that are in so many families."""
    _paint(
        canvas,
        cells.live.bits,
        cells.ages[0].bits,
        cells.ages[(families >> 1) - 1].bits,
        cells.live.shape,
        families - 1,
    )


class FamilyPainter(AgePainter):
    """Draws cells by family under a rule that has families, and by age under any other."""

    def _draw_cells(self, canvas: bytearray, world: "World | InfiniteWorld") -> None:
        if world.rule.families:
            self.palette = _PALETTE
            _paint_cells(canvas, world.cells, world.rule.families)
        else:
            AgePainter._draw_cells(self, canvas, world)  # super() would allocate


def load(palette: str) -> "tuple[AgePainter, type[Universe]]":
    """Return a painter and a class of universe that serve for families, and for any other rule."""
    for name in _MODULES:
        loading.load("lifeboard.life.families." + name)
    from lifeboard.life.families.universe import FamilyUniverse

    painter = FamilyPainter()
    painter.choose_palette(palette)
    return painter, FamilyUniverse
