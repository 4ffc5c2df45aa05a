"""Keep part of the heap free, so that the link can always answer.

A figure for free memory says little about a heap that is broken into small pieces. So we find
out by allocating: whatever is made while some blocks are held back leaves those blocks free.
"""

import gc

from micropython import const

from lifeboard.system import file_room, packs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Enough for the longest reply, and for storing a setting.
LINK_BYTES = const(8 * 1024)
# What is optional (undo history, look-ahead, a larger pool) leaves room for a sent pattern too.
AMPLE_BYTES = const(15 * 1024)
# What is optional and comes before any mode (the chatter filter, the banner) leaves room for Life.
_MOST_BEFORE_MODES_BYTES = const(24 * 1024)
_SMALLEST_LIFE_BYTES = const(17 * 1024)  # with the link's
_LIFE_BYTES_PER_CELL = const(3)
# With less than this, no mode or plane fits. Even an import that fails keeps its names for good.
BEFORE_IMPORT_BYTES = const(14 * 1024)
SLACK_BYTES = const(1024)  # for what a mode makes after its optional things
_PATTERN_BYTES_PER_CELL = const(4)  # two patterns, the old and the new, at two characters a cell

_BLOCK_BYTES = const(1328)  # the link needs nothing longer in one piece than a pack's listing
_LARGE_BYTES = const(3 * _BLOCK_BYTES)  # for a file, what is written to it, and the reply
_SMALL_BLOCK_BYTES = const(256)  # all else, even a sent pattern, is in pieces of this size

_PLENTY_BYTES = const(128 * 1024)
_ROOMY_BYTES = const(80 * 1024)  # to spare, which no tight board has
_PACKING_GARBAGE_BYTES = const(3_000)
_LEAST_GARBAGE_BYTES = const(14_000)
_FILLING_BYTES = const(100 * 1024)  # with less free before Life's mode loads, the heap will fill
_NO_THRESHOLD = const(-1)
_TIGHT_GARBAGE_BYTES = const(48_000)
_MOST_GARBAGE_BYTES = const(64_000)


def ample_for(cells: int) -> int:
    """What optional things must leave on a bounded grid of so many cells."""
    return min(AMPLE_BYTES, LINK_BYTES + SLACK_BYTES + _PATTERN_BYTES_PER_CELL * cells)


def before_modes(cells: int) -> int:
    """What must be left for Life, on so many cells, by optional things that are made before it."""
    return min(_MOST_BEFORE_MODES_BYTES, _SMALLEST_LIFE_BYTES + _LIFE_BYTES_PER_CELL * cells)


def collect_early(spare_bytes: int) -> None:
    """Have garbage collected long before the heap is full, and the sooner the less is spare.

    Left to build up, it strews what lasts all over the heap, and no long stretch stays free.
    """
    gc.threshold(max(_LEAST_GARBAGE_BYTES, min(spare_bytes, _MOST_GARBAGE_BYTES)))


def collect_early_if_filling() -> None:
    """Half way through the start, collect sooner, and the more so if the heap will fill."""
    gc.collect()
    collect_early(0 if gc.mem_free() < _FILLING_BYTES else _TIGHT_GARBAGE_BYTES)


class Headroom:
    """Holds back so many bytes for the length of a `with` block, or raises MemoryError.

    A few large blocks are held first, of which any room that is kept for files counts as one.
    The rest may lie in the heap's smaller holes.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._blocks: list[bytearray] = []

    def __enter__(self) -> None:
        packs.listings.clear()  # which an import will read again
        usual_bytes = gc.threshold()
        gc.threshold(_NO_THRESHOLD)  # since these blocks are no garbage
        try:
            for _ in range(len(file_room.holders), min(self._size, _LARGE_BYTES) // _BLOCK_BYTES):
                self._blocks.append(bytearray(_BLOCK_BYTES))
            for _ in range((self._size - _LARGE_BYTES) // _SMALL_BLOCK_BYTES):
                self._blocks.append(bytearray(_SMALL_BLOCK_BYTES))
        except MemoryError:
            self._blocks.clear()
            raise
        finally:
            gc.threshold(usual_bytes)

    def __exit__(self, *_: object) -> None:
        self._blocks.clear()


class Packing:
    """Has garbage collected very often, for the length of a `with` block, if memory is short.

    That is slow. But what lasts then fills the heap's holes in order, and spares long stretches.
    """

    def __init__(self, wanted: bool = True, spare_bytes: int = 0) -> None:
        """A board with many `spare_bytes` collects less often, and so is held up for less long."""
        self._wanted = wanted
        self._garbage_bytes = _PACKING_GARBAGE_BYTES * (2 if spare_bytes > _ROOMY_BYTES else 1)

    def __enter__(self) -> None:
        self._usual_bytes = gc.threshold()
        if self._wanted and gc.mem_free() < _PLENTY_BYTES:
            gc.threshold(self._garbage_bytes)

    def __exit__(self, *_: object) -> None:
        gc.threshold(self._usual_bytes)


def if_room(size: int, make: "Callable[[], None]") -> None:
    """Make something optional, unless that would leave less than `size` bytes free."""
    try:
        with Headroom(size):
            make()
    except MemoryError:
        pass


def has(size: int) -> bool:
    """Whether so many bytes are free."""
    try:
        require(size)
    except MemoryError:
        return False
    return True


def has_enough_in_pieces() -> bool:
    """Whether the link can do with two large blocks, since half as much again is free in all.

    A mode's machine code may take the heap's long stretches, and yet leave many times the bytes.
    """
    gc.collect()
    return gc.mem_free() >= LINK_BYTES * 3 // 2 and has(2 * _BLOCK_BYTES)


def require(size: int) -> None:
    """Raise MemoryError unless so many bytes are free."""
    with Headroom(size):
        pass
