"""From power-up to the frame loop, and from there to a restart or the REPL.

What starts depends on how many runs in a row have crashed or hung:

    0 or 1   the panel
    2        the panel, without what the owner stored, in case that is the cause
    3        safe mode
    4        nothing of this slot's: the error goes to main.py, which blinks and explains

The watchdog runs throughout, so a hang while starting counts too.
"""

import gc
import io
import os
import random
import sys

import machine
import micropython
from micropython import const

from lifeboard.leds import open_output
from lifeboard.startup.crashes import CrashCount, record_fault
from lifeboard.system import file_room, loading, memory, packs
from lifeboard.system.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board
    from lifeboard.config.store import Store
    from lifeboard.leds.output import Output
    from lifeboard.startup.trial import Trial

_CRASHES_TO_LEAVE_OUT_STORED = const(2)
_CRASHES_FOR_SAFE_MODE = const(3)

_RETRY_MS = const(3_600_000)
_SAFE_MODE_BY_HAND_MS = const(600_000)  # short, since a failing contact can pass for a hand

_TRIAL_FILE = "lifeboard.slot.trial"  # as in trial.py

_CTRL_C = const(3)
_NO_INTERRUPT = const(-1)


def read_description(slot: str) -> "Board":
    """Read the slot's description, with code that is not kept."""
    from lifeboard.startup.description import read

    loading.unload("lifeboard.startup.description")
    return read(slot)


def _is_on_trial(slot: str) -> bool:
    """Whether the slot is an update that has yet to be accepted. Only then is that code kept."""
    if _TRIAL_FILE not in os.listdir():
        return False
    from lifeboard.startup.trial import is_on_trial

    return is_on_trial(slot)


def _load_firmware(board: "Board", watchdog: Watchdog) -> None:
    """Import all that a panel always runs, with code that is not kept."""
    from lifeboard.startup.imports import load_firmware

    loading.unload("lifeboard.startup.imports")
    load_firmware(board, watchdog)


