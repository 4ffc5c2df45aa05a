"""What the tests share. Here are patterns, boards and ways of watching a simulator.

The modules beside this one hold the oracles, the stand-in for mpremote and the first release.
"""

import copy
import struct
from itertools import groupby
from pathlib import Path

from lifeboard_tools import boards
from lifeboard_tools.bench.gaps import longest_gap_ms as longest_gap_ms
from lifeboard_tools.device.link import RefusedError
from support.oracle import cells_of

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"

BLINKER = {(4, 5), (5, 5), (6, 5)}
BLOCK = {(1, 1), (2, 1), (1, 2), (2, 2)}
GLIDER = {(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)}
_PULSAR_BARS = {(along, across) for along in (2, 3, 4, 8, 9, 10) for across in (0, 5, 7, 12)}
PULSAR = _PULSAR_BARS | {(y, x) for x, y in _PULSAR_BARS}

FOREGROUND = {"load": 2}  # so far from the latch's pin that PIO cannot scan, and the CPU must
SEEN_MS = 50  # bounce, two scans and a frame


def board(preset="pingpong12", **sections):
    """A preset with some keys changed. None removes a key or a section."""
    values = copy.deepcopy(boards.load(preset).values)
    for name, keys in sections.items():
        if isinstance(keys, dict):
            merged = values.get(name, {}) | keys
            keys = {key: value for key, value in merged.items() if value is not None}
        values[name] = keys
    return {name: keys for name, keys in values.items() if keys is not None}


def lit(frame):
    return cells_of(frame.cells)


def glowing(frame):
    return {
        (x, y)
        for y, row in enumerate(frame.pixels)
        for x, (red, green, blue) in enumerate(row)
        if 0 < red == green == blue
    }


def flip(sim, cells, closed=None):
    for x, y in sorted(cells):
        sim.flip(x, y, closed)
    return sim.advance(SEEN_MS)


def tap(sim, cells):
    return flip(sim, cells, True) + flip(sim, cells, False)


def pictures(frames):
    """Each different set of lit cells, in turn."""
    return [cells for cells, _ in groupby(map(lit, frames))]


def changes(frames):
    """The times at which the set of lit cells changed."""
    return [next(group).time_ms for _, group in groupby(frames, lit)][1:]


RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59


def make_uf2(flash, family=RP2040):
    pages = [flash[at : at + 256] for at in range(0, len(flash), 256)]
    return b"".join(
        b"UF2\nWQ]\x9e"
        + struct.pack("<6I", 0x2000, 0x10000000 + 256 * n, 256, n, len(pages), family)
        + page.ljust(476, b"\0")
        + b"0o\xb1\n"
        for n, page in enumerate(pages)
    )


def ask(sim, request):
    """The reply's data lines, and its object or its error's message."""
    try:
        reply = sim.request(request)
    except RefusedError as error:
        return [], str(error)
    return reply.lines, reply.values


def answer(sim, request):
    return ask(sim, request)[1]
