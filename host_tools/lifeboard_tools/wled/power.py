"""Turns WLED's current limit into a [power] section that never allows more.

WLED's limit is for the whole supply, the controller included, so it becomes `supply_ma`.
"""

from math import ceil

from lifeboard.board.leds import USB_MA
from lifeboard.leds import CHANNEL_MA, IDLE_MA
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.wled import menus
from lifeboard_tools.wled.config import DEFAULT_LED_MA, Config, WledOutput
from lifeboard_tools.wled.lanes import Lanes
from lifeboard_tools.wled.led_types import WS2815_MA
from lifeboard_tools.wled.notes import Notes

_CONTROLLER_MA = 100
_DEFAULT_LIMIT_MA = 850
_TYPICAL_12_V_MA = 30  # WLED's "mA/LED" choice for 12 V pixels
_WS2815_CHANNEL_MA = 12  # one colour alone draws as much as all three


def least_budget_ma(count: int, channel_ma: int) -> int:
    """Return the least budget that the validator takes for `count` LEDs."""
    return count * IDLE_MA + ceil(count * channel_ma / 80)


def _channel_ma(output: WledOutput) -> int:
    if output.led_ma == WS2815_MA:
        return _WS2815_CHANNEL_MA
    return ceil((output.led_ma or DEFAULT_LED_MA) / 3)


def _pixel_keys(outputs: list[WledOutput], notes: Notes) -> dict[str, int]:
    """Return `channel_ma` and `volts`, where the LEDs are not the usual 5 V ones."""
    led_ma = {output.led_ma for output in outputs}
    if led_ma <= {0, DEFAULT_LED_MA}:
        return {}
    keys = {"channel_ma": max(map(_channel_ma, outputs))}
    if led_ma == {WS2815_MA}:
        keys["volts"] = 12
    elif led_ma & {WS2815_MA, _TYPICAL_12_V_MA}:
        notes.add("power.volts", "WLED's mA/LED suggests 12 V LEDs. If so, add volts = 12.")
    return keys


def _stated_limit_ma(config: Config, lanes: Lanes, notes: Notes) -> int | None:
    """Return the most that WLED's settings let the chain draw, or None if its limiter is off."""
    limited = [output for output in lanes.outputs if output.led_ma]
    if limited and config.limit_ma:
        default = "WLED's default" if config.limit_ma == _DEFAULT_LIMIT_MA else "WLED's"
        notes.add(
            "power.supply_ma",
            f"{config.limit_ma} mA is {default} current limit. Change it to your supply's rating.",
        )
        return config.limit_ma
    # A description has one budget, and every lit cell may be on the same output.
    limits = [
        output.limit_ma + (lanes.count - output.count) * IDLE_MA
        for output in limited
        if output.limit_ma
    ]
    if limits:
        notes.add(
            "power.supply_ma",
            "WLED limits each output apart, and this keeps every one within its limit. "
            "If one supply feeds them all, change it to that supply's rating.",
        )
    return min(limits, default=None)


def power_keys(config: Config | None, lanes: Lanes, notes: Notes) -> dict[str, int]:
    """Return the [power] section. If no limit is stated, it is the least that will do."""
    keys = _pixel_keys(lanes.outputs, notes)
    budget_ma = least_budget_ma(lanes.count, keys.get("channel_ma", CHANNEL_MA))
    needed_ma = budget_ma + _CONTROLLER_MA
    supply_ma = _stated_limit_ma(config, lanes, notes) if config else None
    if supply_ma and supply_ma < needed_ma:
        raise LifeboardError(
            f"WLED's current limit allows {supply_ma} mA, but {lanes.count} LEDs draw "
            f"{lanes.count * IDLE_MA} mA even when dark, and need a supply of "
            f"{needed_ma} mA or more to show anything. If yours is rated for that, enter its "
            f'rating as the limit in WLED, {menus.LEDS}, or as "maxpwr" in cfg.json.'
        )
    if not supply_ma:
        supply_ma = max(needed_ma, USB_MA)
        if supply_ma == USB_MA and "volts" not in keys:
            notes.add(
                "power",
                "The files give no current limit, so the LEDs draw only what USB can spare. "
                "For more light, add supply_ma: your supply's rating in milliamps.",
            )
            return keys
        notes.add(
            "power.supply_ma",
            f"The files give no current limit, and USB cannot feed these {lanes.count} LEDs. They "
            f"need a supply of at least {supply_ma} mA, for a dim picture. Check that yours is "
            "rated for that, and change this to its rating.",
        )
    if supply_ma * 4 // 5 < budget_ma:  # the default budget would be too little
        keys["budget_ma"] = budget_ma
        notes.add("power.budget_ma", "Remove this line when you raise supply_ma.")
    return keys | {"supply_ma": supply_ma}
