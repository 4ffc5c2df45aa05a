"""Import code while it is needed, and give its memory back afterwards."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]


def unload(name: str) -> None:
    """Forget a module, or a package with all that is in it."""
    for loaded in list(sys.modules):
        if loaded == name or loaded.startswith(name + "."):
            del sys.modules[loaded]
    # The parent's attribute would keep it alive.
    parent, child = name.rsplit(".", 1)
    delattr(sys.modules[parent], child)
