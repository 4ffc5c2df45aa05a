"""The Game of Life as people play it, and the idle show for when nobody does."""

from lifeboard.clock import count_up
from lifeboard.life.grid import Grid
from lifeboard.life.pattern import LIFE, Pattern
from lifeboard.life.world import World
from lifeboard.modes import Context, Mode, ages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SOUP_PERCENT = 35
_SOUP_FADE_MS = 700
_SOUP_HOLD_MS = 1200
_LINGER_MS = 2500  # time to see how an item of the show ended
_LONGEST_FADE_MS = 1400
_SHORTEST_STAGE_MS = 30  # any less and the dying colour would be a flicker
_STEP = 100_000  # milliseconds times steps per 100 s


class Life(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._settings = context.settings
        self.palette = ages.palette(self._settings["palette"])
        self._world = World(context.width, context.height, self._settings["edges"] == "torus")
        self._seed = Grid(context.width, context.height)
        self._paused = self._edited = False
        self._redraw = True
        self._inks = ages.SECOND_STAGE
        self._stage_ms = 0
        self._next_saved = 0
        self._soup_is_next = True
        if context.momentary or not context.switches.population():
            self._show_next()
        else:
            # Nobody has touched these levers, so they are the show's first item.
            self._seed.copy_from(context.switches)
            self._start(self._seed, self._settings["hold_ms"], _SOUP_FADE_MS)
            self._showing = True

    def touch(self, x: int, y: int, closed: bool) -> None:
        if not self.context.momentary:
            self._edited = True
        elif closed:
            if self._showing:
                self._world.cells.clear()
                self._showing = False
            dead = not self._world.cells.get(x, y)
            self._world.cells.set(x, y, dead)
            self._edited = True

    def control(self, name: str) -> None:
        self._take_edits()
        if name == "run":
            self._paused = not self._paused
            self._showing = False
            self._hold_ms = 0
        elif name == "step":
            self._paused = True
            self._showing = False
            self._step()
        elif name == "restart":
            self._start_by_hand()
        elif name == "random":
            self.context.chance.scatter(self._seed.bits, _SOUP_PERCENT)
            self._start_by_hand()
        elif name == "clear":
            self._world.cells.clear()  # the seed stays, for restart
            self._start(self._world.cells, 0, 0)
            self._showing = False
        elif name == "idle":
            self._paused = False
            if self._settings["give_way_s"] and not self._showing:
                self._show_next()

    def configure(self) -> None:
        self.palette = ages.palette(self._settings["palette"])
        self._redraw = True
        wrap = self._settings["edges"] == "torus"
        if wrap != self._world.wrap:
            self._world.wrap = wrap
            self._world.begin()

    def send(self, pattern: Pattern) -> None:
        pattern.draw(self._seed)
        self._start_by_hand()

    def snapshot(self) -> "tuple[Grid, dict[str, Any]]":
        cells = Grid(self.context.width, self.context.height)
        cells.copy_from(self._world.cells)
        facts: dict[str, Any] = {"width": cells.width, "height": cells.height, "rule": LIFE}
        facts["generation"] = self._world.generation
        return cells, facts

    def update(self, now_ms: int) -> bool:
        self._take_edits()
        frame_ms = self.context.frame_ms
        if self._inks is ages.FIRST_STAGE and not self._redraw:
            self._stage_ms -= frame_ms
            if self._stage_ms <= 0:
                self._inks = ages.SECOND_STAGE
                self._redraw = True
        if not self._paused:
            if self._is_over(frame_ms):
                self._show_next()
            elif not self._redraw or self._world.generation:  # a new seed's hold starts when drawn
                self._run(frame_ms)
        return self._redraw

    def draw(self, canvas: bytearray) -> None:
        self._redraw = False
        world = self._world
        if self.context.momentary or self._inks is ages.FIRST_STAGE or world.cells.population():
            ages.paint(canvas, world.cells, world.previous, self._inks)
        else:
            ages.paint(canvas, self.context.switches, world.cells, ages.GLOWING)

    def status(self) -> "dict[str, Any]":
        return {
            "generation": self._world.generation,
            "population": self._world.cells.population(),
            "rule": LIFE,
            "outcome": self._world.outcome(),
            "period": self._world.period,
            "paused": self._paused,
            "show": self._showing,
        }

    def _take_edits(self) -> None:
        """Once for all of a scan's flips: a sweep of the arm on a wall makes many."""
        if self._edited:
            self._edited = False
            context = self.context
            self._seed.copy_from(self._world.cells if context.momentary else context.switches)
            self._start_by_hand()

    def _start(self, cells: Grid, hold_ms: int, fade_ms: int) -> None:
        self._world.cells.copy_from(cells)
        self._world.begin()
        self._hold_ms = hold_ms
        self._progress = _STEP  # the first step comes as the hold ends
        self._over_ms = 0
        self._inks = ages.SECOND_STAGE
        self.fade_ms = fade_ms
        self._redraw = True

    def _start_by_hand(self) -> None:
        self._start(self._seed, self._settings["hold_ms"], 0)
        self._showing = False
        if not self._hold_ms:  # 0 means never
            self._paused = True

    def _show_next(self) -> None:
        """Soups and saved patterns take turns."""
        playlist = self.context.playlist
        if self._soup_is_next or not playlist:
            self.context.chance.scatter(self._seed.bits, _SOUP_PERCENT)
            self._soup_is_next = False
        else:
            self._next_saved = self._next_saved % len(playlist) + 1
            playlist[self._next_saved - 1].draw(self._seed)
            self._soup_is_next = True
        self._start(self._seed, _SOUP_HOLD_MS, _SOUP_FADE_MS)
        self._showing = True

    def _is_over(self, frame_ms: int) -> bool:
        """Whether the world should give way to the show's next item."""
        if not self._showing:
            wait_ms = self._settings["give_way_s"] * 1000
            return self._world.period > 0 and 0 < wait_ms <= self.context.untouched_ms
        if self._world.period:
            self._over_ms = count_up(self._over_ms, frame_ms)
        cap: int = self._settings["show_generations"]
        return self._over_ms >= _LINGER_MS or (
            0 < cap <= self._world.generation and self._progress >= _STEP * 9 // 10
        )

    def _run(self, frame_ms: int) -> None:
        if self._hold_ms > 0:
            self._hold_ms -= frame_ms
            if self._hold_ms > 0:
                return
        else:
            self._progress += min(frame_ms, 4000) * self.context.steps_per_100_s
        if self._progress >= _STEP:
            self._progress %= _STEP  # after a stall, carry on rather than catch up
            self._step()
            if self._world.generation == self._settings["pause_at"] and not self._showing:
                self._paused = True

    def _step(self) -> None:
        self._world.step()
        fade_ms = _STEP // self.context.steps_per_100_s * self._settings["fade"] // 100
        self.fade_ms = min(fade_ms, _LONGEST_FADE_MS)
        self._inks = ages.SECOND_STAGE
        if self.fade_ms >= 2 * _SHORTEST_STAGE_MS and self._world.period != 1:
            self._stage_ms = self.fade_ms = self.fade_ms // 2
            self._inks = ages.FIRST_STAGE
        self._redraw = True
