"""A game on the panel: where its squares are, and how they and the winner's celebration look."""

from array import array

import micropython
from micropython import const

from lifeboard.leds.palettes import GLOW
from lifeboard.modes.common.match.game import EMPTY, LAST, NONE, OPEN, PIECE, SPARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.modes import Context
    from lifeboard.modes.common.match.game import TwoPlayerGame
    from lifeboard.viper import ptr8, ptr32

# An ink is an index in the palette, which has these four and then a run of shades for each player.
_DARK_INK = const(0)
_GLOW_INK = const(1)
_TOUCH_INK = const(2)
_REFUSAL_INK = const(3)
_FIRST_SHADE_INK = const(4)

# A player's shades rise from dark, at 0, to the full colour. A pale one follows that.
_PIECE_SHADE = const(29)
_FULL_SHADE = const(32)
PALE = const(33)

_TOUCH_COLOUR = (230, 230, 230)
_REFUSAL_COLOUR = (250, 0, 62)  # whose blue tells it from faint amber, to an eye with no red
_PLAYER_COLOURS = (((0, 100, 255), (120, 205, 255)), ((255, 160, 0), (255, 240, 130)))  # full, pale

_KIND_MASK = const(7)  # the bits of a square's byte that hold its kind

# Its other bits, as in game.py.
_JOINS_RIGHT = const(8)
_JOINS_DOWN = const(16)

# The slots of `layout`: the canvas's size, and then a group of four for each axis.
_CANVAS_WIDTH = const(0)
_CANVAS_HEIGHT = const(1)
_ACROSS = const(2)
_DOWN = const(6)
# The slots within an axis's group. For the balls `.###.###.###.` they hold 1, 3, 4 and 3.
_START = const(0)  # the first ball of the first square
_COUNT = const(1)  # of squares
_PITCH = const(2)  # balls from one square to the next
_LIT = const(3)  # how many of those are lit. The rest are the gap.
_LEFT = const(_ACROSS + _START)
_TOP = const(_DOWN + _START)

# Open squares breathe: they swell and fade. This is how far, in sixteenths, at each beat.
_SWELL = b"\x00\x01\x02\x05\x08\x0b\x0e\x0f\x10\x0f\x0e\x0b\x08\x05\x02\x01"
BREATH_BEATS = len(_SWELL)

_INK_COUNT = const(8)  # in `inks`: one for each kind of square, or for each ring until they repeat
_RINGS = const(12)  # of the celebration, across the panel
_RING_SCALE_BITS = const(8)
_Y_SHIFT = const(8)  # a ball is packed in one argument as (y << _Y_SHIFT) | x
_X_MASK = const(0xFF)

_SMALLEST_SIDE = const(3)  # of a block of switches that can hold a game


