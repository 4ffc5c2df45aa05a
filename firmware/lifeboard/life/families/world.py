"""A bounded world that can also run the rules with families."""

import micropython
from micropython import const

from lifeboard.life import kernels
from lifeboard.life.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8

# What a step costs, in an RP2040's clock cycles, beside the costs of life/world.py.
_COLOUR_PER_STEP = const(14_000)  # for each layer of colour
_COLOUR_PER_BYTE = const(900)  # in a soup. Where nothing is born it costs much less.


@micropython.viper
def _add_bits(bits: ptr8, more: ptr8, start: int, count: int):  # type: ignore[no-untyped-def]
    """Set each of `bits` that `more` has, in `count` bytes from `start`."""
    for at in range(start, start + count):
        bits[at] = (bits[at] | more[at]) & 0xFF


class FamilyWorld(World):
    """A World whose layers of ages hold colours, and have ghosts, while its rule has families."""

    def fill(self, x: int, y: int, count: int, state: int) -> None:
        if state >= self.rule.states:
            state = 0
        self.cells.fill(x, y, count, state)  # to call World's would take this frame past 11 words
        if 1 < state <= self.rule.families and 0 <= y < self.height:
            self._revive_row(y, state)

    def begin(self, generation: int = 0) -> None:
        self._fill_colour_ghosts()
        World.begin(self, generation)  # super() would allocate

    def step(self) -> None:
        World.step(self)
        self._fill_colour_ghosts()

    def population(self) -> int:
        return self.cells.live.population() if self.rule.families else World.population(self)

    def _revive_row(self, y: int, state: int) -> None:
        """Make a row's coloured cells live ones, as Cells takes any state above 1 to be dying."""
        colours = self.cells.ages[(state - 1) >> 1]  # a layer in which this colour has a bit
        start = colours.first + y * colours.stride
        _add_bits(self.cells.live.bits, colours.bits, start, colours.stride)

    def _fill_colour_ghosts(self) -> None:
        for layer in range(self.rule.families >> 1):
            grid = self.cells.ages[layer]
            kernels.fill_edges(grid, self._ghosts)
            if self._twist:
                self._twist(grid.bits, grid.shape, self.edges == "cross")

    def _cost_per_step(self) -> int:
        return World._cost_per_step(self) + (self.rule.families >> 1) * _COLOUR_PER_STEP

    def _cost_per_byte(self) -> int:
        return _COLOUR_PER_BYTE if self.rule.families else World._cost_per_byte(self)
