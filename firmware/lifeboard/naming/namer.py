"""Take a census of the running world when it is worth trying, and keep the answer true.

A census is of one generation, and a glider may yet hit a block. So afterwards the census's own copy
of the cells runs on: first well ahead, to see whether the objects will last, and then a step ahead
of the world. The answer is given only for generations in which that copy saw nothing meet.
"""

from micropython import const

from lifeboard.life.census.census import KNOWN, SHORT_PERIOD, WORKING, Census, can_name
from lifeboard.life.census.colony import EVERY_GROUP
from lifeboard.life.census.reading import read_grid, read_plane
from lifeboard.naming.headcount import Headcount

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.universe import Universe
    from lifeboard.modes import Context
    from lifeboard.modes.common.cell_mode import CellMode
    from lifeboard.naming.tour import Tour

# The longest period that is looked for, beside SHORT_PERIOD. It grows with the hope of finding one.
_COMMON_PERIOD = const(16)
_LONGEST_PERIOD = const(64)

_LONGEST_SIDE = const(48)
_FEWEST_KINDS = const(12)
_CELLS_PER_KIND = const(32)

_LASTING = const(48)  # generations, in which a glider goes all round a 12x12 torus
_MOST_BEHIND = const(64)  # generations: beyond this, a new census is quicker than catching up
_CALM_MS = const(800)  # from when objects are known, and nobody is touching, until the tour
_NEVER = const(-1)


