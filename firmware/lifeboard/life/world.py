"""A bounded universe: its cells, their age in generations, and how the story ends."""

from lifeboard.clock import count_up
from lifeboard.life import kernels
from lifeboard.life.cycle import CycleFinder
from lifeboard.life.edges import fill_edges
from lifeboard.life.grid import Grid


class World:
    def __init__(self, width: int, height: int, wrap: bool) -> None:
        self.cells = Grid(width, height)
        self.previous = Grid(width, height)
        self.wrap = wrap
        self._cycles = CycleFinder(width, height)
        self.begin()

    def begin(self) -> None:
        """Make `cells` generation 0. Call it after any edit."""
        fill_edges(self.cells, self.wrap)
        self.previous.clear()
        self._cycles.start(self.cells)
        self.generation = 0
        self.period = 0  # until one is proved

    def step(self) -> None:
        self.cells, self.previous = self.previous, self.cells
        kernels.step(self.previous, self.cells, kernels.TORUS if self.wrap else kernels.DEAD)
        self.generation = count_up(self.generation, 1)
        if not self.period:
            self.period = self._cycles.period(self.cells, self.previous)

    def outcome(self) -> str:
        if self.period == 1:
            return "still" if self.cells.population() else "extinct"
        return "cycle" if self.period else "running"
