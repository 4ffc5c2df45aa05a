"""Run copies of a bounded world out of sight, a few steps in each frame.

There are two uses, which take turns with one spare world, since memory is short:

- To find the lifespan of a run that has begun to repeat, replay it in two worlds, one of them
  a period ahead of the other. They first agree at the generation where the cycle begins.
- To choose a soup (a random start) for the idle show, try several, and keep the longest-lived.
"""

from micropython import const

from lifeboard.life.cells import Cells
from lifeboard.life.grid import Grid
from lifeboard.life.seed import SOUP_PERCENT
from lifeboard.life.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.rules import Rule
    from lifeboard.system.chance import Chance

_SOUPS_TO_TRY = const(16)

# A soup's score is the generation at which it is seen to repeat. A long period is noticed late,
# which would flatter its soup, so that score is divided.
_SHORT_PERIOD = const(8)
_LONG_PERIOD_DIVISOR = const(3)


class BackgroundRunner:
    """Finds the shown world's `lifespan`, and tries soups ahead of the idle show.

    Only the constructor and `reserve` allocate.
    """

    def __init__(
        self, width: int, height: int, edges: str, honeycomb: bool, kind: "type[World]" = World
    ) -> None:
        self.lifespan: int | None = None  # the generations before the cycle, once that is known
        self._origin = Cells(width, height)  # the shown world's generation 0
        self._lead = kind(width, height, edges, honeycomb)  # it runs the soups too
        self._trail = kind(width, height, edges, honeycomb, finds_period=False)
        self._replaying = self._trying_soup = False  # which use has `_lead`, if either
        self._soup = Grid(width, height)  # the start of the one that is being tried
        self._best = Grid(width, height)
        self._best_score = self._soups_tried = 0

    def reserve(self, rule: "Rule") -> None:
        """Allocate what `rule` needs."""
        self._origin.reserve(rule.states)
        self._lead.reserve(rule)
        self._trail.reserve(rule)

    def begin(self, world: World) -> None:
        """Remember the start of a new run. `world` must be at generation 0."""
        self._origin.copy_from(world.cells)
        self.lifespan = None
        self._replaying = False

    def replay(self, world: World) -> None:
        """Do one frame's share of finding `lifespan`. `world` must have found its period."""
        lead, trail = self._lead, self._trail
        if not self._replaying:
            self._replaying, self._trying_soup = True, False
            self._restart(lead, world)
            self._restart(trail, world)
        for _ in range(max(1, world.steps_per_frame // 2)):  # each round steps two worlds
            if lead.generation >= world.period:
                if lead.cells.same_as(trail.cells):
                    self.lifespan = trail.generation
                    return
                trail.step()
            lead.step()

    def look_ahead(self, rule: "Rule", chance: "Chance", cap: int) -> None:
        """Do one frame's share of trying soups for `take_soup`.

        No soup is run beyond `cap` generations, so one that lasts as long ends the search.
        """
        lead = self._lead
        if lead.rule is not rule:
            lead.set_rule(rule)
            self._trying_soup = False
            self._best_score = self._soups_tried = 0
        if self._soups_tried >= _SOUPS_TO_TRY or self._best_score >= cap:
            return
        if not self._trying_soup:
            self._start_soup(chance)
        for _ in range(lead.steps_per_frame):
            lead.step()
            if lead.period or lead.generation >= cap:
                self._score_soup()
                return

    def take_soup(self, rule: "Rule", into: Grid) -> bool:
        """Copy the best soup so far `into` a grid, and start a new search.

        Return False if no soup has been tried under this rule.
        """
        found = self._best_score > 0 and self._lead.rule is rule
        if found:
            into.copy_from(self._best)
        self._best_score = self._soups_tried = 0
        return found

    def _restart(self, copy: World, world: World) -> None:
        """Put `copy` at the generation 0 of `world`, under the same rule."""
        if copy.rule is not world.rule:
            copy.set_rule(world.rule)
            self._best_score = self._soups_tried = 0
        copy.cells.copy_from(self._origin)
        copy.begin()

    def _start_soup(self, chance: "Chance") -> None:
        chance.scatter(self._soup.bits, SOUP_PERCENT)
        self._lead.clear()
        self._lead.cells.live.copy_from(self._soup)
        self._lead.begin()
        self._trying_soup, self._replaying = True, False

    def _score_soup(self) -> None:
        """Finish with the soup that is being tried, and keep it if it is the best so far."""
        score = self._lead.generation
        if self._lead.period > _SHORT_PERIOD:
            score //= _LONG_PERIOD_DIVISOR
        if score > self._best_score:
            self._best_score = score
            self._best.copy_from(self._soup)
        self._soups_tried += 1
        self._trying_soup = False
