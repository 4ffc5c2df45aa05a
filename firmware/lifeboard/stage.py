"""Which mode has the panel, the controls that change it, and the banner that says so."""

import gc
import sys

from lifeboard import modes
from lifeboard.modes import Context, Mode, banner
from lifeboard.modes.life import Life
from lifeboard.modules import load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.fader import Fader

_HOLD_MS = 1000  # on rule or mode, for standard Life
_RETURN_FADE_MS = 200


class Stage:
    def __init__(self, context: Context, fader: "Fader") -> None:
        self._context, self._fader = context, fader
        self._canvas = bytearray(context.width * context.height)
        self._banner = banner.Banner(context.width, context.height)
        self._covered = False  # by the banner
        self._held_ms = -1
        self._resident = dir(modes)
        # What is closed at power-up is where things stand, not something that happened:
        # the first scans go to a mode that ignores them.
        self.name = ""
        self.mode = Mode(context)

    def enter(self, name: str) -> None:
        """Free the mode that has the panel, then import and make another."""
        if name == self.name:
            return
        context = self._context
        context.bequest = self.mode.bequest() if isinstance(self.mode, Life) else None
        self.mode = Mode(context)
        if self.name:
            self.name = ""
            self._free_code()
        self._canvas[:] = bytes(len(self._canvas))
        self.mode = load("lifeboard.modes." + name).MODE(context)
        self.name, context.bequest = name, None

    def as_life(self) -> Life | None:
        return self.mode if isinstance(self.mode, Life) else None

    def life(self) -> Life:
        self.enter("life")
        assert isinstance(self.mode, Life)
        self._banner.showing = False
        return self.mode

    def picture(self) -> tuple[bytes, bytes, int]:
        """A copy of the canvas that the LEDs are fading to, its palette, and the fade's length."""
        if self._covered:
            return bytes(self._banner.canvas), banner.PALETTE, banner.FADE_MS
        return bytes(self._canvas), self.mode.palette, self.mode.fade_ms

    def touch(self, x: int, y: int, closed: bool) -> None:
        self._banner.showing = False
        self.mode.touch(x, y, closed)

    def control(self, name: str, closed: bool) -> None:
        if name in ("rule", "mode"):
            self._held_ms = 0 if closed and self.name else -1
        if not (closed and self.name):
            return
        self._banner.showing = False
        if name == "mode":
            self._next_mode()
        else:
            self.mode.control(name)

    def go_idle(self) -> None:
        self.enter(self._context.settings["mode"])
        self.mode.control("idle")

    def update(self, now_ms: int) -> None:
        """The mode's time stands still behind a banner."""
        context = self._context
        if self._held_ms >= 0:
            self._keep_holding()
        if context.announcement:
            self._banner.show(context.announcement)
            context.announcement = b""
        if self._banner.showing and self._banner.update(context.frame_ms):
            self._fader.start(self._banner.canvas, banner.PALETTE, banner.FADE_MS)
            self._covered = True
        if not self._banner.showing:
            self._play(now_ms)

    def _free_code(self) -> None:
        """All that a mode brought in. An ESP32 never frees machine code, so it loads each once."""
        if sys.platform != "esp32":
            for name in dir(modes):
                if name not in self._resident:
                    unload("lifeboard.modes." + name)
        gc.collect()

    def _play(self, now_ms: int) -> None:
        mode = self.mode
        if mode.update(now_ms):
            mode.draw(self._canvas)
            self._fader.start(self._canvas, mode.palette, mode.fade_ms)
        elif self._covered:
            self._fader.start(self._canvas, mode.palette, _RETURN_FADE_MS)
        self._covered = False

    def _keep_holding(self) -> None:
        self._held_ms += min(self._context.frame_ms, 100)  # entering a mode makes a long frame
        if self._held_ms >= _HOLD_MS:
            self._held_ms = -1
            self.life().control("standard")
            self._context.announce(b"LIFE")

    def _next_mode(self) -> None:
        names = self._context.settings["modes"]
        if names:
            self.enter(
                names[(names.index(self.name) + 1) % len(names) if self.name in names else 0]
            )
        self._context.announce(self.name.upper().encode())
