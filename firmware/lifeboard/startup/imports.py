"""Import all that a panel always runs. This code is then unloaded."""

import io
import sys

from micropython import const

from lifeboard.system import loading, memory, packs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from lifeboard.board import Board
    from lifeboard.system.watchdog import Watchdog

# A slot of source takes seconds to compile, so it is imported in steps, with the watchdog fed after
# each. tests/chip/test_start_up.py fails if a step grows too long.
_STEPS = (
    "lifeboard.config.store",
    "lifeboard.link.link",
    "lifeboard.switches.opening",
    "lifeboard.life.world",
    "lifeboard.life.universe",
    "lifeboard.modes.life",
    "lifeboard.leds.fader",
)

_GET_BUFFER_SIZE = const(11)  # a stream's `ioctl`, in MicroPython's py/stream.h
_LARGEST_BUFFER = const(255)  # that the importer will use


class _OpenPack(io.IOBase):
    """A stream that keeps a pack open from one import to the next, though the importer closes it.

    To open a file, littlefs checksums each folder on the way to it. Over some eighty modules, that
    would put the first frame off by 50 ms.
    """

    def __init__(self) -> None:
        self._path = b""
        self._file: Any = io.BytesIO()

    def open(self, path: bytes, mode: str) -> "_OpenPack":
        if path != self._path:
            self.release()
            self._path, self._file = path, open(path, mode)  # noqa: SIM115
            self.seek, self.readinto = self._file.seek, self._file.readinto
        return self

    def release(self) -> None:
        """Really close the pack. Until then littlefs lists it, and so its buffer is never freed."""
        self._file.close()
        self._path = b""

    def ioctl(self, request: int, argument: int) -> int:
        return _LARGEST_BUFFER if request == _GET_BUFFER_SIZE else 0


def _modules(board: "Board") -> "Iterator[str]":
    """The modules to load, with the app last."""
    yield from _STEPS
    is_source = str(sys.modules["lifeboard"].__file__).endswith(".py")
    if is_source and not board.tight:
        from lifeboard.link import occasional

        yield from occasional.keep_for_good()
    yield "lifeboard.app"


def load_firmware(board: "Board", watchdog: "Watchdog") -> None:
    """Import the app and the link, and all that they import."""
    pack = _OpenPack()
    packs.open_compiled = pack.open
    try:
        for name in _modules(board):
            if name == "lifeboard.modes.life" and board.tight:
                memory.collect_early_if_filling()
            loading.load(name)
            watchdog.feed()
    finally:
        packs.open_compiled = open
        pack.release()
