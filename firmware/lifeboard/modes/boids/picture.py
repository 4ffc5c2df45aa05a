"""Draws the flock. A boid flies between the balls, and shares its light among the nearest four.

There are two passes. `_shine` adds up the light on each ball, so that a boid gives the same
total wherever it is. `_paint` then turns light into perceived brightness, adds the tails, and
picks each ball's ink, which is its index in this palette:

    0..199     eight ramps of 25 levels, each rising from dark to the hue of a heading
    200..224   a ramp that starts at an obstacle's colour, and brightens under a boid
    225..249   the same for a goal
    250        the glow of a closed lever

flock.py describes the flock's arrays and their fixed-point formats.
"""

from array import array

import micropython
from micropython import const

from lifeboard.leds.palettes import GLOW
from lifeboard.life.grid import zero_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.modes.boids.flock import Flock
    from lifeboard.viper import ptr8, ptr32

# The inks that a cell which is switched on can have.
HIDDEN = const(0)
OBSTACLE = const(200)
GOAL = const(225)
GLOWING = const(250)

# The flock's slots and formats, as in flock.py.
_COLUMNS = const(0)
_ROWS = const(1)
_BOIDS = const(2)
_WALLED = const(3)
_ODD_ROW_SHIFT = const(4)
_Y = const(1)
_BALL_BITS = const(8)
_BALL = const(256)
_HALF_BALL = const(128)
_FRACTION_BITS = const(8)
_ONE = const(256)
_MOVE_BIAS = const(128)

# The slots of `paint_args`. A cell that is switched on holds the number of its ink's slot.
_CELL_COUNT = const(0)
_CELL_INK = const(1)
_ONLY_GOAL_INK = const(2)  # for a goal among obstacles
_TAIL_FALL = const(3)  # the most brightness that a ball may lose in this frame
_BEAT_PASSED = const(4)  # 1 if a beat has ended in this frame

# The bits of a ball's byte in `states`: 0 w w w r h h h.
_HUE_MASK = const(0x07)
_RISING = const(0x08)  # it last grew brighter
_WAIT_MASK = const(0x70)  # how many beats must pass before it may fall from another peak
_WAIT_SHIFT = const(4)
_ONE_BEAT = const(0x10)

# The bits of `corner` in `_shine`.
_EAST = const(1)
_SOUTH = const(2)

_BEAT_MS = const(60)
_BRIGHT = const(80)  # a perceived brightness: any fainter is under a tenth of the light
_WOBBLE = const(6)  # a smaller change of brightness than this may be only rounding
_LEVELS = const(25)  # in a ramp
_LEVEL_ROUNDING = const(140)  # a little over a half, as a fraction
_COVERS_GLOW = const(7)  # the lowest level at which a boid hides a lever's glow
_HEADING_TO_SECTOR = const(8)  # a shift
_SECTORS = const(16)  # of the compass. Those that mirror north and south share a hue.

# From flying east to flying west. All are equally luminous, so a boid that turns does not flash.
_HUES = (
    (0, 190, 70),
    (0, 186, 130),
    (0, 181, 185),
    (0, 172, 250),
    (105, 160, 255),
    (160, 146, 255),
    (205, 126, 255),
    (250, 98, 240),
)
# The first and last colour of each ramp.
_RAMPS = [((0, 0, 0), hue) for hue in _HUES] + [
    ((140, 0, 0), (255, 50, 0)),  # an obstacle
    ((255, 190, 0), (255, 255, 210)),  # a goal
]


@micropython.viper
def _shine(  # type: ignore[no-untyped-def]
    light: ptr8,
    states: ptr8,
    positions: ptr32,
    last_moves: ptr8,
    motions: ptr32,
    arena: ptr32,
    lag: int,
):
    """Add each boid's light to `light`, which has a byte for each ball and starts dark.

    A boid is drawn short of its position by the fraction `lag` of its last move, so that it
    glides between ticks. One that outshines the light already on a ball sets that ball's hue
    in `states`.
    """
    width = arena[_COLUMNS]
    height = arena[_ROWS]
    for at in range(0, 2 * arena[_BOIDS], 2):
        # These count from the centre of ball (0, 0). So the high bits are the ball to the boid's
        # north-west, and the low bits are how far it has gone towards the next.
        x = positions[at] - _HALF_BALL - (((last_moves[at] - _MOVE_BIAS) * lag) >> _FRACTION_BITS)
        y = (
            positions[at + _Y]
            - _HALF_BALL
            - (((last_moves[at + _Y] - _MOVE_BIAS) * lag) >> _FRACTION_BITS)
        )
        hue = motions[at] >> _HEADING_TO_SECTOR
        if hue > _HUE_MASK:
            hue = (_SECTORS - 1) - hue
        # `south` and `east` are the fractions of the light that go to those sides. They follow
        # 3t² - 2t³: faint light looks strong, so a straight line would blur the boids.
        south = y & (_BALL - 1)
        south = (south * south * (3 * _ONE - 2 * south)) >> (2 * _FRACTION_BITS)
        for corner in range(4):
            row = (y >> _BALL_BITS) + (corner >> 1)  # one more for _SOUTH
            if row < 0:
                row = 0 if arena[_WALLED] else height - 1
            elif row >= height:
                row = height - 1 if arena[_WALLED] else 0
            shifted_x = x - (row & 1) * arena[_ODD_ROW_SHIFT]
            column = (shifted_x >> _BALL_BITS) + (corner & _EAST)
            if column < 0:
                column = 0 if arena[_WALLED] else column + width
            elif column >= width:
                column = width - 1 if arena[_WALLED] else 0
            east = shifted_x & (_BALL - 1)
            east = (east * east * (3 * _ONE - 2 * east)) >> (2 * _FRACTION_BITS)
            share = (east if corner & _EAST else _ONE - east) * (
                south if corner & _SOUTH else _ONE - south
            )
            share >>= _FRACTION_BITS
            cell = row * width + column
            if share > light[cell]:
                states[cell] = ((states[cell] & (0xFF ^ _HUE_MASK)) | hue) & 0xFF
            share += light[cell]
            light[cell] = (share if share < 255 else 255) & 0xFF


