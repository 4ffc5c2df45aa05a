"""Keep a pack open from one import to the next, while the firmware starts.

To open a file, littlefs checksums each folder on the way to it. Over some eighty modules, that
would put the first frame off by 50 ms.
"""

import io

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_GET_BUFFER_SIZE = const(11)  # a stream's `ioctl`, in MicroPython's py/stream.h
_LARGEST_BUFFER = const(255)  # that the importer will use


class OpenPack(io.IOBase):
    """A stream of the pack that was last opened. Closing it leaves the file open."""

    def __init__(self) -> None:
        self._path = b""
        self._file: Any = io.BytesIO()

    def open(self, path: bytes, mode: str) -> "OpenPack":
        if path != self._path:
            self._file.close()
            self._path = b""  # in case there is no memory to open the next
            self._path, self._file = path, open(path, mode)  # noqa: SIM115
            self.seek, self.readinto = self._file.seek, self._file.readinto
        return self

    def ioctl(self, request: int, argument: int) -> int:
        return _LARGEST_BUFFER if request == _GET_BUFFER_SIZE else 0
