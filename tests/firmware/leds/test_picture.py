from itertools import pairwise

import pytest

from support import BLINKER, BLOCK, GLIDER, flip, glowing, lit


def perceived(colour):
    return [(channel / 255) ** (1 / 2.2) for channel in colour]


def one_generation(start, **settings):
    sim = start(brightness=100, hold_ms=0, speed=1, **settings)
    flip(sim, BLINKER)
    return [sim.leds, *sim.press("step"), *sim.advance(1000)]


def test_births_and_deaths_fade_evenly(start):
    frames = one_generation(start)
    born = [max(perceived(frame.pixels[4][5])) for frame in frames]
    died = [max(perceived(frame.pixels[5][4])) for frame in frames]
    assert (born[0], born[-1], died[0], died[-1]) == (0, 1, 1, 0)
    assert born == sorted(born)
    assert len(set(born)) > 60
    # The first step up from dark is the smallest that 8 bits allow.
    assert max(abs(b - a) for film in (born, died) for a, b in pairwise(film)) < 0.085
    # With gamma, half way through the fade is about a fifth of the light.
    rising = [frame.pixels[4][5][1] for frame in frames if 0 < frame.pixels[4][5][1] < 255]
    assert 45 < rising[len(rising) // 2] < 70


def test_newborn_surviving_and_dying_each_have_a_colour(start):
    def strongest(colour):
        return "rgb"[colour.index(max(colour))]

    frames = one_generation(start, palette="aurora")
    half_way = frames[50].pixels
    assert [strongest(half_way[y][x]) for x, y in ((5, 4), (5, 5), (4, 5))] == ["g", "b", "r"]
    assert lit(frames[-1]) == {(5, 4), (5, 5), (5, 6)}


def test_a_still_life_does_not_shimmer(start):
    sim = start(hold_ms=10)
    flip(sim, BLOCK)
    sim.advance(500)
    assert len({frame.data for frame in sim.advance(2000)}) == 1


@pytest.mark.slow
def test_closed_levers_glow_faintly_once_the_pattern_has_died(start):
    for brightness in (5, 100):
        sim = start(brightness=brightness)
        flip(sim, {(0, 0), (7, 7)})
        alive = max(sim.leds.pixels[0][0])
        assert not glowing(sim.leds)
        sim.advance(3000)
        assert (lit(sim.leds), glowing(sim.leds)) == (set(), {(0, 0), (7, 7)})
        assert max(sim.leds.pixels[0][0]) < alive / 10
        assert len({frame.data for frame in sim.advance(1000)}) == 1


def test_an_interrupted_fade_does_not_jump(start):
    sim = start(brightness=100, hold_ms=0, speed=0.5)
    flip(sim, GLIDER)
    frames = [frame for _ in range(12) for frame in sim.press("step", 70)]
    films = [[sum(perceived(f.pixels[y][x])) for f in frames] for x in range(12) for y in range(12)]
    assert max(abs(b - a) for film in films for a, b in pairwise(film)) < 0.25


RANDOM_PICTURES = """
from array import array
from lifeboard.leds.fader import Fader
class leds:
    order, positions, count = "RGB", array("H", range(600)), 600
fader, canvas, wire, state = Fader(leds, leds.positions), bytearray(600), bytearray(1800), 1
fader.colours.curve[:] = bytes(range(256))
palette = bytes(level for ink in range(256) for level in (ink, 255 - ink, ink ^ 85))
for inks in (2, 3, 5, 256, 256, 4, 16, 16, 16, 3):
    for cell in range(600):
        state = state * 75 % 65537
        canvas[cell] = state % inks
    fader.start(canvas, palette, 100)
    total = fader.advance(30 if inks == 16 else 100)
    fader.write(wire, 4096)
    arrived = wire == b"".join(palette[3 * ink : 3 * ink + 3] for ink in canvas)
    print(total == sum(wire), arrived or inks == 16)
"""


def test_any_canvas_arrives_even_when_the_shades_run_out(interpreter):
    assert interpreter.execute(RANDOM_PICTURES).split() == ["True"] * 20
