"""`make images`: film the simulator for the README and the manual."""

from pathlib import Path

from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.record import write_gif

_HERE = Path(__file__).parent


def life() -> None:
    """Someone flips seven levers, one after another, and stands back."""
    with Simulator(settings={"speed": 3, "hold_ms": 700}) as sim:
        sim.press("clear")
        frames = sim.advance(300)
        for x, y in ((4, 7), (4, 6), (4, 5), (5, 5), (6, 5), (6, 6), (6, 7)):
            sim.flip(x, y)
            frames += sim.advance(200)
        write_gif(frames + sim.advance(7000), _HERE / "life.gif")


if __name__ == "__main__":
    life()
