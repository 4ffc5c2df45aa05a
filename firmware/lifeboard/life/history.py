"""The latest generations of a bounded world, in a ring, for going back."""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.cells import Cells
    from lifeboard.viper import ptr8

_DEPTH = 64


@micropython.viper
def _move(target: ptr8, to: int, source: ptr8, start: int, count: int):  # type: ignore[no-untyped-def]
    for at in range(count):
        target[to + at] = source[start + at] & 0xFF


class History:
    def __init__(self, cells: "Cells", most_bytes: int) -> None:
        self.planes = 1 + len(cells.ages)
        self._live_size = len(cells.live.bits)
        self._size = self.planes * self._live_size
        self._depth = max(1, min(_DEPTH, most_bytes // self._size))
        self._ring = bytearray(self._depth * self._size)
        self._next = self._count = 0

    def forget(self) -> None:
        self._count = 0

    def push(self, cells: "Cells") -> None:
        at = self._next * self._size
        _move(self._ring, at, cells.live.bits, 0, self._live_size)
        at += self._live_size
        _move(self._ring, at, cells.age_bits, 0, self._size - self._live_size)
        self._next = (self._next + 1) % self._depth
        self._count = min(self._count + 1, self._depth)

    def pop(self, cells: "Cells") -> bool:
        if not self._count:
            return False
        self._next = (self._next - 1) % self._depth
        self._count -= 1
        at = self._next * self._size
        _move(cells.live.bits, 0, self._ring, at, self._live_size)
        at += self._live_size
        _move(cells.age_bits, 0, self._ring, at, self._size - self._live_size)
        return True
