"""The frame loop: scan -> debounce -> mode -> canvas -> fade -> current limit -> LEDs."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from lifeboard.clock import count_up, elapsed
from lifeboard.leds.fader import Fader
from lifeboard.leds.limiter import Limiter
from lifeboard.modes import Context, Mode
from lifeboard.modes.life import Life
from lifeboard.settings import MIN_BRIGHTNESS, MIN_SPEED
from lifeboard.switches.knobs import Knob
from lifeboard.switches.matrix import Matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.board import Board
    from lifeboard.leds.output import Output

_SCAN_MS = 10
_MIN_PEAK = (MIN_BRIGHTNESS * 255 + 50) // 100
_SLOWEST = int(MIN_SPEED * 100)


class App:
    def __init__(self, board: "Board", output: "Output", seed: int) -> None:
        self._settings = board.defaults
        self._output = output
        self._fader = Fader(board.leds)
        self._limiter = Limiter(board.leds.count, board.leds.budget_ma)
        # A long chain slows the frames, but must not slow the scans and lose short presses.
        self._scans = max(
            output.busy_us // (1000 * _SCAN_MS), 2 if output.blocks_us > 10_000 else 1
        )
        self._scan_ms = max(_SCAN_MS, (output.busy_us // self._scans + 999) // 1000)

        bank = board.bank
        momentary = bank is not None and bank.momentary
        self._context = Context(board.width, board.height, momentary, self._settings, seed)
        self._fastest = int(board.max_speed * 100)
        self._owner_speed = round(self._settings["speed"] * 100)
        self._owner_peak = (self._settings["brightness"] * 255 + 50) // 100
        self._context.steps_per_100_s = self._owner_speed
        self._fader.colours.set_peak(self._owner_peak)

        locked = self._settings["locked"]
        knobs = {name: Knob(pin) for name, pin in board.knobs.items() if name not in locked}
        self._speed_knob = knobs.get("speed")
        self._brightness_knob = knobs.get("brightness")
        if self._brightness_knob:
            self._fader.colours.set_peak(self._brightness_knob.between(_MIN_PEAK, self._owner_peak))

        # What is closed at power-up is where things stand, not something that happened:
        # the first scans go to a mode that ignores them.
        self._mode = Mode(self._context)
        self._matrix = Matrix(bank, self._on_switch, self._on_control) if bank else None
        if self._matrix:
            self._matrix.settle()
        self._mode = Life(self._context)

    def run(self) -> None:
        then = self._due = ticks_ms()
        while True:
            now: Any = ticks_ms()
            self._frame(now, elapsed(now, then))
            then = now
            self._rest()
            for _ in range(self._scans - 1):
                self._read_inputs()
                self._rest()

    def _rest(self) -> None:
        self._due = ticks_add(self._due, self._scan_ms)
        spare_ms = ticks_diff(self._due, ticks_ms())
        if not 0 <= spare_ms <= self._scan_ms:
            # Late. Catching up would bunch the scans that debouncing needs apart.
            self._due, spare_ms = ticks_ms(), 0
        sleep_ms(spare_ms)

    def _frame(self, now_ms: int, frame_ms: int) -> None:
        self._pass_time(frame_ms)
        self._read_inputs()
        if self._mode.update(now_ms):
            self._mode.draw(self._fader.canvas)
            self._fader.start(self._mode.palette, self._mode.fade_ms)
        gain = self._limiter.gain_for(self._fader.advance(frame_ms))
        self._fader.write(self._output.wire, gain)
        self._output.show()

    def _pass_time(self, frame_ms: int) -> None:
        context = self._context
        context.frame_ms = frame_ms
        before_ms = context.untouched_ms
        context.untouched_ms = count_up(before_ms, frame_ms)
        if before_ms < self._settings["reset_s"] * 1000 <= context.untouched_ms:
            context.steps_per_100_s = self._owner_speed
            self._mode.control("idle")

    def _read_inputs(self) -> None:
        if self._matrix:
            self._matrix.poll()
        if self._speed_knob and self._speed_knob.moved():
            self._context.untouched_ms = 0
            self._context.steps_per_100_s = self._speed_knob.between(_SLOWEST, self._fastest)
        if self._brightness_knob and self._brightness_knob.moved():
            self._context.untouched_ms = 0
            self._fader.colours.set_peak(self._brightness_knob.between(_MIN_PEAK, self._owner_peak))

    def _on_switch(self, x: int, y: int, closed: bool) -> None:
        self._context.untouched_ms = 0
        self._context.switches.set(x, y, closed)
        self._mode.touch(x, y, closed)

    def _on_control(self, name: str, closed: bool) -> None:
        if closed and name not in self._settings["locked"]:
            self._context.untouched_ms = 0
            self._mode.control(name)
