"""Life for a classroom: before each step, show what will become of each cell, and why."""

import micropython
from micropython import const

from lifeboard.life import rules
from lifeboard.life.transitions import COUNTED, write_transitions
from lifeboard.modes import Context
from lifeboard.modes.life import Life
from lifeboard.system import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from lifeboard.config.saved_pattern import SavedPattern
    from lifeboard.viper import ptr8, ptr32

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

# The inks, and their red, green and blue.
_DARK = const(0)
_TOO_FEW = const(1)  # a cell that dies with fewer neighbours than any that survives
_SURVIVES = const(2)
_DIES = const(3)  # any other that dies. Under Conway's rule, it has too many neighbours.
_BORN = const(4)
_PALETTE = bytes((0, 0, 0) + (0, 70, 255) + (120, 255, 220) + (190, 0, 0) + (255, 200, 0))

# What `_paint` draws.
_RESULT = const(0)
_PREDICTION = const(1)
_HONEYCOMB_PREDICTION = const(2)  # under a hexagonal rule, on rows that are offset

# How many neighbourhoods there are, and the bit of the cell itself, as in life/transitions.py.
_NEIGHBOURHOODS = const(512)
_ITSELF = const(0o020)

# Other parts of a neighbourhood. Each octal digit is a row.
_NORTH_WEST = const(0o001)
_NORTH_EAST = const(0o004)
_SOUTH_WEST = const(0o100)
_SOUTH_EAST = const(0o400)
_WESTERN_COLUMNS = const(0o333)

_NONE_SURVIVES = const(9)  # more neighbours than any cell has

_FADE_MS = const(200)
_SLOWER = const(4)  # than Life: there is something to think about
_SLOWEST = const(10)  # steps per 100 s

loading.release("lifeboard.life.transitions")  # so that it is freed when this module is


@micropython.viper
def _turn_into_inks(table: ptr8, counted: int):  # type: ignore[no-untyped-def]
    """Replace each of a rule's transitions with its ink. `counted` has the cell's neighbours."""
    fewest = _NONE_SURVIVES
    for cells in range(_NEIGHBOURHOODS):
        if not cells & _ITSELF:
            table[cells] = _BORN if table[cells] else _DARK
            continue
        count = 0
        neighbours = cells & counted
        while neighbours:
            neighbours &= neighbours - 1  # clears the lowest set bit
            count += 1
        if table[cells] and count < fewest:
            fewest = count
        table[cells] = ((count << 1) | table[cells]) & 0xFF  # until `fewest` is known
    if fewest == _NONE_SURVIVES:
        fewest = 0  # more neighbours would save no cell
    for cells in range(_NEIGHBOURHOODS):
        if cells & _ITSELF:
            death = _TOO_FEW if (table[cells] >> 1) < fewest else _DIES
            table[cells] = (_SURVIVES if table[cells] & 1 else death) & 0xFF


@micropython.viper
def _paint(canvas: ptr8, bits: ptr8, shape: ptr32, inks: ptr8, picture: int):  # type: ignore[no-untyped-def]
    """Give each cell its ink, which in a prediction is its neighbourhood's. `bits` needs ghosts.

    A window of three columns slides along each row, from its left ghost to its right one.
    """
    stride = shape[_STRIDE]
    cell = 0
    for y in range(shape[_HEIGHT]):
        row = shape[_FIRST] + y * stride
        window = 0
        for bit in range(8 * row - 1, 8 * row + shape[_WIDTH] + 1):
            at = bit >> 3
            shift = bit & 7
            window = (window >> 1) & _WESTERN_COLUMNS
            window |= ((bits[at - stride] >> shift) & 1) << 2
            window |= ((bits[at] >> shift) & 1) << 5
            window |= ((bits[at + stride] >> shift) & 1) << 8
            if bit <= 8 * row:  # the window's middle column is still a ghost
                continue
            near = window
            if picture == _HONEYCOMB_PREDICTION:
                # The table counts the north-west and south-east corners. An odd row touches both
                # eastern corners instead, and an even row both western ones.
                if y & 1:
                    near = (near & ~_NORTH_WEST) | ((near & _NORTH_EAST) >> 2)
                else:
                    near = (near & ~_SOUTH_EAST) | ((near & _SOUTH_WEST) << 2)
            if picture == _RESULT:
                canvas[cell] = _SURVIVES if near & _ITSELF else _DARK
            else:
                canvas[cell] = inks[near] & 0xFF
            cell += 1


