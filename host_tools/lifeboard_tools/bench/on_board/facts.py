"""Runs on the board: say what it is, and what can be measured on it."""

import json
import sys
from time import ticks_diff, ticks_us

import machine

from lifeboard.life.kernels import HAS_THUMB


def clock_counts_work() -> bool:
    """On a simulator's PC engines, only sleeps and transfers take time."""
    start = ticks_us()
    for _ in range(1000):
        pass
    return ticks_diff(ticks_us(), start) > 0


def main() -> None:
    counts = clock_counts_work()
    facts = {
        "machine": getattr(sys.implementation, "_machine", sys.platform),
        "python": sys.implementation.name,
        "release": ".".join(str(part) for part in sys.implementation.version[:3]),
        "hz": machine.freq() if counts else None,
        "has_thumb": HAS_THUMB,
    }
    print(json.dumps(facts))
