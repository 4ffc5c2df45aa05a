"""The frame loop: scan -> debounce -> mode -> canvas -> fade -> current limit -> LEDs."""

import sys
from time import ticks_ms, ticks_us

from micropython import const

from lifeboard.leds import FULL_GAIN, IDLE_MA
from lifeboard.leds.fader import Fader
from lifeboard.leds.limiter import Limiter
from lifeboard.mode_manager import ModeManager
from lifeboard.modes import Context
from lifeboard.pacer import Pacer
from lifeboard.speed_and_brightness import SpeedAndBrightness
from lifeboard.stage import Stage
from lifeboard.system import loading, memory
from lifeboard.system.clock import count_up, elapsed
from lifeboard.upkeep import Upkeep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from lifeboard.board import Board
    from lifeboard.config.store import Store
    from lifeboard.leds.chain import Chain
    from lifeboard.leds.output import Output
    from lifeboard.naming.namer import Namer
    from lifeboard.playlist.item import Item
    from lifeboard.switches.matrix import Matrix
    from lifeboard.switches.uart import UartSwitches
    from lifeboard.system.watchdog import Watchdog
    from lifeboard.understudy import Understudy

    class Polled(Protocol):
        """What the loop needs of the link."""

        def poll(self, frame_ms: int) -> None: ...


_NAMING_SHARES = const(5)  # in a frame, at most
_NAMING_SHARE_US = const(2000)
_MANY_LEDS = const(512)  # a shorter chain's second buffer is too small to be worth freeing
_READING_BYTES = const(4096)  # which a playlist gives back once it has been read
_CLAUSES = const(4)  # in a notice, since a short heap may have no room for a longer one
_NO_CELL = const(-1)
_HARD_TIMERS = (1, 26)  # the first MicroPython in which a timer can interrupt Python


def _open_fader(leds: "Chain") -> Fader:
    if not leds.shaped:
        return Fader(leds, leds.positions)
    from lifeboard.leds.shaped import ShapedFader

    return ShapedFader(leds)


