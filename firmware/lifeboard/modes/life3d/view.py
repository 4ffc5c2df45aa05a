"""Draws the volume on the flat panel, with colour standing for depth."""

import micropython
from micropython import const

from lifeboard.leds import palettes
from lifeboard.modes.common.painting import overlay
from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.modes.life3d.volume import Volume
    from lifeboard.viper import ptr8

_BACK_PERCENT = const(60)  # the back layer's brightness, against the front layer's
_LAYER_MS = const(1000)  # how long a tour stays on each layer


def palette(name: str, depth: int) -> bytes:
    """Return a palette of dark, then a colour for each layer, then the levers' glow.

    From front to back, the layers run through the three colours of Life's palette `name`, and
    get dimmer.
    """
    stops, last = palettes.colours(name), depth - 1
    colours = [0, 0, 0]
    for layer in range(depth):
        half = int(2 * layer > last)  # 0 between the first two colours, and 1 after them
        along = 2 * layer - half * last  # how far through that half, out of `last`
        percent = 100 - (100 - _BACK_PERCENT) * layer // last
        for near, far in zip(stops[half], stops[half + 1]):
            # Mixing the squares mixes light. A plain mix would be dimmer between two hues, and
            # the layers would then not dim in order.
            light = (near * near * (last - along) + far * far * along) // last
            colours.append(round(light**0.5) * percent // 100)
    return bytes(colours) + bytes(palettes.GLOW)


@micropython.viper
def _paint(canvas: ptr8, cells: ptr8, count: int, high_offset: int, visible: int):  # type: ignore[no-untyped-def]
    """Give each of `count` balls the ink of the nearest live cell behind it, or 0 if it has none.

    Layer z has the ink z + 1, and is seen only if bit z of `visible` is set. `cells` and
    `high_offset` are the volume's.
    """
    for at in range(count):
        column = (cells[at] | (cells[at + high_offset] << 8)) & visible
        ink = 0
        if column:
            ink = 1
            while not column & 1:
                column >>= 1
                ink += 1
        canvas[at] = ink & 0xFF


class View:
    """Chooses what is seen of a volume, and draws it.

    That is the whole volume, one layer, or a *tour*, which shows each layer in turn. Empty
    layers are passed over.
    """

    def __init__(self, volume: "Volume") -> None:
        self._volume = volume
        self.sliced = False  # whether the owner's view is the tour, or else the whole volume
        self.restore()

    def restore(self) -> None:
        """Go back to the owner's view."""
        self.layer = 1 if self.sliced else 0  # counting from 1 at the front; 0 is all of them
        self._touring = self.sliced
        self.follow_edit()

    def follow_edit(self) -> None:
        """If one layer is being shown, move to a middle one, where the switches put cells."""
        self._shown_ms = 0
        if self.layer:
            self.layer = self._volume.depth // 2

    def go_back(self) -> None:
        """Show the next view, for the "back" control.

        They come in this order: the whole volume, each layer from the front, the owner's view.
        """
        if self._touring:
            self.layer, self._touring = 0, False
            return
        self.layer = self._behind(self.layer)
        if not self.layer:
            self.restore()

    def tour(self, frame_ms: int, may_move: bool) -> bool:
        """Move a tour on if it is time and it `may_move`, and return whether it has moved."""
        if not self._touring:
            return False
        self._shown_ms = count_up(self._shown_ms, frame_ms)
        layers = self._volume.layers
        worth_seeing = self._shown_ms < _LAYER_MS and (layers >> (self.layer - 1)) & 1
        if worth_seeing or not (layers and may_move):
            return False
        self.layer, self._shown_ms = self._behind(self.layer) or self._behind(0), 0
        return True

    def draw(self, canvas: bytearray) -> None:
        volume = self._volume
        visible = 1 << (self.layer - 1) if self.layer else volume.depth_mask
        _paint(canvas, volume.cells, len(canvas), volume.high_offset, visible)

    def draw_glow(self, canvas: bytearray, levers: "Grid") -> None:
        """Light the balls whose levers are closed."""
        overlay(canvas, levers.bits, levers.shape, self._volume.depth + 1)

    def _behind(self, layer: int) -> int:
        """Return the next layer behind this one that has a live cell, or 0 if there is none."""
        for z in range(layer, self._volume.depth):
            if (self._volume.layers >> z) & 1:
                return z + 1
        return 0
