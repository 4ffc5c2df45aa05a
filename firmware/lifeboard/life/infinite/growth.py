"""Tell whether a pattern is still growing beyond a window that repeats.

A window that repeats may be looking at a gun, or at a puffer's trail. So while it repeats, the
population is counted now and then.
"""

from micropython import const

from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.infinite.world import InfiniteWorld

# These are all in generations.
_LEAST_BETWEEN_COUNTS = const(12)  # a count reads every tile, even those asleep
_SHIP_PERIOD = const(4)  # counts are a multiple of this apart, to find ships in the same phase
_STEADY = const(36)  # a population that is the same at every count for so long has stopped growing
_PATIENCE = const(400)  # so has one that sets no record for so long. A switch engine takes 384.

_TILE_AREA_SHIFT = const(10)
_MOST_LOST_COUNTED = const(0x3FFFF)  # keeps the area of the lost tiles a small integer


def _population_in_window(world: "InfiniteWorld") -> int:
    return world.cells.live.population() if world.rule.families else world.cells.population()


class Growth:
    """Presumes that a pattern is `growing` from when its window begins to repeat."""

    def __init__(self) -> None:
        self.growing = 0  # for how many more generations it counts as growing, with no new record
        self._until_count = 0  # generations, or 0 while growth is not being watched
        self._size = self._record = 0  # at the last count, and the greatest at any
        self._steady = 0  # for how many generations the counts have been the same

    def update(self, world: "InfiniteWorld") -> None:
        """Bring `growing` up to date. Call it once for each generation."""
        if not (world.window.period and world.awake):
            self.growing = self._until_count = self._size = self._record = 0
        elif self._until_count > 1:
            self._until_count -= 1
        else:
            interval = world.window.period
            while interval < _LEAST_BETWEEN_COUNTS or interval % _SHIP_PERIOD:
                interval += world.window.period
            self._until_count = interval
            self._judge(world, interval)

    def _judge(self, world: "InfiniteWorld", interval: int) -> None:
        """Count the cells, `interval` generations on. A tile that was lost counts as full."""
        size = world.population() + (min(world.lost, _MOST_LOST_COUNTED) << _TILE_AREA_SHIFT)
        self._steady = count_up(self._steady, interval) if size == self._size else 0
        self._size = size
        if self._steady >= _STEADY or size == _population_in_window(world):
            self.growing = 0  # it has stopped, or it is all in the window
        elif size > self._record:
            self.growing = _PATIENCE
        else:
            self.growing = max(self.growing - interval, 0)
        self._record = max(self._record, size)
