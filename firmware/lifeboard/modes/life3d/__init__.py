"""Carter Bays' Life in three dimensions, in a volume behind the panel."""

from micropython import const

from lifeboard.modes import Context
from lifeboard.modes.common.pace import LONGEST_FADE_MS, period_ms
from lifeboard.modes.common.seeded_mode import LINGER_MS, SeededMode
from lifeboard.modes.life3d.kernel import DEEPEST
from lifeboard.modes.life3d.show import VolumeShow
from lifeboard.modes.life3d.view import View, palette
from lifeboard.modes.life3d.volume import Volume
from lifeboard.system import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from lifeboard.life.grid import Grid
    from lifeboard.modes.common.seeded_mode import Evolving

_BAYS_RULES = ("4555", "5766")

_SHALLOW = const(8)  # layers, which take half the memory
_DEEP_BYTES_PER_BALL = const(6)
_ASSURED_BYTES = const(12_000)  # what Life leaves free on any board

_VIEW_FADE_MS = const(200)
_DARK_MS = const(500)  # an item of the show that died out lingers no longer
_BRISK = const(
    400
)  # steps per 100 s, above which a tour moves only with a step, lest the two strobe


class _BaysRule:
    """The fewest and most neighbours for survival, then for birth, as `counts`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.label = name.replace(",", "/").encode()
        self.counts = bytes([int(count) for count in (name.split(",") if "," in name else name)])


def _leaving_room(volume: Volume) -> Volume:
    memory.require(memory.LINK_BYTES)
    return volume


def _deepest_volume(context: Context) -> Volume:
    """A deep volume if the heap has long enough stretches for one, and otherwise a shallow one."""
    needed = _DEEP_BYTES_PER_BALL * context.width * context.height
    if needed <= max(_ASSURED_BYTES, context.spare_bytes):
        try:
            return _leaving_room(Volume(context.width, context.height, DEEPEST))
        except MemoryError:
            pass
    return Volume(context.width, context.height, _SHALLOW)


class Life3D(SeededMode):
    """The mode `life3d`. The switches seed the volume's two middle layers."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._volume = _deepest_volume(context)
        self._view = View(self._volume)
        self._show = VolumeShow(self._volume, context.chance)
        self._rules: list[_BaysRule] = []  # the owner's comes first
        self._wrap = False
        self.configure(context.settings)
        self._open()

    def configure(self, changed: "Collection[str]") -> None:
        settings = self._settings
        owner, wrap = settings["life3d_rule"], settings["edges"] not in ("plane", "infinite")
        if "life3d_rule" in changed:
            if self.context.cue:
                owner = self.context.cue.item.rule or owner
            self._rules = [_BaysRule(owner)] + [
                _BaysRule(name) for name in _BAYS_RULES if name != owner
            ]
            self._wrap = wrap
            self._change_rule(self._rules[0])
        elif wrap != self._wrap:
            self._wrap = wrap
            self._change_rule(self._rule)
        if "life3d_view" in changed:
            self._view.sliced = settings["life3d_view"] == "slice"
            self._view.restore()
        self.palette = palette(settings["palette"], self._volume.depth)
        self._redraw = True

    def update(self, now_ms: int) -> bool:
        self._take_edits()
        ready = self._volume.work()
        # A new seed's hold starts once it has been drawn.
        if not (self._paused or (self._redraw and not self._volume.generation)):
            self._run(ready)
        may_move = self._redraw or self._paused or self.context.steps_per_100_s <= _BRISK
        if self._view.tour(self.context.frame_ms, may_move) and not self._redraw:
            self._draw_afresh(_VIEW_FADE_MS)
        return self._redraw

    def draw(self, canvas: bytearray) -> None:
        self._redraw = False
        self._view.draw(canvas)
        if not (self._volume.population or self.context.momentary):
            self._view.draw_glow(canvas, self.context.switches)

    def status(self) -> "dict[str, Any]":
        volume = self._volume
        return {
            "rule": self._rule.name,
            "edges": "torus" if self._wrap else "plane",
            "depth": volume.depth,
            "layer": self._view.layer,
            "generation": volume.generation,
            "population": volume.population,
            "outcome": volume.outcome(),
            "period": volume.period,
            "paused": self.is_waiting(),
            "show": self.showing,
        }

    def _change_rule(self, rule: _BaysRule) -> None:
        self._rule = rule
        self._volume.set_laws(rule.counts, self._wrap)
        self._start_from_cells(0)

    # What the cycle asks of it: see common/seeded_mode.py

    def _world(self) -> "Evolving":
        return self._volume

    def _take_edits(self) -> None:
        if self._edited:
            self._view.follow_edit()
        SeededMode._take_edits(self)  # super() would allocate

    def _seed_with(self, cells: "Grid") -> None:
        self._volume.plant(cells)
        self._keep_as_seed()

    def _seed_with_soup(self) -> None:
        self._show.soup(self._rule.counts, 0)
        self._keep_as_seed()

    def _seed_with_next_item(self) -> None:
        self._show.choose(self._rule.name, self._rule.counts)
        self._keep_as_seed()
        self._view.restore()  # a chosen layer might stay empty for ever

    def _keep_as_seed(self) -> None:
        self._volume.keep_as_seed()

    def _plant_seed(self) -> None:
        self._volume.load_seed()
        self._volume.begin()

    def _reset_generation(self) -> None:
        self._volume.begin()

    def _clear(self) -> None:
        self._volume.clear()

    _clear_for_drawing = _clear

    def _invert(self, x: int, y: int) -> None:
        self._volume.invert(x, y)

    def _drop(self, x: int, y: int) -> None:
        """A flat shape would die at once, so it drops a glider if the rule has one."""
        if not self._show.launch_at(self._rule.name, x, y):
            SeededMode._drop(self, x, y)

    def _bring_to_life(self, x: int, y: int) -> None:
        self._volume.bring_to_life(x, y)

    def _is_empty(self) -> bool:
        return not self._volume.population

    def _step(self) -> None:
        self._volume.step()
        step_ms = period_ms(self._speed())
        # A fade that is cut short leaves more shades than the fader can hold, so end a frame early.
        fade_ms = min(step_ms * self._settings["fade"] // 100, step_ms - self.context.frame_ms)
        self._draw_afresh(max(0, min(fade_ms, LONGEST_FADE_MS)))

    def _draw_afresh(self, fade_ms: int) -> None:
        self._redraw, self.fade_ms = True, fade_ms if self._settings["fade"] else 0

    def _has_lingered(self, ended_ms: int) -> bool:
        return ended_ms >= (LINGER_MS if self._volume.population else _DARK_MS)

    def _item_has_run_its_course(self) -> bool:
        return SeededMode._item_has_run_its_course(self) or self._show.has_flown()

    def _back(self) -> None:
        """There is no history, so this control looks further back into the volume."""
        self._view.go_back()
        self._draw_afresh(_VIEW_FADE_MS)

    def _next_rule(self) -> None:
        self._change_rule(self._rules[(self._rules.index(self._rule) + 1) % len(self._rules)])
        self.context.announce(self._rule.label)

    def _restore_owners_choices(self) -> None:
        if self._rule is not self._rules[0]:
            self._change_rule(self._rules[0])
        self._view.restore()
        self._draw_afresh(_VIEW_FADE_MS)


MODE = Life3D