class Supervisor:
    """Chooses what runs, and owns what must be put to rest afterwards."""

    def __init__(self, slot: str) -> None:
        self._slot = slot
        self._watchdog = Watchdog(self._after_frame)
        loading.feed_watchdog = self._watchdog.feed
        self._crashes = CrashCount(slot)
        self._output: Output | None = None
        self._trial: Trial | None = None
        self._on_trial = _is_on_trial(slot)

    def start(self) -> None:
        """Run the panel, and whatever takes its place. Return when the board should restart."""
        board = self._prepare()
        if not board:
            return
        assert self._output
        memory.collect_early(board.spare_bytes)

        _load_firmware(board, self._watchdog)
        from lifeboard.app import App
        from lifeboard.config.store import Store
        from lifeboard.link.link import Link

        packs.listings.clear()
        store = Store(board)
        if self._crashes.in_a_row >= _CRASHES_TO_LEAVE_OUT_STORED:
            from lifeboard.startup import suspects

            suspects.leave_out(store, board)
        self._watchdog.feed()
        with memory.Packing(board.cramped or (board.tight and store.playlist_waits)):
            app = App(board, store, self._output, self._watchdog, random.getrandbits(30))
            link = Link(self._slot, "running", store, board, app)
        app.upkeep.restarts = self._crashes.restarts
        held = self._control_to_obey(app.held, store)
        packs.listings.clear()  # which only starting needed
        gc.collect()
        if board.cramped:
            file_room.keep()
        self._watchdog.feed()

        if not held:
            if self._on_trial:
                from lifeboard.startup.trial import Trial

                self._trial = Trial(store.notices)
            app.run(link, self._watchdog)  # until the link asks for something else
        wanted = app.stopping_for
        app.release()
        file_room.holders.clear()
        if held:
            from lifeboard.startup.held_control import is_let_go

            if not is_let_go(held, board, self._output, self._watchdog):
                return  # a restart is no power-up, so next time the control is ignored
        if held == "clear":
            del link, store
            reason = "Safe mode: the clear control was held at power-up."
            self._safe_mode(board, reason, _SAFE_MODE_BY_HAND_MS)
        elif wanted == "relay":
            from lifeboard.relay import Relay

            Relay(self._slot, store, board, link).run(self._output, self._watchdog)
        else:
            from lifeboard.selftest import SelfTest, requests

            test = SelfTest(board, self._output)
            requests.run(self._slot, store, test, link, self._watchdog)

    def stop(self, crashed: bool) -> None:
        """Leave the watchdog stopped, the panel dark and DMA idle, even if Ctrl-C comes again."""
        micropython.kbd_intr(_NO_INTERRUPT)
        try:
            self._watchdog.stop()
            # Past safe mode there is nothing left to count towards.
            self._crashes.stop(crashed and self._crashes.in_a_row < _CRASHES_FOR_SAFE_MODE)
            if background := sys.modules.get("lifeboard.switches.background"):
                background.close()
            if self._output:
                self._output.close()
        except Exception:  # the output may be what failed, and that is no reason to stay down
            pass
        micropython.kbd_intr(_CTRL_C)

    def is_out_of_remedies(self) -> bool:
        """Whether main.py must deal with the crash: an update's, or that of safe mode itself."""
        return self._on_trial or self._crashes.in_a_row >= _CRASHES_FOR_SAFE_MODE

    def _prepare(self) -> "Board | None":
        """Return the board, with its LEDs open. If it cannot run, wait in safe mode instead."""
        if self._crashes.after_hang:
            record_fault("The firmware hung until the watchdog restarted it, or a mode reset it.")
        board = None
        try:
            board = read_description(self._slot)
        except (OSError, ValueError) as error:
            reason = f"The board description is bad. {error} Flash again, with --board."
            if self._on_trial:
                raise ValueError(reason)
        self._watchdog.feed()
        if board:
            self._output = open_output(board.leds)
            self._watchdog.feed()
            # An update's tries are counted by main.py, which has a slot to go back to.
            if self._crashes.in_a_row < _CRASHES_FOR_SAFE_MODE or self._on_trial:
                return board
            reason = "Safe mode: the firmware keeps crashing. See the last fault in `status`."
        self._safe_mode(board, reason, _RETRY_MS)
        return None

    def _control_to_obey(self, closed: dict[str, bool], store: "Store") -> str | None:
        """Return `clear` or `mode` if a person may be holding it, to ask for something."""
        for control in ("clear", "mode"):
            if closed.get(control) and control not in store.settings["locked"]:
                if self._crashes.powered_up and not self._on_trial:
                    return control
                store.notices.append(f"The {control} control was closed at start-up. Is it jammed?")
        return None

    def _safe_mode(self, board: "Board | None", reason: str, wait_ms: int) -> None:
        from lifeboard.startup import safe_mode

        self._watchdog.feed()
        safe_mode.run(self._slot, board, self._output, self._watchdog, reason, wait_ms)

    def _after_frame(self, frame_ms: int) -> None:
        self._crashes.ran_well(frame_ms)
        if self._trial and self._trial.passed(frame_ms):
            self._trial, self._on_trial = None, False


def _report(error: BaseException) -> None:
    try:
        gc.collect()
        trace = io.StringIO()
        sys.print_exception(error, trace)
        record_fault(trace.getvalue())
        print(trace.getvalue())
    except Exception:  # out of memory, most likely. The restart matters more than the report.
        pass


def run(slot: str) -> None:
    """Run the firmware, then restart. Only Ctrl-C, which begins flashing, leads to the REPL."""
    memory.collect_early(0)  # until the description tells how much is spare
    supervisor = Supervisor(slot)
    try:
        supervisor.start()
    except KeyboardInterrupt:
        supervisor.stop(crashed=False)
        raise
    except BaseException as error:  # SystemExit too
        out_of_remedies = supervisor.is_out_of_remedies()
        supervisor.stop(crashed=True)
        _report(error)
        if out_of_remedies:
            raise
    else:
        supervisor.stop(crashed=False)
    machine.reset()