@micropython.viper
def _paint(  # type: ignore[no-untyped-def]
    canvas: ptr8, shown: ptr8, states: ptr8, cells: ptr8, perceived: ptr8, paint_args: ptr32
):
    """Replace the light that `_shine` left on the canvas by inks.

    `perceived` gives the brightness of each amount of light. `shown` keeps each ball's
    brightness from frame to frame, and letting it fall only slowly is what makes the tails.

    A stream of boids would make a ball flicker. So after one bright peak, a ball that rises
    again stays up until seven beats have passed, which is over a third of a second. `states`
    keeps that count.
    """
    for cell in range(paint_args[_CELL_COUNT]):
        if not (canvas[cell] | shown[cell] | states[cell]):  # no boid has been near lately
            if cells[cell]:
                canvas[cell] = paint_args[cells[cell]] & 0xFF
            continue
        state = states[cell]
        if state >= _ONE_BEAT:
            state -= paint_args[_BEAT_PASSED] << _WAIT_SHIFT
        was = shown[cell]
        now = perceived[canvas[cell]]
        reversal = was - now if state & _RISING else now - was
        if now > _BRIGHT and reversal > 0 and reversal < _WOBBLE:
            now = was
        elif now > was:
            state |= _RISING
        elif now < was:
            if (state & _RISING) != 0 and was > _BRIGHT:  # a bright peak
                if state >= _ONE_BEAT:
                    now = was  # it is too soon after the last, so stay up
                else:
                    state = (state & _HUE_MASK) | _WAIT_MASK  # fall, and start the wait
            else:
                state &= _WAIT_MASK | _HUE_MASK  # no longer rising
            if now < was - paint_args[_TAIL_FALL]:
                now = was - paint_args[_TAIL_FALL]
        shown[cell] = now & 0xFF
        states[cell] = (state if now else state & _WAIT_MASK) & 0xFF
        level = (now * (_LEVELS - 1) + _LEVEL_ROUNDING) >> _FRACTION_BITS
        ramp = _LEVELS * (state & _HUE_MASK)
        if cells[cell]:
            cell_ink = paint_args[cells[cell]]
            if cell_ink == GLOWING:
                if level < _COVERS_GLOW:
                    ramp = cell_ink
                    level = 0
            elif cell_ink:
                ramp = cell_ink
                # On top of a colour, a little more light hardly shows.
                level = (level * now) >> _FRACTION_BITS
        canvas[cell] = (ramp + level) & 0xFF


def make_palette() -> bytes:
    palette = bytearray()
    for low, high in _RAMPS:
        for level in range(_LEVELS):
            for channel in range(3):
                rise = (high[channel] - low[channel]) * level // (_LEVELS - 1)
                palette.append(low[channel] + rise)
    return bytes(palette) + bytes(GLOW)


def _invert_gamma() -> bytearray:
    """Return the perceived brightness of each amount of light, both from 0 to 255.

    This inverts the curve in leds/colour.py, light = 0.8 x² + 0.2 x³.
    """
    perceived, level = bytearray(256), 0
    for light in range(256):
        while level * level * (4 * 255 + level) < light * 5 * 255 * 255:
            level += 1
        perceived[light] = level
    return perceived


class FlockPainter:
    """Draws a flock and the cells that are switched on, and remembers the boids' tails."""

    def __init__(self, flock: "Flock", cells: bytearray) -> None:
        self._flock, self._cells = flock, cells
        self._shown = bytearray(len(cells))
        self._states = bytearray(len(cells))
        self._perceived = _invert_gamma()
        self._paint_args = array("i", [0] * (_BEAT_PASSED + 1))
        self._paint_args[_CELL_COUNT] = len(cells)
        self._beat_ms = 0
        self._fall_remainder = 0  # what a frame's fading left over, being less than one level

    def pass_time(self, frame_ms: int, flown: int, tail_length: int) -> None:
        """Work out how far the tails fade in this frame, in which the boids have `flown` so far.

        A tail fades out over `tail_length`, in the same unit, or at once if that is 0.
        """
        self._beat_ms += frame_ms
        self._paint_args[_BEAT_PASSED] = self._beat_ms >= _BEAT_MS
        self._beat_ms %= _BEAT_MS
        self._paint_args[_TAIL_FALL] = 255
        if tail_length:
            self._fall_remainder += 255 * flown
            self._paint_args[_TAIL_FALL] = self._fall_remainder // tail_length
            self._fall_remainder %= tail_length

    def draw(self, canvas: bytearray, cell_ink: int, lag: int) -> None:
        """Draw the cells in `cell_ink`, and the boids `lag` 256ths of a tick back on their way."""
        self._paint_args[_CELL_INK] = cell_ink
        self._paint_args[_ONLY_GOAL_INK] = GOAL if cell_ink == OBSTACLE else cell_ink
        zero_bytes(canvas, len(canvas))
        self._shine(canvas, lag)
        _paint(canvas, self._shown, self._states, self._cells, self._perceived, self._paint_args)

    def _shine(self, canvas: bytearray, lag: int) -> None:
        _shine(
            canvas,
            self._states,
            self._flock.positions,
            self._flock.last_moves,
            self._flock.motions,
            self._flock.arena,
            lag,
        )
