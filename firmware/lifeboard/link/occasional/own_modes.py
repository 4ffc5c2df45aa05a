"""The requests that read the owner's own modes, for a backup. No request writes code."""

import os
from binascii import b2a_base64

from micropython import const

from lifeboard.system.loading import OWN_MODES
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_PIECE_BYTES = const(90)
_FOLDER = const(0x4000)  # in the mode that os.stat gives first
_UNRESERVED = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/"


def do_modes(requests: "Requests") -> "Reply":
    for path in _paths():
        yield _percent_encoded(path)
    yield {}


def do_mode(requests: "Requests", wanted: str) -> "Reply":
    """Only a path that `modes` lists is opened, so none leads out of the folder."""
    found = [path for path in _paths() if _percent_encoded(path) == wanted]
    if not found:
        raise MistakeError("mode", f"no such file in {OWN_MODES}. See: modes")
    with open(f"{OWN_MODES}/{found[0]}", "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            yield b2a_base64(piece).decode().strip()
    yield {}


def _paths() -> "Iterator[str]":
    """The path of each file in the folder, and in any folders within it."""
    folders = [""] if OWN_MODES in os.listdir() else []
    while folders:
        folder = folders.pop(0)
        for name in sorted(os.listdir(f"{OWN_MODES}/{folder}".rstrip("/"))):
            if not os.stat(f"{OWN_MODES}/{folder}{name}")[0] & _FOLDER:
                yield folder + name
            elif name != "__pycache__":
                folders.append(f"{folder}{name}/")


def _percent_encoded(path: str) -> str:
    return "".join(
        [chr(byte) if bytes((byte,)) in _UNRESERVED else f"%{byte:02X}" for byte in path.encode()]
    )
