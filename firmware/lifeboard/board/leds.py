"""Check the [leds] and [power] sections of a description, and make a Chain of them."""

from lifeboard.board.chips import Pins
from lifeboard.board.layout import PATH_KEYS, read_layout
from lifeboard.board.table import Table
from lifeboard.board.values import Text
from lifeboard.config.values import Choice, ListOf, Number
from lifeboard.leds import CHANNEL_MA, IDLE_MA
from lifeboard.leds.chain import Chain
from lifeboard.system.mistakes import MistakeError, folded, shown

KEYS = ("type", "pins", "lane_lengths", "order", "timing_ns", "hidden", "tiles", "map") + PATH_KEYS
POWER_KEYS = ("supply_ma", "budget_ma", "volts", "channel_ma")

# These all take one signal. `order` and `timing_ns` say what differs between them.
_TYPES = ("neopixel", "sk6812", "ws2811", "ws2812", "ws2812b", "ws2813", "ws2815")
_CLOCKED = (
    "apa102",
    "dotstar",
    "hd107",
    "hd108",
    "lpd6803",
    "lpd8806",
    "p9813",
    "sk9822",
    "ws2801",
)
_ONE_WIRE_ONLY = "Lifeboard drives LEDs that have one data line and no clock, such as the WS2812B."

USB_MA = 500
_CONTROLLER_MA = 100  # the controller's share of any supply


def refuse_other_kinds(keys: object) -> None:
    """Say so plainly if the [leds] section's `keys` describe LEDs that Lifeboard cannot drive."""
    for key, value in sorted(keys.items()) if isinstance(keys, dict) else ():
        word = folded(value) if key == "type" and isinstance(value, str) else ""
        if "hub75" in word or any(word.startswith(name) for name in _CLOCKED):
            kind = shown(value)
        elif key.startswith(("clock", "clk")):
            kind = "an LED with a clock line, such as the APA102,"
        else:
            continue
        raise MistakeError("leds." + key, f"{kind} is not supported. {_ONE_WIRE_ONLY}")


def read_order(table: Table) -> str:
    """Return the order in which the LEDs take their channels, such as "GRB"."""
    order: str = table.get("order", Text(), "GRB")
    if "".join(sorted(folded(order))) not in ("bgr", "bgrw"):
        raise table.mistake(
            "order", f'"{order}" will not do. Give R, G and B, and perhaps W, once each: "GRB".'
        )
    return folded(order).upper()


def _read_pins(table: Table, pins: Pins) -> list[int]:
    """Return each lane's data pin. A PC has one lane, whose pin means nothing."""
    if pins.chip.port == "pc":
        table.refuse(("pins", "lane_lengths", "timing_ns"), "on a PC")
        return [0]
    found: list[int] = table.get("pins", ListOf(pins.led_or_button))
    if not 1 <= len(found) <= pins.chip.lanes:
        why = " (its radio keeps a state machine)" if pins.chip.lanes < 8 else ""
        raise table.mistake(
            "pins",
            f"this chip drives 1 to {pins.chip.lanes} lanes{why}. List their GPIOs, such as [15].",
        )
    return found


def _read_timing(table: Table) -> list[int]:
    """Return a 0's high time, a 1's high time and a whole bit's time, in nanoseconds."""
    timing: list[int] = table.get("timing_ns", ListOf(Number(100, 3000)), [300, 690, 1280])
    if len(timing) != 3 or timing[1] - timing[0] < 100 or timing[2] - timing[1] < 200:
        raise table.mistake(
            "timing_ns",
            "give a 0's high time, a 1's (at least 100 more) and the whole bit "
            "(at least 200 more again), such as [300, 690, 1280].",
        )
    return timing


