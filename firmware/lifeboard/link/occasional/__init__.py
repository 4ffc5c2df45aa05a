"""Requests whose code is loaded when they are made, to spare the largest panels' memory.

Each is a function `do_NAME` of the `Requests` and the request's words. Only the module that was
last used stays loaded. What an owner needs in order to undo a mistake, or to rescue saved
patterns, is never among these.
"""

import sys

from lifeboard.link.job import Job
from lifeboard.system import loading, memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from lifeboard.app import App
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

# The module that answers each.
MODULES = {
    "help": "listings",
    "get": "cells",
    "cells": "cells",
    "objects": "objects",
    "picture": "panel",
    "switches": "panel",
    "flip": "panel",
    "press": "panel",
    "sleep": "hours",
    "wake": "hours",
    "choose": "choices",
    "recall": "choices",
    "seed": "seed",
    "title": "titles",
    "titles": "titles",
    "playlist": "listings",
    "item": "drafts",
    "modes": "own_modes",
    "mode": "own_modes",
}

_kept_for_good: list[str] = []


def answer(request: str, requests: "Requests", words: "Sequence[str]") -> "Reply":
    """Have a module of this package answer a request."""
    editing = request == "playlist" and words  # which takes far more code than listing it
    module = f"{__name__}.{'drafts' if editing else MODULES[request]}"
    if module not in sys.modules:
        unload()
        yield from Job(_load, module, requests.maybe_app).wait()
    yield from getattr(sys.modules[module], "do_" + request)(requests, *words)


def _load(module: str, app: "App | None") -> None:
    """Import a module, with optional things giving way to it until it fits.

    The tries all come within one frame, since naming would take its memory back in the next.
    """
    is_drafts = module.endswith(".drafts")  # whose imports fill the stack, and some will stay
    while module not in sys.modules:
        try:
            if app and app.understudy and not is_drafts:
                app.understudy.cover(__import__, module)
            else:
                with memory.Packing(is_drafts):
                    __import__(module)
        except MemoryError:
            if not (app and app.modes.give_way()):
                raise


def unload() -> None:
    """Free the code that earlier requests loaded."""
    loaded = [name for name in globals() if name in MODULES.values() and name not in _kept_for_good]
    for name in loaded:
        loading.unload(f"{__name__}.{name}")
    if "drafts" in loaded:
        loading.unload("lifeboard.playlist")  # of which a player keeps what it needs


def keep_for_good() -> "Iterator[str]":
    """Name every module, to be loaded now. Compiling source may find no memory later."""
    _kept_for_good.extend(sorted(set(MODULES.values())))
    return (f"{__name__}.{name}" for name in _kept_for_good)
