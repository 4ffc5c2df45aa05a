"""Where main.py comes in: make importing quick, then hand over."""

import gc
import sys

from lifeboard.modules import load

_GARBAGE_BYTES = 64_000
# Files may override these, so MicroPython would search the whole path at each import of one.
_BUILT_IN = ("array", "io", "json", "machine", "os", "random", "select", "time")


def run(slot: str) -> None:
    # Left alone, garbage builds up until the heap is full, and what lasts is strewn all over it.
    gc.threshold(_GARBAGE_BYTES)
    for name in _BUILT_IN:
        sys.modules[name] = __import__(name)
    load("lifeboard.supervisor").run(slot)