class Teach(Life):
    """The mode `teach`. Each step is half a generation.

    It runs Conway's rule alone, unless the setting `teach_rule` lets it run any of two states.
    """

    def __init__(self, context: Context) -> None:
        self._predicting = False  # whether the picture is a prediction or a result
        self._inks = bytearray(_NEIGHBOURHOODS)
        self._inked_rule: rules.Rule | None = None  # which `_inks` predicts
        super().__init__(context)

    def configure(self, changed: "Collection[str]") -> None:
        super().configure(("rule",) if "teach_rule" in changed else changed)

    def draw(self, canvas: bytearray) -> None:
        live = self._universe.world.cells.live
        if not (live.population() or self._predicts_birth_from_nothing()):
            super().draw(canvas)
            return
        self._painter.redraw = False
        self.palette, self.fade_ms = _PALETTE, self._painter.fade_ms
        _paint(canvas, live.bits, live.shape, self._inks, self._prepare_picture())

    def status(self) -> "dict[str, Any]":
        status = super().status()
        status["predicting"] = self._predicting
        return status

    def _predicts_birth_from_nothing(self) -> bool:
        return self._predicting and bool(self._universe.world.rule.birth & 1)

    def _prepare_picture(self) -> int:
        """Suit the inks to the rule, and return what `_paint` is to draw."""
        if not self._predicting:
            return _RESULT
        rule = self._universe.world.rule
        if rule is not self._inked_rule:
            self._inked_rule = rule
            write_transitions(self._inks, rule)
            _turn_into_inks(self._inks, COUNTED[rule.neighbourhood])
        is_offset = self.context.honeycomb and rule.neighbourhood == "H"
        return _HONEYCOMB_PREDICTION if is_offset else _PREDICTION

    def _follows_rule(self) -> bool:
        """Whether the owner lets it run other rules than Conway's."""
        return bool(self._settings["teach_rule"] == "current")

    def _can_teach(self, rule: rules.Rule) -> bool:
        return rule.states == 2 if self._follows_rule() else rule.is_life

    def _read_rule_settings(self) -> bool:
        """As the mode starts, it also takes up the rule that Life was running."""
        changed = super()._read_rule_settings()
        handover = self.context.handover
        if handover and handover.rule:
            suits = self._can_teach(handover.rule) and not self._objection(handover.rule)
            self._chosen_rule = handover.rule if suits else rules.LIFE
        return changed

    def _edges(self) -> str:
        edges = super()._edges()
        return "plane" if edges == "infinite" else edges

    def _rule_names(self) -> tuple[str, list[str]]:
        if not self._follows_rule():
            return rules.LIFE.name, []
        owner, others = super()._rule_names()
        if not self._can_teach(rules.parse(owner)):
            owner = rules.LIFE.name
        return owner, [name for name in others if self._can_teach(rules.parse(name))]

    def _saved(self) -> "list[SavedPattern]":
        return [saved for saved in super()._saved() if self._can_teach(saved.rule or rules.LIFE)]

    def _speed(self) -> int:
        return max(super()._speed() // _SLOWER, _SLOWEST)

    def _step(self) -> None:
        if self._predicting:
            self._universe.step()
        self._predicting = not self._predicting
        self._painter.replace(_FADE_MS if self._settings["fade"] else 0)

    def _step_back(self) -> None:
        self._predicting = not self._predicting and self._universe.back()
        self._painter.replace(0)

    def _draw_afresh(self, fade_ms: int) -> None:
        self._predicting = self._predicting and self._has_drops  # which hold nothing up
        self._painter.replace(fade_ms)


MODE = Teach
