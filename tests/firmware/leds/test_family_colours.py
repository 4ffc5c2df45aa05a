"""The families' colours, as the LEDs receive them and as colour-blind eyes see them."""

from itertools import combinations

import pytest

from firmware.leds.test_palettes import BRIGHTNESSES, LEAST_DELTA_E, VISIONS, seen
from lifeboard_tools.sim import Simulator
from support import answer


def led_bytes(brightness):
    """What is sent to a ball of each family, to a dark one, and to one whose lever glows."""
    with Simulator(settings={"brightness": brightness, "hold_ms": 0, "fade": 0}) as sim:
        sim.flip(0, 0)
        sim.advance(100)
        answer(sim, "send 8x1 QuadLife A.B.C.D!")
        row = sim.advance(200)[-1].pixels[5]
        sim.press("step")
        glow = sim.advance(200)[-1].pixels[0][0]
    roles = ("blue", "amber", "mint", "red", "dark")
    return dict(zip(roles, row[2:11:2], strict=True)) | {"glow": glow}


@pytest.mark.parametrize("brightness", BRIGHTNESSES)
def test_families_glow_and_dark_stay_apart_for_every_eye(brightness):
    colours = led_bytes(brightness)
    differences = {
        (vision, one, other): seen(colours[one], brightness, vision).delta_e(
            seen(colours[other], brightness, vision), method="2000"
        )
        for vision in VISIONS
        for one, other in combinations(colours, 2)
    }
    print("least difference:", round(min(differences.values()), 1))
    assert {pair: apart for pair, apart in differences.items() if apart < LEAST_DELTA_E} == {}
