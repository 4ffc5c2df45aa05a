"""Move every LED towards its colour on the canvas, and write the bytes for the wire.

Fades run on perceived brightness and gamma comes last, so they look even. Each frame
covers its share of the distance that is left, so a new picture can interrupt a fade
without a jump, and no copy of the old one is needed.
"""

from array import array

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board.leds import Leds
    from lifeboard.viper import ptr8, ptr16, ptr32

_ALL_THE_WAY = 4096


@micropython.viper
def _make_curve(curve: ptr8, peak: int):  # type: ignore[no-untyped-def]
    for level in range(256):
        # 0.8 x**2 + 0.2 x**3 is gamma 2.2 to within 1% of full scale.
        light = level * level * (1020 + level) // 1275
        # Rounding up keeps faint colours lit on a dimmed panel.
        curve[level] = ((light * peak + 65024) // 65025) & 0xFF


@micropython.viper
def _blend(
    levels: ptr16, wire: ptr8, inks: ptr8, curve: ptr8, canvas: ptr8, positions: ptr32, job: ptr32
) -> int:
    """Return the sum of the bytes written."""
    channels = job[1]
    share = job[2]
    total = 0
    for cell in range(job[0]):
        ink = canvas[cell] << 2
        at = positions[cell] * channels
        end = at + channels
        while at < end:
            level = levels[at]
            level += ((inks[ink] << 8) - level) * share >> 12
            levels[at] = level & 0xFFFF
            level = curve[level >> 8]
            wire[at] = level & 0xFF
            total += level
            ink += 1
            at += 1
    return total


@micropython.viper
def _load_inks(inks: ptr8, palette: ptr8, count: int, slots: ptr8, white: int):  # type: ignore[no-untyped-def]
    for colour in range(count):
        red = palette[3 * colour]
        green = palette[3 * colour + 1]
        blue = palette[3 * colour + 2]
        at = colour << 2
        if white >= 0:
            # White dies differ in tint, so only greys use them.
            inks[at + white] = 0
            if red == green and green == blue:
                inks[at + white] = red & 0xFF
                red = green = blue = 0
        inks[at + slots[0]] = red & 0xFF
        inks[at + slots[1]] = green & 0xFF
        inks[at + slots[2]] = blue & 0xFF


class Fader:
    def __init__(self, leds: "Leds") -> None:
        self.canvas = bytearray(len(leds.positions))
        self._positions = leds.positions
        self._slots = bytearray(leds.order.index(colour) for colour in "RGB")
        self._white = leds.order.find("W")
        # 8.8 fixed point, in the wire's order.
        self._levels = array("H", (0 for _ in range(leds.count * len(leds.order))))
        self._inks = bytearray(4 * 256)  # the palette, in the wire's order
        self._curve = bytearray(256)
        self._job = array("i", (len(self.canvas), len(leds.order), 0))
        self._left_ms = 0

    def set_peak(self, peak: int) -> None:
        """Set the brightness, as the byte that a full channel is sent as."""
        _make_curve(self._curve, peak)

    def start(self, palette: bytes, fade_ms: int) -> None:
        """Begin to fade to what is now on the canvas."""
        count = min(len(palette) // 3, 256)
        _load_inks(self._inks, palette, count, self._slots, self._white)  # type: ignore[arg-type]
        self._left_ms = fade_ms

    def render(self, wire: bytearray, frame_ms: int) -> int:
        """Fill in the visible LEDs' bytes, and return their sum."""
        if frame_ms < self._left_ms:
            self._job[2] = _ALL_THE_WAY * frame_ms // self._left_ms
            self._left_ms -= frame_ms
        else:
            self._job[2] = _ALL_THE_WAY
            self._left_ms = 0
        return _blend(
            self._levels, wire, self._inks, self._curve, self.canvas, self._positions, self._job
        )
