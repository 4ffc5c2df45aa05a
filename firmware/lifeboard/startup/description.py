"""Read the slot's description as a Board. This code, and any that it loads, is then unloaded.

Checking a description takes a Pico a third of a second, and its names stay in memory for good. So
the host, which runs the same checks, puts their result in the slot, as the file CHECKED:

    a line of JSON    the attributes of the Board, Chain and Bank, and CRC-32s of board.json and
                      of the rest
    the rest          each cell's position in the chain, as the bytes of that array

A board.json that has been changed since is checked on the board.
"""

import json
import sys
from array import array
from binascii import crc32

from lifeboard.config import settings
from lifeboard.system.loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.board import Board

DESCRIPTION = "board.json"
CHECKED = "lifeboard/board.checked"

_PIECE_BYTES = 256


class _Attributes:
    """Stands for a Board, a Chain or a Bank, each of which is plain data.

    It has no method, which would keep this whole module in memory.
    """


def _object_of(values: "dict[str, Any]") -> "Any":
    made = _Attributes()
    for name in values:
        setattr(made, name, values[name])
    return made


def read(slot: str) -> "Board":
    """Raises OSError or ValueError if the description is missing or bad."""
    try:
        board = _read_checked(slot)
    except Exception:  # it is absent, damaged or out of date
        board = _check(slot)
    if board.port != sys.platform:
        raise ValueError(f"chip: this board is not the {board.chip} that it names.")
    return board


def _check(slot: str) -> "Board":
    from lifeboard.board import validate

    with open(f"{slot}/{DESCRIPTION}") as file:
        description = json.load(file)
    if not isinstance(description, dict):
        raise ValueError("board.json does not hold a description.")
    board = validate(description)
    unload("lifeboard.board")
    return board


def _crc_of(path: str) -> int:
    crc = 0
    with open(path, "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            crc = crc32(piece, crc)
    return crc


def _read_checked(slot: str) -> "Board":
    with open(f"{slot}/{CHECKED}", "rb") as file:
        values = json.loads(file.readline())
        positions = array(values["typecode"], range(values["cells"]))
        file.readinto(positions)
    if values["crcs"] != [_crc_of(f"{slot}/{DESCRIPTION}"), crc32(positions)]:
        raise ValueError
    board = _object_of(values["board"])
    board.defaults = settings.defaults()
    board.defaults.update(values["defaults"])
    board.leds = _object_of(values["leds"])
    board.leds.positions = positions
    board.bank = values["bank"] and _object_of(values["bank"])
    if board.bank and isinstance(values["bank"].get("inverted"), int):
        board.bank.inverted = range(board.bank.inverted)
    return board  # type: ignore[no-any-return]
