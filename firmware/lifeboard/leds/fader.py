"""Fade every LED from the colour that it shows to its colour on the canvas.

However large the panel, its LEDs make only a few different changes at a time: dark to newborn,
newborn to dying, and so on. So a frame works out the colour of each change once, and for each
LED only copies bytes. These are the words for it:

    ink      A number in the palette. A mode's canvas holds one for each cell.
    origin   The number of a colour that was on show when the fade began.
    journey  A fade from one origin to one ink.
    shade    The number, 0 to 255, of a journey under way. All cells on that journey share it.
    level    One channel of a colour as the eye sees it, from 0 to 255.
    light    The byte sent for a level, after gamma, brightness and the current limit.

Each frame takes the shades in use through the first two steps, and every cell through the third:

    origin's levels --+
                      +-- mix --> levels -- apply_curve --> lights -- copy_to_wire --> wire
       ink's levels --+

Fades run on levels and gamma comes last, so they look even. A new picture may interrupt a fade:
`assign` then makes origins of the shades on show, and starts each cell on a new journey.

Those functions are in shades.py, which also describes their two arrays. An Arm chip loads
shades_thumb.py in its place.
"""

from array import array

from micropython import const

from lifeboard.leds import FULL_GAIN, LONGEST_SHORT_CHAIN
from lifeboard.leds.colour import Colours
from lifeboard.life.kernels import HAS_THUMB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.chain import Chain

if not HAS_THUMB:
    from lifeboard.leds import shades
else:
    from lifeboard.leds import shades_thumb as shades  # type: ignore[no-redef]

# The arrays' layout, and the end of a fade, as in shades.py.
_SHADES = const(256)
_CELL_SHADES = const(3072)
_CELLS = const(0)
_CHANNELS = const(1)
_CELL_COUNTS = const(4)
_ARRIVED = const(256)


class Fader:
    """Holds the picture on show, and fades it towards the latest canvas.

    Call `start` for each new picture. In every frame, call `advance` and then `write`.
    """

    def __init__(self, leds: "Chain", positions: "array[int]") -> None:
        """`positions` has the place in the chain for each cell of the canvas."""
        self.colours = Colours(leds.order)
        self._positions = positions
        self._copy_to_wire = shades.copy_to_wire
        if leds.count > LONGEST_SHORT_CHAIN:
            from lifeboard.leds import long_chain

            self._copy_to_wire = long_chain.copy_to_wire
        self._table = bytearray(_CELL_SHADES + len(positions))
        self._counts = array("i", [0] * (_CELL_COUNTS + _SHADES))
        self._counts[_CELLS], self._counts[_CHANNELS] = len(positions), len(leds.order)
        self._fade_ms = self._elapsed_ms = 0
        self._progress = _ARRIVED
        self.total = 0  # the sum of the last frame's bytes

    def start(self, canvas: bytearray, palette: bytes, fade_ms: int) -> None:
        """Begin to fade to what is now on a canvas, or cut to it if the shades are too few."""
        if not (fade_ms and self._plan_fade(canvas)):
            shades.cut(self._table, self._counts, canvas)
            fade_ms = 0
        self.colours.load(palette)  # only now, as the fade starts from the old one's colours
        self._fade_ms, self._elapsed_ms = fade_ms, 0
        self._progress = 0 if fade_ms else _ARRIVED

    def advance(self, frame_ms: int) -> int:
        """Move the fade on, and return the sum of the frame's bytes before any current limit."""
        self._elapsed_ms += frame_ms
        if self._elapsed_ms >= self._fade_ms:
            self._elapsed_ms, self._progress = self._fade_ms, _ARRIVED
        else:
            self._progress = _ARRIVED * self._elapsed_ms // self._fade_ms
        self._shine(FULL_GAIN)
        return self.total

    def write(self, wire: bytearray, gain: int) -> None:
        """Fill in the bytes of every cell's LED, dimmed by the limiter's `gain`."""
        if gain < FULL_GAIN:
            self._shine(gain)
        self._copy_to_wire(self._table, self._counts, wire, self._positions)

    def _plan_fade(self, canvas: bytearray) -> int:
        """Start every cell on its new journey. Return 0 if the shades are too few."""
        shades.mix(self._table, self._counts, self.colours.ink_levels, self._progress)
        return shades.assign(self._table, self._counts, canvas, self._progress == _ARRIVED)

    def _shine(self, gain: int) -> None:
        """Work out each shade's lights at this point of the fade, and their total."""
        shades.mix(self._table, self._counts, self.colours.ink_levels, self._progress)
        self.total = shades.apply_curve(self._table, self._counts, self.colours.curve, gain)
