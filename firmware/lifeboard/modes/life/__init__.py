"""The Game of Life and its relatives, as people play them, and the idle show for when nobody does.

Three rules may be in play, and each overrides the one before:

    the owner's    the setting `rule`
    the chosen     the owner's, or another from the setting `rules` that the rule control has picked
    the seed's     the rule that a sent or saved pattern names, for as long as that pattern runs
"""

from time import ticks_diff, ticks_us

from micropython import const

from lifeboard.config.settings import WORLD_SETTINGS
from lifeboard.life import rules
from lifeboard.life.grid import Grid
from lifeboard.life.pattern import PIECE_BYTES
from lifeboard.life.universe import Universe
from lifeboard.modes import Context, Mode
from lifeboard.modes.common.pace import period_ms
from lifeboard.modes.common.seeded_mode import LINGER_MS, Handover, SeededMode
from lifeboard.modes.life.ages import AgePainter
from lifeboard.modes.life.show import LifeShow, too_large_for_pool
from lifeboard.system import memory
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from lifeboard.config.saved_pattern import SavedPattern
    from lifeboard.life.pattern import Pattern
    from lifeboard.life.seed import Seed
    from lifeboard.life.snapshot import Snapshot
    from lifeboard.modes.common.seeded_mode import Evolving

_SHORTEST_ITEM = const(12)  # generations, so that an oscillator is seen to oscillate
_SHARE_US = const(5000)  # of each frame, for a step of the infinite plane


