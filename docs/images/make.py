"""`make images`: film the simulator for the README and the manual."""

from pathlib import Path

from lifeboard_tools.sim import Frame, Simulator
from lifeboard_tools.sim.record import write_gif


def _save(frames: list[Frame], name: str) -> None:
    write_gif(frames, Path(__file__).with_name(f"{name}.gif"), pitch=20)


def life() -> None:
    """Someone flips seven levers, one after another, and stands back."""
    with Simulator(settings={"speed": 3, "hold_ms": 700}) as sim:
        sim.press("clear")
        frames = sim.advance(300)
        for x, y in ((4, 7), (4, 6), (4, 5), (5, 5), (6, 5), (6, 6), (6, 7)):
            sim.flip(x, y)
            frames += sim.advance(200)
        _save(frames + sim.advance(7000), "life")


def boids() -> None:
    """Someone builds an obstacle in the flock's way, then makes it a goal."""
    with Simulator(settings={"mode": "boids", "speed": 4}) as sim:
        sim.advance(4000)
        frames = sim.advance(1000)
        for x, y in ((5, 5), (6, 5), (5, 6), (6, 6)):
            sim.flip(x, y)
            frames += sim.advance(200)
        frames += sim.advance(3000)
        sim.request("set boids_switches=goals")
        _save(frames + sim.advance(3000), "boids")


def life3d() -> None:
    """Someone draws a glider under 5766, watches it fly, then asks for a soup."""
    settings = {"mode": "life3d", "life3d_rule": "5766", "speed": 4, "hold_ms": 500}
    with Simulator(settings=settings) as sim:
        sim.press("clear")
        frames = sim.advance(200)
        for x, y in ((4, 3), (5, 4), (5, 5), (4, 5), (3, 5)):
            sim.flip(x, y)
            frames += sim.advance(200)
        frames += sim.advance(2000) + sim.press("random")
        _save(frames + sim.advance(4600), "life3d")


def nim() -> None:
    """Someone takes from two heaps, then reaches for a counter that has gone."""
    with Simulator(settings={"mode": "nim"}) as sim:
        frames = sim.advance(900)
        for x, y in ((0, 4), (3, 10), (9, 10), (0, 0)):
            sim.flip(x, y)
            frames += sim.advance(1750)
        _save(frames, "nim")


def domineering() -> None:
    """Someone lays dominoes until there is no room, and the board celebrates."""
    with Simulator(settings={"mode": "domineering"}) as sim:
        frames = sim.advance(300)
        while not sim.request("status").values["winner"]:
            # The first square that breathes blue, and not a domino's brighter one.
            pixels = sim.leds.pixels
            corners = [(x, y) for y in (0, 3, 6, 9) for x in (0, 3, 6, 9)]
            sim.flip(*next((x, y) for x, y in corners if pixels[y][x][0] < pixels[y][x][2] < 35))
            frames += sim.advance(1270)
        _save(frames + sim.advance(2300), "domineering")


if __name__ == "__main__":
    for film in (life, boids, life3d, nim, domineering):
        film()
