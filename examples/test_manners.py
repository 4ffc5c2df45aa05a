"""What every mode on a public wall should do. Add your own mode's file to the list."""

from itertools import pairwise

import pytest

pytestmark = pytest.mark.parametrize("mode", ["langton.py", "rule30.py", "wireworld.py"])


def status(sim):
    return sim.request("status").values


def glimpses(sim, seconds):
    """What the balls show in each second. Skipping the clock on keeps this quick."""
    pictures = []
    for _ in range(seconds):
        sim.skip(800)
        pictures.append(sim.advance(200)[-1].data)
    return pictures


def test_run_pauses_and_step_goes_on_by_one(lifeboard, mode):
    sim = lifeboard(mode_file=mode)
    sim.advance(1000)
    sim.press("step")
    before = status(sim)
    assert before["paused"] and before["generation"] > 1
    assert len(set(glimpses(sim, 3))) == 1
    sim.press("step")
    assert status(sim)["generation"] == before["generation"] + 1
    sim.press("run")
    assert len(set(glimpses(sim, 3))) == 3 and not status(sim)["paused"]
    sim.press("run")
    assert len(set(glimpses(sim, 3))) == 1


def test_restart_brings_back_the_first_picture_and_random_another(lifeboard, mode):
    sim = lifeboard(mode_file=mode)
    sim.press("run")
    pictures = []
    for control in ("restart", "step", "clear", "restart", "random"):
        sim.press(control)
        pictures += glimpses(sim, 1)
    assert pictures[0] == pictures[3] and len(set(pictures)) == 4
    assert status(sim).items() >= {"generation": 0, "paused": True}.items()


@pytest.mark.parametrize("control", ["clear", "run"])
def test_left_alone_it_comes_back_to_life(lifeboard, mode, control):
    sim = lifeboard(mode_file=mode, settings={"reset_s": 25})
    sim.press(control)
    pictures = glimpses(sim, 30)[-3:]
    assert all(map(any, pictures)) and len(set(pictures)) == 3


def test_it_plays_by_itself_with_no_switches(lifeboard, mode):
    pictures = glimpses(lifeboard("panel16", mode_file=mode), 5)
    assert all(map(any, pictures)) and all(a != b for a, b in pairwise(pictures))


def test_it_makes_at_most_six_pictures_a_second_at_any_speed(lifeboard, mode):
    board = {
        "format": 1,
        "name": "fast",
        "chip": "pico",
        "grid": {"width": 8, "height": 8, "max_speed": 60},
        "leds": {"pins": [15]},
        "power": {"budget_ma": 400},
    }
    sim = lifeboard(board, mode_file=mode, settings={"speed": 60})
    sim.advance(2000)
    generation = status(sim)["generation"]
    assert 10 <= generation <= 6 * sim.time_ms / 1000


def test_it_explains_itself_to_the_page(lifeboard, mode):
    said = status(lifeboard(mode_file=mode))
    assert said["title"] and said["hint"].endswith(".") and len(said["key"]) > 1
    assert "step" in dict(said["buttons"])
    for label, colour in said["key"]:
        assert label and colour[0] == "#" and len(bytes.fromhex(colour[1:])) == 3
