"""What `lifeboard sim --record` keeps of a run."""

from collections.abc import Iterable
from typing import Any

from lifeboard_tools.boards import Description
from lifeboard_tools.sim.headless import UNDISTURBED
from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.sim.record import FRAME_MS
from lifeboard_tools.sim.simulator import Simulator

LONGEST_S = 60

_HOLD_MS = 1000  # on the seed, and on the last generation


class Film:
    """Collects the start of a run, with no more frames than a GIF has time for."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.cut_short = False

    def add(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            since_ms = frame.time_ms - self.frames[0].time_ms if self.frames else 0
            if since_ms >= LONGEST_S * 1000:
                self.cut_short = True
            elif not self.frames or frame.time_ms >= self._due_ms():
                self.frames.append(frame)

    def _due_ms(self) -> float:
        first_ms, last_ms = self.frames[0].time_ms, self.frames[-1].time_ms
        return first_ms + ((last_ms - first_ms) // FRAME_MS + 1) * FRAME_MS


def for_filming(description: Description, generations: int) -> dict[str, Any]:
    """Return the same board at its own speed, set to stop at a generation and show nothing else."""
    stops = {"hold_ms": _HOLD_MS if generations else 0, "pause_at": generations}
    return description.with_defaults(UNDISTURBED | stops).values


def film_run(sim: Simulator, speed: float, generations: int) -> Film:
    """Film a board made by `for_filming`, whose switches have just been set."""
    film = Film()
    end_ms = sim.time_ms + 2 * _HOLD_MS + generations * 1000 / speed
    while sim.time_ms < end_ms and not film.cut_short:
        film.add(sim.advance(FRAME_MS))
    return film