class App:
    """A running panel: its switches, its mode and its LEDs, and the loop that joins them."""

    def __init__(
        self, board: "Board", store: "Store", output: "Output", watchdog: "Watchdog", seed: int
    ) -> None:
        self._board, self._store, self._settings = board, store, store.settings
        self._output = output
        leds = board.leds
        self._may_free_buffer = board.tight and leds.count >= _MANY_LEDS
        self.upkeep = Upkeep()
        self.understudy: Understudy | None = None
        self.make_way_for_edges()
        self._fader = _open_fader(leds)
        self._limiter = Limiter(leds.count, leds.budget_ma, leds.channel_ma)
        self._idle = False  # whether the panel has been left alone for `reset_s`
        self.stopping_for = ""  # the link sets this to what comes next: "selftest" or "relay"
        self._waking_cell = _NO_CELL  # that of a button which woke the panel, until it is let go

        self.context = Context(board, store, seed)
        self.speed_and_brightness = SpeedAndBrightness(
            board, self.context, self._fader.colours, self._limiter
        )
        # On a cramped board, Life's code might not find room to come back.
        self.modes = ModeManager(
            self.context, store, watchdog, board.tight and not board.cramped, self._economise
        )
        # An ESP32 has little memory for machine code, and never gets any of it back.
        self.modes.names_unasked = not board.tight and board.port != "esp32"
        self.stage = Stage(self.context, self.modes, self._fader)
        # Whether each control is closed.
        self.held = {name: False for name in board.controls}
        self._matrix = self._open_switches()
        self._background = self._matrix.background if self._matrix else None
        self._pacer = Pacer(output, self._background)
        for_life = memory.before_modes(board.width * board.height)
        if store.playlist_waits:
            memory.if_room(for_life - _READING_BYTES, self.open_playlist)
        memory.if_room(for_life, self._add_optional_parts)
        if board.port == "rp2" and not board.tight and sys.implementation.version >= _HARD_TIMERS:
            from lifeboard import understudy

            self.understudy = understudy.Understudy(self._show, self._pacer.easy_frame_ms)
        if self._matrix:
            self._matrix.settle()
        self.upkeep.touches = 0  # what is closed at power-up was not touched
        self.modes.enter(self._settings["mode"])
        self.modes.open_namer()

    def run(self, link: "Polled", watchdog: "Watchdog") -> None:
        """Make frames until `stopping_for` is set."""
        then = ticks_ms()
        self._pacer.start()
        while not self.stopping_for:
            now: Any = ticks_ms()
            frame_ms, then = elapsed(now, then), now
            self._frame(now, frame_ms)
            watchdog.feed(frame_ms)
            link.poll(frame_ms)
            if self.modes.namer_is_due:
                self.modes.open_namer()
            if self.modes.namer:
                self._name_objects(self.modes.namer)
            self._await_frame(link)

    def release(self) -> None:
        """Drop every part, after which the app cannot be used.

        The collector scans the stack conservatively, so a stale pointer can keep this object alive.
        """
        self.modes.release()
        for name in list(self.__dict__):
            setattr(self, name, None)

    def make_way_for_edges(self) -> None:
        """Free what a large panel can do without, if the infinite plane is in force."""
        if self._may_free_buffer and self._settings["edges"] == "infinite":
            while self._economise():
                pass

    def open_playlist(self, items: "list[Item] | None" = None) -> None:
        """Start to play these items, or else the stored ones."""
        from lifeboard.playlist.player import Player

        if items is None:
            from lifeboard.playlist.stored import read

            items = read(self._store.notices)
        self.stage.player = Player(items, self.context, self.modes, self._store) if items else None
        self.context.cue, self._store.playlist_waits = None, False

    def flip(self, x: int, y: int) -> None:
        """Act as if a lever had moved, or a button had been tapped."""
        momentary = self.context.momentary
        self._on_switch(x, y, momentary or not self.context.switches.get(x, y))
        if momentary:
            self._on_switch(x, y, False)

    def press(self, name: str) -> None:
        """Act as if a control had been tapped, on a panel that is awake."""
        self.stage.asleep = False
        self._on_control(name, True)
        self._on_control(name, False)

    def status(self) -> "dict[str, Any]":
        """The keys of the link's `status` that only a running panel has."""
        status = self.modes.mode.status()
        status["mode"] = self.modes.name
        status["chattering"] = self._matrix.chattering() if self._matrix else []
        status["fps"] = self.upkeep.fps
        leds = self._board.leds
        status["current_ma"] = leds.count * IDLE_MA + self._fader.total * leds.channel_ma // 255
        status["limit_percent"] = self._limiter.gain * 100 // FULL_GAIN
        # An owner's mode may have had keys of these names first, so its own win.
        later_keys = self.upkeep.status()
        later_keys["scan"] = None
        if self._matrix and self._board.port != "pc":
            later_keys["scan"] = "background" if self._background else "foreground"
        later_keys["asleep"] = self.stage.asleep
        later_keys["after_hours"] = self.stage.after_hours
        later_keys["untouched_s"] = self.context.untouched_ms // 1000
        later_keys["in_force"] = self.speed_and_brightness.in_force()
        later_keys["playing"] = self.stage.player and self.stage.player.playing()
        if self.modes.namer:
            later_keys.update(self.modes.namer.status())
        elif self.modes.name == "life":
            why_not = "working" if self.modes.namer_is_due else "no room"
            later_keys["objects"] = None
            later_keys["census"] = "off" if self._settings["naming"] == "off" else why_not
        for key in later_keys:
            status.setdefault(key, later_keys[key])
        return status

    def notices(self) -> list[str]:
        """A sentence for each thing that is not running as its owner would expect."""
        modes = self.modes
        notices = list(modes.cells.notices()) if modes.cells else []
        if modes.trouble:
            notices.append("A mode was passed over. " + modes.trouble)
        economies = modes.cells.economies() if modes.cells else []
        if self.stage.player:
            notices += self.stage.player.notices()
        elif self._store.playlist_waits:
            economies.append("the playlist is not played")
        if self._output.waits_for_want_of_memory:
            economies.append("each frame waits for the last one to be sent")
        if modes.name == "life" and not modes.namer and self._settings["naming"] == "spell":
            economies.append("objects are not named")
        if not self.stage.banner:
            economies.append("names are not spelt on the panel")
        if self._matrix and not self._matrix.watches_for_chatter:
            economies.append("a chattering switch is not muted")
        if self._matrix and not self.upkeep.stuck_finder:
            economies.append("stuck switches are not looked for")
        for at in range(0, len(economies), _CLAUSES):
            notices.append(f"Memory is short, so {'; '.join(economies[at : at + _CLAUSES])}.")
        return notices

    def _open_switches(self) -> "Matrix | UartSwitches | None":
        """Start to scan, with code that is not kept."""
        from lifeboard.switches.opening import open_switches

        bank, buttons = self._board.bank, self._board.buttons
        return open_switches(bank, buttons, self._on_switch, self._on_control, background=True)

    def _economise(self) -> bool:
        """Free the LEDs' second buffer, or else the stuck finder. Return whether it did."""
        output = self._output
        if self._may_free_buffer and not output.waits_for_want_of_memory:
            output.free_second_buffer()
            if output.waits_for_want_of_memory:  # which it is not, if there was only ever one
                return True
        had_finder, self.upkeep.stuck_finder = self.upkeep.stuck_finder, None
        loading.unload("lifeboard.switches.stuck")
        return had_finder is not None

    def _add_optional_parts(self) -> None:
        """Add the chatter filter, the banner and the stuck finder. Memory may run out at any."""
        if self._matrix:
            self._matrix.watch_for_chatter()
        self.stage.add_banner()
        if self._matrix:
            from lifeboard.switches.stuck import StuckFinder

            self.upkeep.stuck_finder = StuckFinder(self._board.bank, self._board.controls)

    def _name_objects(self, namer: "Namer") -> None:
        """Give naming some of the time that is left until the next turn, unless a flip needs it."""
        for share in range(_NAMING_SHARES):
            if not self._pacer.has_time(_NAMING_SHARE_US if share else 0):
                break
            if namer.is_resting() or not namer.work():
                break
        namer.guide()

    def _await_frame(self, link: "Polled") -> None:
        """Wait until the next frame is due. While a long chain is sent, scan and talk on."""
        for turns in range(self._pacer.turns_per_frame, 0, -1):
            self._pacer.rest(turns)
            if turns > 1:
                self._read_inputs(0)
                link.poll(0)

    def _frame(self, now_ms: int, frame_ms: int) -> None:
        """Make and send one frame, `frame_ms` after the last."""
        began_us = ticks_us()
        self.context.frame_ms = frame_ms
        background = self._background
        hurried = background and background.moved  # a flip's light then waits for nothing else
        if not hurried:
            self._pass_time(frame_ms)
            self._read_inputs(frame_ms)
        self.stage.update(now_ms)
        if background:
            background.moved = False
            if not hurried:
                background.look()
        self._show(self.understudy.uncovered(frame_ms) if self.understudy else frame_ms)
        self._pacer.note_making(began_us)
        if hurried:
            self._pass_time(frame_ms)
            self._read_inputs(frame_ms)
        self.upkeep.count_frame(frame_ms)

    def _show(self, fade_ms: int) -> None:
        """Move the fade on, and send the picture."""
        gain = self._limiter.gain_for(self._fader.advance(fade_ms))
        if self.stage.asleep:
            gain = self.stage.dimmed_by_sleep(gain)
        self._fader.write(self._output.wire, gain)
        self._output.show()

    def _pass_time(self, frame_ms: int) -> None:
        """Move the clocks on. Once the panel has been left alone, reset it, or put it to sleep."""
        context = self.context
        touched = not context.untouched_ms
        was_idle = self._idle and not touched
        context.untouched_ms = count_up(context.untouched_ms, frame_ms)
        self._idle = context.is_left_for("reset_s")
        if self._idle and not was_idle:
            self.speed_and_brightness.restore_speed()
            self.stage.go_idle()
        self.stage.sleep_if_left(touched)

    def _read_inputs(self, since_ms: int) -> None:
        self.speed_and_brightness.poll()
        if self._matrix:  # last, so that a flip waits for as little as it can
            self._matrix.poll(since_ms)

    def _on_switch(self, x: int, y: int, closed: bool) -> None:
        """Pass a switch on to the stage, unless it is a button that only wakes the panel."""
        momentary, cell = self.context.momentary, y * self.context.width + x
        if momentary and closed and self.stage.asleep:
            self._waking_cell = cell
        self._note_touch(closed or not momentary)
        self.context.switches.set(x, y, closed)
        if cell != self._waking_cell:
            self.stage.touch(x, y, closed)
        elif not closed:
            self._waking_cell = _NO_CELL
        if self.upkeep.stuck_finder:
            self.upkeep.stuck_finder.switch_moved(x, y, closed)

    def _on_control(self, name: str, closed: bool) -> None:
        """Pass a control on to the stage, unless it is locked, or only wakes the panel."""
        self.held[name] = closed
        if self.upkeep.stuck_finder:
            self.upkeep.stuck_finder.control_moved(name, closed)
        if not closed:
            self.stage.control(name, False)
        elif self.stage.asleep:
            self._note_touch(True)
        elif name not in self._settings["locked"]:
            self.stage.control(name, True)
            self._note_touch(True)

    def _note_touch(self, counts: bool) -> None:
        """Someone is there. A button's release does not count as a second touch."""
        self.context.untouched_ms, self.stage.asleep = 0, False
        self.upkeep.touches += counts
