"""Which mode has the panel. Nothing else starts or stops one.

Whatever a mode or a setting does, some mode has the panel afterwards: the one asked for, or else
Life, or else a Life that does without the settings that it could not start with.
"""

import gc
import sys

from lifeboard.config import settings
from lifeboard.life import INFINITE_PACKAGE, kernels
from lifeboard.modes import Context, Mode
from lifeboard.modes.common import plainer_life
from lifeboard.system import loading, memory, packs
from lifeboard.system.mistakes import MistakeError, explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

    from lifeboard.config.store import Store
    from lifeboard.life.pattern import Pattern
    from lifeboard.modes.common.cell_mode import CellMode
    from lifeboard.modes.common.own_mode import OwnMode
    from lifeboard.naming.namer import Namer
    from lifeboard.system.watchdog import Watchdog

_PACKAGE = "lifeboard.modes."
_LIFE_MODES = ("life", "teach")  # those that run Life's code, and so are CellModes
# The code that is freed whenever a mode is left.
_ON_DEMAND = [_PACKAGE + name for name in settings.MODES if name != "life"]
_ON_DEMAND += [_PACKAGE + "common.match", _PACKAGE + "common.own_mode", INFINITE_PACKAGE]
_ON_DEMAND += [_PACKAGE + "life.families", "lifeboard.life.families"]
# Life's code in life/, beside modes/life. Each comes before those that import it, since imports
# within imports take much of the stack.
_LIFE_MODULES = ("cells", "cycle", "world", "seed", "universe")
_LIFE_EXTRAS = ("background", "history", "snapshot", "twist")  # which it loads when it wants them
_NAMING_CODE = ("lifeboard.naming", "lifeboard.life.census", "lifeboard.life.transitions")


def _trouble(name: str, error: Exception) -> str:
    """Why a mode would not start, with the traceback if it is one of the owner's."""
    reason = explain(error)
    if not reason.startswith(name + ": "):
        reason = f"{name}: {reason}"
    return f"{reason}\n{error.details}".strip() if isinstance(error, MistakeError) else reason


def _load_life() -> None:
    for name in _LIFE_MODULES:
        loading.load("lifeboard.life." + name)
    loading.load(_PACKAGE + "life")


def _release_life() -> None:
    loading.release(_PACKAGE + "life")
    for name in _LIFE_MODULES + _LIFE_EXTRAS:
        loading.release("lifeboard.life." + name)
    gc.collect()


def _swap_code_for(name: str) -> None:
    """Have Life's code in memory only if the named mode runs it."""
    if name in _LIFE_MODES:
        _load_life()
    else:
        _release_life()