class Life(SeededMode):
    """The mode `life`. It is also a `CellMode`, which the link can put patterns into."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._painter = AgePainter()
        self.palette, self.fade_ms = Mode.palette, 0  # now, since a new attribute may allocate
        self._show = LifeShow(context)
        self._owner_rule = self._chosen_rule = rules.LIFE
        self._seed_rule: rules.Rule | None = None
        # What a person last made, for `recall`: a pattern, or else a drawing, or else the levers.
        self._sent: Pattern | None = None
        self._drawing: Grid | None = None
        if context.momentary and memory.has(memory.before_modes(context.width * context.height)):
            self._drawing = Grid(context.width, context.height)
        self._read_rule_settings()
        largest = self._largest_rule()
        self._universe = self._load_for(largest)(context, self._edges(), largest)
        self._show.take_in(self._saved(), self._universe, self._owner_rule)
        self.configure(())
        self._open()

    def configure(self, changed: "Collection[str]") -> None:
        if any(name in changed for name in WORLD_SETTINGS):
            new_rule = self._read_rule_settings()
            if new_rule or (self._seed_rule and self._objection(self._seed_rule)):
                self._seed_rule = None
            self._make_room(self._largest_rule())
            if new_rule:
                self.change_rule(self._chosen_rule)
        if "rule" in changed:
            self._restore_rule()
        self._universe.follow(self._settings["window"] == "follow")
        self._painter.choose_palette(self._settings["palette"])
        self._painter.redraw = True

    def control(self, name: str) -> None:
        """Beside the usual controls, "standard" asks for Conway's rule."""
        SeededMode.control(self, name)  # super() would allocate
        if name == "standard":
            self.change_rule(rules.LIFE)
        if self._paused:  # so that nothing moves once it has paused
            self._finish_step()

    def update(self, now_ms: int) -> bool:
        self._take_edits()
        universe = self._universe
        # A new seed's hold starts once it has been drawn.
        undrawn = self._painter.redraw and not universe.world.generation
        self._painter.pass_time(self.context.frame_ms)
        busy = universe.work()
        if not (self._paused or undrawn or universe.seed.planting or universe.is_colouring):
            busy = self._run(True) or busy
            if self.showing and not busy:
                self._show.look_ahead(universe, self._chosen_rule)
        return self._painter.redraw and not (universe.seed.planting or universe.is_colouring)

    def draw(self, canvas: bytearray) -> None:
        levers = None if self.context.momentary else self.context.switches
        self._painter.draw(canvas, self._universe.world, levers)
        self.palette, self.fade_ms = self._painter.palette, self._painter.fade_ms

    def status(self) -> "dict[str, Any]":
        status = self._universe.status()
        status.update({"paused": self.is_waiting(), "show": self.showing})
        return status

    # What the link asks of it: see common/cell_mode.py

    def admit(self, pattern: "Pattern") -> None:
        if reason := pattern.objection(self.context, self._edges()):
            raise MistakeError("pattern", reason)
        self._check_pool(pattern)
        largest = self._largest_rule(pattern.rule)
        if pattern.length > PIECE_BYTES or not self._universe.can_run(largest):
            self._make_room(largest)
            self._check_pool(pattern)  # which may have shrunk

    def send(self, pattern: "Pattern") -> None:
        self._universe.seed.pattern, self._seed_rule = pattern, pattern.rule
        self._sent = pattern
        self._start_by_hand()

    def recall(self, levers: bool) -> None:
        if self._sent and not levers:
            self.send(self._sent)
        elif (cells := self._drawing or self.context.switches).population() or levers:
            self._seed_with(cells)
            self._start_by_hand()

    def seed(self) -> "tuple[Seed, rules.Rule]":
        return self._universe.seed, self._seed_rule or self._chosen_rule

    def universe(self) -> Universe:
        return self._universe

    def is_planting(self) -> bool:
        return self._universe.seed.planting

    def adopt_saved(self) -> None:
        self.context.make_way()
        largest = self._largest_rule()
        if self._universe.can_run(largest):
            self._show.take_in(self._saved(), self._universe, self._owner_rule)
        else:
            self._make_room(largest)

    def is_whole(self) -> bool:
        return not self._universe.is_released()

    def snapshot(self, whole: bool) -> "Snapshot":
        if whole:
            self._finish_step()
        return self._universe.snapshot(whole)

    def notices(self) -> list[str]:
        return self._show.left_out

    def economise(self) -> bool:
        return self._universe.economise()

    def economies(self) -> list[str]:
        return self._universe.economies() + self._show.economies()

    def leave(self) -> Handover:
        cells = self._universe.release()
        rule: rules.Rule | None = self._chosen_rule
        if self._owner_rule.name != self._settings["rule"]:
            rule = None  # the owner's new rule overrides it
        elif not self.showing:
            rule = self._seed_rule or rule
        return Handover(None if self.showing else cells, self._paused, rule)

    # What the cycle asks of it: see common/seeded_mode.py

    def _world(self) -> "Evolving":
        return self._universe.world

    def _seed_with(self, cells: "Grid") -> None:
        self._seed_rule = None
        self._take_as_seed(cells)

    def _seed_with_soup(self) -> None:
        self._seed_rule = None
        self._universe.sow_soup(self.context.chance)

    def _seed_with_next_item(self) -> None:
        self._seed_rule = self._show.choose(self._universe, self._chosen_rule, not self.showing)

    def _keep_as_seed(self) -> None:
        self._take_as_seed(self._universe.world.cells.live)

    def _take_as_seed(self, cells: Grid) -> None:
        """Make a person's cells the seed, and keep them for `recall`."""
        self._universe.seed.pattern = self._sent = None
        self._universe.seed.grid.copy_from(cells)
        if self._drawing:
            self._drawing.copy_from(cells)

    def _plant_seed(self) -> None:
        self._universe.restart(self._seed_rule or self._chosen_rule)

    def _reset_generation(self) -> None:
        self._universe.begin()

    def _clear(self) -> None:
        self._universe.seed.planting = False
        self._universe.world.clear()

    def _clear_for_drawing(self) -> None:
        self._clear()
        self._seed_rule = None
        self._universe.world.set_rule(self._chosen_rule)

    def _invert(self, x: int, y: int) -> None:
        self._universe.edit(x, y, True)

    def _bring_to_life(self, x: int, y: int) -> None:
        self._finish_step()  # or that step would still be due, and the next would come too soon
        self._universe.edit(x, y, False)

    def _is_empty(self) -> bool:
        return self._universe.world.cells.is_empty()

    def _prepare_step(self) -> bool:
        infinite = self._universe.infinite
        if not infinite:
            return True
        began = ticks_us()
        while ticks_diff(ticks_us(), began) < _SHARE_US:
            if infinite.prepare_step():
                return True
        return False

    def _finish_step(self) -> None:
        """If a step is being spread over frames, do the rest of it now, and have it drawn."""
        if self._universe.is_stepping():
            self._step_towards_pause()

    def _step(self) -> None:
        self._universe.step()
        fade_ms = period_ms(self._speed()) * self._settings["fade"] // 100
        self._painter.advance(self._universe.world, fade_ms)

    def _draw_afresh(self, fade_ms: int) -> None:
        self._painter.replace(fade_ms)

    def _has_lingered(self, ended_ms: int) -> bool:
        world = self._universe.world
        return ended_ms >= LINGER_MS and (world.period == 1 or world.generation >= _SHORTEST_ITEM)

    def _back(self) -> None:
        self._take_over(True)
        if not self.is_planting():
            self._step_back()

    def _next_rule(self) -> None:
        if self._listed_rules:
            following = 0
            for at in range(len(self._listed_rules) - 1):
                if self._listed_rules[at].name == self._universe.world.rule.name:
                    following = at + 1
            self.change_rule(self._listed_rules[following])
        self.context.announce(self._universe.world.rule.label)

    def _restore_owners_choices(self) -> None:
        # An item of the show keeps its own rule.
        if self._chosen_rule is not self._owner_rule or not self.showing:
            self._restore_rule()

    # What the teaching mode does otherwise

    def _edges(self) -> str:
        edges: str = self._settings["edges"]
        return edges

    def _rule_names(self) -> tuple[str, list[str]]:
        """The owner's rule, and those that the rule control goes through."""
        return self._settings["rule"], self._settings["rules"]

    def _saved(self) -> "list[SavedPattern]":
        return self.context.saved

    def _step_back(self) -> None:
        if self._universe.back():
            self._painter.replace(0)

    # Rules

    def _objection(self, rule: rules.Rule) -> str | None:
        """Why a rule cannot run on this panel with these edges, if it cannot."""
        context = self.context
        return rules.objection(rule, self._edges(), context.height, context.honeycomb)

    def _read_rule_settings(self) -> bool:
        """Take in the owner's rules. Return whether the chosen rule has had to change."""
        owner, others = self._rule_names()
        self._listed_rules = [
            rule for rule in map(rules.parse, others) if not self._objection(rule)
        ]
        changed = owner != self._owner_rule.name or bool(self._objection(self._chosen_rule))
        if changed:
            self._owner_rule = self._chosen_rule = rules.parse(owner)
        return changed

    def _restore_rule(self) -> None:
        """Return to the owner's rule."""
        self._chosen_rule, self._seed_rule = self._owner_rule, None
        if self._universe.world.rule is not self._owner_rule:
            self.change_rule(self._owner_rule)

    def change_rule(self, rule: rules.Rule) -> None:
        """Run the live cells on under another rule, from generation 0."""
        self._chosen_rule, self._seed_rule = rule, None
        if self.is_planting():
            self._plant_seed()
        else:
            self._universe.world.set_rule(rule)
            self._start_from_cells(0)

    # Memory

    def _largest_rule(self, another: rules.Rule | None = None) -> rules.Rule:
        """A rule that needs as much as all those that may have to run without warning."""
        possible = [self._chosen_rule, self._owner_rule, self._seed_rule, another]
        possible.extend(self._listed_rules)
        for pattern in self._saved():
            if not pattern.objection(self.context, self._edges()):
                possible.append(pattern.rule)
        return Universe.covering([rule for rule in possible if rule])

    def _load_for(self, largest: rules.Rule) -> "type[Universe]":
        """Return the class of universe that can run a rule, and see that it can be painted."""
        if not largest.families:
            return Universe
        from lifeboard.modes.life.families import load

        self._painter, kind = load(self._settings["palette"])
        return kind

    def _make_room(self, largest: rules.Rule) -> None:
        """Suit the universe to the edges and to a rule, and leave the link its memory.

        If the present universe cannot be made to do, a new one starts from its live cells.
        """
        self.context.make_way()
        if not (self._edges() == self._universe.edges and self._universe.reserve(largest)):
            cells = self._universe.release()  # there may not be room for two
            self._show.release_saved()
            self._sent = None  # which the new universe may have no room for
            self._universe = self._load_for(largest)(self.context, self._edges(), largest)
            self._universe.seed.grid.copy_from(cells)
            self._universe.follow(self._settings["window"] == "follow")
            self._start_from_seed(0, 0)
            if not (memory.has(memory.LINK_BYTES) or memory.has_enough_in_pieces()):
                self._universe.release()
                raise MemoryError
        self._show.take_in(self._saved(), self._universe, self._owner_rule)

    def _check_pool(self, pattern: "Pattern") -> None:
        if not self._universe.has_room_for(pattern, self._chosen_rule):
            raise MistakeError("pattern", too_large_for_pool(pattern))


MODE = Life
