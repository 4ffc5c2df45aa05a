"""From a palette to bytes for the wire: channel order, gamma and brightness."""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8


@micropython.viper
def _make_curve(curve: ptr8, peak: int):  # type: ignore[no-untyped-def]
    for level in range(256):
        # 0.8 x**2 + 0.2 x**3 is gamma 2.2 to within 1% of full scale.
        light = level * level * (1020 + level) // 1275
        # Rounding up keeps faint colours lit on a dimmed panel.
        curve[level] = ((light * peak + 65024) // 65025) & 0xFF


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


class Colours:
    def __init__(self, order: str) -> None:
        self.inks = bytearray(4 * 256)  # the palette, four bytes a colour, in the wire's order
        self.curve = bytearray(256)  # perceived level -> byte on the wire
        self._slots = bytearray(order.index(colour) for colour in "RGB")
        self._white = order.find("W")

    def set_peak(self, peak: int) -> None:
        """Set the brightness, as the byte that a full channel is sent as."""
        _make_curve(self.curve, peak)

    def load(self, palette: bytes) -> None:
        count = min(len(palette) // 3, 256)
        _load_inks(self.inks, palette, count, self._slots, self._white)  # type: ignore[arg-type]
