"""Colour cells by age, and fade each generation in over two stages.

                 first stage        second stage
    birth        dark -> half       half -> newborn
    survival     -> surviving       surviving
    death        -> dying           dying -> dark

So a generation that has fully appeared shows its live cells and nothing else. Under a
Generations rule dying is a state of its own, and stays on show. A world that has ended turns pale.

Under a rule with families, families.py draws the cells instead.
"""

from array import array

import micropython
from micropython import const

from lifeboard.leds.palettes import GLOW, colours
from lifeboard.life.kernels import HAS_THUMB
from lifeboard.modes.common.pace import LONGEST_FADE_MS
from lifeboard.modes.common.painting import overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.life.infinite.world import InfiniteWorld
    from lifeboard.life.world import World
    from lifeboard.viper import ptr8, ptr32

# The slots of `_layout`: a grid's shape and a set of inks. Assembly takes only four arguments.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)
_INKS = const(4)
_layout = array("i", [0] * 5)

# The inks: places in the palette, after dark at 0.
_NEWBORN = const(1)
_SURVIVING = const(2)
_DYING = const(3)
_HALF_BORN = const(4)
_NEARLY_DEAD = const(5)
_GLOW = const(6)

# A set of inks has a byte for a cell that is empty, born, dead or surviving, from the lowest up.
# So these two shifts choose between them.
_IS_ALIVE = const(8)
_WAS_ALIVE = const(16)
_SURVIVES = const(_IS_ALIVE + _WAS_ALIVE)
_FIRST_STAGE = const((_HALF_BORN << _IS_ALIVE) | (_DYING << _WAS_ALIVE) | (_SURVIVING << _SURVIVES))
_SECOND_STAGE = const((_NEWBORN << _IS_ALIVE) | (_SURVIVING << _SURVIVES))
_GLOWING = const(_GLOW << _SURVIVES)

_SHORTEST_STAGE_MS = const(30)  # any less and the dying colour would be a flicker


def palette(name: str, ended: bool) -> bytes:
    """Red, green and blue for each ink. A world that has `ended` has paler live cells."""
    newborn, surviving, dying = colours(name)
    if ended:
        newborn, surviving = (
            tuple((3 * c + 2 * max(rgb)) // 5 for c in rgb) for rgb in (newborn, surviving)
        )
    half_born = tuple(channel // 2 for channel in newborn)
    nearly_dead = tuple(channel * 2 // 3 for channel in dying)
    return bytes((0, 0, 0) + newborn + surviving + dying + half_born + nearly_dead + GLOW)


if not HAS_THUMB:

    @micropython.viper
    def paint(canvas: ptr8, now: ptr8, before: ptr8, layout: ptr32):  # type: ignore[no-untyped-def]
        """Give each cell of the canvas its ink, by its bits `now` and `before`."""
        inks = layout[_INKS]
        cell = 0
        for y in range(layout[_HEIGHT]):
            at = layout[_FIRST] + y * layout[_STRIDE]
            row_end = cell + layout[_WIDTH]
            while cell < row_end:
                alive = now[at] * _IS_ALIVE
                was = before[at] * _WAS_ALIVE
                byte_end = cell + 8
                if byte_end > row_end:
                    byte_end = row_end
                while cell < byte_end:
                    canvas[cell] = (inks >> ((was & _WAS_ALIVE) | (alive & _IS_ALIVE))) & 0xFF
                    alive >>= 1
                    was >>= 1
                    cell += 1
                at += 1

else:
    from lifeboard.modes.life.ages_thumb import paint  # type: ignore[assignment]


def _paint(canvas: bytearray, now: "Grid", before: "Grid", inks: int) -> None:
    """Draw two generations of one size, in a set of inks."""
    _layout[_FIRST], _layout[_STRIDE] = now.first, now.stride
    _layout[_WIDTH], _layout[_HEIGHT] = now.width, now.height
    _layout[_INKS] = inks
    paint(canvas, now.bits, before.bits, _layout)


class AgePainter:
    """Draws a world. `redraw` is true while it has a picture that it has yet to draw."""

    def __init__(self) -> None:
        self.palette = self._living = self._ended = b""
        self._stage_ms = 0  # what is left of the first stage
        self.replace(0)

    def choose_palette(self, name: str) -> None:
        self._living, self._ended = palette(name, False), palette(name, True)

    def replace(self, fade_ms: int) -> None:
        """Draw the cells as new ones, with no past, in a single stage."""
        self.redraw, self.fade_ms, self._inks = True, fade_ms, _SECOND_STAGE

    def advance(self, world: "World | InfiniteWorld", fade_ms: int) -> None:
        """Draw the step that the world has just taken: in two stages, if there is time."""
        self.replace(min(fade_ms, LONGEST_FADE_MS))
        if self.fade_ms >= 2 * _SHORTEST_STAGE_MS and world.period != 1 and world.rule.states == 2:
            self._stage_ms = self.fade_ms = self.fade_ms // 2
            self._inks = _FIRST_STAGE

    def pass_time(self, frame_ms: int) -> None:
        """Ask for the second stage once the first is over."""
        if self._inks == _FIRST_STAGE and not self.redraw:
            self._stage_ms -= frame_ms
            if self._stage_ms <= 0:
                self.redraw, self._inks = True, _SECOND_STAGE

    def draw(
        self, canvas: bytearray, world: "World | InfiniteWorld", levers: "Grid | None"
    ) -> None:
        """Draw the cells or, if none is alive, a faint glow where `levers` are closed."""
        self.redraw = False
        self.palette = self._ended if world.period else self._living
        if levers and self._inks == _SECOND_STAGE and world.cells.is_empty():
            _paint(canvas, levers, levers, _GLOWING)
        else:
            self._draw_cells(canvas, world)

    def _draw_cells(self, canvas: bytearray, world: "World | InfiniteWorld") -> None:
        _paint(canvas, world.cells.live, world.previous.live, self._inks)
        if world.rule.states > 2:
            self._draw_dying(canvas, world.cells.ages)

    def _draw_dying(self, canvas: bytearray, ages: "list[Grid]") -> None:
        """Cells that have just begun to die are brighter than those of any greater age."""
        for bit in range(len(ages)):
            overlay(canvas, ages[bit].bits, ages[bit].shape, _NEARLY_DEAD if bit else _DYING)
