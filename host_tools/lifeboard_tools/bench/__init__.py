"""The speed table. The scripts in on_board/ do the timing, on the chip's own clock. Internal."""

import json
from pathlib import Path
from typing import Any

from lifeboard_tools.slot import POINTER

Figures = dict[str, Any]

# After mpremote's soft reset, main.py has not run to put the live slot on the path.
_FIND_SLOT = f"""\
import sys
with open({POINTER!r}) as pointer:
    sys.path.insert(0, pointer.read().strip())
"""


def definitions(name: str) -> str:
    """Return the source of a script in on_board/, which defines a `main` and does not call it."""
    return _FIND_SLOT + (Path(__file__).parent / "on_board" / f"{name}.py").read_text("utf-8")


def script(name: str, *arguments: int) -> str:
    """Return a script's `definitions`, with a call of its `main` on these arguments."""
    return f"{definitions(name)}\nmain(*{arguments})\n"


def figures_in(printed: str) -> Figures:
    """Gather the JSON lines that a script printed, among whatever the firmware did."""
    figures: Figures = {}
    for line in printed.splitlines():
        if line.startswith("{"):
            figures |= json.loads(line)
    return figures
