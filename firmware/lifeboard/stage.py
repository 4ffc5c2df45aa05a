"""Join the mode to the panel: pass it touches and controls, and show its picture or a cover.

A cover is a name, or the tour of a visitor's objects. Both are drawn on the banner's canvas.
"""

from micropython import const

from lifeboard.life.grid import zero_bytes
from lifeboard.modes import Context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.fader import Fader
    from lifeboard.mode_manager import ModeManager
    from lifeboard.modes.common.banner import Banner
    from lifeboard.naming.namer import Namer
    from lifeboard.playlist.player import Player

_HOLD_MS = const(1000)  # from when a press is a hold
_RETURN_FADE_MS = const(200)  # from a banner back to the mode's picture
_MOST_WAITING = const(8)  # presses within one frame
_DUSK_MS = const(1000)
_AFTER_HOURS_MS = const(120_000)  # from a touch until a panel that was sent to sleep sleeps again


class Stage:
    """Owns the canvas that modes draw on, and the controls that change the mode."""

    def __init__(self, context: Context, modes: "ModeManager", fader: "Fader") -> None:
        self._context, self._modes, self._fader = context, modes, fader
        self._canvas = bytearray(context.width * context.height)
        self._canvas_owner = 0  # which of the manager's `starts` it was drawn by
        self.banner: Banner | None = None  # until `add_banner`
        self.player: Player | None = None  # if the owner has a playlist
        self.asleep = False  # the mode's time then stands still, and the app darkens the LEDs
        self.after_hours = False  # from the request `sleep` until `wake`
        self._dusk_ms = _DUSK_MS  # how much longer it takes to go dark
        self._cover_palette = b""  # empty unless a cover is shown in place of the mode
        self._held = ""  # a control that is down, and will do something else if it stays so
        self._held_ms = 0
        self._pressed = [""] * _MOST_WAITING
        self._waiting = 0  # how many of those are in use

    def add_banner(self) -> None:
        """Make what spells names on the panel. Without it, none is spelt."""
        from lifeboard.modes.common.banner import Banner

        self.banner = Banner(self._context.width, self._context.height)

    def picture(self) -> tuple[bytearray, bytes, int]:
        """The canvas that the LEDs are fading to, its palette, and the fade's length."""
        if self.asleep:
            return self._canvas, bytes(len(self._modes.mode.palette)), 0
        if self._cover_palette and self.banner:
            return self.banner.canvas, self._cover_palette, self.banner.fade_ms
        return self._canvas, self._modes.mode.palette, self._modes.mode.fade_ms

    def sleep_if_left(self, touched: bool) -> None:
        """Wake if the panel has been `touched` since the last frame, and fall asleep in time."""
        context = self._context
        if not self.asleep or touched:
            late = self.after_hours and context.untouched_ms >= _AFTER_HOURS_MS
            self.asleep = late or context.is_left_for("sleep_s")
            self._dusk_ms = _DUSK_MS
        else:
            self._dusk_ms = max(0, self._dusk_ms - context.frame_ms)

    def dimmed_by_sleep(self, gain: int) -> int:
        """What is left of the LEDs' gain, which falls to 0 in the first second of sleep."""
        return gain * self._dusk_ms // _DUSK_MS

    def hand_to_visitor(self) -> None:
        """End any banner, and any item of the playlist."""
        self._context.cue = None
        if self.banner:
            self.banner.showing = False

    def touch(self, x: int, y: int, closed: bool) -> None:
        self.hand_to_visitor()
        self._modes.mode.touch(x, y, closed)

    def control(self, name: str, closed: bool) -> None:
        """Note that a control has moved. A press is acted on at the next `update`."""
        pressed = bool(closed and self._modes.name)
        if name in ("rule", "mode", "next", "restart"):
            was_held, self._held, self._held_ms = self._held, name if pressed else "", 0
            if name == "next":  # only its release tells a tap from a hold
                pressed = was_held == name and not closed
        if not pressed:
            return
        self.hand_to_visitor()
        # It waits, since a scan or a request has used much of the chip's stack.
        if self._waiting < len(self._pressed):
            self._pressed[self._waiting] = name
            self._waiting += 1

    def go_idle(self) -> None:
        """Return to the owner's mode, and tell it that the panel has been left alone."""
        if self._context.cue:  # which began afresh after the last visitor
            return
        modes = self._modes
        if modes.name != self._context.settings["mode"]:  # even calling `enter` borrows heap
            modes.enter(self._context.settings["mode"])
        modes.mode.control("idle")

    def update(self, now_ms: int) -> None:
        """Give the mode its frame, unless a banner covers it, when its time stands still."""
        player = self.player if self._context.cue else None  # before a failure takes the cue
        if self._modes.check_own_mode() and player:
            player.note_failure()
        if self.asleep:
            return
        while self._waiting:
            name = self._take_press()
            if name == "mode":
                self._next_mode()
            elif not (name == "next" and self.player and self.player.skip()):
                self._modes.mode.control(name)
        if self._held:
            self._keep_holding()
        banner = self.banner
        if (
            banner
            and (banner.showing or self._context.announcement)
            and self._update_banner(banner)
        ):
            return
        if self.player and self.player.is_due():
            self.player.start_next()
        if not (banner and self._context.announcement and self._update_banner(banner)):
            self._play(now_ms)

    def _update_banner(self, banner: "Banner") -> bool:
        """Begin any announcement, and turn its pages. Return whether it covers the mode."""
        context = self._context
        if context.announcement:
            banner.show(context.announcement)
            context.announcement = b""
        if banner.showing and banner.update(context.frame_ms):
            self._show_cover(banner, banner.palette)
        return banner.showing

    def _show_cover(self, banner: "Banner", palette: bytes) -> None:
        self._fader.start(banner.canvas, palette, banner.fade_ms)
        self._cover_palette = palette

    def _take_press(self) -> str:
        """The control that has waited longest."""
        name = self._pressed[0]
        self._waiting -= 1
        for at in range(self._waiting):
            self._pressed[at] = self._pressed[at + 1]
        return name

    def _next_mode(self) -> None:
        """Take the next of the owner's modes that will start, and spell its name."""
        for name in self._modes.following():
            if self._modes.enter(name):
                break
        self._context.announce(self._modes.name.split(".")[0])

    def _play(self, now_ms: int) -> None:
        """Update the mode, and start to fade to any new picture. A new mode's canvas is blank."""
        mode = self._modes.mode
        if self._canvas_owner != self._modes.starts:
            self._canvas_owner = self._modes.starts
            zero_bytes(self._canvas, len(self._canvas))
        is_new = mode.update(now_ms)
        if is_new:
            mode.draw(self._canvas)
        if self._modes.namer and self._update_tour(self._modes.namer):
            return
        if is_new or self._cover_palette:
            self._fader.start(
                self._canvas, mode.palette, mode.fade_ms if is_new else _RETURN_FADE_MS
            )
        self._cover_palette = b""

    def _update_tour(self, namer: "Namer") -> bool:
        """Show any objects that are picked out, or their name. Return whether a tour goes on."""
        tour, banner = namer.tour, self.banner
        if not (tour and banner and namer.is_touring()):
            return False
        if tour.update(banner.canvas):
            self._show_cover(banner, tour.palette)
        elif self._context.announcement:
            self._update_banner(banner)
        return tour.showing

    def _keep_holding(self) -> None:
        """Act on a control once it has been held.

        Restart brings back a person's seed, next changes mode, and the others bring standard Life.
        """
        self._held_ms += min(self._context.frame_ms, 100)  # entering a mode makes a long frame
        if self._held_ms < _HOLD_MS:
            return
        held, self._held = self._held, ""
        if held == "restart":
            if self._modes.cells:
                self._modes.cells.recall(False)
        elif held != "next":
            if self._modes.name != "life":
                self._modes.enter("life")
            self._modes.mode.control("standard")
            self._context.announce(b"LIFE")
        elif "mode" not in self._context.settings["locked"]:
            self._next_mode()
