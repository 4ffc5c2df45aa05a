"""A world with its seed, its past and its ending: the same to a mode, bounded or infinite.

Only the world itself is essential. When memory is short the infinite plane gets a smaller pool,
and a bounded world a shorter history, or none, then no background runner, and at last a
slower search for its period.
"""

import gc
import sys

from micropython import const

from lifeboard.life import INFINITE_PACKAGE, kernels
from lifeboard.life.rules import LIFE, Rule
from lifeboard.life.seed import SOUP_PERCENT, Seed
from lifeboard.life.world import World
from lifeboard.system import loading, memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.background import BackgroundRunner
    from lifeboard.life.grid import Grid
    from lifeboard.life.history import History
    from lifeboard.life.infinite.world import InfiniteWorld
    from lifeboard.life.pattern import GridFacts, Pattern
    from lifeboard.life.snapshot import Snapshot
    from lifeboard.system.chance import Chance

# Each comes before those that import it, since imports within imports take much of the stack.
_INFINITE_MODULES = ("tile_records", "tile_bits", "tiles", "window", "footprint", "growth", "world")

_BACKGROUND_MODULE = "lifeboard.life.background"
_HISTORY_MODULE = "lifeboard.life.history"
_HISTORY_BYTES = const(16_384)
_LEAST_POOL_BYTES = const(8192)
_POOL_STEP_BYTES = const(2048)  # between tries, each of which takes a tenth of a second
_RUNS_MASK = const(0xFFFF)


