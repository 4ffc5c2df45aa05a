"""Sent to an engine after evolve's runner.py. It steps a world, and takes the firmware's census.

A census tells what is there now. That the objects stay so for good is proved here: none that
travels can come near another, and a whole period later each is where it should be.

Each public method prints one JSON object, with `verdict`, `generation` and `objects`.
"""

import json

from lifeboard.life.census.census import Census, can_name
from lifeboard.life.census.colony import Colony, x_and_y

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard_tools.evolve.on_board.runner import Evolution

    Cell = tuple[int, int]

_STRIDE = 120  # generations between counts of the population. The common periods divide it.
_LONGEST_GROWTH_CYCLE = 24  # strides: a gun of period 46 takes 23, and a switch engine 16
_LEAST_GROWTH = 12  # strides of steady growth, after which a pattern is given up
_OTHER_RULES_COST = 3  # times the work of Life, which has kernels of its own
_FEW_CELLS = 100  # so that a census costs little, even if they have not settled
_PHASES_TRIED = 8  # of a grid that repeats, as a spark can be misplaced in one of them


class Stop(Exception):
    """A limit has been reached. The argument is the verdict."""


class Track:
    """One object's velocity, and a moving box that holds it and the cells round it."""

    def __init__(self, cells: "list[Cell]", period: int, dx: int, dy: int) -> None:
        self.cells, self.period, self.dx, self.dy = cells, period, dx, dy
        self.velocity = (dx / period, dy / period)
        # Within a period it spreads by at most a cell a generation, and lags the moving box.
        margin = period + max(abs(dx), abs(dy))
        self.spans = [(min(axis) - margin, max(axis) + margin) for axis in zip(*cells)]

    def time_to_pass(self, other: "Track") -> float:
        """Return when the two boxes last overlap, or 0 if they never do, or never part."""
        if self.velocity == other.velocity:
            return 0
        first, last = 0.0, float("inf")
        for axis in (0, 1):
            closing = self.velocity[axis] - other.velocity[axis]
            least = other.spans[axis][0] - self.spans[axis][1]
            most = other.spans[axis][1] - self.spans[axis][0]
            if closing:
                begins, ends = sorted((least / closing, most / closing))
                first, last = max(first, begins), min(last, ends)
            elif not least <= 0 <= most:
                return 0
        return last if first <= last else 0

    def cells_after(self, generations: int) -> "list[Cell]":
        """Return its cells after a whole number of its periods."""
        laps = generations // self.period
        return [(x + laps * self.dx, y + laps * self.dy) for x, y in self.cells]


def _tracks(census: Census, cells: "list[Cell]") -> "list[Track]":
    """Return a track for each object of a finished census, to which these cells were added."""
    members: dict[int, list[Cell]] = {}
    for index, cell in enumerate(cells):
        members.setdefault(census.colony.groups[index], []).append(cell)
    tracks = []
    for group, own_cells in members.items():
        kind = census.kinds.all[census.kind_of[group]]
        dx, dy = _move(census.colony, group, kind.period) if kind.far else (0, 0)
        tracks.append(Track(own_cells, kind.period, dx, dy))
    return tracks


def _move(colony: Colony, group: int, period: int) -> "Cell":
    """Run one spaceship alone for its period, and return how far it goes."""

    def first_cell() -> "Cell":
        return x_and_y(min(colony.places[colony.start : colony.start + colony.count]))

    colony.restart(group)
    from_x, from_y = first_cell()
    for _ in range(period):
        while not colony.ready:
            colony.work(False)
        colony.turn()
    to_x, to_y = first_cell()
    return to_x - from_x, to_y - from_y


