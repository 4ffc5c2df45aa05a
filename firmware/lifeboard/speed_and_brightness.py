"""Speed and brightness, between the owner's settings and the knobs: the latest change wins."""

from micropython import const

from lifeboard.config.settings import MIN_BRIGHTNESS, MIN_SPEED
from lifeboard.switches.knobs import Knob

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from lifeboard.board import Board
    from lifeboard.leds.colour import Colours
    from lifeboard.leds.limiter import Limiter
    from lifeboard.modes import Context

_SLOWEST = int(MIN_SPEED * 100)  # steps per 100 s
_DIMMEST_PEAK = const(2)
_VERY_DIM_TURN = const(85)  # the first third of the knob's way round


def _peak(percent: int) -> int:
    """The byte that a full channel is sent as, at a brightness."""
    return (percent * 255 + 50) // 100


class SpeedAndBrightness:
    """Keeps the context's speed and the LEDs' brightness up to date. There may be no knobs."""

    def __init__(
        self, board: "Board", context: "Context", colours: "Colours", limiter: "Limiter"
    ) -> None:
        self._context, self._colours, self._limiter = context, colours, limiter
        self._fastest = int(board.max_speed * 100)
        knobs = {name: Knob(pin) for name, pin in board.knobs.items()}
        self._speed, self._brightness = knobs.get("speed"), knobs.get("brightness")
        self._very_dim = False  # by the knob
        self.adopt(("speed", "brightness"))
        if self._brightness and "brightness" not in context.settings["locked"]:
            self._follow_brightness(self._brightness)

    def adopt(self, changed: "Iterable[str]") -> None:
        """Take up settings that the owner has changed. A locked knob yields to its setting."""
        settings = self._context.settings
        self._owner_speed: int = round(settings["speed"] * 100)
        if "speed" in changed or "speed" in settings["locked"]:
            self.restore_speed()
        if "brightness" in changed or "brightness" in settings["locked"]:
            self._restore_brightness()
        self._apply_brightness()

    def in_force(self) -> dict[str, float]:
        """Both values, in the settings' units."""
        percent = (self._chosen_peak * 100 + 127) // 255
        return {"speed": self._context.steps_per_100_s / 100, "brightness": percent}

    def restore_speed(self) -> None:
        """Go back to the owner's speed, from one that the knob gave."""
        self._context.steps_per_100_s = self._owner_speed

    def poll(self) -> None:
        """Follow any knob that has been turned, and in time forget one that was left very dim."""
        context = self._context
        locked = context.settings["locked"]
        if self._speed and self._speed.moved() and "speed" not in locked:
            context.untouched_ms = 0
            context.steps_per_100_s = self._speed.between(_SLOWEST, self._fastest)
        if self._brightness and self._brightness.moved() and "brightness" not in locked:
            context.untouched_ms = 0
            self._follow_brightness(self._brightness)
        elif self._very_dim and context.is_left_for("undim_s"):
            self._restore_brightness()
            self._apply_brightness()

    def _restore_brightness(self) -> None:
        self._chosen_peak = _peak(self._context.settings["brightness"])
        self._very_dim = False

    def _follow_brightness(self, knob: Knob) -> None:
        """The knob goes no higher than the owner's setting."""
        most = _peak(self._context.settings["brightness"])
        self._chosen_peak = knob.between(_peak(MIN_BRIGHTNESS), most)
        self._very_dim = knob.turn() < _VERY_DIM_TURN
        self._apply_brightness()

    def _apply_brightness(self) -> None:
        """Turn the light down by the knob and then by the setting `dimmer`."""
        settings = self._context.settings
        peak = max(_DIMMEST_PEAK, self._chosen_peak * settings["dimmer"] // 100)
        self._colours.set_peak(peak)
        self._limiter.turn_down(peak, _peak(settings["brightness"]))
