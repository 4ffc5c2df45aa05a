"""The three things that an owner knows and the LEDs cannot show: the pin, the size and the supply.

`old` is the description that the board has now, if any, from which the defaults come.
"""

from lifeboard.board import FORMAT
from lifeboard.board.chips import CHIPS
from lifeboard.board.leds import USB_MA
from lifeboard_tools.boards import Description
from lifeboard_tools.bringup.answers import REFUSAL, Keys, across_and_down, changed, numbers, spaced
from lifeboard_tools.bringup.interview import Interview, Revisit
from lifeboard_tools.bringup.person import Prompt
from lifeboard_tools.bringup.supply_label import USUAL_VOLTS, read_label
from lifeboard_tools.device import target
from lifeboard_tools.errors import LifeboardError

_USUAL_PINS = {"rp2": 15, "esp32": 13}  # by MicroPython's port
_AMPLE = {"supply_ma": 2_000_000}  # stands in until the supply is known. Nothing is lit till then.
_USB = "usb"
_NOT_ON_A_PICO = (
    "Then that may be the pin's place on the header. Give its GP number: a Pico's pin 24 is GP18, "
    "pin 25 is GP19, and pin 29 is GP22."
)


def ask_basics(interview: Interview, chip: str, old: Description | None) -> Description:
    """Return a description that lacks only the colour order, the path and the switches."""
    description = _ask_pins(interview, chip, old)
    for warning in description.board.warnings:
        interview.tell(f"Warning: {warning}")
    description = _ask_size(interview, description, old)
    return _ask_supply(interview, description, old)


def _ask_pins(interview: Interview, chip: str, old: Description | None) -> Description:
    chip = target.refined(chip, old.board.chip if old else None)

    def read(text: str) -> Description:
        pins = numbers(text, "Type the GPIO's number, such as 15.")
        grid = {"width": 3, "height": 3 * len(pins)}  # any that the pins can share
        values = {"format": FORMAT, "chip": _chip_that_has(pins, chip), "grid": grid}
        return Description.of(values | {"leds": {"pins": pins}, "power": _AMPLE}, REFUSAL)

    words = "Which GPIO goes to the LEDs' data input (DIN)? Give its GP or IO number."
    usual = old.board.leds.pins if old else [_USUAL_PINS[CHIPS[chip].port]]
    description = interview.enter(Prompt.GIVE_THE_PIN, words, spaced(usual), read)
    if description.board.chip == chip:
        return description
    words = "This board calls itself a Pico, but a Pico keeps that GPIO for itself. Which is it?"
    choices: dict[str, Description | Revisit] = {
        "a Raspberry Pi Pico, with or without a W": Revisit(Prompt.GIVE_THE_PIN, _NOT_ON_A_PICO),
        "another maker's board, such as the RP2040-Zero": description,
    }
    return interview.choose(Prompt.NAME_THE_BOARD, words, choices)


def _chip_that_has(pins: list[int], chip: str) -> str:
    """Return `chip`, or the other maker's that passes for it if only that has one of the pins."""
    for other_makers, plain in target.MISTAKEN_FOR.items():
        if chip == plain and {*pins} & ({*CHIPS[other_makers].gpio} - {*CHIPS[plain].gpio}):
            return other_makers
    return chip


def _ask_size(
    interview: Interview, description: Description, old: Description | None
) -> Description:
    def read(text: str) -> Description:
        width, height = across_and_down(text, "32x8")
        return changed(description, grid={"width": width, "height": height})

    words = "Hold the panel as it will hang. How many LEDs is it across, and how many down?"
    usual = f"{old.board.width}x{old.board.height}" if old else "16x16"
    return interview.enter(Prompt.GIVE_THE_SIZE, words, usual, read)


def _ask_supply(
    interview: Interview, description: Description, old: Description | None
) -> Description:
    usual = _supply_words(old) if old else _USB
    old_power = old.values.get("power", {}) if old else {}
    of_the_leds = {"channel_ma": old_power.get("channel_ma")}  # whatever their supply

    def read(text: str) -> Description:
        # An unchanged supply keeps any budget that its owner has lowered.
        power = old_power if text == usual.lower() else _read_supply(text)
        try:
            return changed(description, power=dict.fromkeys(_AMPLE) | of_the_leds | power)
        except LifeboardError:
            if "supply_ma" in power:
                raise
            raise LifeboardError(
                f"{description.board.leds.count} LEDs need more than USB's {USB_MA} mA to show "
                "anything. Give them a supply of their own, and type its rating."
            ) from None

    words = "What powers the LEDs? Type usb, or the rating of their own supply, such as 5V 4A."
    return interview.enter(Prompt.GIVE_THE_SUPPLY, words, usual, read)


def _supply_words(description: Description) -> str:
    leds = description.board.leds
    return f"{leds.volts}V {leds.supply_ma / 1000:g}A" if leds.supply_ma else _USB


def _read_supply(text: str) -> Keys:
    """Return the [power] keys for "usb", or for a supply's label."""
    if text == _USB:
        return {}
    volts, supply_ma = read_label(text)
    return {"supply_ma": supply_ma} | ({} if volts == USUAL_VOLTS else {"volts": volts})