def _read_lanes(table: Table, lanes: int, count: int) -> list[int]:
    """Return how many of the `count` LEDs each lane has. By default they are shared equally."""
    even = None if count % lanes else [count // lanes] * lanes
    kind = ListOf(Number(1, count), unique=False)
    lengths: list[int] | None = table.get("lane_lengths", kind, even)
    if not lengths or len(lengths) != lanes or sum(lengths) != count:
        remedy = f"list how many LEDs each of the {lanes} pins feeds. They must add up to {count}."
        if lengths is None:
            remedy = "the LEDs cannot be shared equally. Change leds.pins, or " + remedy
        raise table.mistake("lane_lengths", remedy)
    return lengths


def _read_milliamps(power: Table, key: str) -> int | None:
    try:
        milliamps: int | None = power.get(key, Number(1, 2_000_000), None)
    except MistakeError:
        raise power.mistake(
            key,
            f"{shown(power.values[key])} will not do. "
            "Give whole milliamps, unquoted, up to 2000000: 2.5 A is 2500.",
        ) from None
    return milliamps


def _read_volts(power: Table) -> int:
    """Return the LEDs' voltage. Only at 5 V can USB be their supply."""
    volts = power.values.get("volts", 5)
    if volts not in (5, 12, 24):
        raise power.mistake("volts", f"{shown(volts)} will not do. Give 5, 12 or 24, unquoted.")
    if volts != 5 and "supply_ma" not in power:
        raise power.mistake(
            "supply_ma", f"is missing. USB cannot feed {int(volts)} V LEDs: give their supply's."
        )
    return int(volts)


def _read_channel(power: Table) -> int:
    """Return what one colour of one LED draws when fully on, rounded up to whole milliamps."""
    milliamps: float = power.get("channel_ma", Number(1, 100, whole=False), CHANNEL_MA)
    return int(milliamps) + (milliamps > int(milliamps))


def _read_budget(power: Table, supply_ma: int | None, count: int, channel_ma: int) -> int:
    """Return the most current that the `count` LEDs may draw, in milliamps.

    It must be no more than the supply can spare, and enough for them to show something.
    """
    if supply_ma and supply_ma <= _CONTROLLER_MA:
        raise power.mistake(
            "supply_ma",
            f"{supply_ma} mA leaves nothing for the LEDs. "
            f"Give the rating in milliamps: {supply_ma} A is {supply_ma * 1000}.",
        )
    most = (supply_ma or USB_MA) - _CONTROLLER_MA
    # A supply that runs all year lasts longer at four fifths of its rating.
    budget = _read_milliamps(power, "budget_ma") or min(most, (supply_ma or USB_MA) * 4 // 5)
    if budget > most:
        source = f"a {supply_ma} mA supply" if supply_ma else "USB"
        raise power.mistake(
            "budget_ma",
            f"{budget} mA is more than {source} can spare ({most} mA). "
            "Lower it, or give a larger supply's rating as power.supply_ma.",
        )
    # With less than an 80th of a channel's current each to spend, lit LEDs would round to dark.
    least = count * IDLE_MA + (count * channel_ma + 79) // 80
    if budget < least:
        key, needed = "budget_ma", least
        if key not in power:
            key, needed = "supply_ma", max(least + _CONTROLLER_MA, (least * 5 + 3) // 4)
        raise power.mistake(
            key,
            f"{count} LEDs draw {count * IDLE_MA} mA when dark, so this must be {needed} or more "
            "for them to show anything. Raise it, with a supply that can deliver it.",
        )
    return budget


def read_leds(table: Table, power: Table, pins: Pins, width: int, height: int) -> Chain:
    """Return the Chain for a grid of this size, from the [leds] `table` and the `power` one."""
    leds = Chain()
    table.get("type", Choice(_TYPES), None)
    leds.pins = _read_pins(table, pins)
    leds.order = read_order(table)
    leds.timing_ns = _read_timing(table)
    leds.positions, leds.count, leds.shaped = read_layout(table, width, height)
    leds.lane_lengths = _read_lanes(table, len(leds.pins), leds.count)
    leds.supply_ma = _read_milliamps(power, "supply_ma")
    leds.volts, leds.channel_ma = _read_volts(power), _read_channel(power)
    leds.budget_ma = _read_budget(power, leds.supply_ma, leds.count, leds.channel_ma)
    return leds
