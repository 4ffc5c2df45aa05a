"""Drawing and fading, as the machine code that mpy-cross makes for an RP2040.

The firmware's own classes run in this Python, and hand each of their loops to a bare core.
"""

import re
import time
from array import array
from functools import partial
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest

from bare_metal import mpy
from bare_metal.cores import StrictCore, TimedCore
from lifeboard_tools.resources import FIRMWARE_PACKAGE
from support import oracle
from support.fade_oracle import FadeOracle
from support.interpreters import InProcess

FULL_GAIN = 4096
NO_LED = -1


def machine_code(path):
    """A module's viper and Thumb functions, by name."""
    source = (FIRMWARE_PACKAGE / path).read_text()
    names = re.findall(r"@micropython\.\w+\s+def (\w+)", source)
    code = [function for function in mpy.functions(source) if function.kind != mpy.BYTECODE]
    return dict(zip(names, code, strict=True))


class Loops:
    """Runs each loop in Thumb, and checks that viper leaves the same bytes in every buffer."""

    def __init__(self):
        self.core_class, self.cycles, self._cores = StrictCore, {}, {}

    def on_core(self, function, *arguments):
        """Return a call's result, and what it leaves in each buffer."""
        buffers = [bytes(value) for value in arguments if not isinstance(value, int)]
        key = (function, *map(len, buffers))
        if key not in self._cores:
            self._cores[key] = self.core_class(*key[1:])
        core = self._cores[key]
        core.cycles = 0
        for address, data in zip(core.buffers, buffers, strict=True):
            core.write(address, data)
        result = core.call(function, *core.buffers, *arguments[len(buffers) :])
        return result, list(map(core.read, core.buffers, key[1:])), core.cycles

    def call(self, name, thumb, viper, *arguments):
        result, left, self.cycles[name] = self.on_core(thumb, *arguments)
        if self.core_class is StrictCore:
            vipers_result, vipers_left, _ = self.on_core(viper, *arguments)
            assert left == vipers_left
            assert result == (vipers_result if name in ("assign", "apply_curve") else 0)
        for buffer, data in zip(arguments, left, strict=False):
            memoryview(buffer).cast("B")[:] = data
        return result


@pytest.fixture
def loops(monkeypatch):
    for name in ("ticks_us", "ticks_diff"):  # which Life imports, and drawing never calls
        monkeypatch.setattr(time, name, None, raising=False)
    interpreter, loops = InProcess(), Loops()
    for path in ("leds/shades", "modes/life/ages"):
        module = import_module("lifeboard." + path.replace("/", "."))
        viper = machine_code(f"{path}.py")
        for name, thumb in machine_code(f"{path}_thumb.py").items():
            setattr(module, name, partial(loops.call, name, thumb, viper[name]))
    yield loops
    interpreter.close()


class Pair:
    """A fader beside the oracle. Hidden LEDs start with junk, which neither may touch."""

    def __init__(self, order, positions, count=None):
        count, shaped = count or max(positions) + 1, NO_LED in positions
        positions = array("i" if shaped or count > 65536 else "H", positions)
        leds = SimpleNamespace(order=order, positions=positions, count=count)
        if shaped:
            self.fader = import_module("lifeboard.leds.shaped").ShapedFader(leds)
        else:
            self.fader = import_module("lifeboard.leds.fader").Fader(leds, positions)
        self.chance = Random(count)
        curve = bytes([0, *self.chance.sample(range(1, 256), 255)])  # no two levels look alike
        self.fader.colours.curve[:] = curve
        self.oracle = FadeOracle(order, positions, curve)
        self._junk = self.chance.randbytes(count * len(order))

    def start(self, canvas, fade_ms):
        """Show a canvas in a new palette, in which every third ink is a grey."""
        colours = (self.chance.randbytes(3) for _ in range(256))
        palette = b"".join(rgb if ink % 3 else rgb[:1] * 3 for ink, rgb in enumerate(colours))
        self.fader.start(bytearray(canvas), palette, fade_ms)
        self.oracle.start(canvas, palette, fade_ms)

    def check_frame(self, frame_ms, gain=FULL_GAIN):
        assert self.fader.advance(frame_ms) == self.oracle.advance(frame_ms)
        wire, expected, lit = (
            bytearray(self._junk),
            bytearray(self._junk),
            bytearray(len(self._junk)),
        )
        self.fader.write(wire, gain)
        self.oracle.write(expected, gain)
        self.oracle.write(lit, gain)
        assert (wire, self.fader.total) == (expected, sum(lit))


LAYOUTS = {
    "one LED": [0],
    "rows": list(range(35)),
    "serpentine columns": [7 * x + (6 - y if x % 2 else y) for y in range(7) for x in range(9)],
    "a map with hidden LEDs": Random(1).sample(range(500), 400),
    "shaped": Random(2).sample([*range(50), *[NO_LED] * 31], 81),
    "positions of 16 bits": [49151, 0, 32768, 255, 256],
    "a long chain": [65536, 0, 65535, 32768, 1],
    "a long, shaped chain": [65537, NO_LED, 3, 65536],
}


