"""Import code while it is needed, and give its memory back afterwards."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What reads and checks what people type. A running panel does without these until a request or
# a new mode needs them, so a module that stays must not import them at its top, but for constants.
SET_UP = ("lifeboard.values", "lifeboard.life.spelling", "lifeboard.settings")
OWN_MODES = "modes"  # a folder beside the slots, so that updates spare it


def load(name: str) -> "Any":
    if name not in sys.modules:  # importing it again would be slow
        __import__(name)
    return sys.modules[name]


def unload(name: str) -> None:
    """Forget a module, or a package with all that is in it."""
    if name not in sys.modules:
        return
    inside = name + "."
    for loaded in list(sys.modules):
        if loaded == name or loaded.startswith(inside):
            del sys.modules[loaded]
    # The parent's attribute would keep it alive.
    parent, _, child = name.rpartition(".")
    if parent:
        delattr(sys.modules[parent], child)
