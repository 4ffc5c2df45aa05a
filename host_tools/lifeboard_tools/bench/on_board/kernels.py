"""Runs on the board: time the step kernels, two baselines and the LED pipeline."""

import gc
import json
from array import array
from time import ticks_diff, ticks_us

import machine
import micropython

from lifeboard.leds import CHANNEL_MA
from lifeboard.leds.fader import Fader
from lifeboard.leds.limiter import Limiter
from lifeboard.life import kernels
from lifeboard.life.edges import fill_edges
from lifeboard.life.grid import Grid
from lifeboard.life.kernels import bytewise
from lifeboard.life.kernels.any_rule import terms_of
from lifeboard.life.rules import LIFE, parse
from lifeboard.life.universe import Universe
from lifeboard.modes.life.ages import AgePainter
from lifeboard.system.chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.viper import ptr8


def plain_step(cells: bytearray, new: bytearray, side: int) -> None:
    """Step Life on a square torus from `cells` into `new`, a byte a cell, in plain Python."""
    for y in range(side):
        up, row, down = (y - 1) % side * side, y * side, (y + 1) % side * side
        for x in range(side):
            left, right = (x - 1) % side, (x + 1) % side
            count = cells[up + left] + cells[up + x] + cells[up + right]
            count += cells[row + left] + cells[row + right]
            count += cells[down + left] + cells[down + x] + cells[down + right]
            new[row + x] = count == 3 or (count == 2 and cells[row + x])


@micropython.viper
def viper_step(cells: ptr8, new: ptr8, side: int):  # type: ignore[no-untyped-def]
    """Step Life on a square torus from `cells` into `new`, a byte a cell, in viper.

    `side` must be a power of two, so that a mask wraps a coordinate. A cell lives if its count of
    neighbours, ORed with its own state, is 3.
    """
    wrap = side - 1
    for y in range(side):
        up = ((y - 1) & wrap) * side
        row = y * side
        down = ((y + 1) & wrap) * side
        for x in range(side):
            left = (x - 1) & wrap
            right = (x + 1) & wrap
            count = cells[up + left] + cells[up + x] + cells[up + right]
            count += cells[row + left] + cells[row + right]
            count += cells[down + left] + cells[down + x] + cells[down + right]
            new[row + x] = 1 if (count | cells[row + x]) == 3 else 0


def cycles(units: int, repeats: int, function: "Any", *arguments: "Any") -> float:
    """Time a function of 3 or 4 arguments that does so many `units` of work, in cycles a unit.

    The call and this loop are included.
    """
    gc.collect()
    start = ticks_us()
    if len(arguments) == 4:
        a, b, c, d = arguments
        for _ in range(repeats):
            function(a, b, c, d)
    else:
        a, b, c = arguments
        for _ in range(repeats):
            function(a, b, c)
    hz: Any = machine.freq()
    return float(ticks_diff(ticks_us(), start) * (hz / 1e6) / repeats / units)


def unpacked(grid: Grid) -> bytearray:
    """Return a grid's cells as a byte each."""
    return bytearray(grid.get(x, y) for y in range(grid.height) for x in range(grid.width))


def time_highlife(source: Grid, target: Grid) -> float:
    """Time the Thumb kernel for any rule, with the second call that fills a torus's ghosts."""
    from lifeboard.life.kernels import any_thumb, thumb

    area, terms = source.width * source.height, terms_of(parse("HighLife"), False)
    cost = cycles(area, 20, any_thumb.step, source.bits, target.bits, target.shape, terms)
    size = kernels.thumb_size(target)
    return cost + cycles(area, 20, thumb.step, target.bits, target.bits, size, kernels.TORUS)


