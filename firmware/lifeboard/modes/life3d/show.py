"""The idle show of 3D Life, which seeds the volume with random soups and fleets of gliders."""

from micropython import const

from lifeboard.modes.life3d.kernel import FEWEST_FOR_BIRTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.modes.life3d.volume import Volume
    from lifeboard.system.chance import Chance

# The glider of each rule that has one: three rows of four columns, each column with a bit for
# each layer. Bays' glider, in 4555, dives as it flies. Conway's, in 5766, is two layers thick.
_GLIDERS = {
    "4555": bytes((2, 1, 1, 2, 2, 1, 1, 2, 0, 2, 2, 0)),
    "5766": bytes((0, 3, 0, 0, 0, 0, 3, 0, 3, 3, 3, 0)),
}
_GLIDER_COLUMNS = const(12)

# A glider is placed in a 4x4 square, whose columns are numbered (y << _Y_SHIFT) | x.
_SQUARE_SIDE = const(4)
_Y_SHIFT = const(2)
_X_MASK = const(0x3)
_Y_MASK = const(0xC)

# The bits of a heading, each of which reflects that square.
_FLIP_X = const(1)
_FLIP_Y = const(2)
_TRANSPOSE = const(4)
_HEADINGS = const(8)

_PLOT_SIDE = const(8)  # the panel is divided into plots, one for each glider, of at least this size
_MOST_PLOTS = const(4)  # across, and down
_FLIGHT_GENERATIONS = const(96)  # on a large torus a fleet would take hundreds to repeat

_FLEET_TURN = const(4)  # the last of a round of items, which are numbered from 1
_NEIGHBOURS = const(26)
_THINNEST_PERCENT = const(5)  # of a soup
_THICKEST_PERCENT = const(50)


def _corner(plot: int, plots: int, side: int) -> int:
    """Return where, along one side of the panel, a glider's square is centred in its plot."""
    return (2 * plot + 1) * side // (2 * plots) - _SQUARE_SIDE // 2


class VolumeShow:
    """Fills a volume with the items of the show, in rounds of four.

    The first three are soups, with one mirror, two and none. The fourth is a fleet of gliders
    if the rule has one and there is room, and otherwise another soup with one mirror.
    """

    def __init__(self, volume: "Volume", chance: "Chance") -> None:
        self._volume, self._chance = volume, chance
        self._across = min(volume.width // _PLOT_SIDE, _MOST_PLOTS)
        self._down = min(volume.height // _PLOT_SIDE, _MOST_PLOTS)
        self._turn = 0
        self._glider = b""  # empty unless the item is a fleet
        self._heading = self._left = self._top = 0  # of the glider that is being placed

    def soup(self, counts: bytes, mirrors: int) -> None:
        """Fill the volume with random cells, at a density that suits the rule's `counts`.

        Soups last longest when a cell has, on average, just the neighbours for a birth.
        """
        percent = 100 * counts[FEWEST_FOR_BIRTH] // _NEIGHBOURS
        percent = max(_THINNEST_PERCENT, min(percent, _THICKEST_PERCENT))
        self._volume.scatter(self._chance, percent, mirrors)

    def choose(self, name: str, counts: bytes) -> None:
        """Fill the volume with the next item for the rule that has this name and these counts."""
        self._turn = self._turn % _FLEET_TURN + 1
        room = self._turn == _FLEET_TURN and self._across and self._down
        self._glider = _GLIDERS.get(name, b"") if room else b""
        if self._glider:
            self._launch_fleet()
        else:
            self.soup(counts, self._turn % 3)

    def has_flown(self) -> bool:
        """Return whether the item is a fleet that has been shown for long enough."""
        return bool(self._glider) and self._volume.generation >= _FLIGHT_GENERATIONS

    def launch_at(self, name: str, x: int, y: int) -> bool:
        """Add a glider around a ball. Return False if the rule has none, or there is no room."""
        volume = self._volume
        self._glider = _GLIDERS.get(name, b"")
        if not self._glider or min(volume.width, volume.height) < _SQUARE_SIDE:
            return False
        self._heading = self._chance.below(_HEADINGS)
        self._left = max(0, min(x - 1, volume.width - _SQUARE_SIDE))
        self._top = max(0, min(y - 1, volume.height - _SQUARE_SIDE))
        self._launch(volume.depth // 2 - 1)
        return True

    def _launch_fleet(self) -> None:
        self._volume.clear()
        self._heading = self._chance.below(_HEADINGS)  # the same for all, so that none collide
        for plot in range(self._across * self._down):
            self._left = _corner(plot % self._across, self._across, self._volume.width)
            self._top = _corner(plot // self._across, self._down, self._volume.height)
            self._launch(1 + self._chance.below(self._volume.depth - 3))

    def _launch(self, z: int) -> None:
        """Place one glider, with its front in layer `z`."""
        for at in range(_GLIDER_COLUMNS):
            self._put(at, self._glider[at] << z)

    def _put(self, at: int, column: int) -> None:
        """Write column number `at` of a glider, reflected as its heading says."""
        if self._heading & _FLIP_X:
            at ^= _X_MASK
        if self._heading & _FLIP_Y:
            at ^= _Y_MASK
        if self._heading & _TRANSPOSE:
            at = (at >> _Y_SHIFT) | ((at & _X_MASK) << _Y_SHIFT)
        self._volume.set_column(self._left + (at & _X_MASK), self._top + (at >> _Y_SHIFT), column)
