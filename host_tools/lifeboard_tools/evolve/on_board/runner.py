"""Sent to an engine, where it drives the firmware's World or InfiniteWorld.

It prints the final cells as lines of `x y state x y state ...`, or else `!` and the name of
the limit that stopped it.
"""

from lifeboard.life.rules import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.life.infinite.world import InfiniteWorld
    from lifeboard.life.world import World

_BATCH = 300  # numbers to a line
_GRACE = 250  # a run too long to finish may spend 1/250 of the limit on finding a period


class Evolution:
    """Loads a pattern into a world, steps it within limits, and prints the result."""

    world: "World | InfiniteWorld"

    def put(self, runs: str) -> None:
        """Add runs of cells, given as `x y count state x y count state ...`."""
        numbers = [int(word) for word in runs.split()]
        for at in range(0, len(numbers), 4):
            if self.overflowed():
                return
            self.world.fill(*numbers[at : at + 4])

    def finish(self, generations: int, max_work: int, max_population: int) -> None:
        """Step the world, and print its cells or the limit that stopped it."""
        limit = self._advance(generations, max_work)
        if not limit and self.world.population() > max_population:
            limit = "population"
        if limit:
            print("!" + limit)
            return
        numbers: list[int] = []
        for cell in self.living():
            numbers.extend(cell)
            if len(numbers) >= _BATCH:
                print(*numbers)
                numbers = []
        print(*numbers)

    def _advance(self, left: int, max_work: int) -> str:
        """Go `left` generations on, and return the name of the limit that stopped it, or ""."""
        if not self.overflowed():
            self.world.begin()
        work = 0
        while not self.overflowed():
            if period := self.proven_period():
                left %= period
            if not left:
                return ""
            cost = self.cost() * (1 + len(self.world.cells.ages))
            if work + cost > max_work // _GRACE and left > (max_work - work) // cost:
                return "work"
            self.world.step()
            work += cost
            left -= 1
        return "tiles"

    def overflowed(self) -> bool:
        """Whether the world has lost cells for want of room."""
        return False

    def proven_period(self) -> int:
        """Return a period with which the world is certain to repeat from now on, or 0."""
        raise NotImplementedError

    def cost(self) -> int:
        """Return the work of the next step, in blocks of 32x32 cells."""
        raise NotImplementedError

    def living(self) -> "Iterator[tuple[int, int, int]]":
        """Yield x, y and state for each cell that is not dead."""
        raise NotImplementedError


class Bounded(Evolution):
    """An evolution on a grid with edges."""

    world: "World"

    def __init__(self, rule: str, width: int, height: int, edges: str) -> None:
        from lifeboard.life.world import World

        kind = World
        if parse(rule).families:
            from lifeboard.life.families.world import FamilyWorld

            kind = FamilyWorld
        self.world = kind(width, height, edges)
        self.world.reserve(parse(rule))
        self.world.set_rule(parse(rule))

    def colour(self) -> None:
        """Give each group of cells a colour, under a rule with families."""
        from lifeboard.life.families.colouring import Colouring

        world = self.world
        colouring = Colouring(world.width, world.height, world.edges)
        is_busy = colouring.begin(world, None)
        while is_busy:
            is_busy = colouring.work(world)

    def proven_period(self) -> int:
        return self.world.period

    def cost(self) -> int:
        return ((self.world.cells.width + 31) >> 5) * ((self.world.cells.height + 31) >> 5)

    def living(self) -> "Iterator[tuple[int, int, int]]":
        cells = self.world.cells
        grids, stride = [cells.live] + cells.ages, cells.live.stride
        for y in range(cells.height):
            row = cells.live.first + y * stride
            if any(any(grid.bits[row : row + stride]) for grid in grids):
                for x in range(cells.width):
                    if state := cells.get(x, y):
                        yield x, y, state


class Unbounded(Evolution):
    """An evolution on the infinite plane."""

    world: "InfiniteWorld"

    def __init__(self, rule: str, tiles: int) -> None:
        """Make room for so many `tiles` or, given 0, for as many as a Pico has."""
        from lifeboard.life.infinite.world import PICO_POOL_BYTES, InfiniteWorld, pool_bytes_for

        parsed = parse(rule)
        self.world = InfiniteWorld(
            1, 1, pool_bytes_for(tiles, parsed.states) if tiles else PICO_POOL_BYTES
        )
        self.world.reserve(parsed)
        self.world.set_rule(parsed)

    def overflowed(self) -> bool:
        return self.world.lost > 0

    def proven_period(self) -> int:
        return 0 if self.world.awake else 2

    def cost(self) -> int:
        return 1 + self.world.awake + (self.world.used >> 4)

    def living(self) -> "Iterator[tuple[int, int, int]]":
        return self.world.living()