def time_steps(side: int, figures: dict[str, float]) -> None:
    """Add each kernel's cost on a torus of this side to `figures`, and at 64 the baselines' too."""
    source, target = Grid(side, side), Grid(side, side)
    Chance(side).scatter(source.bits, 35)
    fill_edges(source, True)
    area, torus = side * side, kernels.TORUS
    repeats = 1 + 20_000 // area
    figures[f"bytewise {side}"] = cycles(area, repeats, bytewise.step, source, target, torus)
    if kernels.HAS_THUMB:
        from lifeboard.life.kernels.thumb import step

        size = kernels.thumb_size(target)
        figures[f"thumb {side}"] = cycles(
            area, 4 * repeats, step, source.bits, target.bits, size, torus
        )
    if side == 64:
        cells, expected = unpacked(source), unpacked(target)
        for name, baseline in (("plain", plain_step), ("viper", viper_step)):
            new = bytearray(area)
            figures[name] = cycles(area, 1, baseline, cells, new, side)
            assert new == expected, name + " disagrees with the kernel"
        if kernels.HAS_THUMB:
            figures["thumb highlife"] = time_highlife(source, target)


class StraightChain:
    """As much of a Chain as the fader needs, for LEDs in a straight line."""

    order = "GRB"

    def __init__(self, count: int) -> None:
        self.count = count
        self.positions = array("H", range(count))


def light(fader: Fader, limiter: Limiter, wire: bytearray) -> None:
    """Do one frame's work for the LEDs, short of sending it."""
    fader.write(wire, limiter.gain_for(fader.advance(10)))


def time_leds(count: int, figures: dict[str, float]) -> None:
    """Add the cost of starting a fade and of a frame, with and without limiting, to `figures`."""
    chain: Any = StraightChain(count)
    fader, wire = Fader(chain, chain.positions), bytearray(3 * count)
    fader.colours.set_peak(255)
    canvas = bytearray(cell % 4 for cell in range(count))
    palette = bytes(range(243, 255))
    figures[f"picture {count}"] = cycles(count, 2, Fader.start, fader, canvas, palette, 100)
    for name, budget_ma in (("leds", 70 * count), ("limited leds", 2 * count)):
        fader.start(canvas, palette, 0)
        limiter = Limiter(count, budget_ma, CHANNEL_MA)
        figures[f"{name} {count}"] = cycles(count, 2, light, fader, limiter, wire)


class Wall:
    """A soup on a torus 48 cells wide, with all that takes it to the LEDs' bytes."""

    width, honeycomb = 48, False

    def __init__(self, count: int) -> None:
        self.height = count // self.width
        facts: Any = self
        chain: Any = StraightChain(count)
        self._fader, self._wire = Fader(chain, chain.positions), bytearray(3 * count)
        self._fader.colours.set_peak(255)
        self._canvas, self._levers = bytearray(count), Grid(self.width, self.height)
        self._painter = AgePainter()
        self._painter.choose_palette("aurora")
        self.universe = Universe(facts, "torus")

    def show_next(self, limiter: Limiter, fade_ms: int) -> None:
        """Make the calls that Life and the app do, from a step to its first frame's bytes."""
        self.universe.step()
        self._painter.advance(self.universe.world, fade_ms)
        self._painter.draw(self._canvas, self.universe.world, self._levers)
        self._fader.start(self._canvas, self._painter.palette, self._painter.fade_ms)
        light(self._fader, limiter, self._wire)


def time_generations(count: int, figures: dict[str, float]) -> None:
    """Add the cost of a whole generation, with and without limiting, to `figures`.

    It is the mean of a fresh soup's first 16. Each fade lasts one frame, so none is interrupted.
    """
    wall = Wall(count)
    for name, budget_ma in (("generation", 70 * count), ("limited generation", 2 * count)):
        wall.universe.sow_soup(Chance(count))
        wall.universe.restart(LIFE)
        while wall.universe.work():
            pass
        limiter = Limiter(count, budget_ma, CHANNEL_MA)
        figures[name] = cycles(count, 16, Wall.show_next, wall, limiter, 10)


def main() -> None:
    for measure, sizes in (
        (time_steps, (12, 64, 256)),
        (time_leds, (144, 1920)),
        (time_generations, (1920,)),
    ):
        for size in sizes:
            figures: dict[str, Any] = {}
            gc.collect()
            try:
                measure(size, figures)
            except MemoryError:
                figures[f"out of memory at {size}"] = None
            # A line for each size shows the host that a slow board is still at work.
            print(json.dumps(figures))
