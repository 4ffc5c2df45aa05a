"""Set a pattern on the switches, let it run, and read the result off the LEDs."""

from collections.abc import Collection
from typing import Any

from lifeboard.settings import MAX_SPEED
from lifeboard_tools.boards import Description
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim.simulator import Simulator

_SPEED = 25
_HOLD_MS = 300
_SCAN_FRAMES = 6  # enough for bounce to end and for two scans to agree


def hurried(description: Description, generations: int) -> dict[str, Any]:
    """The same board, set to run fast, stop at a generation, and never start the show."""
    lifted = description.values["grid"] | {"max_speed": MAX_SPEED}
    settings = {
        "speed": _SPEED,
        "hold_ms": _HOLD_MS if generations else 0,
        "pause_at": generations,
        "give_way_s": 0,
        "reset_s": 0,
    }
    defaults = description.values.get("defaults", {}) | settings
    return description.values | {"grid": lifted, "defaults": defaults}


def set_switches(sim: Simulator, cells: Collection[tuple[int, int]]) -> None:
    """Flip these levers, or press these buttons, all at once."""
    panel = sim._panel
    if not panel.switches:
        raise LifeboardError("This board has no switches. Choose another with --board.")
    if outside := sorted(set(cells) - set(panel.switches)):
        (left, top), (right, bottom) = min(panel.switches), max(panel.switches)
        raise LifeboardError(
            f"The pattern needs a switch at {outside[0]}, but this board's run from "
            f"({left}, {top}) to ({right}, {bottom}). Use a smaller pattern."
        )
    # With nothing to set, a cell is set and then unset, which ends the idle show.
    moves = (2 if panel.momentary else 1) * (1 if cells else 2)
    for _ in range(moves):
        for x, y in sorted(cells) or [min(panel.switches)]:
            sim.flip(x, y)
        for _ in range(_SCAN_FRAMES):
            sim.next_frame()


def run_until_paused(sim: Simulator) -> list[str]:
    """For a `hurried` board. A picture that outlasts a few generations will not change again."""
    sim.advance(_HOLD_MS)
    steady, frames = sim.next_frame(), 0
    while frames < _SCAN_FRAMES or sim.time_ms - steady.time_ms < 3 * 1000 / _SPEED:
        frame = sim.next_frame()
        frames += 1
        if frame.cells != steady.cells:
            steady, frames = frame, 0
    return steady.cells
