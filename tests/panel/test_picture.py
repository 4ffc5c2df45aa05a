from itertools import pairwise

from support import BLINKER, BLOCK, flip, glowing, lit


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
