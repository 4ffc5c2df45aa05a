"""What a visitor sees of a pattern that grows on the infinite plane."""

import pytest

from support import answer


@pytest.fixture
def panel(simulate, micropython):
    """At 6 generations a second."""
    usual = {"edges": "infinite", "speed": 6, "fade": 0, "hold_ms": 100, "give_way_s": 2}
    return lambda **settings: simulate(engine="micropython", **usual | settings)


def run_for(sim, generations):
    for _ in range(generations):
        sim.skip(157)
        sim.advance(10)
    return answer(sim, "status")


def colours(frame):
    return {pixel for row in frame.pixels for pixel in row}


def send_gun(sim):
    answer(
        sim,
        "send 36x9 B3/S23 24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
        "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    )


@pytest.mark.slow
def test_a_visitors_gun_keeps_its_colours_and_its_place(panel):
    sim = panel()
    send_gun(sim)
    run_for(sim, 10)
    early = colours(sim.leds)
    status = run_for(sim, 200)
    assert (status["outcome"], status["show"]) == ("running", False) and status["generation"] > 200
    assert colours(sim.leds) == early


def test_ash_and_an_escaping_glider_give_way(panel):
    sim = panel()
    answer(sim, "send 12x12 B3/S23 $3o8$9bo$10bo$8b3o!")
    assert not run_for(sim, 15)["show"]
    assert run_for(sim, 60)["show"]
