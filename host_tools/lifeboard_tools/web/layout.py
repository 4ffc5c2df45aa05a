"""What the page must know to draw a board and its forms."""

from typing import Any, Literal

from lifeboard.config import settings
from lifeboard.config.values import Choice, ListOf, Number
from lifeboard.leds import NO_LED
from lifeboard.leds.palettes import PALETTES
from lifeboard.life.census import names as census_names
from lifeboard.playlist.item import MAX_CAPTION, SECONDS
from lifeboard_tools import setting_help
from lifeboard_tools.boards import Description
from lifeboard_tools.patterns import library
from lifeboard_tools.patterns.limits import MAX_BYTES
from lifeboard_tools.web import firmware_names, rule_words
from lifeboard_tools.web.colours import css

BoardKind = Literal["simulated", "attached", "streamed"]

# The settings whose options depend on the board, and the list that the page takes them from.
_OPTIONS_OF = {"mode": "modes", "modes": "modes", "rule": "rules", "rules": "rules"}
# The library's groups, by how an apgcode starts. A pattern with no code is not a single object.
_KINDS = {"xq": "Spaceships", "xp": "Oscillators", "": "Long-lived patterns", "xs": "Still lifes"}
_FLASHING = "Faster flashing can trigger seizures; only grid.max_speed lifts the limit."


def _editor(name: str) -> dict[str, Any]:
    """Say which of the editors in editors.js suits a setting, and what it may offer."""
    kind = settings.TABLE[name][0]
    editor, item = ("list", kind.item) if isinstance(kind, ListOf) else ("choice", kind)
    if name in _OPTIONS_OF:
        return {"kind": editor, "of": _OPTIONS_OF[name]}
    if isinstance(item, Choice):
        options = [(option, option.capitalize()) for option in item.options]
        if name == "palette":
            colours = {name: list(map(css, three)) for name, three in PALETTES.items()}
            return {"kind": "palette", "options": options, "colours": colours}
        return {"kind": editor, "options": options}
    if isinstance(kind, Number) and kind.whole and kind.high - kind.low == 1:
        return {"kind": "choice", "options": [(str(n), str(n)) for n in (kind.low, kind.high)]}
    if isinstance(kind, Number):
        return {"kind": "number", "low": kind.low, "high": kind.high, "whole": kind.whole}
    return {"kind": "text"}


def _fields(max_speed: float) -> dict[str, dict[str, Any]]:
    fields = {
        name: {"group": words.group, "label": words.label, "help": words.text} | _editor(name)
        for name, words in setting_help.read().items()
    }
    fields["speed"]["high"] = max_speed
    if max_speed < settings.MAX_SPEED:
        fields["speed"]["why_no_higher"] = _FLASHING
    return fields


def _library_by_kind() -> dict[str, list[str]]:
    """Sort the library's names into groups, each in alphabetical order."""
    lines = (line.split(" ", 1) for line in census_names.NAMES.decode().splitlines())
    starts = {library.name_of(name): apgcode[:2] for apgcode, name in lines}
    return {
        title: sorted(name for name in library.NAMES if starts.get(name, "") == start)
        for start, title in _KINDS.items()
    }


def describe(description: Description, kind: BoardKind) -> dict[str, Any]:
    """Describe a board for the page.

    `controls` and `knobs` say of each whether the page can move the part itself. If not, it works
    it through the link.
    """
    board, bank, within_reach = description.board, description.board.bank, kind != "attached"
    corners = None
    if bank and bank.height:
        corners = [bank.left, bank.top, bank.left + bank.width - 1, bank.top + bank.height - 1]
    # `next` stands in for the others on a panel that has too few.
    controls = [name for name in settings.CONTROLS if name != "next" or name in board.controls]
    knob = firmware_names.read("switches/knobs.py", "_DEAD_END", "_ADC_RANGE")
    return {
        "name": board.name,
        "chip": board.chip,
        "width": board.width,
        "height": board.height,
        "honeycomb": board.honeycomb,
        "no_led": [cell for cell, at in enumerate(board.leds.positions) if at == NO_LED],
        "kind": kind,
        "momentary": bool(bank and bank.momentary),
        "has_levers": bool(bank and corners and not bank.momentary),
        "bank": corners,
        "controls": {name: within_reach and name in board.controls for name in controls},
        "knobs": {name: within_reach and name in board.knobs for name in settings.KNOBS},
        "knob_dead_end": knob.DEAD_END / knob.ADC_RANGE,
        "fields": _fields(board.max_speed),
        "modes": settings.MODES,
        "rules": list(rule_words.named().items()),
        "rules_3d": list(rule_words.named_3d().items()),
        "playlist": {"seconds": {"min": SECONDS.low, "max": SECONDS.high}, "caption": MAX_CAPTION},
        "library": _library_by_kind(),
        "library_on_board": library.ON_BOARD,
        "max_bytes": MAX_BYTES,
    }
