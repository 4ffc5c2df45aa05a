"""The step kernels, as the machine code that mpy-cross makes for an RP2040."""

import json
import random

import pytest

from bare_metal import mpy
from bare_metal.cores import StrictCore, TimedCore
from support import DATA, oracle

# What the bare core leaves out: MicroPython's work to make the call from a loop, as timed on
# the rp2040 engine. The byte-wise step is a bytecode function that makes two viper calls.
CALL_CYCLES = {"thumb": 1300, "bytewise": 8000}
BUDGET = {"thumb": 3, "bytewise": 60}

WIDTHS = [*range(3, 68), 94, 95, 96, 97, 126, 127, 128, 129, 255, 256, 257, 2046, 2047, 2048]


@pytest.fixture(params=["thumb", "bytewise"])
def kernel(request):
    return request.param


class Grids:
    """A source and a target in a core's memory. The layout is written out anew, bit by bit."""

    def __init__(self, kernel, width, height, core=StrictCore, more_buffers=()):
        self.kernel, self.width, self.height = kernel, width, height
        self.stride = 4 * -(-(width + 2) // 32)
        self.size = 4 + (height + 2) * self.stride + 4
        self.core = core(self.size, self.size, *more_buffers)
        self.source, self.target = self.core.buffers[:2]
        self.core.write(self.target, random.Random(width).randbytes(self.size))

    def places(self, margin):
        return [
            (x, y)
            for y in range(-margin, self.height + margin)
            for x in range(-margin, self.width + margin)
        ]

    def bit(self, x, y):
        return divmod(8 * (4 + (y + 1) * self.stride) + x, 8)

    def pack(self, cells, edges):
        if edges == "torus":
            cells = [
                (x, y) for x, y in self.places(1) if (x % self.width, y % self.height) in cells
            ]
        bits = bytearray(self.size)
        for cell in cells:
            at, shift = self.bit(*cell)
            bits[at] |= 1 << shift
        return bytes(bits)

    def unpack(self, bits):
        where = {cell: self.bit(*cell) for cell in self.places(0)}
        return {cell for cell, (at, shift) in where.items() if bits[at] >> shift & 1}

    def evolve(self, bits, edges, generations=1):
        self.core.write(self.source, bits)
        for _ in range(generations):
            self.step(edges)
            assert self.core.read(self.source, self.size) == bits
            bits = self.core.read(self.target, self.size)
            self.source, self.target = self.target, self.source
        return bits

    def step(self, edges):
        if self.kernel == "thumb":
            self._call_thumb(self.source, edges)
        else:
            code = mpy.from_firmware("life/kernels/bytewise.py")
            self.core.call(code, self.source, self.target, *self._layout())
            self.fill_ghosts(edges)

    def fill_ghosts(self, edges):
        if self.kernel == "thumb":
            self._call_thumb(self.target, edges)
        elif edges != "unfilled":
            code = mpy.from_firmware("life/edges.py")
            self.core.call(code, self.target, *self._layout(), 0xFF * (edges == "torus"))

    def _call_thumb(self, source, edges):
        code, size = mpy.from_firmware("life/kernels/thumb.py"), self.height << 12 | self.width
        kind = ["plane", "torus", "unfilled"].index(edges)
        assert self.core.call(code, source, self.target, size, kind) == 0

    def _layout(self):
        return 4 + self.stride, self.stride, self.width, self.height


@pytest.mark.slow
def test_golly_cases(kernel):
    cases = [json.loads(line) for line in (DATA / "life.jsonl").read_text().splitlines()]
    cases = [c for c in cases if c["rule"] == "B3/S23" and c["edges"] in ("torus", "plane")]
    assert len(cases) > 100
    for case in cases:
        grids, edges = Grids(kernel, len(case["start"][0]), len(case["start"])), case["edges"]
        start, end = (grids.pack(oracle.cells_of(case[key]), edges) for key in ("start", "end"))
        assert grids.evolve(start, edges, case["generations"]) == end, case["name"]


@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_every_awkward_width_gives_the_oracles_cells_with_true_ghosts_and_no_junk(kernel, edges):
    for width, height in [(width, 3 + width % 4) for width in WIDTHS] + [(3, 2048)]:
        grids, cells = Grids(kernel, width, height), oracle.soup(width, width, height)
        bits = grids.pack(cells, edges)
        for _ in range(2):
            cells, bits = oracle.evolve(cells, 1, width, height, edges), grids.evolve(bits, edges)
            assert bits == grids.pack(cells, edges), (width, height)


def test_all_512_neighbourhoods_at_every_bit_of_a_word(kernel):
    # Copies three columns apart fall on each of the 32 bits in turn.
    cells = {
        (x, 3 * code + y)
        for code in range(512)
        for y in range(3)
        for x in range(96)
        if code >> (3 * y + x % 3) & 1
    }
    grids = Grids(kernel, 96, 3 * 512)
    found = grids.unpack(grids.evolve(grids.pack(cells, "plane"), "plane"))
    for code in range(512):
        neighbours = (code & ~16).bit_count()
        lives = neighbours == 3 or (neighbours == 2 and code & 16 > 0)
        assert [(x, 3 * code + 1) in found for x in range(1, 96, 3)] == [lives] * 32, code


@pytest.mark.parametrize("edges", ["unfilled", "plane", "torus"])
def test_a_tile_takes_its_neighbours_from_its_ghosts(kernel, edges):
    for seed in range(5):
        around = oracle.soup(seed, 34, 34)
        grids = Grids(kernel, 32, 32)
        bits = grids.evolve(grids.pack({(x - 1, y - 1) for x, y in around}, "plane"), edges)
        expected = {(x - 1, y - 1) for x, y in oracle.evolve(around, 1, 34, 34, "plane")}
        assert grids.unpack(bits) == expected & set(grids.places(0))


def cycles_per_cell(kernel, side, call_cycles=0):
    """At worst: these two lines widen to touch both edges, so that every ghost must be set."""
    grids = Grids(kernel, side, side, TimedCore)
    before, after = (
        grids.pack({(x % side, y) for x in columns for y in range(side)}, "torus")
        for columns in ((1, -2), range(-3, 3))
    )
    assert grids.evolve(before, "torus") == after
    return (grids.core.cycles + call_cycles) / side**2


def test_a_64_by_64_torus_is_within_budget(kernel):
    assert cycles_per_cell(kernel, 64, CALL_CYCLES[kernel]) <= BUDGET[kernel]


@pytest.mark.slow
def test_the_cost_of_a_cell_does_not_rise_with_the_grid(kernel):
    costs = [cycles_per_cell(kernel, side) for side in (12, 16, 32, 64, 128, 256)]
    assert costs == sorted(costs, reverse=True)
