"""Import code while it is needed, and give its memory back afterwards.

docs/architecture.md lists what is loaded on demand. Code that needs names from such a module
imports them in the ordinary way, inside a function, so that the type checker sees them.
"""

import sys

from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

OWN_MODES = "modes"  # a folder beside the slots, so that updates spare it

# An ESP32 keeps machine code in a small memory of its own, and never frees any of it. Nor does a
# PC. So there a module that may hold some is imported at most once, whether or not that succeeds.
_KEEPS_MACHINE_CODE = sys.platform != "rp2"
_failed: list[str] = []


def feed_watchdog() -> None:
    """Feed the watchdog, for slow code that is not given one, such as the reader of rules.

    This does nothing until the supervisor replaces it with the watchdog's `feed`.
    """


def load(name: str) -> None:
    """Import a module by its full name."""
    if name in _failed:
        raise MistakeError(name, "it failed to load before. Restart the board to try it again.")
    if name not in sys.modules:  # importing it again would be slow
        try:
            __import__(name)
        except BaseException:
            if _KEEPS_MACHINE_CODE:
                _failed.append(name)
            raise


def mode_class(name: str) -> "Callable[[Any], Any]":
    """Load a mode's module, and return its `MODE`, which takes a context."""
    load(name)
    made_by: Callable[[Any], Any] = sys.modules[name].MODE
    return made_by


def release(name: str) -> None:
    """Unload a module that may hold machine code, on the chips that can free that."""
    if not _KEEPS_MACHINE_CODE:
        unload(name)


def unload(name: str) -> None:
    """Forget a module, or a package with all that is in it."""
    inside, unwanted = name + ".", []  # a short heap may have no room for a list of every module
    for loaded in sys.modules:
        if loaded == name or loaded.startswith(inside):
            unwanted.append(loaded)
    for loaded in unwanted:
        del sys.modules[loaded]
    # The parent's attribute would keep it alive.
    parent, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(parent), child):
        delattr(sys.modules[parent], child)
