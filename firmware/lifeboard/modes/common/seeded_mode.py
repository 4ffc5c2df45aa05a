"""The cycle that Life, the teaching mode and 3D Life share: seed, hold, run, pause and show.

                 a flip, restart or random                      run or step
    any state  ---------------------------->  held  --time-->  running  <------->  paused
                                                                  |
                                                  the world has ended, and nobody is there
                                                                  v
                                 the idle show:  an item is held, runs, ends, and gives way

A subclass supplies the world, through the methods at the end of `SeededMode`.
"""

from micropython import const

from lifeboard.modes import Context, Mode
from lifeboard.modes.common.pace import Pace, period_ms
from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from lifeboard.life.grid import Grid
    from lifeboard.life.rules import Rule

    class Evolving(Protocol):
        """What the cycle needs to know of a world."""

        generation: int
        period: int  # 0 until the world is found to have died out, settled or begun to repeat


LINGER_MS = const(2500)  # time to see how an item of the show ended

_SHOW_FADE_MS = const(700)
_SHOW_HOLD_MS = const(1200)
_PATIENT_HOLD_MS = const(8000)
_SAFE_FLASH_MS = const(340)  # three flashes a second, and a frame

# What a touch drops into a running world, where a lone cell would die at once: an R-pentomino.
# Each is one of the nine places around and at the switch, counted in rows from the top left.
_DROPPED_PLACES = b"\1\2\3\4\7"


class Handover:
    """What one mode leaves for the next: a person's live cells, their pause, and the rule in force.

    The idle show leaves no cells.
    """

    def __init__(self, cells: "Grid | None", paused: bool, rule: "Rule | None") -> None:
        self.cells, self.paused, self.rule = cells, paused, rule


