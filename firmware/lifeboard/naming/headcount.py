"""Tell from a world's population whether a census of it is likely to find anything.

Counting costs far less than a census, which finds nothing in a changing world. The population of
gliders and blinkers repeats, and a small seed may be an object as it stands.
"""

from micropython import const

from lifeboard.life.census.census import SHORT_PERIOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.universe import Universe

_FEW_CELLS = const(24)
_STEADY_COUNTS = const(3)
_NEVER = const(-1)


class Headcount:
    """Counts the live cells once in every SHORT_PERIOD generations."""

    def __init__(self) -> None:
        self._alike = 0  # how many counts in a row have been the same
        self.forget()

    def forget(self) -> None:
        self._counted_at = self._population = _NEVER  # a generation, and its live cells

    def count(self, universe: "Universe") -> None:
        """Count the present generation, if that is due."""
        generation = universe.world.generation
        if generation % SHORT_PERIOD or generation == self._counted_at or universe.is_stepping():
            return
        population = universe.world.population()
        self._alike = min(self._alike + 1, _STEADY_COUNTS) if population == self._population else 1
        self._counted_at, self._population = generation, population

    def is_promising(self, generation: int) -> bool:
        """Whether this generation was counted, and is a small seed or has a steady population."""
        if generation != self._counted_at:
            return False
        is_small_seed = not generation and self._population <= _FEW_CELLS
        return is_small_seed or self._alike == _STEADY_COUNTS
