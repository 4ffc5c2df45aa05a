"""Reynolds' boids, flying round or towards the cells that are switched on.

This module is the mode: it follows the switches, the controls and the clock. flock.py moves the
boids, steering.py decides where they want to go, and picture.py draws them.
"""

from micropython import const

from lifeboard.life.grid import zero_bytes
from lifeboard.modes import Context, Mode
from lifeboard.modes.boids import picture
from lifeboard.modes.boids.flock import MOST_BOIDS, TICKS_PER_BALL, Flock
from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

# In the order of the slots of a flock's `weights`.
_BEHAVIOURS = ("separation", "alignment", "cohesion", "avoidance", "seeking")

# What the cells that are switched on can be, in the rule control's order.
_RULES = ("obstacles", "goals", "both")
_LABELS = (b"OBSTACLES", b"GOALS", b"BOTH")
_OBSTACLES = const(0)
_GOALS = const(1)
_BOTH = const(2)

# The whole of a fraction, and what a cell can hold, as in flock.py.
_ONE = const(256)
_ON = const(1)
_ONLY_GOAL = const(2)

# A speed is in balls per 100 s, so milliseconds times a speed is a distance in 100,000ths of a
# ball. Progress through a tick is counted in 100,000ths too.
_WHOLE_TICK = const(100_000)
_SPEED_LIMIT = const(1200)  # balls per 100 s: the eye follows nothing faster
_LONGEST_FRAME_MS = const(200)
_TAIL_PER_PERCENT = const(1300)  # the distance that each percent of `fade` adds to a tail


def _suitable_count(balls: int) -> int:
    """Return how many boids suit a panel: 12 on 144 balls, and 40 on 1,920.

    A small panel has no room for more, and a large one has no time.
    """
    return max(2, min(balls // 12, 10 + balls // 64, MOST_BOIDS))


class Boids(Mode):
    """The boids mode. A visitor's switches place obstacles, goals or both, by its rule.

    With both, the cell that was switched on last is the goal, for as long as it stays on.

    The cells are *active* while the flock responds to them. A lever cannot be opened from here,
    so "clear" only makes them inactive, until the next touch.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.palette = picture.make_palette()
        self._cells = bytearray(context.width * context.height)  # not 0 where switched on
        self._switched_on = 0  # a count of those
        self._newest = -1  # the cell that was switched on last, or -1 if it is off again
        self._flock = Flock(context, self._cells)
        self._painter = picture.FlockPainter(self._flock, self._cells)
        self._paused, self._rule = False, _OBSTACLES
        self._progress = 0  # through the last tick, which the picture is still showing
        self.configure(context.settings)
        if not context.momentary and context.switches.population():
            self._read_levers()

    def configure(self, changed: "Collection[str]") -> None:
        settings = self.context.settings
        for at, behaviour in enumerate(_BEHAVIOURS):
            self._flock.weights[at] = settings["boids_" + behaviour] * _ONE // 100
        self._tail_length = _TAIL_PER_PERCENT * settings["fade"]
        count = settings["boids_count"] or _suitable_count(len(self._cells))
        self._flock.resize(count, settings["edges"] == "plane")
        if "boids_switches" in changed:
            self._restore_rule()
            self._activate_cells()

    def touch(self, x: int, y: int, closed: bool) -> None:
        cell = y * self.context.width + x
        if not self.context.momentary:
            self._set_cell(cell, closed)
        elif closed:
            if not self._cells_active:
                zero_bytes(self._cells, len(self._cells))
                self._switched_on, self._newest = 0, -1
            self._set_cell(cell, not self._cells[cell])
        else:
            return
        self._activate_cells()

    def control(self, name: str) -> None:
        if name == "run":
            self._paused = not self._paused
        elif name == "step":
            self._paused = True
            for _ in range(TICKS_PER_BALL):
                self._tick()
        elif name == "back":
            self._flock.reverse()
        elif name == "restart":
            self._flock.burst()
            self._activate_cells()
        elif name in ("random", "next"):
            self._flock.scatter()
        elif name == "clear":
            self._cells_active = False
        elif name == "rule":
            choices = 3 if self.context.settings["boids_switches"] == "both" else 2
            self._rule = (self._rule + 1) % choices
            self._mark_newest()
            self._activate_cells()
            self.context.announce(_LABELS[self._rule])
        elif name == "idle":
            self._paused = False
            self._restore_rule()
            if self.context.settings["give_way_s"]:
                self._cells_active = False

    def update(self, now_ms: int) -> bool:
        frame_ms = min(self.context.frame_ms, _LONGEST_FRAME_MS)
        flown = frame_ms * min(self.context.steps_per_100_s, _SPEED_LIMIT)
        self._painter.pass_time(frame_ms, flown, self._tail_length)
        if not self._paused:
            self._give_way()
            self._fly(flown)
        return True

    def draw(self, canvas: bytearray) -> None:
        if self._cells_active:
            ink = picture.GOAL if self._rule == _GOALS else picture.OBSTACLE
        else:
            ink = picture.HIDDEN if self.context.momentary else picture.GLOWING
        self._painter.draw(canvas, ink, _ONE - _ONE * self._progress // _WHOLE_TICK)

    def status(self) -> "dict[str, Any]":
        return {
            "rule": _RULES[self._rule],
            "generation": self._flock.ticks // TICKS_PER_BALL,
            "population": self._flock.population(),
            "paused": self._paused,
            "switched_on": self._switched_on if self._cells_active else 0,
        }

    def _read_levers(self) -> None:
        """Switch on the cells whose levers were closed before the mode began."""
        switches = self.context.switches
        for y in range(switches.height):
            for x in range(switches.width):
                if switches.get(x, y):
                    self._set_cell(y * switches.width + x, True)

    def _set_cell(self, cell: int, on: bool) -> None:
        self._switched_on += on - (self._cells[cell] > 0)
        if on and self._newest >= 0:
            self._cells[self._newest] = _ON
        if on or cell == self._newest:
            self._newest = cell if on else -1
        self._cells[cell] = on
        self._mark_newest()

    def _restore_rule(self) -> None:
        """Return to the owner's rule."""
        self._rule = _RULES.index(self.context.settings["boids_switches"])
        self._mark_newest()

    def _mark_newest(self) -> None:
        """Make the newest cell the only goal, or one like the others, as the rule has it."""
        self._flock.only_goal = self._newest if self._rule == _BOTH else -1
        if self._newest >= 0:
            self._cells[self._newest] = _ONLY_GOAL if self._rule == _BOTH else _ON

    def _activate_cells(self) -> None:
        self._cells_active, self._active_ms = True, 0

    def _give_way(self) -> None:
        """Make the cells inactive once the panel has been left alone for `give_way_s`.

        Goals that someone walked away from would otherwise hold the flock for ever.
        """
        context = self.context
        self._active_ms = count_up(self._active_ms, context.frame_ms)
        if 0 < context.settings["give_way_s"] * 1000 <= min(self._active_ms, context.untouched_ms):
            self._cells_active = False

    def _fly(self, flown: int) -> None:
        """Run the ticks that the distance `flown` completes, up to a ball's worth in a frame."""
        self._progress += flown * TICKS_PER_BALL
        for _ in range(min(self._progress // _WHOLE_TICK, TICKS_PER_BALL)):
            self._tick()
        self._progress %= _WHOLE_TICK

    def _tick(self) -> None:
        present = self._cells_active and self._switched_on > 0
        has_goal = self._rule == _GOALS or self._flock.only_goal >= 0
        self._flock.tick(present and self._rule != _GOALS, present and has_goal)


MODE = Boids
