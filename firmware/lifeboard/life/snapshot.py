"""Copies of a world's cells, which the link reads over many frames while the world runs on."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.life.cells import Cells
    from lifeboard.life.rules import Rule


class Patch:
    """A rectangle of cells, at (left, top) from the panel's top left.

    `layers` holds one bit a cell: first the live cells, then each bit of their ages or colours.
    In each, row y starts at byte `first + y * stride`.
    """

    def __init__(
        self, layers: list[bytes], first: int, stride: int, width: int, height: int
    ) -> None:
        self.left = self.top = 0
        self.width, self.height = width, height
        self._layers, self._first, self._stride = layers, first, stride

    def row(self, y: int) -> bytearray:
        """The state of each cell of a row."""
        states = bytearray(self.width)
        start = self._first + y * self._stride
        for number, layer in enumerate(self._layers):
            for left in range(0, self.width, 8):
                byte, x = layer[start + (left >> 3)], left
                while byte and x < self.width:
                    if byte & 1:
                        # State 1 is alive, and any other is 1 more than the age or colour.
                        states[x] = (states[x] or 1) + ((1 << number) >> 1)
                    byte >>= 1
                    x += 1
        return states

    def rows(self) -> "Iterator[tuple[int, bytearray]]":
        """Each row that holds more than dead cells, with its place from the panel's top."""
        for y in range(self.height):
            if any(states := self.row(y)):
                yield self.top + y, states


def patch_of(cells: "Cells", rule: "Rule") -> Patch:
    live = cells.live
    grids = [live] + cells.ages if rule.states > 2 else [live]
    layers = [bytes(grid.bits) for grid in grids]
    return Patch(layers, live.first, live.stride, live.width, live.height)


class Snapshot:
    """A world at one moment. `population` counts all of it, whatever the patches cover."""

    def __init__(
        self, patches: list[Patch], rule: "Rule", generation: int, population: int
    ) -> None:
        self.patches, self.rule = patches, rule
        self.generation, self.population = generation, population
