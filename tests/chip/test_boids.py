"""Boids on a stock MicroPython image, against the same play on the PC."""

from itertools import pairwise

from firmware.modes.test_boids import PLAIN, SQUARE, goals, obstacles
from support import answer, flip


def play(sim):
    """Flight is in fixed ticks, so from a restart all engines should keep close together."""
    sim.press("run", 40)
    flip(sim, SQUARE)
    assert obstacles(sim.leds) == SQUARE
    answer(sim, "set boids_switches=goals")
    sim.advance(60)  # after a request the switches may wait for the collector, as the manual says
    sim.press("restart", 40)
    sim.press("step", 40)
    stepped = sim.advance(450)[-1]
    assert goals(stepped) == SQUARE
    sim.press("run", 40)
    frames = sim.advance(300)
    assert len(frames) >= 30
    assert sum(a.data != b.data for a, b in pairwise(frames)) >= 25
    return stepped.data


def test_the_chip_flies_as_the_pc_does_at_100_frames_a_second(chip, simulate):
    on_chip, on_pc = play(chip(**PLAIN)), play(simulate(**PLAIN))
    assert sum(abs(a - b) for a, b in zip(on_chip, on_pc, strict=True)) < sum(on_pc) / 5
