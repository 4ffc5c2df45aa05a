"""Keep a stretch of a cramped board's heap for opening files.

An open file needs over a kilobyte in one piece. With little to spare, what lasts would in time
break up every such stretch, and nothing could then be stored or backed up.
"""

from lifeboard.system import packs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Empty, or else the one thing that takes up the room: at first a block, and then the latest file.
holders: list[object] = []


def keep() -> None:
    """Take the room, if it can be had. Imports will use it too."""
    packs.open_pack = packs.open_compiled = open_file
    try:
        holders[:] = [bytearray(1152)]  # the size of littlefs's open file
    except MemoryError:
        pass


def open_file(path: str, mode: str) -> "Any":
    """Open a file as `open` does, with any room that is kept given over to it."""
    if not holders:
        return open(path, mode)
    holders[0] = None
    try:
        holders[0] = open(path, mode)  # noqa: SIM115
    except (OSError, MemoryError):
        keep()
        raise
    return holders[0]