class Universe:
    """A world and all that goes with it. Only making it, `reserve` and reporting on it allocate."""

    # The subclass in families/universe.py has its own of these.
    _world_class = World
    is_colouring = False  # whether generation 0 has yet to get its families' colours

    def __init__(self, grid: "GridFacts", edges: str, largest: "Rule" = LIFE) -> None:
        """It has room for `largest`, which may be what `covering` makes of several rules."""
        width, height, honeycomb = grid.width, grid.height, grid.honeycomb
        self.edges = edges
        self.seed = Seed(width, height, honeycomb)
        self.largest = largest
        self.runs = 0  # changes whenever the cells do, other than by a step
        self.world: World | InfiniteWorld
        self.background: BackgroundRunner | None = None
        self._honeycomb = honeycomb
        self._ample_bytes = memory.ample_for(width * height)
        self._history: History | None = None
        self._bounded: World | None = None
        self.infinite: InfiniteWorld | None = None  # the world again, if it has no edges
        self._last_cells: Grid | None = None
        self._shrunk = False  # the pool or the history, for want of memory
        kernels.reserve(largest)  # here, where an import finds more of the stack free
        if edges == "infinite":
            # If a bounded world was on show, a short pause matters more than the largest pool.
            spare_bytes = grid.spare_bytes if _BACKGROUND_MODULE in sys.modules else 0
            loading.release(_HISTORY_MODULE)
            loading.release(_BACKGROUND_MODULE)
            memory.require(memory.BEFORE_IMPORT_BYTES)
            with memory.Packing(spare_bytes=spare_bytes):  # the pool needs one long stretch
                for name in _INFINITE_MODULES:
                    loading.load(f"{INFINITE_PACKAGE}.{name}")
            self.world = self.infinite = self._largest_infinite_world(grid.spare_bytes)
        else:
            self.world = self._bounded = self._world_class(width, height, edges, honeycomb)
            self.world.reserve(largest)
            self._add_background(width, height)
            self._add_history()

    @staticmethod
    def demand(rule: "Rule") -> int:
        """Ranks rules by the memory that they need. Any but Conway's needs a kernel of its own."""
        return 0 if rule.is_life else rule.states

    @staticmethod
    def covering(rules: "list[Rule]") -> "Rule":
        """Return a rule that needs all that any of these does. It is for reserving, not running.

        Isotropic rules and families need further code, so the most states may not be enough.
        """
        largest = max(rules, key=Universe.demand)
        for rule in rules:
            if (rule.table and not largest.table) or rule.families > largest.families:
                families = max(rule.families, largest.families)
                largest = Rule(
                    largest.birth,
                    largest.survival,
                    largest.states,
                    largest.neighbourhood,
                    largest.table or rule.table,
                )
                largest.families = families
        return largest

    def can_run(self, rule: "Rule") -> bool:
        """Whether it already has room for a rule."""
        if (rule.table and not self.largest.table) or rule.families > self.largest.families:
            return False
        return self.demand(rule) <= self.demand(self.largest)

    def reserve(self, rule: "Rule") -> bool:
        """Make room for a rule, so that changing to it need not allocate.

        Return whether there was room, beside the link's. If not, release this universe: a new one
        may do with less. A rule with more states than any before it empties the history, whose
        entries must grow. The first rule with families always needs a new universe, of their class.
        """
        if rule.families and not self.largest.families:
            return False
        try:
            if not self.can_run(rule):
                self.world.reserve(rule)
                if self.background:
                    self.background.reserve(rule)
                more_states = rule.states > self.largest.states
                self.largest = self.covering([rule, self.largest])
                if self._bounded and more_states:
                    self._history = None
                    self._add_history()
        except MemoryError:
            return False
        return memory.has(memory.LINK_BYTES)

    def release(self) -> "Grid":
        """Drop the buffers, after which the universe cannot be used. Return its live cells.

        The collector scans the stack conservatively, so a stale pointer can keep this object alive.
        """
        if self._last_cells is None:
            half_planted = self.seed.planting and not self.seed.pattern
            self._last_cells = self.seed.grid if half_planted else self.world.cells.live
            self._history = self.background = self._bounded = self.infinite = None
            self.world = self.seed = None  # type: ignore[assignment]
            loading.release(INFINITE_PACKAGE)
        return self._last_cells

    def is_released(self) -> bool:
        return self._last_cells is not None

    def follow(self, follow: bool) -> None:
        """Have the infinite plane's window follow the action, or not."""
        if self.infinite:
            self.infinite.window.follow = follow

    def has_room_for(self, pattern: "Pattern", rule: "Rule") -> bool:
        """Whether the infinite plane can hold a pattern, under `rule` if it names none.

        It allocates only when it first has to count that pattern's tiles.
        """
        return not self.infinite or self.infinite.holds(pattern, self.seed, pattern.rule or rule)

    def sow_soup(self, chance: "Chance") -> None:
        """Make random cells the seed."""
        self.seed.pattern = None
        chance.scatter(self.seed.grid.bits, SOUP_PERCENT)

    def restart(self, rule: "Rule") -> None:
        """Go back to the seed. Call `work` until it has been planted."""
        self.seed.begin(self.world)
        if rule is not self.world.rule:
            self.world.set_rule(rule)
        if not self.seed.planting:
            self.begin()

    def edit(self, x: int, y: int, inverts: bool) -> None:
        """Bring a cell to life or, if it `inverts`, kill a live one. Then call `begin`."""
        alive = not inverts or self.world.cells.get(x, y) != 1  # as seen, even in mid-step
        self.world.fill(x, y, 1, alive)

    def begin(self) -> None:
        """Make what is there generation 0."""
        self.world.begin()
        self.runs = (self.runs + 1) & _RUNS_MASK
        if self._bounded and self.background:
            self.background.begin(self._bounded)
        if self._history:
            self._history.forget()

    def work(self) -> bool:
        """Do this frame's share of planting or replaying. Return False if there is none."""
        if self.seed.planting:
            self.seed.plant(self.world)
            if not self.seed.planting:
                self.begin()
        elif (
            self._bounded
            and self.background
            and self.world.period
            and self.background.lifespan is None
        ):
            self.background.replay(self._bounded)
        else:
            return False
        return True

    def is_stepping(self) -> bool:
        """Whether the infinite plane is part of the way through a step."""
        return bool(self.infinite and self.infinite.stepping)

    def step(self) -> None:
        """Move on one generation, and keep the last for `back`."""
        if self._history:
            self._history.push(self.world.cells)
        self.world.step()

    def back(self) -> bool:
        """Go back one generation. Return False if none has been kept."""
        if not (self._history and self._history.pop(self.world.cells)):
            return False
        self.world.begin(self.world.generation - 1)
        self.runs = (self.runs + 1) & _RUNS_MASK
        return True

    def snapshot(self, whole: bool) -> "Snapshot":
        """A copy of the cells on the panel or, if `whole`, of those beyond it too."""
        from lifeboard.life.snapshot import Snapshot, patch_of

        world = self.world
        patches = (
            self.infinite.patches()
            if whole and self.infinite
            else [patch_of(world.cells, world.rule)]
        )
        return Snapshot(patches, world.rule, world.generation, world.population())

    def status(self) -> "dict[str, Any]":
        """Life's keys of the link's `status`."""
        world, infinite = self.world, self.infinite
        status: dict[str, Any] = {
            "rule": world.rule.name,
            "edges": self.edges,
            "generation": world.generation,
            "population": world.population(),
            "outcome": "running" if self.seed.planting else world.outcome(),
            "period": 0 if infinite else world.period,
            "lifespan": self.background.lifespan if self.background and world.period else None,
        }
        if infinite:
            status.update(
                {"tiles": infinite.used, "pool": infinite.capacity, "tiles_lost": infinite.lost}
            )
            status["window"] = [infinite.window.x, infinite.window.y]
        return status

    def economise(self) -> bool:
        """Free the least missed of the optional things that are left. Return whether it did."""
        if self._history:
            self._history, self._shrunk = None, True
            loading.release(_HISTORY_MODULE)
        elif self.background:
            self.background = None
            loading.release(_BACKGROUND_MODULE)
        else:
            cycles = self._bounded and self._bounded.cycles
            return bool(cycles and cycles.economise())
        return True

    def economies(self) -> list[str]:
        """What has given way for want of memory."""
        if self.infinite:
            return ["the infinite plane has a smaller pool"] if self._shrunk else []
        economies = [] if self.background else ["lifespans are not found, nor soups tried ahead"]
        if self._shrunk:
            depth = self._history.depth if self._history else 0
            economies.append(f"the back control keeps {depth} generations")
        return economies

    def _largest_infinite_world(self, spare_bytes: int) -> "InfiniteWorld":
        """With as large a pool as there is room for."""
        from lifeboard.life.infinite.world import PICO_POOL_BYTES

        pool_bytes = wanted_bytes = min(PICO_POOL_BYTES, spare_bytes)
        gc.collect()
        if free_bytes := gc.mem_free():  # 0 on a port that cannot count
            pool_bytes = min(pool_bytes, free_bytes - memory.AMPLE_BYTES - _POOL_STEP_BYTES)
        while pool_bytes > _LEAST_POOL_BYTES:
            try:
                self._shrunk = pool_bytes < wanted_bytes
                return self._make_infinite_world(pool_bytes, memory.AMPLE_BYTES)
            except MemoryError:
                pool_bytes -= _POOL_STEP_BYTES
            gc.collect()  # or the next try would lie around the remains of this one
        self._shrunk = wanted_bytes > _LEAST_POOL_BYTES
        return self._make_infinite_world(_LEAST_POOL_BYTES, 0)

    def _make_infinite_world(self, pool_bytes: int, headroom: int) -> "InfiniteWorld":
        """The headroom is checked afterwards, so that the pool gets the longest stretch."""
        from lifeboard.life.infinite.world import InfiniteWorld

        world = InfiniteWorld(
            self.seed.grid.width, self.seed.grid.height, pool_bytes, self._honeycomb
        )
        world.reserve(self.largest)
        memory.require(headroom)
        return world

    def _add_background(self, width: int, height: int) -> None:
        """If there is room for it."""
        try:
            with memory.Headroom(self._ample_bytes):
                from lifeboard.life.background import BackgroundRunner

                background = BackgroundRunner(
                    width, height, self.edges, self._honeycomb, self._world_class
                )
                background.reserve(self.largest)
                self.background = background
        except MemoryError:
            pass

    def _add_history(self) -> None:
        """As long a history as there is room for, which is none if the background had no room."""
        try:
            if self.background:
                # Outside the headroom, since an import soon gives back most of what it takes.
                from lifeboard.life.history import History

                with memory.Headroom(self._ample_bytes):
                    self._history = History(self.world.cells, _HISTORY_BYTES)
        except MemoryError:
            loading.release(_HISTORY_MODULE)
        self._shrunk = not self._history or self._history.is_short
