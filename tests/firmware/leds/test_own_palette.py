"""A palette of the owner's: three colours in place of a name."""

import pytest

from support import BLINKER, answer, flip


@pytest.mark.parametrize("typed", ["ff0000,00ff00,0000ff", "#FF0000,#00ff00,#0000Ff"])
def test_its_colours_are_those_of_newborn_surviving_and_dying_cells(start, typed):
    sim = start(hold_ms=0, brightness=100, speed=0.25)
    assert answer(sim, f"set palette={typed}") == {"palette": "ff0000,00ff00,0000ff"}
    sim.power_on()
    flip(sim, BLINKER)
    frames = sim.press("step") + sim.advance(1500)
    assert (sim.leds.pixels[4][5], sim.leds.pixels[5][5]) == ((255, 0, 0), (0, 255, 0))
    assert max(frame.pixels[5][4][2] for frame in frames) > 240
    assert answer(sim, "set mode=life3d") == {"mode": "life3d"}


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("embers", "Did you mean ember?"),
        ("ff0000,00ff00", "three colours"),
        ("f00,0f0,00f", "three colours"),
        ("ff0000,00fg00,0000ff", "three colours"),
        ("400000,ffffff,ffffff", "too dark"),
        ("ffffff,000000,ffffff", "too dark"),
    ],
)
def test_one_that_will_not_do_is_refused(start, typed, complaint):
    assert complaint in answer(start(), f"set palette={typed}")
