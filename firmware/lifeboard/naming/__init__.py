"""Name the objects of a running Life, in the time that frames leave over. It is loaded on demand.

Read the modules in this order:

    tour.py        picks out each kind of object on the wall, and spells its name
    headcount.py   tells whether a census is likely to find anything
    namer.py       Namer, which takes a census when it is worth it, and keeps the answer true
"""

import gc

from micropython import const

from lifeboard.system import loading, memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.modes import Context
    from lifeboard.naming.namer import Namer
    from lifeboard.system.watchdog import Watchdog

# Each comes before those that import it, since imports within imports take much of the stack.
_MODULES = (
    "life.census",  # which brings the names of all the rest
    "life.transitions",
    "life.census.colony",
    "life.census.apgcode",
    "life.census.kinds",
    "life.census.census",
    "life.census.reading",
    "naming.headcount",
    "naming.namer",
)

# The census has room for so many cells. A soup's ash has one in about 35 of a panel's alive.
_FEWEST_CELLS = const(80)
_PANEL_CELLS_PER_MORE = const(16)
_MORE_ON_INFINITE_PLANE = const(640)

# The least that it takes of a Pico's heap.
_CODE_BYTES = const(27 * 1024)
_BYTES_PER_CELL = const(35)


def make_namer(context: "Context", life: "Any", watchdog: "Watchdog") -> "Namer":
    """Load the code, and return a namer for the mode `life`, or raise MemoryError.

    It counts before it tries, since loading is slow, and its names stay in the heap for good.
    """
    cells = context.width * context.height
    most_cells = _FEWEST_CELLS + cells // _PANEL_CELLS_PER_MORE
    if context.settings["edges"] == "infinite":
        most_cells += _MORE_ON_INFINITE_PLANE
    headroom = memory.ample_for(cells) - memory.SLACK_BYTES  # since nothing comes after it
    gc.collect()
    if 0 < gc.mem_free() < _CODE_BYTES + _BYTES_PER_CELL * most_cells + headroom:
        raise MemoryError
    spells = context.settings["naming"] == "spell"
    with memory.Headroom(headroom):
        for name in _MODULES + (("naming.tour",) if spells else ()):
            loading.load("lifeboard." + name)
            watchdog.feed()
        from lifeboard.naming.namer import Namer

        return Namer(context, life, most_cells, spells)
