"""The board's side of flashing. mpremote runs this from RAM, and then the host's calls to it.

Each call prints a line, since the host takes a long silence for a hang.
"""

import gc
import sys

# An owner's os.py, say, must not stand in for MicroPython's. This lasts until the next reset, so
# it covers mpremote's own imports too.
sys.path[:] = [".frozen"]

import binascii  # noqa: E402
import hashlib  # noqa: E402
import os  # noqa: E402

import machine  # noqa: E402

_FOLDER = 0x4000
_CHUNK = 512
_RP2_FLASH = 0x1000_0000


def _report(*fact: object) -> None:
    print("fact", repr(fact))


def _digest(path: str) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk)
    return binascii.hexlify(digest.digest()).decode()


def _quote(path: str) -> None:
    with open(path, "rb") as file:
        while chunk := file.read(_CHUNK):
            _report("content", path, chunk)


def _walk(path: str, wanted: "tuple[str, ...]") -> None:
    status = os.stat(path)
    if status[0] & _FOLDER:
        _report("folder", path)
        for name in os.listdir(path):
            _walk(path + "/" + name, wanted)
        return
    _report("file", path, status[6], _digest(path))
    if path in wanted:
        _quote(path)


def _small_flash_mb() -> "int | None":
    """The size of an RP2's flash, if that is 1 or 2 MB. Past its end, a flash chip repeats."""
    words = range(_RP2_FLASH, _RP2_FLASH + 64, 4)
    for megabytes in (1, 2):
        if all(machine.mem32[at] == machine.mem32[at + (megabytes << 20)] for at in words):
            return megabytes
    return None


def survey(prefixes: "tuple[str, ...]", wanted: "tuple[str, ...]") -> None:
    """Describe this MicroPython and what starts with `prefixes`, and quote the `wanted` files."""
    python = sys.implementation
    board = getattr(python, "_machine", sys.platform)
    _report("system", board, tuple(python.version)[:3], getattr(python, "_mpy", None))
    _report("heap", gc.mem_free() + gc.mem_alloc())
    if sys.platform == "rp2":
        _report("flash", _small_flash_mb())
    disk = os.statvfs("/")
    _report("disk", disk[0], disk[3])
    for name in os.listdir():
        if any(name.startswith(prefix) for prefix in prefixes):
            _walk(name, wanted)


def quote_folder_with(folder: str, ending: str) -> None:
    """Quote a folder's files if one has this ending. Any that cannot be read are passed over."""
    try:
        names = os.listdir(folder)
    except OSError:
        return
    if any(name.endswith(ending) for name in names):
        for name in names:
            path = folder + "/" + name
            try:
                _quote(path)
            except OSError:
                _report("content", path, b"?")  # so that no part passes for the whole


def remove(path: str) -> None:
    print("remove", path)
    if os.stat(path)[0] & _FOLDER:
        os.rmdir(path)
    else:
        os.remove(path)


def make_folder(path: str) -> None:
    print("make", path)
    os.mkdir(path)


def copy(source: str, target: str) -> None:
    print("copy", target)
    with open(source, "rb") as old, open(target, "wb") as new:
        while chunk := old.read(_CHUNK):
            new.write(chunk)


def verify(path: str, digest: str) -> None:
    print("verify", path)
    if _digest(path) != digest:
        raise OSError(path + " was damaged on the way")


def rename(source: str, target: str) -> None:
    print("rename", target)
    os.rename(source, target)
