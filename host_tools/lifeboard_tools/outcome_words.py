"""How a pattern has turned out, and what is in it, in words that a pupil understands."""

import re
from collections.abc import Mapping
from typing import Any

_STRAIGHT_SPEED = re.compile(r"([0-9]*)c(?:/([0-9]+))?")  # an oblique one is (2,1)c/6


def outcome_in_words(status: Mapping[str, Any]) -> str:
    """Return a sentence for the `outcome` in a panel's status, or "" if it has none.

    A mode of the owner's may give an outcome of its own, which is returned as it is.
    """
    outcome, lifespan = status.get("outcome"), status.get("lifespan")
    after = f" after {_counted(lifespan, 'generation')}" if lifespan else ""
    match outcome:
        case "running":
            return "It is travelling." if _is_one_spaceship(status) else "It is still changing."
        case "extinct":
            return "Nothing is alive." if lifespan == 0 else f"It died out{after}."
        case "still":
            return "It never changes." if lifespan == 0 else f"It stopped changing{after}."
        case "cycle" if status.get("period"):
            repeating = _repeating(status)
            return f"It settled{after}. {repeating}" if lifespan else repeating
        case "settled":
            return "It has settled: all that is in view stays still or repeats."
    return "" if outcome is None else str(outcome)


def object_in_words(obj: Mapping[str, Any]) -> str:
    """Return a line for one entry of a census's `objects`: how many, its name, and what it does.

    An object with no name goes by its apgcode.
    """
    period = _counted(obj["period"], "generation")
    if obj["speed"]:
        nature = f"a spaceship, which {_travel(obj['speed'])}"
    elif obj["period"] > 1:
        nature = f"an oscillator, which repeats every {period}"
    else:
        nature = "a still life, which never changes"
    return f"{obj['count']} × {obj['name'] or obj['apgcode']}: {nature}"


def _repeating(status: Mapping[str, Any]) -> str:
    """Say how a cycle repeats. With a spaceship, its period is the time for a lap of the board."""
    every = f"every {_counted(status['period'], 'generation')}"
    if _is_one_spaceship(status):
        return f"It travels round the board, and is back in the same place {every}."
    if any(obj.get("speed") for obj in _objects(status)):
        return f"Something travels round the board, and the whole picture repeats {every}."
    return f"The whole picture repeats {every}."


def _travel(speed: str) -> str:
    """Spell out a speed, in which c is one cell a generation."""
    if not (straight := _STRAIGHT_SPEED.fullmatch(speed)):
        return f"travels at {speed}"
    cells, generations = (int(number or 1) for number in straight.groups())
    return f"travels {_counted(cells, 'cell')} in {_counted(generations, 'generation')} ({speed})"


def _is_one_spaceship(status: Mapping[str, Any]) -> bool:
    match _objects(status):
        case [{"count": 1, "speed": str()}]:
            return True
    return False


def _objects(status: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the census's objects. A mode of the owner's may mean something else by the key."""
    objects = status.get("objects")
    return [obj for obj in objects if isinstance(obj, dict)] if isinstance(objects, list) else []


def _counted(number: object, thing: str) -> str:
    figure = f"{number:,}" if isinstance(number, int) else number
    return f"{figure} {thing}{'' if number == 1 else 's'}"


def repeats_with_no_names(status: dict[str, Any]) -> bool:
    """Whether the whole world has settled, and yet the census finds that some part does not."""
    return status.get("census") == "changing" and status.get("outcome") in ("still", "cycle")
