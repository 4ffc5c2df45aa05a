"""Set a pattern on the switches, let it run, and read the result off the LEDs."""

from collections.abc import Collection
from typing import Any

from lifeboard.life import rules
from lifeboard_tools.boards import Description
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.sim.simulator import Simulator

# Settings under which the switches set a pattern exactly, and nothing else then takes the panel.
UNDISTURBED: dict[str, Any] = {
    "mode": "life",
    "drawing": "timed",
    "give_way_s": 0,
    "reset_s": 0,
    "sleep_s": 0,
}

_SPEED = 25
_HOLD_MS = 300
_SCAN_FRAMES = 6  # enough for bounce to end and for two scans to agree
_PLANTING_MS = 1000


def for_headless_run(description: Description, generations: int) -> dict[str, Any]:
    """Return the same board, set to run fast, stop at a generation, and never start the show."""
    rule = rules.parse(description.board.defaults["rule"])
    if rule.states > 3 and not rule.families:
        raise LifeboardError(
            f"The LEDs cannot tell apart the {rule.states} states of {rule.name}, so --headless "
            "cannot print them. Use `lifeboard evolve`, or watch with --terminal."
        )
    settings = UNDISTURBED | {
        "speed": _SPEED,
        "hold_ms": _HOLD_MS if generations else 0,
        "pause_at": generations,
    }
    if rule.states > 2:
        settings["palette"] = "aurora"  # for _digits
    return description.without_speed_limit().with_defaults(settings).values


def set_switches(sim: Simulator, cells: Collection[tuple[int, int]]) -> None:
    """Flip these levers, or press these buttons, all at once."""
    panel = sim.internals.panel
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


def run_until_paused(sim: Simulator, description: Description, generations: int) -> list[str]:
    """Run a board made by `for_headless_run` until it stops, and return the rows that it shows.

    It has stopped once a picture has outlasted a few generations.
    """
    settings = description.board.defaults
    rule = rules.parse(settings["rule"])

    def picture(frame: Frame) -> list[str]:
        if rule.families:
            return ["".join(_family(*pixel) for pixel in row) for row in frame.pixels]
        return _digits(frame) if rule.states > 2 else frame.cells

    sim.advance(_HOLD_MS)
    if settings["edges"] == "infinite":
        # A still picture proves nothing here, since what has left the window can come back.
        sim.advance(_PLANTING_MS)
        for _ in range(generations):
            due_ms = sim.time_ms + 1000 / _SPEED
            while sim.time_ms < due_ms:
                sim.next_frame()
    steady, frames = sim.next_frame(), 0
    while frames < _SCAN_FRAMES or sim.time_ms - steady.time_ms < 3 * 1000 / _SPEED:
        frame = sim.next_frame()
        frames += 1
        if picture(frame) != picture(steady):
            steady, frames = frame, 0
    return picture(steady)


def _family(red: int, green: int, blue: int) -> str:
    """Read a cell's state from its colour: 0 is dead, and 1 to 4 are blue, amber, mint and red."""
    if red == green == blue:
        return "0"
    if not blue:
        return "2" if green else "4"
    return "3" if red else "1"


def _digits(frame: Frame) -> list[str]:
    """Read each cell's state from its colour: 0 is dead, 1 is alive and 2 is dying.

    In the aurora palette, only a dying cell has more red than green.
    """
    return [
        "".join("0" if r == g == b else "2" if r > g else "1" for r, g, b in row)
        for row in frame.pixels
    ]
