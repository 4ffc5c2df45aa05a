"""The colours of each mode's key, from the palettes that the firmware draws with."""

from collections.abc import Sequence
from typing import Any

from lifeboard.leds.palettes import GLOW, colours
from lifeboard.life import rules
from lifeboard_tools.web.firmware_names import read

Key = dict[str, str | list[str]]  # a colour, or a run of them, for each name that modes.js uses

_FAINT = 5  # eighths of a player's colour: how an open square or a taken counter looks on screen


def css(colour: Sequence[int]) -> str:
    return f"#{bytes(colour).hex()}"


def for_mode(status: dict[str, Any], palette: str) -> Key:
    """The colours of the mode that is running. `palette` is the setting of that name."""
    key: Key = {"glow": css(GLOW)}
    match status["mode"]:
        case "life":
            families = rules.parse(status["rule"]).families
            return key | (_families(families) if families else _life(palette))
        case "teach":
            return key | _teach()
        case "boids":
            return key | _boids()
        case "life3d":
            return key | _life3d(palette, status["depth"])
        case "nim" | "domineering":
            return key | _game()
    return key


def _ink(palette: bytes, ink: int) -> str:
    return css(palette[3 * ink : 3 * ink + 3])


def _life(palette: str) -> Key:
    ages = read("modes/life/ages.py", "palette", "_SURVIVING")
    newborn, surviving, dying = map(css, colours(palette))
    ended = _ink(ages.palette(palette, True), ages.SURVIVING)
    return {"newborn": newborn, "surviving": surviving, "dying": dying, "ended": ended}


def _families(count: int) -> Key:
    family_colours = read("modes/life/families.py", "COLOURS").COLOURS
    return {"families": [css(colour) for colour in family_colours[:count]]}


def _teach() -> Key:
    fates = ("_TOO_FEW", "_SURVIVES", "_DIES", "_BORN")
    inks = vars(read("modes/teach.py", *fates))
    palette = read("modes/teach.py", "_PALETTE").PALETTE
    return {fate.lower(): _ink(palette, ink) for fate, ink in inks.items()}


def _boids() -> Key:
    picture = read("modes/boids/picture.py", "make_palette", "_HUES", "OBSTACLE", "GOAL")
    palette = picture.make_palette()
    return {
        "headings": list(map(css, picture.HUES)),
        "obstacle": _ink(palette, picture.OBSTACLE),
        "goal": _ink(palette, picture.GOAL),
    }


def _life3d(palette: str, depth: int) -> Key:
    layers = read("modes/life3d/view.py", "palette").palette(palette, depth)
    return {"layers": [_ink(layers, layer) for layer in range(1, depth + 1)]}


def _game() -> Key:
    field = read(
        "modes/common/match/field.py", "_PLAYER_COLOURS", "_TOUCH_COLOUR", "_REFUSAL_COLOUR"
    )
    (blue, pale_blue), (amber, pale_amber) = field.PLAYER_COLOURS
    return {
        "blue": css(blue),
        "amber": css(amber),
        "pale": [css(pale_blue), css(pale_amber)],
        "faint": [css([level * _FAINT // 8 for level in full]) for full in (blue, amber)],
        "touch": css(field.TOUCH_COLOUR),
        "refusal": css(field.REFUSAL_COLOUR),
    }
