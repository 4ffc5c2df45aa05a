"""A world with its seed, its past and its ending: the same to a mode, bounded or infinite."""

from lifeboard.life.history import History
from lifeboard.life.scout import Scout
from lifeboard.life.seed import Seed, margin
from lifeboard.life.world import World
from lifeboard.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.pattern import Pattern
    from lifeboard.life.plane import Plane
    from lifeboard.life.rules import Rule

_HISTORY_BYTES = 16_384


class Universe:
    def __init__(
        self, width: int, height: int, edges: str, honeycomb: bool, spare_bytes: int
    ) -> None:
        self.edges = edges
        self.seed = Seed(width, height, honeycomb)
        self._honeycomb, self._spare_bytes = honeycomb, spare_bytes
        self.world: World | Plane
        self.scout: Scout | None = None
        self._history: History | None = None
        self._bounded: World | None = None
        self._plane: Plane | None = None
        if edges == "infinite":
            plane = load("lifeboard.life.plane")
            pool_bytes = max(plane.LEAST_POOL_BYTES, min(plane.PICO_POOL_BYTES, spare_bytes))
            self.world = self._plane = plane.Plane(width, height, pool_bytes, honeycomb)
        else:
            self.world = self._bounded = World(width, height, edges, honeycomb)
            self.scout = Scout(width, height, edges, honeycomb)

    def reserve(self, rules: "list[Rule]") -> None:
        """Make room for these rules, so that changing to one need not allocate."""
        for rule in rules:
            self.world.reserve(rule)
            if self.scout:
                self.scout.reserve(rule)
        cells = self.world.cells
        if self._bounded and not (self._history and self._history.planes > len(cells.ages)):
            self._history = None
            self._history = History(cells, min(_HISTORY_BYTES, self._spare_bytes))

    def release(self) -> None:
        """For good. A stale word on the stack may keep this object, but then not its memory."""
        self._history = self.scout = self._bounded = self._plane = None
        del self.world

    def follow(self, follow: bool) -> None:
        if self._plane:
            self._plane.follow = follow

    def has_room_for(self, pattern: "Pattern") -> bool:
        """On the infinite plane. On a bounded one, `Pattern.objection` has the last word."""
        if not self._plane:
            return True
        width, height = self.seed.grid.width, self.seed.grid.height
        left, top = margin(width, pattern.width), margin(height, pattern.height, self._honeycomb)
        return self._plane.fits(pattern.runs(left, top), pattern.rule or self._plane.rule)

    def restart(self, rule: "Rule") -> None:
        """Go back to the seed. Call `work` until it has been planted."""
        self.seed.begin(self.world)
        if rule is not self.world.rule:
            self.world.set_rule(rule)
        if not self.seed.planting:
            self.begin()

    def begin(self) -> None:
        """Make what is there generation 0."""
        self.world.begin()
        if self._bounded and self.scout and self._history:
            self.scout.begin(self._bounded)
            self._history.forget()

    def work(self) -> bool:
        """Do this frame's share of planting or replaying. Return False if there is none."""
        if self.seed.planting:
            self.seed.plant(self.world)
            if not self.seed.planting:
                self.begin()
        elif self._bounded and self.scout and self.world.period and self.scout.lifespan is None:
            self.scout.replay(self._bounded)
        else:
            return False
        return True

    def step(self) -> None:
        if self._history:
            self._history.push(self.world.cells)
        self.world.step()

    def back(self) -> bool:
        if not (self._history and self._history.pop(self.world.cells)):
            return False
        self.world.begin(self.world.generation - 1)
        return True

    def status(self) -> "dict[str, Any]":
        world, plane = self.world, self._plane
        status: dict[str, Any] = {
            "rule": world.rule.name,
            "edges": self.edges,
            "generation": world.generation,
            "population": world.population(),
            "outcome": world.outcome(),
            "period": 0 if plane else world.period,
            "lifespan": self.scout.lifespan if self.scout and world.period else None,
        }
        if plane:
            status.update({"tiles": plane.used, "pool": plane.capacity, "tiles_lost": plane.lost})
            status["window"] = [plane.window_x, plane.window_y]
        return status
