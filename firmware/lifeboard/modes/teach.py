"""Life for a classroom: before each step, show which of the four rules each cell will meet."""

import micropython
from micropython import const

from lifeboard.life import rules
from lifeboard.modes import Context
from lifeboard.modes.life import Life

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.config.saved_pattern import SavedPattern
    from lifeboard.viper import ptr8, ptr32

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

# The inks, and their red, green and blue.
_DARK = const(0)
_TOO_FEW = const(1)
_SURVIVES = const(2)
_TOO_MANY = const(3)
_BORN = const(4)
_PALETTE = bytes((0, 0, 0) + (0, 70, 255) + (120, 255, 220) + (190, 0, 0) + (255, 200, 0))

# Tables of inks: a dead cell's with 0 to 8 neighbours, and then a live cell's.
_PREDICTIONS = bytearray(
    [_DARK] * 3 + [_BORN] + [_DARK] * 5 + [_TOO_FEW] * 2 + [_SURVIVES] * 2 + [_TOO_MANY] * 5
)
_RESULTS = bytearray([_DARK] * 9 + [_SURVIVES] * 9)

_FADE_MS = const(200)
_SLOWER = const(4)  # than Life: there is something to think about
_SLOWEST = const(10)  # steps per 100 s


@micropython.viper
def _paint(canvas: ptr8, bits: ptr8, shape: ptr32, inks: ptr8):  # type: ignore[no-untyped-def]
    """Give each cell the ink for its state and its count of neighbours. `bits` needs its ghosts.

    A window of three columns, each the sum of three cells, slides along each row from its left
    ghost to its right one. The window counts a live cell too, so adding 8 more for it reaches the
    second half of `inks`.
    """
    stride = shape[_STRIDE]
    cell = 0
    for y in range(shape[_HEIGHT]):
        row = shape[_FIRST] + y * stride
        west = here = alive = 0
        for bit in range(8 * row - 1, 8 * row + shape[_WIDTH] + 1):
            at = bit >> 3
            shift = bit & 7
            middle = (bits[at] >> shift) & 1
            east = middle + ((bits[at - stride] >> shift) & 1) + ((bits[at + stride] >> shift) & 1)
            if bit > 8 * row:  # the window's middle column is now a cell, not a ghost
                canvas[cell] = inks[8 * alive + west + here + east] & 0xFF
                cell += 1
            west = here
            here = east
            alive = middle


class Teach(Life):
    """The mode `teach`. It runs Conway's rule alone, and each step is half a generation."""

    def __init__(self, context: Context) -> None:
        self._predicting = False  # whether the picture is a prediction or a result
        super().__init__(context)

    def draw(self, canvas: bytearray) -> None:
        live = self._universe.world.cells.live
        if not live.population():
            super().draw(canvas)
            return
        self._painter.redraw = False
        self.palette, self.fade_ms = _PALETTE, self._painter.fade_ms
        _paint(canvas, live.bits, live.shape, _PREDICTIONS if self._predicting else _RESULTS)

    def status(self) -> "dict[str, Any]":
        status = super().status()
        status["predicting"] = self._predicting
        return status

    def _edges(self) -> str:
        edges = super()._edges()
        return "plane" if edges == "infinite" else edges

    def _rule_names(self) -> tuple[str, list[str]]:
        return rules.LIFE.name, []

    def _saved(self) -> "list[SavedPattern]":
        return [pattern for pattern in super()._saved() if (pattern.rule or rules.LIFE).is_life]

    def _speed(self) -> int:
        return max(super()._speed() // _SLOWER, _SLOWEST)

    def _step(self) -> None:
        if self._predicting:
            self._universe.step()
        self._predicting = not self._predicting
        self._painter.replace(_FADE_MS if self._settings["fade"] else 0)

    def _step_back(self) -> None:
        self._predicting = not self._predicting and self._universe.back()
        self._painter.replace(0)

    def _draw_afresh(self, fade_ms: int) -> None:
        self._predicting = self._predicting and self._has_drops  # which hold nothing up
        self._painter.replace(fade_ms)


MODE = Teach
