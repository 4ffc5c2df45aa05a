"""Boids between the balls: each shares its light among the four around it.

Shares are of light itself, so their sum is the same wherever the boid is. Only then do they
become perceived brightness, which is what a palette holds.

The palette is ten ramps of 25 levels, then the levers' glow. Eight ramps rise from dark to a
boid's hue. The other two start at an obstacle's or a goal's colour, and brighten under a boid.
"""

from array import array

import micropython

from lifeboard.leds.palettes import GLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.modes.boids.flock import Flock
    from lifeboard.viper import ptr8, ptr32

# The ink of a cell that is switched on.
HIDDEN = 0
OBSTACLE = 200
GOAL = 225
GLOWING = 250

_LEVELS = 25
_BEAT_MS = 60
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
_RAMPS = [((0, 0, 0), hue) for hue in _HUES] + [
    ((140, 0, 0), (255, 50, 0)),
    ((255, 190, 0), (255, 255, 210)),
]


@micropython.viper
def wipe(cells: ptr8, count: int):  # type: ignore[no-untyped-def]
    for cell in range(count):
        cells[cell] = 0


@micropython.viper
def _shine(  # type: ignore[no-untyped-def]
    light: ptr8, marks: ptr8, places: ptr32, moves: ptr8, motions: ptr32, sky: ptr32, lag: int
):
    """Add up the light on each ball, with the boids `lag` 256ths of a tick behind their places."""
    width = sky[0]
    height = sky[1]
    for boid in range(0, 2 * sky[2], 2):
        x = places[boid] - 128 - ((moves[boid] - 128) * lag >> 8)
        y = places[boid + 1] - 128 - ((moves[boid + 1] - 128) * lag >> 8)
        hue = motions[boid] >> 8
        if hue > 7:
            hue = 15 - hue
        # Shares follow 3t² - 2t³. Faint light looks strong, so a straight line would blur boids.
        south = y & 0xFF
        south = south * south * (768 - 2 * south) >> 16
        for corner in range(4):
            row = (y >> 8) + (corner >> 1)
            if row < 0:
                row = 0 if sky[3] else height - 1
            elif row >= height:
                row = height - 1 if sky[3] else 0
            along = x - (row & 1) * sky[4]
            column = (along >> 8) + (corner & 1)
            if column < 0:
                column = 0 if sky[3] else column + width
            elif column >= width:
                column = width - 1 if sky[3] else 0
            east = along & 0xFF
            east = east * east * (768 - 2 * east) >> 16
            share = (east if corner & 1 else 256 - east) * (south if corner & 2 else 256 - south)
            share >>= 8
            cell = row * width + column
            if share > light[cell]:
                marks[cell] = (marks[cell] & 0xF8 | hue) & 0xFF
            share += light[cell]
            light[cell] = (share if share < 255 else 255) & 0xFF


@micropython.viper
def _paint(  # type: ignore[no-untyped-def]
    canvas: ptr8, shown: ptr8, marks: ptr8, cells: ptr8, perceived: ptr8, terms: ptr32
):
    """Turn the light on the canvas into inks, leaving tails.

    A stream of boids would make a ball flicker. So after one bright peak, a ball that rises
    again stays up until seven beats have passed, which is over a third of a second.

        a mark:   0 w w w r h h h     beats to wait, rising, hue
    """
    ink = terms[1]
    for cell in range(terms[0]):
        if not (canvas[cell] | shown[cell] | marks[cell]):
            if cells[cell]:
                canvas[cell] = ink & 0xFF
            continue
        mark = marks[cell]
        if mark >= 0x10:
            mark -= terms[3] << 4
        was = shown[cell]
        now = perceived[canvas[cell]]
        against = was - now if mark & 8 else now - was
        if now > 80 and against > 0 and against < 6:
            now = was  # a wobble in the rounding is no change of direction
        elif now > was:
            mark |= 8
        elif now < was:
            if (mark & 8) != 0 and was > 80:  # any fainter is under a tenth of the light
                if mark >= 0x10:
                    now = was
                else:
                    mark = mark & 7 | 0x70
            else:
                mark &= 0x77
            if now < was - terms[2]:
                now = was - terms[2]
        shown[cell] = now & 0xFF
        marks[cell] = (mark if now else mark & 0x70) & 0xFF
        level = now * 24 + 140 >> 8
        ramp = 25 * (mark & 7)
        if cells[cell]:
            if ink == 250:  # the glow, which any but the faintest light covers
                if level < 7:
                    ramp = ink
                    level = 0
            elif ink:
                ramp = ink
                level = level * now >> 8  # on top of a colour, a little more light hardly shows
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
    """The perceived level for each amount of light, by the curve in `leds.colour`."""
    perceived, level = bytearray(256), 0
    for light in range(256):
        while level * level * (1020 + level) < light * 255 * 1275:
            level += 1
        perceived[light] = level
    return perceived


class Picture:
    def __init__(self, flock: "Flock", cells: bytearray) -> None:
        self._flock, self._cells = flock, cells
        self._shown = bytearray(len(cells))  # each ball's perceived level
        self._marks = bytearray(len(cells))
        self._perceived = _invert_gamma()
        # Cells, the ink of those switched on, how far a tail fades, and whether a beat has passed.
        self._terms = array("i", (len(cells), 0, 0, 0))
        self._beat_ms = self._fading = 0

    def pass_time(self, frame_ms: int, flown: int, tail: int) -> None:
        """A tail fades out in the distance `tail`, of which `flown` has gone by."""
        self._beat_ms += frame_ms
        self._terms[3] = self._beat_ms >= _BEAT_MS
        self._beat_ms %= _BEAT_MS
        self._terms[2] = 255
        if tail:
            self._fading += 255 * flown
            self._terms[2] = self._fading // tail
            self._fading %= tail

    def draw(self, canvas: bytearray, ink: int, lag: int) -> None:
        self._terms[1] = ink
        wipe(canvas, len(canvas))
        self._shine(canvas, lag)
        _paint(canvas, self._shown, self._marks, self._cells, self._perceived, self._terms)

    def _shine(self, canvas: bytearray, lag: int) -> None:
        _shine(
            canvas,
            self._marks,
            self._flock.places,
            self._flock.moves,
            self._flock.motions,
            self._flock.sky,
            lag,
        )
