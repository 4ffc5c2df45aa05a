"""What goes on a board: main.py, a slot of firmware, and the pointer that joins them."""

import json

from lifeboard_tools.boards import Description
from lifeboard_tools.resources import FIRMWARE_PACKAGE, MAIN_PY

POINTER = "lifeboard.slot"
SLOTS = ("slot_a", "slot_b")

Files = dict[str, bytes]


def build_slot(description: Description) -> Files:
    """A slot's files, by their path within it."""
    files = {
        path.relative_to(FIRMWARE_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(FIRMWARE_PACKAGE.rglob("*.py"))
    }
    files["board.json"] = json.dumps(description.values, separators=(",", ":")).encode()
    return files


def fresh_install(slot: Files) -> Files:
    """The whole filesystem of a board that has been flashed once."""
    files = {f"{SLOTS[0]}/{path}": data for path, data in slot.items()}
    return files | {POINTER: SLOTS[0].encode(), "main.py": MAIN_PY.read_bytes()}
