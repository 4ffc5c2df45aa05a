"""Lifeboard's firmware. All is internal but `Mode` and `Context`, of `lifeboard.modes`."""

from lifeboard import system
from lifeboard.system import packs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = "0.2.0"

# These two packages were found on the disk. On a board, the rest of the modules are in packs.
if packs.mount(__file__.rpartition("/")[0]):
    mount: "Any" = packs.MOUNT  # MicroPython's __path__ is one str, and not a list
    __path__, system.__path__ = mount, mount + "/system"
