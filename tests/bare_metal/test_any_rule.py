"""The kernels for any rule that counts neighbours, as machine code for an RP2040."""

import random
import struct

import pytest

from bare_metal import mpy
from bare_metal.cores import StrictCore, TimedCore
from bare_metal.test_kernels import CALL_CYCLES, WIDTHS, Grids
from lifeboard.life.rules import parse
from lifeboard_tools.sim.repl import execute
from support import oracle

BUDGET = 8  # cycles a cell


@pytest.fixture(params=["thumb", "bytewise"])
def kernel(request):
    return request.param


@pytest.fixture
def terms_of(simulate):
    """Asks the firmware for the `terms` of a rule."""
    sim = simulate("breadboard8")
    execute(sim, "from lifeboard.life.kernels.any_rule import terms_of")
    execute(sim, "from lifeboard.life.rules import parse")
    return lambda rule, honeycomb=False: int(
        execute(sim, f"print(terms_of(parse({rule!r}), {honeycomb}))")
    )


class RuleGrids(Grids):
    """Grids that step by some `terms`. Conway's kernel then fills the ghosts, as in a World."""

    def __init__(self, kernel, terms, width, height, core=StrictCore):
        super().__init__(kernel, width, height, core, more_buffers=(16, 24))
        self.terms = terms
        self.shape, self.masks = self.core.buffers[2:]
        self.core.write(self.shape, struct.pack("<4i", 4 + self.stride, self.stride, width, height))

    def step(self, edges):
        code = mpy.from_firmware(f"life/kernels/any_{self.kernel}.py")
        arguments = self.source, self.target, self.shape, self.terms
        if self.kernel == "thumb":
            assert self.core.call(code, *arguments) == 0
        else:
            self.core.call(code, self.masks, *arguments)
        self.fill_ghosts(edges)


def random_rule(chance, suffix=""):
    counts = range({"": 9, "V": 5, "H": 7}[suffix])
    birth, survival = ("".join(str(n) for n in counts if chance.random() < 0.5) for _ in range(2))
    return parse(f"B{birth}/S{survival}{suffix}").name


def following(cells, rule, width, height, edges, honeycomb=False):
    rows = [[int((x, y) in cells) for x in range(width)] for y in range(height)]
    rows = oracle.advance(rows, rule, edges, honeycomb)
    return {(x, y) for y, row in enumerate(rows) for x, state in enumerate(row) if state}


def uneven_soup(chance, width, height):
    """Sometimes sparse and sometimes crowded, so that 0 and 8 neighbours both occur."""
    density = chance.choice([0.1, 0.5, 0.9])
    return {(x, y) for x in range(width) for y in range(height) if chance.random() < density}


@pytest.mark.slow
@pytest.mark.parametrize("edges", ["torus", "plane"])
def test_random_rules_at_every_awkward_width(kernel, terms_of, edges):
    chance = random.Random(edges)
    for width, height in [(width, 3 + width % 4) for width in WIDTHS[:-2]] + [(3, 300)]:
        rule, cells = random_rule(chance), uneven_soup(chance, width, height)
        grids = RuleGrids(kernel, terms_of(rule), width, height)
        bits = grids.pack(cells, edges)
        for _ in range(2):
            cells, bits = following(cells, rule, width, height, edges), grids.evolve(bits, edges)
            assert bits == grids.pack(cells, edges), (rule, width, height)


@pytest.mark.parametrize(("suffix", "honeycomb"), [("V", False), ("H", False), ("H", True)])
def test_random_rules_of_the_other_neighbourhoods(kernel, terms_of, suffix, honeycomb):
    chance = random.Random(f"{suffix}{honeycomb}")
    for width in (3, 12, 30, 31, 32, 33, 64, 70) * 3:
        rule, cells = random_rule(chance, suffix), uneven_soup(chance, width, 6)
        grids = RuleGrids(kernel, terms_of(rule, honeycomb), width, 6)
        found = grids.unpack(grids.evolve(grids.pack(cells, "torus"), "torus"))
        assert found == following(cells, rule, width, 6, "torus", honeycomb), (rule, width)


@pytest.mark.slow
def test_each_count_alone_and_many_random_rules_in_all_512_neighbourhoods(terms_of):
    # Neighbourhoods three columns apart fall on each of a word's 32 bits in turn.
    middles = {code: (3 * (code % 32) + 1, 3 * (code // 32) + 1) for code in range(512)}
    cells = {
        (x + place % 3 - 1, y + place // 3 - 1)
        for code, (x, y) in middles.items()
        for place in range(9)
        if code >> place & 1
    }
    grids, chance = RuleGrids("thumb", 0, 96, 48), random.Random(1)
    bits = grids.pack(cells, "plane")
    rules = [rule for n in range(9) for rule in (f"B{n}/S", f"B/S{n}")]
    for rule in rules + [random_rule(chance) for _ in range(200)]:
        birth, survival, *_ = oracle.read_rule(rule)
        grids.terms = terms_of(rule)
        found = grids.evolve(bits, "plane")
        for code, middle in middles.items():
            at, shift = grids.bit(*middle)
            lives = (code & ~16).bit_count() in (survival if code & 16 else birth)
            assert found[at] >> shift & 1 == lives, (rule, code)


def test_any_ghosts_are_taken_as_they_are(kernel, terms_of):
    """A tile's come from its neighbours, and those of twisted edges from anywhere."""
    chance = random.Random(2)
    for _ in range(10):
        rule, around = random_rule(chance), uneven_soup(chance, 34, 34)
        grids = RuleGrids(kernel, terms_of(rule), 32, 32)
        bits = grids.evolve(grids.pack({(x - 1, y - 1) for x, y in around}, "plane"), "unfilled")
        expected = {(x - 1, y - 1) for x, y in following(around, rule, 34, 34, "plane")}
        assert grids.unpack(bits) == expected & set(grids.places(0)), rule


def test_highlife_on_a_64_by_64_torus_is_within_budget_with_its_ghosts(terms_of):
    """At worst: these two lines widen to touch both edges, so that every ghost must be set."""
    grids = RuleGrids("thumb", terms_of("B36/S23"), 64, 64, TimedCore)
    cells = {(x, y) for x in (1, 62) for y in range(64)}
    expected = following(cells, "B36/S23", 64, 64, "torus")
    assert grids.evolve(grids.pack(cells, "torus"), "torus") == grids.pack(expected, "torus")
    cycles = (grids.core.cycles + 2 * CALL_CYCLES["thumb"]) / 64**2
    print(f"{cycles:.2f} cycles a cell")
    assert cycles <= BUDGET
