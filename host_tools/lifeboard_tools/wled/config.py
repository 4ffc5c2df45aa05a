"""What a WLED device's cfg.json says about its hardware. Nothing else in the file is read."""

import re
from dataclasses import dataclass

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.wled import menus
from lifeboard_tools.wled.documents import Fields

DEFAULT_LED_MA = 55
MAX_PIXELS = 0xFFFF  # WLED numbers them in 16 bits, and keeps the last number for "none"
_WS2812 = 22
_PUSH_TO_GROUND = 2  # a type of button
_ESP8266_BUTTONS = (2, 10)  # the most buttons that its builds have, before and since WLED 16
_NAME_LENGTH = 32
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


@dataclass(frozen=True)
class WledOutput:
    """One of WLED's LED outputs, which shows `length` pixels from `start` on."""

    pin: int
    led_type: int
    order: int  # the colour order, with the swap of white in the upper four bits
    start: int
    length: int
    skipped: int  # LEDs before those, which stay dark
    reverse: bool
    led_ma: int  # what one LED draws at full white, or 0 if the limiter is off
    limit_ma: int  # this output's own limit, or 0

    @property
    def count(self) -> int:
        """The number of LEDs on the pin."""
        return self.skipped + self.length

    def shows(self, pixel: int) -> bool:
        return self.start <= pixel < self.start + self.length


@dataclass(frozen=True)
class WledPanel:
    """One of the panels of WLED's matrix: a rectangle, and the path of the pixels through it."""

    width: int
    height: int
    left: int = 0
    top: int = 0
    from_bottom: bool = False
    from_right: bool = False
    in_columns: bool = False
    serpentine: bool = True


@dataclass(frozen=True)
class Config:
    """The parts of cfg.json that a description has a use for."""

    name: str  # empty if the owner has not chosen one
    is_esp8266: bool
    outputs: list[WledOutput]
    panels: list[WledPanel]  # empty if WLED is set up for a strip
    order_overrides: list[tuple[range, int]]  # LEDs that have another order than their output's
    limit_ma: int  # for all the outputs and the controller together, or 0
    button_pins: list[int]  # of push buttons that are wired to ground
    relay_pin: int | None


def _outputs(led: Fields) -> list[WledOutput]:
    """Read the outputs, passing over those that WLED would: any with no pin or no length."""
    outputs: list[WledOutput] = []
    for fields in led.each("ins"):
        pin, length = fields.first_pin(), fields.number("len", 1)
        if pin is None or not length:
            continue
        outputs.append(
            WledOutput(
                pin=pin,
                led_type=fields.number("type", _WS2812, most=255) & 0x7F,  # less a refresh flag
                order=fields.number("order", 0, most=255),
                start=fields.number("start", 0),
                length=length,
                skipped=fields.number("skip", 0, most=255),
                # Old versions have one `rev` for the first output, and one `ledma` for them all.
                reverse=fields.flag("rev") or (not outputs and led.flag("rev")),
                led_ma=fields.number("ledma", led.number("ledma", DEFAULT_LED_MA), most=255),
                limit_ma=fields.number("maxpwr", 0),
            )
        )
    return outputs


def _panels(name: str, matrix: Fields) -> list[WledPanel]:
    if "pw" in matrix:
        raise LifeboardError(
            f"{name} has the 2D settings of WLED 0.14.0-b1, which no later WLED reads. Update "
            "WLED, set up its 2D Configuration again, and download the file anew."
        )
    panels = matrix.each("panels")
    return [
        WledPanel(
            width=fields.number("w", 8, 1, 255),
            height=fields.number("h", 8, 1, 255),
            left=fields.number("x", 0),
            top=fields.number("y", 0),
            from_bottom=fields.flag("b"),
            from_right=fields.flag("r"),
            in_columns=fields.flag("v"),
            serpentine=fields.flag("s"),
        )
        for fields in panels[: max(1, matrix.number("mpc", len(panels)))]
    ]


def device_name(identity: Fields) -> str:
    """Return the name on one line, less any character that WLED's length limit cut in two."""
    name = identity.text("name").replace("\N{REPLACEMENT CHARACTER}", "")
    name = _CONTROL_CHARACTERS.sub(" ", name)[:_NAME_LENGTH].strip()
    return "" if name == "WLED" else name


def read_config(name: str, root: Fields) -> Config:
    """Read the contents of the file `name`."""
    hardware = root.within("hw")
    led, buttons = hardware.within("led"), hardware.within("btn")
    outputs = _outputs(led)
    if not outputs:
        raise LifeboardError(
            f"{name} lists no LED outputs. Add one in WLED, {menus.LEDS}, and download it again."
        )
    overrides = []
    for fields in hardware.each("com"):
        start = fields.number("start", 0)
        leds = range(start, start + fields.number("len", 0))
        overrides.append((leds, fields.number("order", 0, most=255)))
    push_pins = [
        fields.first_pin()
        for fields in buttons.each("ins")
        if fields.number("type", 0) == _PUSH_TO_GROUND
    ]
    relay_pin = hardware.within("relay").number("pin", -1, least=-128)
    return Config(
        name=device_name(root.within("id")),
        # The file does not name its chip, but only ESP32 builds save a transmit power.
        is_esp8266=buttons.number("max", 0) in _ESP8266_BUTTONS
        and "txpwr" not in root.within("wifi"),
        outputs=outputs,
        panels=_panels(name, led.within("matrix")),
        order_overrides=overrides,
        limit_ma=led.number("maxpwr", 0),
        button_pins=[pin for pin in push_pins if pin is not None and pin >= 0],
        relay_pin=relay_pin if relay_pin >= 0 else None,
    )
