"""A universe that can also run the rules with families."""

from lifeboard.life.families.colouring import Colouring
from lifeboard.life.families.seed import FamilySeed
from lifeboard.life.families.world import FamilyWorld
from lifeboard.life.universe import Universe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.grid import Grid
    from lifeboard.life.pattern import GridFacts
    from lifeboard.life.rules import Rule
    from lifeboard.life.snapshot import Snapshot


class FamilyUniverse(Universe):
    """Under such a rule, it colours each generation 0, which may take several calls of `work`.

    Its methods name their base class, because `super()` would allocate.
    """

    _world_class = FamilyWorld
    seed: FamilySeed

    def __init__(self, grid: "GridFacts", edges: str, largest: "Rule") -> None:
        # These come first, since the history or the pool takes what memory is left.
        self.colouring = Colouring(grid.width, grid.height, edges)
        seed = FamilySeed(grid.width, grid.height, grid.honeycomb)
        self.is_colouring = False
        self._is_from_seed = False  # whether the next generation 0 is the seed, and not an edit
        Universe.__init__(self, grid, edges, largest)
        self.seed = seed

    def release(self) -> "Grid":
        self.colouring = None  # type: ignore[assignment]
        return Universe.release(self)

    def restart(self, rule: "Rule") -> None:
        self.is_colouring, self._is_from_seed = False, True
        self.seed.rule = rule
        Universe.restart(self, rule)

    def edit(self, x: int, y: int, inverts: bool) -> None:
        self.is_colouring = False  # until `begin`
        if self.world.rule.families:
            self.colouring.edit(self.world, x, y, inverts)
        else:
            Universe.edit(self, x, y, inverts)

    def begin(self) -> None:
        seed = self.seed if self._is_from_seed else None
        self.is_colouring = self._is_from_seed = False
        Universe.begin(self)
        if self.world.rule.families and self.colouring.begin(self.world, seed):
            self._colour_some()

    def work(self) -> bool:
        if not self.is_colouring:
            return Universe.work(self)
        self._colour_some()
        return True

    def step(self) -> None:
        while self.is_colouring:  # only the step control can come so soon
            self._colour_some()
        Universe.step(self)

    def snapshot(self, whole: bool) -> "Snapshot":
        while self.is_colouring:
            self._colour_some()
        return Universe.snapshot(self, whole)

    def _colour_some(self) -> None:
        """Do one frame's share. After the last, the run begins again from the coloured cells."""
        self.is_colouring = self.colouring.work(self.world)
        if not self.is_colouring:
            Universe.begin(self)