class Namer:
    """In each frame, call `work` a few times unless it `is_resting`, and then call `guide`.

    Only the constructor and `status` allocate.
    """

    def __init__(self, context: "Context", mode: "CellMode", most_cells: int, spells: bool) -> None:
        """If it `spells`, it has a `tour`, which it begins when a person's pattern has settled."""
        self._context, self._mode = context, mode
        most_kinds = _FEWEST_KINDS + most_cells // _CELLS_PER_KIND
        self.census = Census(most_cells, most_kinds, _LONGEST_PERIOD, _LONGEST_SIDE)
        self.tour: Tour | None = None
        if spells:
            from lifeboard.naming import tour

            self.tour = tour.Tour(context, mode, self.census)
        self._asked = False  # whether anyone has asked for `status`
        self._universe: Universe | None = None
        self._run = self._tiles_lost = 0  # the universe's, when it was last looked at
        self._headcount = Headcount()  # which chooses what to try while nobody asks
        self._skipped_at = _NEVER  # a generation that was not worth a try
        self._taken_at = _NEVER  # the generation that the census is of
        self._window_x = self._window_y = 0  # and where the infinite plane's window then was
        self._verdict = WORKING  # the last on this run
        self._collides = False  # whether objects meet after the census's `quiet` generations
        self._placed_at = _NEVER  # the world's generation, when the colony last reached it
        self.left = self.top = 0  # the key of the panel's top left cell, in that generation
        self._calm_ms = 0
        self._toured = False

    def is_resting(self) -> bool:
        """Whether it has done with this generation. That is far quicker to ask than `work` is."""
        generation = self._notice_changes().world.generation
        if generation == self._skipped_at:
            return not (self._asked or self._mode.is_waiting())
        return generation == self._placed_at

    def work(self) -> bool:
        """Do a millisecond's share or so, and return whether there is more to do now."""
        universe = self._notice_changes()
        if not (self._is_wanted() or self._mode.showing or universe.world.period):
            self._headcount.count(universe)
        if self._taken_at == _NEVER:
            self._consider(universe)
        elif self.census.verdict is KNOWN:
            self._follow(universe)
        elif 0 < self._period_to_try(universe) != self.census.longest_period:
            self._forget()
        elif self._mode.is_waiting() and universe.world.generation != self._taken_at:
            self._forget()  # it has been stepped, or has only now paused
        elif self.census.verdict is WORKING:
            if not self.census.work():
                self._verdict = self.census.verdict
        elif universe.world.generation != self._taken_at:
            if self._is_wanted() or not universe.world.period:  # or it would fail again
                self._forget()
        if self._taken_at == _NEVER:
            return False
        is_behind = self._placed_at != universe.world.generation
        return self.census.is_working() or (self.census.verdict is KNOWN and is_behind)

    def is_touring(self) -> bool:
        """Whether the tour covers the mode's picture. A touch ends it."""
        tour = self.tour
        if not (tour and tour.showing):
            return False
        self._notice_changes()
        if self._context.untouched_ms < _CALM_MS or self._mode.is_waiting():
            tour.showing = False
        return tour.showing

    def is_known(self) -> bool:
        """Whether the census holds for the present generation."""
        universe, census = self._notice_changes(), self.census
        if self._taken_at == _NEVER or census.verdict is not KNOWN:
            return False
        return census.repeat > 0 or universe.world.generation - self._taken_at <= census.quiet

    def is_placed(self) -> bool:
        """Whether the census's colony has the cells of the present generation."""
        return self.is_known() and self._placed_at == self._mode.universe().world.generation

    def status(self) -> "dict[str, Any]":
        """The keys `objects` and `census` of the link's `status`."""
        if not self._asked:  # until now it has not tried hard
            self._asked, self._verdict = True, WORKING
            if self.census.verdict is not KNOWN:
                self._forget()
        if self.is_known():
            return {"objects": self.census.objects(), "census": KNOWN}
        if not can_name(self._mode.universe().world.rule):
            return {"objects": None, "census": "unsupported"}
        return {"objects": None, "census": WORKING if self._verdict is KNOWN else self._verdict}

    # Taking a census

    def _notice_changes(self) -> "Universe":
        """Forget the census if the cells have changed by anything but the rule."""
        universe = self._mode.universe()
        if universe is not self._universe or universe.runs != self._run or universe.seed.planting:
            self._universe, self._run = universe, universe.runs
            self._verdict, self._toured = WORKING, False
            self._headcount.forget()
            self._forget()
        if universe.infinite and universe.infinite.lost != self._tiles_lost:
            self._tiles_lost = universe.infinite.lost
            self._forget()
        return universe

    def _forget(self) -> None:
        self._skipped_at = self._taken_at = self._placed_at = _NEVER
        self._collides, self._calm_ms = False, 0
        if self.tour:
            self.tour.showing = False

    def _is_wanted(self) -> bool:
        """Whether somebody is waiting for the answer."""
        return self._asked or (self.tour is not None and not self._mode.showing)

    def _period_to_try(self, universe: "Universe") -> int:
        """The longest period that is worth looking for now, or 0 if none is."""
        if universe.world.period or self._mode.is_waiting():
            return _LONGEST_PERIOD
        if self._is_wanted():
            return _COMMON_PERIOD
        return SHORT_PERIOD if self._headcount.is_promising(universe.world.generation) else 0

    def _consider(self, universe: "Universe") -> None:
        """Begin a census, if one is worth trying."""
        census, world = self.census, universe.world
        census.longest_period = self._period_to_try(universe)
        self._skipped_at = _NEVER if census.longest_period else world.generation
        if not census.longest_period or universe.seed.planting or not can_name(world.rule):
            return
        if universe.is_stepping():  # its tiles hold no whole generation until a later frame
            return
        census.begin(world.rule, universe.edges, world.width, world.height)
        self._taken_at = world.generation
        if infinite := universe.infinite:
            self._window_x, self._window_y = infinite.window.x, infinite.window.y
            read_plane(census, infinite.window)
        else:
            read_grid(census, world.cells.live)
        if census.verdict is not WORKING:
            self._verdict = census.verdict

    # Keeping it true

    def _follow(self, universe: "Universe") -> None:
        """Run the colony ahead, or towards the world's generation."""
        census, generation = self.census, universe.world.generation
        if generation == self._placed_at:
            return
        if not universe.infinite and 0 < universe.world.period <= census.quiet:
            census.repeat = census.repeat or universe.world.period
        age = generation - self._taken_at
        if census.repeat:
            age %= census.repeat
        elif age > census.quiet + (0 if self._collides else _MOST_BEHIND):
            self._toured = self._toured and not self._collides
            self._forget()
            return
        elif census.quiet < _LASTING and not self._collides:
            self._run_to(_LASTING)
            return
        if self._run_to(age):
            self._place(universe)

    def _run_to(self, age: int) -> bool:
        """Take the colony towards a generation, and the step from it. Return if it is there."""
        census = self.census
        colony = census.colony
        if colony.generation > age:
            colony.restart(EVERY_GROUP)
        for _ in range(census.share):
            if not colony.ready:
                colony.work(False)
            elif colony.trouble:
                self._collides = True
                return colony.generation == age
            else:
                census.quiet = max(census.quiet, colony.generation + 1)
                if colony.generation == age:
                    return True
                colony.turn()
        return False

    def _place(self, universe: "Universe") -> None:
        """Note that the colony has reached the world, and where the panel now lies over it."""
        self._placed_at = universe.world.generation
        self.left = self.top = self.census.colony.corner
        if infinite := universe.infinite:
            self.left += infinite.window.x - self._window_x
            self.top += infinite.window.y - self._window_y
        if self.tour:
            self.tour.move_to(self.left, self.top)

    def guide(self) -> None:
        """Begin any tour, once a person's objects have run undisturbed for a moment."""
        if not (tour := self.tour):
            return
        if self._toured:
            self.is_touring()  # which notices a touch, even while a name is being spelt
            return
        mode, census = self._mode, self.census
        if self._placed_at <= 0 or mode.showing or mode.is_waiting():
            self._calm_ms = 0
            return
        self._calm_ms = min(self._calm_ms + self._context.frame_ms, self._context.untouched_ms)
        # One object alone can run into nothing but an edge, which is no reason to keep quiet.
        is_alone = census.kinds.used == 1 and census.kinds.all[0].count == 1
        if self._calm_ms >= _CALM_MS and (is_alone or not self._collides) and self.is_placed():
            self._toured = True
            tour.begin()
