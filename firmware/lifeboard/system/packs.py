"""Import modules from packs: a few files, each with many modules end to end.

littlefs gives every file a block of 4 KB, so two slots of loose modules would not fit a Pico W.
It also checksums each folder on the way to every name that the importer tries, which is slow.

A pack starts with the length of its listing, then the listing: a line `NAME/` for each folder, and
then `NAME OFFSET LENGTH` for each module, with no LENGTH if it is compiled. A large folder has a
pack of its own, so that no listing is long, and all else is in core.pack. The host imports this
file too, and finds no packs.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOUNT = "/run"  # short, since MicroPython keeps the path of every module for good
LARGE_FOLDERS = (b"board", b"leds", b"life", b"link", b"modes", b"switches")
_DIGITS = 6  # of a length or an offset
_ENOENT = 2
# What os.stat gives. The importer looks only at the kind.
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

# Bytes, since MicroPython searches all the names that it knows for each new str.
listings: dict[bytes, bytes] = {}  # by pack. Emptying it does no harm.
open_pack: "Any" = open  # or, on a cramped board, file_room.py's
open_compiled: "Any" = open  # the same or, at the start, what startup/imports.py has for it


class _PackFilesystem:
    """As much of a filesystem as the importer and mpremote ask for."""

    def __init__(self, package: str) -> None:
        self._package = package.encode() + b"/"
        self._out_of_memory = False  # in a `stat`, until the `open` that follows

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def ilistdir(self, path: str) -> "Any":
        return iter(())

    def statvfs(self, path: str) -> tuple[int, ...]:
        return (0,) * 10

    def stat(self, path: str) -> tuple[int, ...]:
        """The importer takes any exception for a missing module. So `open` raises MemoryError."""
        try:
            return _FILE if self._out_of_memory else self._kind_of(path)
        except MemoryError:
            self._out_of_memory = True
            return _FILE

    def _kind_of(self, path: str) -> tuple[int, ...]:
        if path.endswith("py") and "." in path:
            self._find(path, b" ")
            return _FILE
        if path != "/":
            self._find(path, b"/")
        return _FOLDER

    def open(self, path: str, mode: str) -> "Any":
        """The importer reads a compiled module only to its end, but source to the file's."""
        if self._out_of_memory:
            self._out_of_memory = False
            raise MemoryError
        pack, place = self._find(path, b" ")
        is_compiled = path.endswith(".mpy")
        opener = open_compiled if is_compiled else open_pack
        file = opener(self._package + pack + b".pack", "rb")
        file.seek(int(place[:_DIGITS]))
        if is_compiled:
            return file
        with file:
            return __import__("io").BytesIO(file.read(int(place[_DIGITS:])))

    def listing(self, pack: bytes) -> bytes:
        """The pack's table of contents, read once."""
        if pack not in listings:
            with open_pack(self._package + pack + b".pack", "rb") as file:
                listings[pack] = file.read(int(file.read(_DIGITS)))
        return listings[pack]

    def _find(self, path: str, ending: bytes) -> tuple[bytes, bytes]:
        """Return the pack that lists a path, and for a module its offset and any length.

        `ending` is what follows the name in a listing: a space for a module, a slash for a folder.
        """
        whole = path.encode()[1:]
        pack, _, name = whole.partition(b"/")
        if not (name and pack in LARGE_FOLDERS):
            pack, name = b"core", whole
        listing = self.listing(pack)
        # Searching is slow, and the importer tries each name as a folder, as source and compiled.
        first_end = listing.find(b" ")  # of the first module's name, which follows every folder's
        is_like_first = name[-3:] == listing[first_end - 3 : first_end]
        at = listing.find(b"\n" + name + ending, 0, len(listing) if is_like_first else first_end)
        if at < 0:
            raise OSError(_ENOENT)
        at += len(name) + 2
        return pack, listing[at : at + 2 * _DIGITS + 1]


def mount(package: str) -> bool:
    """Make the packs in the package's folder appear at MOUNT. Return False if there are none."""
    packs = _PackFilesystem(package)
    try:
        packs.listing(b"core")
    except OSError:
        return False
    __import__("vfs").mount(packs, MOUNT)
    return True
