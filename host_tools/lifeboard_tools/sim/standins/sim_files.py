"""Stands in for `open` and `os`, with littlefs's habits. The board's root is our folder.

A file's new contents appear all at once, when it is closed. The host hears of each change
just before it happens, and may cut the power or say that the disk is full.
"""

import os as _os

import bus
import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_ENOSPC = 28
_BLOCK_BYTES = 4096
_BLOCKS = {"pico-w": 212, "pico2": 768, "pico2-w": 640, "rp2350": 768}.get(bus.chip, 352)
_ERASE_NS = 0 if bus.port == "pc" else 45_000_000
_FOLDER = 0x4000

_open = open
sep = "/"
_ROOT = _os.getcwd() + "/"


def _local(path: str) -> str:
    """Turn a path on the board into one within our folder, which `..` cannot leave."""
    if path.startswith(_ROOT):  # as CPython gives a module's __file__
        path = path[len(_ROOT) :]
    parts: list[str] = []
    for part in path.split("/"):
        if part == "..":
            parts = parts[:-1]
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(["."] + parts)


def _announce(needs_room: bool) -> None:
    """Tell the host that the files are about to change, and raise if there is no room."""
    if bus.request(events.FLASH_WRITE) and needs_room:
        raise OSError(_ENOSPC) if bus.ON_MICROPYTHON else OSError(_ENOSPC, "ENOSPC")


class _UnclosedFile:
    """A file that is open for writing. Its contents take effect when it is closed.

    Until then they wait beside the board's folder, since the chip does not hold them on the heap.
    """

    def __init__(self, path: str, append: bool) -> None:
        try:
            _os.stat(path)
        except OSError:
            _announce(False)
        _open(path, "ab").close()
        self._path, self._mode = path, "ab" if append else "wb"
        self._waiting = f"../draft{id(self)}"
        self._file: Any = _open(self._waiting, "w+b")

    def write(self, data: "Any") -> int:
        if self._file is None:
            raise ValueError("the file is closed")
        self._file.write(data.encode() if isinstance(data, str) else data)
        return len(data)

    def close(self) -> None:
        draft, self._file = self._file, None
        if draft is None:
            return
        try:
            _announce(draft.tell() > 0)
            bus.spend(_ERASE_NS)
            draft.seek(0)
            with _open(self._path, self._mode) as file:
                while piece := draft.read(256):
                    file.write(piece)
        finally:
            draft.close()
            _os.remove(self._waiting)

    def __enter__(self) -> "_UnclosedFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_file(path: "str | bytes", mode: str = "r") -> "Any":
    path = path.decode() if isinstance(path, bytes) else path
    if "w" in mode or "a" in mode:
        return _UnclosedFile(_local(path), "a" in mode)
    return _open(_local(path), mode) if "b" in mode else _open(_local(path), encoding="utf-8")


def stat(path: str) -> tuple[int, ...]:
    found = _os.stat(_local(path))
    folder = found[0] & _FOLDER
    return (folder or 0x8000, 0, 0, 0, 0, 0, 0 if folder else found[6], 0, 0, 0)


def listdir(path: str = "") -> list[str]:
    return sorted(_os.listdir(_local(path)))


def ilistdir(path: str = "") -> "Iterator[tuple[str, int, int, int]]":
    for name in listdir(path):
        found = stat(path + "/" + name)
        yield name, found[0], 0, found[6]


def _bytes_in(path: str) -> int:
    return sum(
        _bytes_in(path + "/" + name) if kind == _FOLDER else size
        for name, kind, _, size in ilistdir(path)
    )


def _blocks_used(path: str) -> int:
    """Count a folder's blocks. A slot's loose modules count as the packs that a board has."""
    if path.startswith("/slot_") and "/lifeboard/" in path:
        return -(-_bytes_in(path) // _BLOCK_BYTES)
    return 2 + sum(
        _blocks_used(path + "/" + name) if kind == _FOLDER else -(-size // _BLOCK_BYTES)
        for name, kind, _, size in ilistdir(path)
    )


def statvfs(path: str) -> tuple[int, ...]:
    free = 0 if bus.request(events.FLASH_WRITE, 0, 1) else _BLOCKS - _blocks_used("")
    return (_BLOCK_BYTES, _BLOCK_BYTES, _BLOCKS, free, free, 0, 0, 0, 0, 255)


def getcwd() -> str:
    return "/"


def mkdir(path: str) -> None:
    _announce(True)
    _os.mkdir(_local(path))


def remove(path: str) -> None:
    _announce(False)
    (_os.rmdir if stat(path)[0] == _FOLDER else _os.remove)(_local(path))


rmdir = remove


def rename(old: str, new: str) -> None:
    _announce(False)
    getattr(_os, "replace", _os.rename)(_local(old), _local(new))


def sync() -> None:
    pass