class ModeManager:
    """Holds the running `mode` and its `name`, which is empty while there is none."""

    def __init__(
        self,
        context: Context,
        store: "Store",
        watchdog: "Watchdog",
        life_makes_way: bool,
        economise: "Callable[[], bool]",
    ) -> None:
        """If `life_makes_way`, Life's code is freed while another mode runs.

        For a mode that has no room, `economise` frees something, or returns False if it cannot.
        """
        self._economise = economise
        self._context, self._store, self._watchdog = context, store, watchdog
        self.life_makes_way = life_makes_way
        # What is closed at power-up is where things stand, not something that happened:
        # the first scans go to a mode that ignores them.
        self.name = ""
        self.mode = Mode(context)
        self.cells: CellMode | None = None  # the mode again, if it has a Life grid
        self.namer: Namer | None = None  # of its objects, if that is wanted and there is room
        self.namer_is_due = False  # whether the frame loop should call `open_namer`
        self.names_unasked = False  # whether the board can afford one that does not spell
        self.starts = 0  # how many modes have started, so that others can tell when one has
        self.trouble = ""  # why the last mode that was passed over would not run
        self._own: OwnMode | None = None  # the mode again, if it is one of the owner's
        self._own_mode_failed = False
        self._is_bare = False  # whether Life has had to start without the link's room
        context.make_way = self.close_namer

    # What the controls ask for. These never refuse.

    def enter(self, name: str) -> bool:
        """Change mode. If it will not start, Life has the panel and `trouble` says why."""
        while name != self.name and name != "life":
            try:
                self._check_may_grow()
                self._start(name)
            except Exception as error:
                if not (isinstance(error, MemoryError) and self._economise()):
                    self.trouble = _trouble(name, error)
                    break
        if self.name != name and self.name != "life":
            first_cause = ""
            for last_resort in plainer_life.attempts(self._store):
                try:
                    self._start("life", last_resort)
                    break
                except Exception as error:
                    if last_resort:
                        raise
                    first_cause = first_cause or "The cause: " + explain(error)
                    self._store.why_passed_over = first_cause
        return name == self.name

    def following(self) -> list[str]:
        """The owner's list of modes, starting after the one that has the panel."""
        names = list(self._context.settings["modes"])
        first = names.index(self.name) + 1 if self.name in names else 0
        return names[first:] + names[:first]

    def fail_own_mode(self) -> None:
        """If a mode of the owner's has the panel, it loses it at the next `check_own_mode`."""
        self._own_mode_failed = self._own is not None

    def check_own_mode(self) -> bool:
        """Give the panel to Life if a mode of the owner's has failed, and return whether one has.

        Call it between that mode's calls.
        """
        if not self._own_mode_failed:
            return False
        self._note_own_failure()
        self.enter("life")
        return True

    # What the link asks for. These raise if it cannot be done, and then `recover` must follow.

    def check_may_ask(self, values: "dict[str, Any]") -> None:
        """Raise MemoryError if settings ask more of a Life that barely runs. None forgets one."""
        if values.get("mode") not in (None, "life"):
            self._check_may_grow()
        for name in settings.WORLD_SETTINGS:
            if values.get(name) is not None:
                self._check_may_grow()

    def adopt(self, changed: "Collection[str]") -> None:
        """Act on settings that the owner has just changed."""
        wanted = self.name
        if "mode" in changed:
            wanted = self._context.settings["mode"]
            self.trouble, self._context.untouched_ms = "", 0
        if "sleep_s" in changed:
            self._context.untouched_ms = 0
        if "naming" in changed:
            self.close_namer()
        changes_life = any(name in changed for name in settings.WORLD_SETTINGS)
        if wanted == self.name:
            self.mode.configure(changed)
        elif wanted == "life" and not changes_life:  # the way back is never refused
            self.enter(wanted)
        while wanted != self.name:
            try:
                self._start(wanted)
            except MemoryError:
                if not self._economise():
                    raise
        if changes_life and self.name != "life":
            self.try_life(None)

    def try_life(self, pattern: "Pattern | None") -> None:
        """Find out whether Life could run with the settings, and play a pattern if given one.

        Another mode is restarted only if there is no room for Life beside it.
        """
        running = self.name
        if running != "life":
            if not self.life_makes_way and self._fits_beside(pattern):
                return
            self._start("life")
        if pattern and self.cells:
            self.cells.admit(pattern)
        self.enter(running)

    def _fits_beside(self, pattern: "Pattern | None") -> bool:
        """Whether a Life can be made, and can take the pattern, while another mode runs."""
        try:
            spare = loading.mode_class(_PACKAGE + "life")(self._context)
            if pattern:
                spare.admit(pattern)
        except Exception:
            return False
        loading.release(INFINITE_PACKAGE)
        return True

    def send(self, pattern: "Pattern") -> None:
        """Start Life from a pattern."""
        self.enter("life")
        assert self.cells
        self.cells.admit(pattern)
        self.cells.send(pattern)
        self._context.untouched_ms = 0

    def recover(self, name: str, changed: "Collection[str]") -> None:
        """Give the panel back to a mode, with these settings as they now stand."""
        if self.cells and not self.cells.is_whole():
            self._stop()
        if name == self.name and changed:
            try:
                self.mode.configure(changed)
            except Exception:
                self._stop()
        self.enter(name)

    # Naming is the last thing to be given memory, and the first to give it back.

    def open_namer(self) -> None:
        """Start to name Life's objects, if that is wanted and there is room."""
        self.namer_is_due = False
        naming = self._context.settings["naming"]
        wanted = naming == "spell" or (naming == "quiet" and self.names_unasked)
        if wanted and self.name == "life":
            try:
                from lifeboard.naming import make_namer

                with memory.Packing(self.starts > 1):  # by when the heap has holes
                    self.namer = make_namer(self._context, self.cells, self._watchdog)
            except (MemoryError, MistakeError):
                self._release_naming()

    def close_namer(self, for_a_moment: bool = True) -> bool:
        """Free any namer, and return whether there was one."""
        self.namer_is_due = for_a_moment
        if not self.namer:
            return False
        self.namer = None
        self._release_naming()
        return True

    def give_way(self) -> bool:
        """Free one optional thing, the least missed first. Return False if all have gone."""
        life = self.cells
        return self.close_namer() or bool(life and life.economise()) or self._economise()

    def _release_naming(self) -> None:
        for package in _NAMING_CODE:
            loading.release(package)

    # Starting and stopping

    def release(self) -> None:
        """Stop the mode for good, and free Life's code too."""
        self._stop()
        _release_life()

    def _start(self, name: str, last_resort: bool = False) -> None:
        """Start a mode, if it leaves the link its memory or is the `last_resort`.

        If this raises, none has the panel.
        """
        self._watchdog.feed()  # a start can take seconds, and one frame may try several
        self._stop()
        # At power-up Life is loaded already, into a heap that has no holes to fill.
        is_power_up = not self.starts and name == "life" and _PACKAGE + "life" in sys.modules
        swapping = self.life_makes_way and not is_power_up
        with memory.Packing(swapping):
            if swapping:
                _swap_code_for(name)
            elif name != "life":
                memory.require(self._bytes_before_trying(name))
            # Not in a method of its own, since the chip's stack has no room for one more call.
            if name.endswith(".py"):
                from lifeboard.modes.common.own_mode import OwnMode

                self.mode = self._own = OwnMode(name, self._context, self.fail_own_mode)
            else:
                self.mode = loading.mode_class(_PACKAGE + name)(self._context)
        self.cells = self.mode if name in _LIFE_MODES else None  # type: ignore[assignment]
        while not memory.has(memory.LINK_BYTES):
            if not (self.cells and self.cells.economise()):
                if last_resort or memory.has_enough_in_pieces():
                    break
                self._stop()
                raise MemoryError
        self.name = name
        self._is_bare = last_resort and not self.life_makes_way
        self.starts += 1
        self._context.handover = None

    def _check_may_grow(self) -> None:
        """Raise MemoryError if even the plainest Life barely runs.

        To stop it for a try that must fail would only break up the heap, and lose the pattern.
        """
        if self._is_bare and not memory.has(memory.LINK_BYTES):
            raise MemoryError

    def _bytes_before_trying(self, name: str) -> int:
        """What must be free before a mode's code is loaded beside Life's.

        An import that fails keeps its names for good. A large mode has so many that they could take
        the room that Life needs in order to come back.
        """
        if name in _LIFE_MODES or name.endswith(".py"):
            return memory.BEFORE_IMPORT_BYTES
        return memory.before_modes(self._context.width * self._context.height)

    def _stop(self) -> None:
        """Free the mode that has the panel, and all that it brought in."""
        self.close_namer()
        if self.cells:
            self._context.handover = self.cells.leave()
        if self._own:
            self._own.close()
        self.name, self.mode, self.cells, self._own = "", Mode(self._context), None, None
        self._own_mode_failed = False
        self._context.cue = None
        for pattern in self._store.saved:
            pattern.release()
        for package in _ON_DEMAND:
            loading.release(package)
        kernels.release()
        packs.listings.clear()
        gc.collect()

    def _note_own_failure(self) -> None:
        assert self._own
        trace = self._own.report_failure()
        self.trouble = f"{self.name}: it failed while it ran.\n{trace}"