class SeededMode(Mode):
    """A mode whose world is seeded by the switches, or by the idle show when nobody plays."""

    def __init__(self, context: Context) -> None:
        """The subclass then makes its world, and calls `_open`."""
        super().__init__(context)
        self._settings = context.settings
        self._pace = Pace()
        self._paused = False
        self.showing = False  # whether the world is an item of the idle show
        self._edited = False  # whether switches have moved since `_take_edits`
        self._awaiting_hand = False  # whether a patient hold is on, which `run` ends
        self._has_drops = False  # since the last step
        self._step_due = False
        self._ended_ms = 0  # how long ago the world ended

    def touch(self, x: int, y: int, closed: bool) -> None:
        """Levers are read all at once, later. A button inverts its cell now, or drops some."""
        if self._is_dropping():
            if (closed or not self.context.momentary) and not self.is_planting():
                self._drop(x, y)
                self._edited = True
        elif not self.context.momentary:
            self._edited = True
        elif closed and not self.is_planting():
            if self.showing:
                self._clear_for_drawing()
                self.showing = False
            self._invert(x, y)
            self._edited = True

    def control(self, name: str) -> None:
        self._take_edits()
        if name == "run":
            self._take_over(not self.is_waiting())
        elif name == "step":
            self._take_over(True)
            if not self.is_planting():
                self._advance()
        elif name == "back":
            self._back()
        elif name == "restart":
            self._start_by_hand()
        elif name == "random":
            self._seed_with_soup()
            self._start_by_hand()
        elif name == "clear":
            self._clear()  # the seed stays, for restart
            self.showing = False
            self._start_from_cells(0)
        elif name == "rule":
            self._next_rule()
        elif name == "next":
            self._paused = False
            self._show_next()
        elif name == "idle":
            self._paused = False
            self._restore_owners_choices()
            if self._settings["give_way_s"] and not self.showing:
                self._show_next()

    def is_waiting(self) -> bool:
        """Whether it is paused, or is waiting for a slow hand. In both, `run` sets it going."""
        return self._paused or self._awaiting_hand

    def put_off(self, delay_ms: int) -> None:
        """Have the next step come this much later."""
        self._pace.put_off(delay_ms)

    # Starting

    def _is_dropping(self) -> bool:
        """Whether a touch adds cells to the world as it runs. In a pause, it draws as usual."""
        return self._settings["drawing"] == "drop" and not self._paused

    def _drop(self, x: int, y: int) -> None:
        """Bring five cells to life at a switch, or just inside it if it is at an edge."""
        x = max(1, min(x, self.context.width - 2))
        y = max(1, min(y, self.context.height - 2))
        for at in range(len(_DROPPED_PLACES)):  # an iterator would not fit the call's frame
            self._drop_cell(x, y, at)

    def _drop_cell(self, x: int, y: int, at: int) -> None:
        self._bring_to_life(x + _DROPPED_PLACES[at] % 3 - 1, y + _DROPPED_PLACES[at] // 3 - 1)

    def _run_on_with_drops(self) -> None:
        """Show what was dropped. The pace goes on, so that no crowd can hold the world up.

        A drop may light a ball that the last step put out, and that the next will too. So those two
        steps are kept far enough apart for it to flash no faster than is safe.
        """
        if not self._has_drops:
            self._pace.put_off(_SAFE_FLASH_MS - period_ms(self._speed()))
        self._has_drops, self.showing = True, False
        self._reset_generation()
        self._keep_as_seed()
        self._draw_afresh(0)

    def _open(self) -> None:
        """Start from what the last mode left, or else from the levers, or else with the show."""
        context = self.context
        if context.handover and context.handover.cells:
            self._paused = context.handover.paused
            self._seed_with(context.handover.cells)
            self._start_by_hand()
        elif context.momentary or not context.switches.population():
            self._show_next()
        else:
            # Nobody has touched these levers, so they are the show's first item.
            self._seed_with(context.switches)
            self._start_from_seed(self._settings["hold_ms"] or _SHOW_HOLD_MS, _SHOW_FADE_MS)
            self.showing = True

    def _take_edits(self) -> None:
        """Start again if switches have moved: once for a whole scan, which may find many flips."""
        if not self._edited:
            return
        self._edited = False
        if self._is_dropping():
            self._run_on_with_drops()
        elif self.context.momentary:
            patient = self._settings["drawing"] == "patient"
            self._start_from_cells(max(self._settings["hold_ms"], _PATIENT_HOLD_MS * patient))
            self._awaiting_hand = patient
            self._keep_as_seed()
            self._wait_for_run_if_no_hold()
        else:
            self._seed_with(self.context.switches)
            self._start_by_hand()

    def _start_by_hand(self) -> None:
        """Start from the seed, as a person's world."""
        self._start_from_seed(self._settings["hold_ms"], 0)
        self.showing = False
        self._wait_for_run_if_no_hold()

    def _wait_for_run_if_no_hold(self) -> None:
        if not self._settings["hold_ms"]:
            self._paused = True

    def _show_next(self) -> None:
        self._seed_with_next_item()
        self._start_from_seed(_SHOW_HOLD_MS, _SHOW_FADE_MS)
        self.showing = True

    def _start_from_seed(self, hold_ms: int, fade_ms: int) -> None:
        """Make the seed generation 0."""
        self._plant_seed()
        self._hold(hold_ms, fade_ms)

    def _start_from_cells(self, hold_ms: int) -> None:
        """Make the cells, as they are, generation 0."""
        self._reset_generation()
        self._hold(hold_ms, 0)

    def _hold(self, hold_ms: int, fade_ms: int) -> None:
        """Fade generation 0 in, and put off the first step."""
        self._pace.hold(hold_ms)
        self._step_due = self._awaiting_hand = self._has_drops = False
        self._ended_ms = 0
        self._draw_afresh(fade_ms)

    # Running

    def _take_over(self, paused: bool) -> None:
        """A person has taken charge of the world, from the show or from its hold."""
        self._paused = paused
        self.showing = self._awaiting_hand = False
        self._pace.release()

    def _run(self, ready: bool) -> bool:
        """Let a frame's time pass, unpaused. Return whether it went on a step or a new item.

        A step that is due waits until the world is `ready` for it.
        """
        if self._is_over():
            self._show_next()
            return True
        if self._pace.due(self.context.frame_ms, self._speed()):
            self._step_due = True
        if not (self._step_due and ready):
            return False
        if self.showing and self._item_has_run_its_course() and not self._is_cued_pattern():
            self._show_next()
        elif self._prepare_step():
            self._step_towards_pause()
        return True

    def _step_towards_pause(self) -> None:
        """Step, and pause a person's world if that takes it to the generation `pause_at`."""
        before = self._world().generation
        self._advance()
        if before < self._world().generation == self._settings["pause_at"] and not self.showing:
            self._paused = True

    def _advance(self) -> None:
        self._step_due = self._awaiting_hand = self._has_drops = False
        self._step()

    def _is_over(self) -> bool:
        """Whether the world has ended and may give way to the show's next item.

        An item of the show lingers for a moment. A person's world waits until they have gone.
        """
        period = self._world().period
        self._ended_ms = count_up(self._ended_ms, self.context.frame_ms) if period else 0
        if self.showing:
            return self._has_lingered(self._ended_ms) and not (
                period > 1 and self._is_cued_pattern()
            )
        if not (period and self._settings["give_way_s"]):
            return False
        return self.context.is_left_for("give_way_s") or (
            self._ended_ms >= LINGER_MS and self.context.is_left_for("empty_s") and self._is_empty()
        )

    def _is_cued_pattern(self) -> bool:
        """Whether the item is a playlist's pattern, which runs on for as long as it moves."""
        return bool(self.context.cue and self.context.cue.pattern)

    # What a subclass may do otherwise

    def is_planting(self) -> bool:
        """Whether the seed is still on its way into the world, which may take several frames."""
        return False

    def _prepare_step(self) -> bool:
        """Do this frame's share of a step that is due, and return whether `_step` may follow."""
        return True

    def _speed(self) -> int:
        """In steps per 100 seconds."""
        return self.context.steps_per_100_s

    def _item_has_run_its_course(self) -> bool:
        """Whether an item of the show should give way, though it has not ended."""
        limit: int = self._settings["show_generations"]
        return 0 < limit <= self._world().generation

    # What a subclass must supply. They are declared for the type checker, and take no memory.

    if TYPE_CHECKING:

        def _world(self) -> Evolving: ...

        def _seed_with(self, cells: Grid) -> None:
            """Make these live cells the seed."""

        def _seed_with_soup(self) -> None:
            """Make random cells the seed."""

        def _seed_with_next_item(self) -> None:
            """Make the show's next item the seed."""

        def _keep_as_seed(self) -> None:
            """Make the world's present cells the seed."""

        def _plant_seed(self) -> None:
            """Replace the world's cells with the seed, as generation 0."""

        def _reset_generation(self) -> None:
            """Count the world's present cells as generation 0."""

        def _clear(self) -> None:
            """Kill every cell."""

        def _clear_for_drawing(self) -> None:
            """Take the show's item away, as a button has been pressed."""

        def _invert(self, x: int, y: int) -> None:
            """Bring the cell at a switch to life, or kill it."""

        def _bring_to_life(self, x: int, y: int) -> None:
            """Make the cell at a switch alive, whatever it was."""

        def _is_empty(self) -> bool:
            """Whether no cell is to be seen."""

        def _step(self) -> None:
            """Move on one step, and have it drawn."""

        def _draw_afresh(self, fade_ms: int) -> None:
            """Have the cells drawn as new ones, which have no past."""

        def _has_lingered(self, ended_ms: int) -> bool:
            """Whether an item of the show has been seen for long enough since it ended."""

        def _back(self) -> None:
            """The back control was pressed."""

        def _next_rule(self) -> None:
            """The rule control was pressed."""

        def _restore_owners_choices(self) -> None:
            """Undo what visitors chose with the controls, as the panel has been left alone."""
