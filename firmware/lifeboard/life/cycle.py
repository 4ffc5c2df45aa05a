"""Find a world's period exactly, in constant memory.

Save the cells at a checkpoint, and wait for them to come round again. Whole grids are compared,
not hashes, so a match is a proof, and the first match gives the shortest period. If it does
not come, save them afresh and wait twice as long (Brent's method). That can notice an old
world's last blinker hundreds of generations late, so a second checkpoint never waits long.

Live cells are compared as bytes, which is quick but needs their ghosts filled. Dying cells are
looked at only when the live ones match.
"""

from micropython import const

from lifeboard.life.cells import Cells
from lifeboard.system.clock import count_up

_SHORT_WAIT = const(8)  # generations


class _Checkpoint:
    """One saved generation, which is replaced when it has waited in vain for a match."""

    def __init__(self, width: int, height: int, doubles: bool) -> None:
        """If it `doubles`, each wait is twice as long as the last."""
        self.saved = Cells(width, height)
        self._live = self.saved.live
        self._doubles = doubles
        self._age = self._wait = 0  # generations: since it was saved, and until it is replaced
        self._dying = False  # whether the rule has dying states

    def save(self, cells: Cells, dying: bool, wait: int) -> None:
        if dying:
            self.saved.copy_from(cells)
        else:
            self._live.copy_from(cells.live)
        self._dying, self._age, self._wait = dying, 0, wait

    def period(self, cells: Cells, live: bytearray) -> int:
        """Take the next generation, whose live bits are `live`. Return its period, or else 0."""
        self._age = age = self._age + 1
        if live == self._live.bits and (not self._dying or cells.same_as(self.saved)):
            return age
        if age == self._wait:
            age = count_up(age, age) if self._doubles else age
            self.save(cells, self._dying, age)
        return 0


class CycleFinder:
    """Looks at a world's generations in turn, and reports when they begin to repeat."""

    def __init__(self, width: int, height: int) -> None:
        self._patient = _Checkpoint(width, height, True)
        # If this is None, for want of memory, every period is still found, but some later.
        self._quick: _Checkpoint | None = None
        try:
            self._quick = _Checkpoint(width, height, False)
        except MemoryError:
            pass

    def reserve(self, states: int) -> None:
        """Make room for cells of so many states."""
        self._patient.saved.reserve(states)
        if self._quick:
            self._quick.saved.reserve(states)

    def economise(self) -> bool:
        """Do without the quick checkpoint. Return whether there was one to free."""
        had_quick, self._quick = self._quick is not None, None
        return had_quick

    def start(self, cells: Cells, states: int) -> None:
        """Forget the past, and take `cells` as the first generation."""
        self._patient.save(cells, states > 2, 2 * _SHORT_WAIT)
        if self._quick:
            self._quick.save(cells, states > 2, _SHORT_WAIT)

    def period(self, cells: Cells, previous: Cells) -> int:
        """Take the next generation and the one before it. Return the period, or 0 if none shows.

        Give it every generation in turn, until it returns a period.
        """
        live = cells.live.bits
        if live == previous.live.bits and cells.same_as(previous):
            return 1
        quick = self._quick
        return (quick and quick.period(cells, live)) or self._patient.period(cells, live)
