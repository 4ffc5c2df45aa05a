"""Find a world's period exactly, in constant memory.

Keep a snapshot and wait for it to come round again. Whole grids are compared, not
hashes, so a match is a proof, and the first match gives the shortest period. If it does
not come, take a new snapshot and wait twice as long (Brent's method). That can notice
an old world's last blinker hundreds of generations late, so a second watch never waits long.
"""

from lifeboard.clock import count_up
from lifeboard.life.grid import Grid

_SHORT_WAIT = 8


class _Watch:
    def __init__(self, width: int, height: int, doubles: bool) -> None:
        self._snapshot = Grid(width, height)
        self._doubles = doubles
        self._age = self._patience = 0

    def start(self, grid: Grid, patience: int) -> None:
        self._snapshot.copy_from(grid)
        self._age, self._patience = 0, patience

    def period(self, grid: Grid) -> int:
        self._age += 1
        if grid.bits == self._snapshot.bits:
            return self._age
        if self._age == self._patience:
            self.start(grid, count_up(self._age, self._age) if self._doubles else self._age)
        return 0


class CycleFinder:
    def __init__(self, width: int, height: int) -> None:
        self._quick = _Watch(width, height, False)
        self._patient = _Watch(width, height, True)

    def start(self, grid: Grid) -> None:
        self._quick.start(grid, _SHORT_WAIT)
        self._patient.start(grid, 2 * _SHORT_WAIT)

    def period(self, grid: Grid, previous: Grid) -> int:
        """Give it each generation in turn until it returns a period rather than 0."""
        if grid.bits == previous.bits:
            return 1
        return self._quick.period(grid) or self._patient.period(grid)
