"""Where main.py comes in: make importing quick, then hand over."""

import gc
import os
import sys

import lifeboard
from lifeboard.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOUNT = "/run"  # short, since MicroPython keeps the path of every module for good
_GARBAGE_BYTES = 64_000
_ENOENT = 2
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
# Files may override these, so MicroPython would search the whole path at each import of one.
_BUILT_IN = ("array", "io", "json", "machine", "os", "random", "select", "time")

listings: dict[bytes, bytes] = {}  # of the package's folders. Emptying it does no harm.


class _Listed:
    """The package, as a filesystem that remembers its folders' listings.

    The importer asks about three names for each module, and littlefs reads and checksums
    each folder on the way for every one of them. That would be half of the start-up time.
    """

    def __init__(self, package: str) -> None:
        self._package = package

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Any":
        return os.ilistdir(self._package + path)

    def stat(self, path: str) -> tuple[int, ...]:
        # In bytes, since MicroPython searches all the names that it knows for each new str.
        folder, name = path.encode().rsplit(b"/", 1)
        if folder not in listings:
            names: Any = os.listdir(self._package.encode() + folder)
            listings[folder] = b"/" + b"/".join(names) + b"/"
        if name and b"/" + name + b"/" not in listings[folder]:
            raise OSError(_ENOENT)
        return _FILE if b"." in name else _FOLDER

    def open(self, path: str, mode: str) -> "Any":
        return open(self._package + path, mode)


def _quicken_imports(slot: str) -> None:
    for name in _BUILT_IN:
        sys.modules[name] = __import__(name)
    try:
        load_from: Any = lifeboard
        __import__("vfs").mount(_Listed(slot + "/lifeboard"), _MOUNT)
        load_from.__path__ = _MOUNT
    except (ImportError, OSError):  # it is only a speed-up, and may be mounted already
        pass


def run(slot: str) -> None:
    # Left alone, garbage builds up until the heap is full, and what lasts is strewn all over it.
    gc.threshold(_GARBAGE_BYTES)
    _quicken_imports(slot)
    load("lifeboard.supervisor").run(slot)
