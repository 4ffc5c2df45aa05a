"""What there is to see: the volume's picture on a flat panel, and the idle show's seeds."""

import micropython

from lifeboard.clock import count_up
from lifeboard.leds.palettes import GLOW, PALETTES
from lifeboard.modes.ages import _overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.chance import Chance
    from lifeboard.life.grid import Grid
    from lifeboard.modes.life3d.volume import Volume
    from lifeboard.viper import ptr8

_BACK_PERCENT = 60  # of the front layer's brightness
_LAYER_MS = 1000  # of a tour

# Four columns by three, with a bit for each layer. Bays' glider dives as it flies, and
# Conway's is two layers thick.
_GLIDERS = {
    "4555": bytes((2, 1, 1, 2, 2, 1, 1, 2, 0, 2, 2, 0)),
    "5766": bytes((0, 3, 0, 0, 0, 0, 3, 0, 3, 3, 3, 0)),
}
_BERTH = 8  # the least room for a glider, each way
_LARGEST_FLEET = 4  # each way
_FLIGHT = 96  # generations: on a large torus a fleet would take hundreds to repeat


def palette(name: str, depth: int) -> bytes:
    """Dark, the layers, then the glow. Layers run through Life's three colours, and get dimmer."""
    stops, last = PALETTES[name], depth - 1
    colours = [0, 0, 0]
    for layer in range(depth):
        half = int(2 * layer > last)
        along = 2 * layer - half * last
        percent = 100 - (100 - _BACK_PERCENT) * layer // last
        for near, far in zip(stops[half], stops[half + 1]):
            # Mixing squares mixes light. A plain mix dips between two hues, out of order.
            light = (near * near * (last - along) + far * far * along) // last
            colours.append(round(light**0.5) * percent // 100)
    return bytes(colours) + bytes(GLOW)


@micropython.viper
def _paint(canvas: ptr8, cells: ptr8, count: int, high: int, visible: int):  # type: ignore[no-untyped-def]
    """Each ball takes the colour of the nearest live cell that is visible."""
    for at in range(count):
        column = (cells[at] | cells[at + high] << 8) & visible
        ink = 0
        if column:
            ink = 1
            while not column & 1:
                column >>= 1
                ink += 1
        canvas[at] = ink & 0xFF


class View:
    """The whole volume, a chosen layer, or a tour of the layers. Empty ones are passed over."""

    def __init__(self, volume: "Volume") -> None:
        self._volume = volume
        self.sliced = False  # the owner's choice
        self.restore()

    def restore(self) -> None:
        self.layer = 1 if self.sliced else 0  # counting from 1 at the front; 0 is all of them
        self._touring = self.sliced
        self.follow_edit()

    def follow_edit(self) -> None:
        """Show what the switches do."""
        self._shown_ms = 0
        if self.layer:
            self.layer = self._volume.depth // 2

    def go_back(self) -> None:
        """The whole volume, each layer from the front, then the owner's view."""
        if self._touring:
            self.layer, self._touring = 0, False
            return
        self.layer = self._behind(self.layer)
        if not self.layer:
            self.restore()

    def tour(self, frame_ms: int, may_move: bool) -> bool:
        """Return whether the layer has changed."""
        if not self._touring:
            return False
        self._shown_ms = count_up(self._shown_ms, frame_ms)
        layers = self._volume.layers
        worth_seeing = self._shown_ms < _LAYER_MS and layers >> (self.layer - 1) & 1
        if worth_seeing or not (layers and may_move):
            return False
        self.layer, self._shown_ms = self._behind(self.layer) or self._behind(0), 0
        return True

    def draw(self, canvas: bytearray) -> None:
        volume = self._volume
        visible = 1 << (self.layer - 1) if self.layer else volume.full
        _paint(canvas, volume.cells, len(canvas), volume.high, visible)

    def draw_glow(self, canvas: bytearray, levers: "Grid") -> None:
        _overlay(canvas, levers.bits, levers.shape, self._volume.depth + 1)

    def _behind(self, layer: int) -> int:
        """The next layer with a live cell, or 0."""
        for z in range(layer, self._volume.depth):
            if self._volume.layers >> z & 1:
                return z + 1
        return 0


def _corner(berth: int, berths: int, side: int) -> int:
    """Where a glider starts along one side, to be in the middle of its berth."""
    return (2 * berth + 1) * side // (2 * berths) - 2


class Show:
    """Soups with one mirror, two and none, then gliders if the rule has them."""

    def __init__(self, volume: "Volume", chance: "Chance") -> None:
        self._volume, self._chance = volume, chance
        self._across = min(volume.width // _BERTH, _LARGEST_FLEET)
        self._down = min(volume.height // _BERTH, _LARGEST_FLEET)
        self._turn = self._heading = self._left = self._top = 0
        self._glider = b""

    def soup(self, counts: bytes, mirrors: int) -> None:
        """Soups last longest when a cell has, on average, just the neighbours for a birth."""
        percent = max(5, min(100 * counts[2] // 26, 50))
        self._volume.scatter(self._chance, percent, mirrors)

    def choose(self, name: str, counts: bytes) -> None:
        """Fill the volume with the next item."""
        self._turn = self._turn % 4 + 1
        room = self._turn == 4 and self._across and self._down
        self._glider = _GLIDERS.get(name, b"") if room else b""
        if self._glider:
            self._launch_fleet()
        else:
            self.soup(counts, self._turn % 3)

    def has_flown(self) -> bool:
        return bool(self._glider) and self._volume.generation >= _FLIGHT

    def _launch_fleet(self) -> None:
        self._volume.clear()
        self._heading = self._chance.below(8)  # the same for all, so that none collide
        for berth in range(self._across * self._down):
            self._left = _corner(berth % self._across, self._across, self._volume.width)
            self._top = _corner(berth // self._across, self._down, self._volume.height)
            self._launch(1 + self._chance.below(self._volume.depth - 3))

    def _launch(self, z: int) -> None:
        for at in range(12):
            self._put(at, self._glider[at] << z)

    def _put(self, at: int, column: int) -> None:
        """The heading's three bits reflect a 4x4 square in x, in y and in its diagonal."""
        at ^= (self._heading & 1) * 3 | (self._heading & 2) * 6
        if self._heading & 4:
            at = at >> 2 | (at & 3) << 2
        self._volume.set_column(self._left + (at & 3), self._top + (at >> 2), column)
