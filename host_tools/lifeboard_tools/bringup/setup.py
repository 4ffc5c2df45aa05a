"""The questions of `lifeboard setup`, from which comes a whole description."""

from lifeboard.board.layout import PATH_KEYS
from lifeboard_tools.boards import Description
from lifeboard_tools.bringup.answers import changed
from lifeboard_tools.bringup.ask_basics import ask_basics
from lifeboard_tools.bringup.ask_chain import ask_order, ask_path, looks_right
from lifeboard_tools.bringup.ask_switches import ask_switches
from lifeboard_tools.bringup.interview import Interview
from lifeboard_tools.bringup.person import Person
from lifeboard_tools.bringup.repl import Repl
from lifeboard_tools.errors import LifeboardError

# What no question covers, and a board that is set up again therefore keeps.
_UNASKED = {"grid": ("shape", "max_speed"), "leds": ("type", "timing_ns")}
_PATH = (*PATH_KEYS, "tiles", "map", "hidden", "lane_lengths")  # of the [leds] keys


def describe(person: Person, repl: Repl, chip: str, old: Description | None) -> Description:
    """Return the description of the panel. `old` is the one that its board has now, if any."""
    interview = Interview(person, repl.show)

    def script() -> Description:
        description = ask_basics(interview, chip, old)
        if old:
            description = _with_unasked(description, old)
        description = ask_order(interview, description)
        as_before = _with_old_path(description, old) if old else None
        if as_before and looks_right(interview, as_before):
            return ask_switches(interview, repl, as_before, old)
        return ask_switches(interview, repl, ask_path(interview, description), old)

    description = interview.run(script)
    if old:
        description = _with_old_kit(person, description, old)
        try:
            return changed(description, defaults=old.values.get("defaults", {}))
        except LifeboardError:
            person.tell(None, "The old [defaults] do not suit this panel, so they are left out.")
    return _with_kind_defaults(description)


def _with_kind_defaults(description: Description) -> Description:
    """Return the description with the settings that the presets have for their visitors' sake."""
    board = description.board
    defaults: dict[str, object] = {"naming": "spell"}
    if board.bank:
        defaults["empty_s"] = 12
    if board.bank and board.bank.momentary:
        defaults["drawing"] = "patient"
    if "brightness" in board.knobs:
        defaults["undim_s"] = 120
    return changed(description, defaults=defaults)


def _with_unasked(description: Description, old: Description) -> Description:
    sections = {
        name: {key: old.values[name].get(key) for key in keys} for name, keys in _UNASKED.items()
    }
    named = {"name": old.values["name"]} if "name" in old.values else {}
    return changed(Description.of(description.values | named), **sections)


def _with_old_kit(person: Person, description: Description, old: Description) -> Description:
    """Return the description with the old one's [kit], or else with its pitch alone."""
    kit = old.values.get("kit", {})
    try:
        return changed(description, kit=kit)
    except LifeboardError:  # the switches are of another kind now, or gone
        person.tell(None, "The old [kit] does not suit these switches, so only its pitch is kept.")
        return changed(description, kit={"pitch_mm": kit.get("pitch_mm")})


def _with_old_path(description: Description, old: Description) -> Description | None:
    """Return the description with the old one's path, if that could still be the panel's."""
    board = description.board
    if (board.width, board.height) != (old.board.width, old.board.height):
        return None
    try:
        return changed(description, leds={key: old.values["leds"].get(key) for key in _PATH})
    except LifeboardError:  # it has other lanes, or more LEDs than the supply can feed
        return None