@pytest.mark.parametrize("order", ["GRB", "BRG", "GRBW", "WRGB"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_fades_cuts_and_interruptions_give_the_oracles_bytes(loops, layout, order):
    positions = LAYOUTS[layout]
    pair = Pair(order, positions)
    chance = pair.chance
    pair.check_frame(10)  # dark, before any picture
    for _ in range(5 if max(positions) > 500 else 15):
        inks = chance.sample(range(256), chance.choice((1, 2, 4, 4, 30)))
        pair.start(chance.choices(inks, k=len(positions)), chance.choice((0, 30, 30, 100, 1000)))
        for _ in range(chance.randrange(4)):
            pair.check_frame(chance.randrange(40), chance.choice((FULL_GAIN, 4095, 1234, 0)))


@pytest.mark.parametrize(("journeys", "fades"), [(255, True), (256, True), (257, False)])
@pytest.mark.parametrize("interrupted", [False, True])
def test_a_picture_is_cut_to_only_when_the_shades_are_too_few(loops, journeys, fades, interrupted):
    pair = Pair("RGB", list(range(2 * journeys)))
    pair.start([cell // 16 for cell in range(journeys)] * 2, 100)
    pair.check_frame(50 if interrupted else 100)
    pair.start([240 + cell % 16 for cell in range(journeys)] * 2, 100)
    assert bool(pair.oracle.fade_ms) == fades
    pair.check_frame(50)
    pair.start([cell % 256 for cell in range(2 * journeys)], 0)  # a cut always has enough
    pair.check_frame(0)
    pair.start([7] * 2 * journeys, 100)
    pair.check_frame(50)


def test_the_largest_panel_can_have_every_cell_on_one_shade(loops):
    counts, table = array("i", [256 * 256, 4, *[0] * 258]), bytearray(3072 + 256 * 256)
    shades = import_module("lifeboard.leds.shades")
    assert shades.assign(table, counts, bytearray(256 * 256), 0) == 1
    assert shades.apply_curve(table, counts, bytearray([255] * 256), FULL_GAIN) == 256**2 * 4 * 255


def drawn(width, height, now, before, fade_ms):
    """The canvas of a step's first picture. Every bit of the grids that is no cell is set."""
    grids = [import_module("lifeboard.life.grid").Grid(width, height) for _ in range(2)]
    for grid, cells in zip(grids, (now, before), strict=True):
        grid.bits[:] = b"\xff" * len(grid.bits)
        for cell in range(width * height):
            grid.set(cell % width, cell // width, (cell % width, cell // width) in cells)
    cells, previous = (SimpleNamespace(live=grid) for grid in grids)
    world = SimpleNamespace(
        cells=cells, previous=previous, period=0, rule=SimpleNamespace(states=2)
    )
    painter, canvas = (
        import_module("lifeboard.modes.life.ages").AgePainter(),
        bytearray(width * height),
    )
    painter.advance(world, fade_ms)
    painter.draw(canvas, world, None)
    return canvas


@pytest.mark.parametrize(
    ("fade_ms", "born", "dead", "surviving"), [(500, 4, 3, 2), (0, 1, 0, 2)], ids=["first", "only"]
)
def test_each_cell_gets_its_stages_ink_at_any_width(loops, fade_ms, born, dead, surviving):
    inks = {(0, 0): 0, (1, 0): born, (0, 1): dead, (1, 1): surviving}
    for width in (3, 7, 8, 9, 30, 31, 32, 33, 48, 62, 63, 64, 65, 255, 256):
        height = 3 + width % 3
        now, before = oracle.soup(width, width, height), oracle.soup(width + 1, width, height)
        places = [(x, y) for y in range(height) for x in range(width)]
        expected = [inks[place in now, place in before] for place in places]
        assert list(drawn(width, height, now, before, fade_ms)) == expected, width


@pytest.mark.slow
def test_a_generation_of_the_wall_is_within_each_loops_budget(loops):
    loops.core_class = TimedCore
    pair, now = Pair("GRB", list(range(48 * 40))), oracle.soup(1, 48, 40)
    for fade_ms in (0, 100, 100):
        before, now = now, oracle.evolve(now, 1, 48, 40)
        pair.start(drawn(48, 40, now, before, 500), fade_ms)
        pair.check_frame(50)
    budgets = {"paint": 18, "assign": 41, "cut": 21, "mix": 2, "apply_curve": 2, "copy_to_wire": 29}
    per_cell = {name: cycles / (48 * 40) for name, cycles in loops.cycles.items()}
    assert all(per_cell[name] <= budget for name, budget in budgets.items()), per_cell
