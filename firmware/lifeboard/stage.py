"""Which mode has the panel, the controls that change it, and the banner that says so."""

import gc
import sys

from lifeboard import MistakeError, modes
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
        self._resident = list(modes.__dict__)  # dir() would try every name that exists
        self._pressed, self._waiting = [""] * 8, 0
        self._entered = False
        self.trouble = ""
        # What is closed at power-up is where things stand, not something that happened:
        # the first scans go to a mode that ignores them.
        self.name = ""
        self.mode = Mode(context)

    def enter(self, name: str) -> bool:
        """Change mode. If it will not start, Life has the panel and `trouble` says why."""
        if name == self.name:
            return True
        context = self._context
        context.bequest = self.mode.leave() if isinstance(self.mode, Life) else None
        try:
            self._replace(name)
        except (MistakeError, MemoryError) as error:
            if name == "life":
                raise
            short = isinstance(error, MemoryError)
            self.trouble = f"{name}: this board has too little memory." if short else str(error)
            self._replace("life")
        context.bequest = None
        return name == self.name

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
        # It waits for `update`, since a scan or a request has used much of the chip's stack.
        if self._waiting < len(self._pressed):
            self._pressed[self._waiting] = name
            self._waiting += 1

    def go_idle(self) -> None:
        if self.name != self._context.settings["mode"]:  # even calling `enter` borrows heap
            self.enter(self._context.settings["mode"])
        self.mode.control("idle")

    def update(self, now_ms: int) -> None:
        """The mode's time stands still behind a banner."""
        context = self._context
        if self._waiting:
            self._obey_controls()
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

    def _replace(self, name: str) -> None:
        """Free the mode that has the panel and all that it brought in, then make another."""
        self.name, self.mode = "", Mode(self._context)
        # An ESP32 never gives machine code back, so it must import each mode only once.
        if sys.platform != "esp32":
            for module in list(modes.__dict__):
                if module not in self._resident:
                    unload("lifeboard.modes." + module)
        if self._entered:  # at power-up there is nothing to free, and no time
            gc.collect()
        self._entered = True
        self._canvas[:] = bytes(len(self._canvas))
        if name.endswith(".py"):
            self.mode = load("lifeboard.modes.own").make(name, self._context)
        else:
            self.mode = load("lifeboard.modes." + name).MODE(self._context)
        self.name = name

    def _obey_controls(self) -> None:
        for at in range(self._waiting):
            if self._pressed[at] == "mode":
                self._next_mode()
            else:
                self.mode.control(self._pressed[at])
        self._waiting = 0

    def _play(self, now_ms: int) -> None:
        mode = self.mode
        if mode.update(now_ms):
            mode.draw(self._canvas)
            self._fader.start(self._canvas, mode.palette, int(mode.fade_ms))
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
        first = names.index(self.name) + 1 if self.name in names else 0
        for at in range(first, first + len(names)):
            if self.enter(names[at % len(names)]):
                break
        self._context.announce(self.name.split(".")[0])
