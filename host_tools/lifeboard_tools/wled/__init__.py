"""Turns the files of a WLED device into a description.

WLED finds a cell's LED in two steps, and so does this package:

    cell --(ledmap, or panels and gaps)--> pixel --(outputs)--> an LED on a pin

    documents.py    reads JSON, and checks its fields
    files.py        tells the three files apart
    config.py       what cfg.json says
    picture.py      the first step: the grid's size, and each cell's pixel
    lanes.py        the second: the lanes, and each cell's position in the chain
    layout.py       the simplest keys that give those positions
    led_types.py    WLED's kinds of LED, and their colour orders
    power.py        the current limit
    controller.py   the chip and its pins
    notes.py        what was assumed or left out on the way
    menus.py        where things are on WLED's own page
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lifeboard.board import FORMAT
from lifeboard.config.settings import SAFE_SPEED
from lifeboard_tools.boards import Description
from lifeboard_tools.description_text import commented
from lifeboard_tools.wled import controller, led_types
from lifeboard_tools.wled.files import Files, read_bytes
from lifeboard_tools.wled.lanes import join_outputs
from lifeboard_tools.wled.layout import simplest_keys
from lifeboard_tools.wled.notes import Notes
from lifeboard_tools.wled.picture import picture_of
from lifeboard_tools.wled.power import power_keys


@dataclass(frozen=True)
class Conversion:
    """A description that was made from WLED's files."""

    description: Description
    text: str  # as a commented file
    notes: Notes  # what its owner should check. The comments say the same.


def convert(files: Files) -> Conversion:
    """Describe the panel that these files were written for."""
    notes = Notes()
    config = files.config
    if config:
        led_types.check_any_supported(config.outputs)
    picture = picture_of(files, notes)
    lanes = join_outputs(picture, config, notes)
    values: dict[str, Any] = {
        "format": FORMAT,
        "grid": {"width": picture.width, "height": picture.height, "max_speed": SAFE_SPEED},
        "leds": led_types.signal_keys(lanes.outputs, config, notes)
        | simplest_keys(lanes.positions, picture.width, lanes.count),
        "power": power_keys(config, lanes, notes),
        "defaults": {"naming": "spell"},
    }
    if len(lanes.outputs) > 1:
        values["leds"]["lane_lengths"] = [output.count for output in lanes.outputs]
    if config and config.name:
        values["name"] = config.name
    description = controller.fit(values, config, lanes.outputs, notes)
    heading = f"Converted from WLED's {', '.join(files.names)}. Check each line marked NOTE."
    comments = {key: f"NOTE: {text}" for key, text in notes.items()}
    return Conversion(description, commented(description.values, heading, comments), notes)


def load(paths: Iterable[Path]) -> Conversion:
    """Read any of cfg.json, ledmap.json and 2d-gaps.json, by any names, and convert them."""
    files = Files()
    for path in paths:
        files.add(path.name, read_bytes(path))
    return convert(files)
