"""Measurements that need hands on the switches, and so the emulated panel."""

from lifeboard_tools.bench import Figures, definitions, figures_in, rig, script
from lifeboard_tools.bench.heap import heap_free
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.repl import empty_heap, execute, finish, launch

_LEAVE_RAW_REPL = b"\x02"
_HOLD_MS = 100
_WALL_SPEED = 32  # a little over 30, so that a short count cannot round below that
_SEVEN_LANES = {"pins": list(range(9, 16)), "lane_lengths": [275] * 6 + [270]}


def _board(preset: str, speed: int, **settings: str) -> Simulator:
    return rig.start(preset, {"speed": speed, "hold_ms": _HOLD_MS, **settings})


def _watch_frames(sim: Simulator, frames: int) -> Figures:
    """Run with a soup on the levers, and flip one now and then."""
    rig.set_soup(sim)
    empty_heap(sim)  # or the remains of the first start might crowd out what is optional
    execute(sim, definitions("frames"))
    sim.usb_write(_LEAVE_RAW_REPL)  # to free its buffer, which still holds the script's text
    launch(sim, f"main({frames})")
    shown, give_up_ms = 0, sim.time_ms + 5000
    while shown < frames:
        shown += len(sim.advance(50))
        if not shown and sim.time_ms > give_up_ms:
            raise LifeboardError("The firmware did not start again under the bench's script.")
        if shown > 100 and shown % 300 < 5:
            sim.flip(0, 0)
    return figures_in(finish(sim))


def _as_shipped(sim: Simulator) -> Figures:
    """Return the boot time and free heap of a board just started, with no script loaded."""
    return {"boot_ms": sim.time_ms, "free_kb": heap_free(sim) / 1024}


def pingpong() -> Figures:
    """Measure Life on the 12x12 panel."""
    with _board("pingpong12", 6) as sim:
        shipped = _as_shipped(sim)
        figures = _watch_frames(sim, 1000) | shipped
    if not figures["has_namer"]:
        raise LifeboardError("Naming found no room on pingpong12, so its work was not measured.")
    return figures


def wall() -> Figures:
    """Measure Life on the wall of 1,920 LEDs."""
    with _board("wall1920", _WALL_SPEED) as sim:
        figures = _as_shipped(sim)
        return _watch_frames(sim, 100) | figures


def wall_on_seven_lanes() -> Figures:
    """Measure the same with lanes so short that the wire allows 100 frames a second."""
    settings = {"speed": _WALL_SPEED, "hold_ms": _HOLD_MS}
    with rig.start("wall1920", settings, leds=_SEVEN_LANES) as sim:
        return _watch_frames(sim, 100)


def boids(preset: str, frames: int) -> Figures:
    """Measure the boids, with the soup on the levers as their obstacles."""
    with _board(preset, 6, mode="boids") as sim:
        figures = _watch_frames(sim, frames)
    if figures["steps_per_s"]:  # boids have no generations
        raise LifeboardError(f"The boids would not start on {preset}, so Life ran in their place.")
    return figures


def life3d() -> Figures:
    """Measure 3D Life. Every rule costs the same, and under this one a soup does not end."""
    with _board("pingpong12", 60, mode="life3d", life3d_rule="4945") as sim:
        return _watch_frames(sim, 200)


def kernels() -> Figures:
    """Time the step kernels and the LED pipeline on their own."""
    with _board("pingpong12", 6) as sim:
        empty_heap(sim)
        figures = figures_in(execute(sim, script("kernels")))
    if None in figures.values():
        raise LifeboardError(f"The emulated RP2040 ran out of memory, and measured {figures}.")
    return figures
