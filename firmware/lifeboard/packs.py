"""Import compiled modules from packs: a file for each folder, with its modules end to end.

littlefs gives every file a block of 4 KB, so two slots of loose modules would not fit a Pico W.
It also checksums each folder on the way to every name that the importer tries, which would be
half of the start-up time. The file `index` has a line for each module: path, pack and offset.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOUNT = "/run"  # short, since MicroPython keeps the path of every module for good
_ENOENT = 2
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

# Bytes, since MicroPython searches all the names that it knows for each new str.
index = b""  # emptying it does no harm


class _Packs:
    """As much of a filesystem as the importer and mpremote ask for."""

    def __init__(self, package: str) -> None:
        self._package = package.encode() + b"/"

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Any":
        return iter(())

    def statvfs(self, path: str) -> tuple[int, ...]:
        return (0,) * 10

    def stat(self, path: str) -> tuple[int, ...]:
        if "." in path:
            self._entry(path.encode() + b" ")
            return _FILE
        self._entry(path.encode().rstrip(b"/") + b"/")
        return _FOLDER

    def open(self, path: str, mode: str) -> "Any":
        """The importer reads to the module's end, and no further."""
        pack, offset = self._entry(path.encode() + b" ").split()
        file = open(self._package + pack, "rb")
        file.seek(int(offset))
        return file

    def _entry(self, start: bytes) -> bytes:
        """The rest of the index's first line that starts so."""
        global index
        if not index:
            with open(self._package + b"index", "rb") as file:
                index = file.read()
        at = index.find(b"\n" + start) + 1
        if not at:
            raise OSError(_ENOENT)
        return index[at + len(start) : index.find(b"\n", at)]


def mount(package: "Any") -> "Any":
    """Return where the package's modules are: in packs, or else in its own folder, as source."""
    packs = _Packs(package)
    try:
        packs.stat("/")
    except OSError:
        return package
    __import__("vfs").mount(packs, _MOUNT)
    return _MOUNT
