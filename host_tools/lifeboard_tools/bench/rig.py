"""Sets up the emulated panel on which the bench measures."""

from random import Random
from typing import Any

from lifeboard_tools import boards
from lifeboard_tools.sim import Simulator

_SOUP_DENSITY = 0.35


def start(preset: str, settings: dict[str, Any], **sections: dict[str, Any]) -> Simulator:
    """Start a preset on the emulated RP2040, with no speed limit, and these keys changed."""
    values = boards.load(preset).without_speed_limit().values
    values |= {name: values[name] | keys for name, keys in sections.items()}
    return Simulator(values, engine="rp2040", settings=settings)


def set_soup(sim: Simulator) -> list[list[bool]]:
    """Set the levers to a soup, the same each time, and return which are closed, by rows."""
    chance = Random(1)
    levers = [
        [chance.random() < _SOUP_DENSITY for _ in range(sim.width)] for _ in range(sim.height)
    ]
    for y, row in enumerate(levers):
        for x, closed in enumerate(row):
            sim.flip(x, y, closed)
    return levers