def _squeezed(positions: "list[int]", widest_gap: int) -> "dict[int, int]":
    """Map positions along an axis to ones around 0, with no gap wider than this."""
    ordered = sorted(set(positions))
    near = [0]
    for before, after in zip(ordered, ordered[1:]):
        near.append(near[-1] + min(after - before, widest_gap))
    return {far: place - near[-1] // 2 for far, place in zip(ordered, near)}


def _is_growing(populations: "list[int]") -> bool:
    """Whether the latest counts have risen by the same amount in every cycle of some length."""
    for cycle in range(1, _LONGEST_GROWTH_CYCLE + 1):
        span = cycle + max(2 * cycle, _LEAST_GROWTH)
        if len(populations) >= span:
            latest = populations[-span:]
            gains = {after - before for before, after in zip(latest, latest[cycle:])}
            if len(gains) == 1 and gains.pop() > 0:
                return True
    return False


def _common_period(tracks: "list[Track]") -> int:
    common = 1
    for track in tracks:
        step = common
        while common % track.period:
            common += step
    return common


class Survey:
    """Steps the world of an Evolution within limits, and prints its objects."""

    def __init__(
        self, run: "Evolution", edges: str, cells: int, kinds: int, period: int, side: int
    ) -> None:
        """The last four are the most that the census has room for."""
        self._run, self._edges = run, edges
        self._census = Census(cells, kinds, period, side)
        self._most_cells = cells
        self._widest_gap = 2 * period + 4  # nothing crosses that while the census looks
        self._generation = self._work_left = 0
        self._objects: list[dict[str, object]] = []
        self._tracks: list[Track] = []

    def as_one(self) -> None:
        """Report all the cells as one object."""
        self._report(lambda: self._look(as_one=True), 0)

    def after(self, generations: int, max_work: int) -> None:
        """Report the objects after exactly so many generations."""
        self._report(lambda: self._look_after(generations), max_work)

    def once_settled(self, max_generations: int, max_work: int) -> None:
        """Report the objects that the pattern ends as, and a generation by which it has."""
        self._report(lambda: self._look_once_settled(max_generations), max_work)

    def _report(self, look: "Callable[[], str]", max_work: int) -> None:
        self._work_left = max_work
        try:
            if not can_name(self._run.world.rule):
                raise Stop("unsupported")
            if self._run.overflowed():
                raise Stop("too large")
            self._run.world.begin()
            verdict = look()
        except Stop as stop:
            verdict = stop.args[0]
        report = {"verdict": verdict, "generation": self._generation, "objects": self._objects}
        print(json.dumps(report))

    def _look_after(self, generations: int) -> str:
        if self._edges == "infinite" and self._settle(generations, has_goal=True):
            return "known"
        while left := generations - self._generation:
            if period := self._run.proven_period():
                self._generation += left - left % period
                self._step(left % period)
            else:
                self._step(1)
        return self._look()

    def _look_once_settled(self, limit: int) -> str:
        if self._edges == "infinite":
            return "known" if self._settle(limit, has_goal=False) else "unsettled"
        if self._is_one_object_on_a_torus():
            return "known"
        start = self._cells()
        while not (period := self._run.proven_period()):
            if self._generation == limit:
                return "known" if self._is_one_object_on_a_torus() else "unsettled"
            self._step(1)
        self._step(-self._generation % period)
        if self._cells() == start:
            self._generation = 0
        for _ in range(min(period, _PHASES_TRIED)):
            if (verdict := self._look()) != "changing":
                return verdict
            self._step(1)
        return "entangled"

    def _is_one_object_on_a_torus(self) -> bool:
        """Such an object lasts, though a spaceship may take very long to be back where it began."""
        if self._edges != "torus" or self._run.world.population() > _FEW_CELLS:
            return False
        return self._look() == "known" and [one["count"] for one in self._objects] == [1]

    def _settle(self, limit: int, has_goal: bool) -> bool:
        """On the infinite plane, step until the objects are proved to last, or up to `limit`.

        A census costs many steps. So it is taken when the population is as it was a stride ago,
        and otherwise ever more seldom. A growing pattern is given up, unless the limit is a goal
        that is within reach.
        """
        populations: list[int] = []
        not_before = not_after = tries = 0
        while self._generation < limit:
            populations.append(self._run.world.population())
            left = limit - self._generation
            if not has_goal or left * self._cost() > self._work_left:
                if populations[-1] > self._most_cells:
                    raise Stop("too large")
                if _is_growing(populations):
                    raise Stop("growing")
            is_steady = populations[-2:-1] == populations[-1:]
            if self._generation >= (not_before if is_steady else not_after):
                # Each try is in another phase, as some show better what belongs together.
                self._step(min(tries % _STRIDE, left))
                now, tries = self._generation, tries + 1
                wait = self._time_to_pass() if self._look() == "known" else now / 8 + 1
                if not wait and self._lasts(limit):
                    self._generation = now
                    return True
                not_before, not_after = now + int(wait), 8 * now + 4 * _STRIDE
            self._step(min(_STRIDE - self._generation % _STRIDE, limit - self._generation))
        return False

    def _time_to_pass(self) -> float:
        """Return how long it is until no two objects of the last census can meet."""
        ships = [track for track in self._tracks if track.dx or track.dy]
        return max([0.0] + [ship.time_to_pass(other) for ship in ships for other in self._tracks])

    def _lasts(self, limit: int) -> bool:
        """Step until every object is in its present phase again, and see that each is in place."""
        period = _common_period(self._tracks)
        if self._generation + period > limit:
            return False
        self._step(period)
        return self._cells() == {cell for one in self._tracks for cell in one.cells_after(period)}

    def _step(self, generations: int) -> None:
        for _ in range(generations):
            self._work_left -= self._cost()
            if self._work_left < 0:
                raise Stop("work")
            self._run.world.step()
            self._generation += 1
            if self._run.overflowed():
                raise Stop("too large")

    def _cost(self) -> int:
        """Return the work of the next step."""
        return self._run.cost() * (1 if self._run.world.rule.is_life else _OTHER_RULES_COST)

    def _cells(self) -> "set[Cell]":
        return {(x, y) for x, y, _ in self._run.living()}

    def _look(self, as_one: bool = False) -> str:
        """Take a census of the present generation, and return its verdict."""
        world, census = self._run.world, self._census
        if world.population() > self._most_cells:
            return "too large"
        cells = places = sorted(self._cells())
        if self._edges == "infinite":  # whose gliders may be further off than a census can count
            across = _squeezed([x for x, _ in cells], self._widest_gap)
            down = _squeezed([y for _, y in cells], self._widest_gap)
            places = [(across[x], down[y]) for x, y in cells]
        census.begin(world.rule, self._edges, world.width, world.height, as_one)
        for x, y in places:
            census.add(x, y)
        while census.work():
            pass
        if census.verdict == "known":
            self._objects = census.objects()
            self._tracks = _tracks(census, cells)
        return census.verdict