def palette() -> bytes:
    palette = bytearray((0, 0, 0) + GLOW + _TOUCH_COLOUR + _REFUSAL_COLOUR)
    for full, pale in _PLAYER_COLOURS:
        for shade in range(_FULL_SHADE + 1):
            palette.extend(bytes([channel * shade // _FULL_SHADE for channel in full]))
        palette.extend(bytes(pale))
    return bytes(palette)


def _ink(player: int, shade: int) -> int:
    return _FIRST_SHADE_INK + player * (PALE + 1) + shade


@micropython.viper
def _paint(  # type: ignore[no-untyped-def]
    canvas: ptr8, squares: ptr8, inks: ptr8, layout: ptr32, marked: int, marked_ink: int
):
    """Clear the canvas, and draw a game's `squares` where `layout` puts them.

    `inks` has the ink for each kind of square. The square `marked` has `marked_ink` instead.
    That one counts from 1, so that 0 marks none. A square that joins its neighbour is drawn
    across the gap between them.
    """
    stride = layout[_CANVAS_WIDTH]
    for cell in range(stride * layout[_CANVAS_HEIGHT]):
        canvas[cell] = _DARK_INK
    square = 0
    for row in range(layout[_DOWN + _COUNT]):
        corner = (layout[_TOP] + row * layout[_DOWN + _PITCH]) * stride + layout[_LEFT]
        for _ in range(layout[_ACROSS + _COUNT]):
            shows = squares[square]
            square += 1
            ink = marked_ink if square == marked else inks[shows & _KIND_MASK]
            width = layout[_ACROSS + _PITCH] if shows & _JOINS_RIGHT else layout[_ACROSS + _LIT]
            for y in range(layout[_DOWN + _PITCH] if shows & _JOINS_DOWN else layout[_DOWN + _LIT]):
                cell = corner + y * stride
                for x in range(width):
                    canvas[cell + x] = ink & 0xFF
            corner += layout[_ACROSS + _PITCH]


@micropython.viper
def _ripple(  # type: ignore[no-untyped-def]
    canvas: ptr8, inks: ptr8, layout: ptr32, centre: int, scale: int, front: int
):
    """Paint rings round the packed ball `centre`, out to ring number `front`.

    The rings take the `inks` in turn, from the front inwards, and the canvas beyond the front
    is left as it is. `scale` is the number of rings in 256 balls.
    """
    cell = 0
    for y in range(layout[_CANVAS_HEIGHT]):
        down = y - (centre >> _Y_SHIFT)
        if down < 0:
            down = 0 - down
        for x in range(layout[_CANVAS_WIDTH]):
            along = x - (centre & _X_MASK)
            if along < 0:
                along = 0 - along
            # The longer side and half the shorter are within 12% of the diagonal.
            twice_distance = along + down + (along if along > down else down)
            behind = front - ((twice_distance * scale) >> (_RING_SCALE_BITS + 1))
            if behind >= 0:
                canvas[cell] = inks[behind & (_INK_COUNT - 1)] & 0xFF
            cell += 1


def area(context: "Context") -> tuple[int, int, int, int]:
    """Return the left, top, width and height of the part of the panel where games are played.

    That is the block of switches or, if it is too small for a game, the whole panel.
    """
    _, _, width, height = context.reach
    enough = min(width, height) >= _SMALLEST_SIDE
    return context.reach if enough else (0, 0, context.width, context.height)


class PlayingField:
    """Lays out a game's squares on the panel, draws them, and finds which one a touch is on.

    The squares are as large as will fit, centred, and apart if there is room.
    """

    def __init__(self, context: "Context", game: "TwoPlayerGame") -> None:
        self.game = game
        self._inks = bytearray(_INK_COUNT)
        self._ring_scale = (_RINGS << _RING_SCALE_BITS) // max(context.width, context.height)
        self._left, self._top, self._width, self._height = area(context)
        self._layout = array("i", [0] * (_DOWN + _LIT + 1))
        self._layout[_CANVAS_WIDTH], self._layout[_CANVAS_HEIGHT] = context.width, context.height
        self._divide(_ACROSS, self._left, self._width, game.columns)
        self._divide(_DOWN, self._top, self._height, game.rows)

    def square_at(self, x: int, y: int) -> int:
        """Return the square nearest to a ball, or NONE if the ball is outside the area of play."""
        if 0 <= x - self._left < self._width and 0 <= y - self._top < self._height:
            return self._nearest(y, _DOWN) * self.game.columns + self._nearest(x, _ACROSS)
        return NONE

    def draw(self, canvas: bytearray, beat: int, touched: int, refused: bool) -> None:
        """Draw the squares at this beat of their breathing, and mark the one `touched`, if any."""
        self._choose_inks(beat)
        self._draw_squares(canvas, touched, _REFUSAL_INK if refused else _TOUCH_INK)

    def celebrate(self, canvas: bytearray, square: int, front: int) -> None:
        """Draw rings of the winner's colour, which have spread `front` rings from a square."""
        self._choose_ring_inks()
        _ripple(canvas, self._inks, self._layout, self._centre(square), self._ring_scale, front)

    def _draw_squares(self, canvas: bytearray, marked: int, ink: int) -> None:
        _paint(canvas, self.game.squares, self._inks, self._layout, marked + 1, ink)

    def _choose_inks(self, beat: int) -> None:
        """Fill `_inks` with the ink for each kind of square."""
        game, inks = self.game, self._inks
        inks[EMPTY], inks[SPARE] = _DARK_INK, _GLOW_INK
        inks[OPEN] = _ink(game.turn, self._open_shade(beat))
        for player in range(2):
            inks[PIECE + player] = _ink(player, _PIECE_SHADE)
            inks[LAST + player] = _ink(player, game.last_shade)

    def _open_shade(self, beat: int) -> int:
        game = self.game
        sixteenths = _SWELL[beat % BREATH_BEATS]
        return game.dimmest + ((game.brightest - game.dimmest) * sixteenths + 8) // 16

    def _choose_ring_inks(self) -> None:
        """Fill `_inks` with the winner's shades, brightest at the front and never dark."""
        for ring in range(_INK_COUNT):
            self._inks[ring] = _ink(1 - self.game.turn, _FULL_SHADE - _SWELL[2 * ring] * 3 // 2)

    def _centre(self, square: int) -> int:
        """Return the ball in the middle of a square, packed as `_ripple` takes it."""
        y = self._middle(square // self.game.columns, _DOWN)
        return (y << _Y_SHIFT) | self._middle(square % self.game.columns, _ACROSS)

    # In these, `axis` is _ACROSS or _DOWN.

    def _divide(self, axis: int, start: int, length: int, count: int) -> None:
        """Lay out `count` squares on the `length` balls that begin at `start`."""
        pitch = length // count
        gap = 0 if pitch == 1 else 1 + pitch // 8
        margin = (length - count * pitch + gap) // 2
        layout = self._layout
        layout[axis + _START], layout[axis + _COUNT] = start + margin, count
        layout[axis + _PITCH], layout[axis + _LIT] = pitch, pitch - gap

    def _nearest(self, ball: int, axis: int) -> int:
        """Return the column or row of squares nearest to a ball. Neighbours share their gap."""
        layout = self._layout
        ball += (layout[axis + _PITCH] - layout[axis + _LIT]) // 2 - layout[axis + _START]
        return max(0, min(ball // layout[axis + _PITCH], layout[axis + _COUNT] - 1))

    def _middle(self, index: int, axis: int) -> int:
        """Return the ball in the middle of a column or row of squares."""
        layout = self._layout
        return layout[axis + _START] + index * layout[axis + _PITCH] + layout[axis + _LIT] // 2
