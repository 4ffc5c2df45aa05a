"""The Game of Life as people play it, and the idle show for when nobody does."""

from lifeboard import MistakeError
from lifeboard.life import rules
from lifeboard.life.cells import Cells
from lifeboard.life.scout import SOUP_PERCENT
from lifeboard.life.universe import Universe
from lifeboard.modes import Context, Mode
from lifeboard.modes.ages import Picture
from lifeboard.modes.pace import LINGER_MS, SHOW_FADE_MS, SHOW_HOLD_MS, Pace, period_ms
from lifeboard.modes.show import Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from lifeboard.life.grid import Grid
    from lifeboard.life.pattern import Pattern

_SHORTEST_ITEM = 12  # generations, so that an oscillator is seen to oscillate


class Life(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._settings = context.settings
        self._pace = Pace()
        self._picture = Picture()
        self._show = Show(context)
        self._paused = self._edited = self._showing = False
        self._owner_rule = self._rule = rules.LIFE
        self._seed_rule: rules.Rule | None = None  # a pattern's own, which overrides those
        self._universe = self._new_universe()
        self._adopt_settings()
        seed = self._universe.seed.grid
        if context.bequest:
            cells, self._paused = context.bequest
            seed.copy_from(cells)
            self._start_by_hand()
        elif context.momentary or not context.switches.population():
            self._show_next()
        else:
            # Nobody has touched these levers, so they are the show's first item.
            seed.copy_from(context.switches)
            self._restart(self._settings["hold_ms"], SHOW_FADE_MS)
            self._showing = True

    def configure(self, changed: "Collection[str]") -> None:
        if self._edges() != self._universe.edges:
            cells = self._universe.world.cells.live
            del self._universe  # there may not be room for two
            self._universe = self._new_universe()
            self._universe.seed.grid.copy_from(cells)
            if self._adopt_settings() or (self._seed_rule and self._objection(self._seed_rule)):
                self._seed_rule = None
            self._universe.reserve([self._seed_rule or self._rule])
            self._restart(0, 0)
        elif self._adopt_settings():
            self._change_rule(self._rule)
        if "rule" in changed:
            self._restore_rule()
        self._picture.redraw = True

    def touch(self, x: int, y: int, closed: bool) -> None:
        if not self.context.momentary:
            self._edited = True
        elif closed and not self._universe.seed.planting:
            if self._showing:
                self._universe.world.clear()
                self._universe.world.set_rule(self._rule)
                self._seed_rule, self._showing = None, False
            self._invert(x, y)
            self._edited = True

    def control(self, name: str) -> None:
        self._take_edits()
        universe = self._universe
        if name in ("run", "step", "back"):
            self._paused = name != "run" or not self._paused
            self._showing = False
            self._pace.release()
            if name != "run" and not universe.seed.planting:
                if name == "step":
                    self._step()
                else:
                    self._back()
        elif name == "restart":
            self._start_by_hand()
        elif name == "random":
            universe.seed.pattern = self._seed_rule = None
            self.context.chance.scatter(universe.seed.grid.bits, SOUP_PERCENT)
            self._start_by_hand()
        elif name == "clear":
            universe.seed.planting = self._showing = False  # the seed stays, for restart
            universe.world.clear()
            self._begin(0)
        elif name == "rule":
            self._next_rule()
        elif name == "standard":
            self._change_rule(rules.LIFE)
        elif name == "idle":
            self._paused = False
            if self._rule is not self._owner_rule or not self._showing:
                self._restore_rule()
            if self._settings["give_way_s"] and not self._showing:
                self._show_next()

    def update(self, now_ms: int) -> bool:
        self._take_edits()
        universe, frame_ms = self._universe, self.context.frame_ms
        # A new seed's hold starts once it has been drawn.
        fresh = self._picture.redraw and not universe.world.generation
        self._picture.pass_time(frame_ms)
        busy = universe.work()
        if not (self._paused or fresh or universe.seed.planting):
            if self._is_over():
                self._show_next()
            elif self._pace.due(frame_ms, self._speed()):
                self._take_turn()
            elif self._showing and not busy:
                self._show.look_ahead(universe, self._rule)
        return self._picture.redraw and not universe.seed.planting

    def draw(self, canvas: bytearray) -> None:
        levers = None if self.context.momentary else self.context.switches
        self._picture.draw(canvas, self._universe.world, levers)
        self.palette, self.fade_ms = self._picture.palette, self._picture.fade_ms

    def status(self) -> "dict[str, Any]":
        status = self._universe.status()
        status.update({"paused": self._paused, "show": self._showing})
        return status

    def objection(self, pattern: "Pattern") -> str | None:
        """Why this pattern cannot be played here."""
        if reason := pattern.objection(self.context, self._universe.edges):
            return reason
        if pattern.rule:
            self._universe.reserve([pattern.rule])
        if self._universe.has_room_for(pattern):
            return None
        return f"{pattern.width}x{pattern.height} does not fit the infinite plane's pool of tiles."

    def plays(self, pattern: "Pattern") -> bool:
        return pattern in self._show.saved

    def send(self, pattern: "Pattern") -> None:
        if reason := self.objection(pattern):
            raise MistakeError("pattern", reason)
        self._universe.seed.pattern, self._seed_rule = pattern, pattern.rule
        self._start_by_hand()

    def planting(self) -> bool:
        return self._universe.seed.planting

    def snapshot(self) -> "tuple[Cells, rules.Rule, int]":
        world = self._universe.world
        cells = Cells(self.context.width, self.context.height, 1 + (1 << len(world.cells.ages)))
        cells.copy_from(world.cells)
        return cells, world.rule, world.generation

    def leave(self) -> "tuple[Grid, bool] | None":
        """Its last call. Return a person's live cells, and any pause, for the next mode."""
        live = self._universe.world.cells.live
        self._universe.release()
        return None if self._showing else (live, self._paused)

    # What the teaching mode does otherwise

    def _edges(self) -> str:
        edges: str = self._settings["edges"]
        return edges

    def _rule_names(self) -> tuple[str, list[str]]:
        return self._settings["rule"], self._settings["rules"]

    def _saved(self) -> "list[Pattern]":
        return self.context.saved

    def _speed(self) -> int:
        return self.context.steps_per_100_s

    def _step(self) -> None:
        self._universe.step()
        fade_ms = period_ms(self._speed()) * self._settings["fade"] // 100
        self._picture.advance(self._universe.world, fade_ms)

    def _back(self) -> None:
        if self._universe.back():
            self._picture.replace(0)

    # Rules

    def _new_universe(self) -> Universe:
        context = self.context
        return Universe(
            context.width, context.height, self._edges(), context.honeycomb, context.spare_bytes
        )

    def _objection(self, rule: rules.Rule) -> str | None:
        context = self.context
        return rules.objection(rule, self._universe.edges, context.height, context.honeycomb)

    def _adopt_settings(self) -> bool:
        """Return whether the rule must change."""
        owner, others = self._rule_names()
        self._rules = [rule for rule in map(rules.parse, others) if not self._objection(rule)]
        changed = owner != self._owner_rule.name or bool(self._objection(self._rule))
        if changed:
            self._owner_rule = self._rule = rules.parse(owner)
        self._universe.reserve(self._rules + [self._rule, self._owner_rule])
        self._universe.follow(self._settings["window"] == "follow")
        self._show.saved = [pattern for pattern in self._saved() if not self.objection(pattern)]
        self._picture.choose_palette(self._settings["palette"])
        return changed

    def _restore_rule(self) -> None:
        """Return to the owner's, from one that the control or a sent pattern chose."""
        self._rule, self._seed_rule = self._owner_rule, None
        if self._universe.world.rule is not self._rule:
            self._change_rule(self._rule)

    def _next_rule(self) -> None:
        if self._rules:
            following = 0
            for at in range(len(self._rules) - 1):
                if self._rules[at].name == self._universe.world.rule.name:
                    following = at + 1
            self._change_rule(self._rules[following])
        self.context.announce(self._universe.world.rule.label)

    def _change_rule(self, rule: rules.Rule) -> None:
        self._rule, self._seed_rule = rule, None
        if not self._universe.seed.planting:
            self._universe.world.set_rule(rule)
            self._begin(0)

    # Starting and ending

    def _invert(self, x: int, y: int) -> None:
        dead = self._universe.world.get(x, y) != 1
        self._universe.world.fill(x, y, 1, dead)

    def _take_edits(self) -> None:
        """Once for all of a scan's flips: a sweep of the arm on a wall makes many."""
        if not self._edited:
            return
        self._edited = False
        seed = self._universe.seed
        seed.pattern = None
        if self.context.momentary:
            self._begin(self._settings["hold_ms"])
            seed.grid.copy_from(self._universe.world.cells.live)
            self._paused = self._paused or not self._settings["hold_ms"]
        else:
            seed.grid.copy_from(self.context.switches)
            self._seed_rule = None
            self._start_by_hand()

    def _begin(self, hold_ms: int) -> None:
        """Start from the cells as they are."""
        self._universe.begin()
        self._from_zero(hold_ms, 0)

    def _restart(self, hold_ms: int, fade_ms: int) -> None:
        """Start from the seed."""
        self._universe.restart(self._seed_rule or self._rule)
        self._from_zero(hold_ms, fade_ms)

    def _from_zero(self, hold_ms: int, fade_ms: int) -> None:
        self._pace.hold(hold_ms)
        self._picture.replace(fade_ms)

    def _start_by_hand(self) -> None:
        self._restart(self._settings["hold_ms"], 0)
        self._showing = False
        self._paused = self._paused or not self._settings["hold_ms"]  # 0 means never

    def _show_next(self) -> None:
        self._show.choose(self._universe, self._rule, opening=not self._showing)
        pattern = self._universe.seed.pattern
        self._seed_rule = pattern.rule if pattern else None
        self._restart(SHOW_HOLD_MS, SHOW_FADE_MS)
        self._showing = True

    def _is_over(self) -> bool:
        world = self._universe.world
        if not self._pace.gives_way(self.context, world.period > 0, self._showing, LINGER_MS):
            return False
        return not self._showing or world.period == 1 or world.generation >= _SHORTEST_ITEM

    def _take_turn(self) -> None:
        world = self._universe.world
        if self._showing and 0 < self._settings["show_generations"] <= world.generation:
            self._show_next()
            return
        before = world.generation
        self._step()
        if before < world.generation == self._settings["pause_at"] and not self._showing:
            self._paused = True


MODE = Life
