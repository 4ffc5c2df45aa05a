"""The panel goes dark when it is left alone or told to, and wakes at a touch."""

import pytest

from support import BLINKER, BLOCK, answer, ask, changes, flip, lit, tap


def is_dark(sim):
    return not any(any(frame.data) for frame in sim.advance(200))


def leave(sim, seconds):
    sim.skip(1000 * seconds)
    sim.advance(1100)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["life", "boids", "nim"])
def test_it_fades_out_after_sleep_s_and_draws_only_the_leds_idle_current(start, mode):
    sim = start(sleep_s=3, mode=mode)
    assert any(sim.advance(2900)[-1].data)
    light = [sum(frame.data) for frame in sim.advance(1300)]
    assert len(set(light)) > 20 and light[-1] == 0
    status = answer(sim, "status")
    assert (status["asleep"], status["current_ma"]) == (True, 144)
    assert not ask(sim, "picture")[1]["palette"].strip("0")


@pytest.mark.slow
def test_the_world_waits_while_it_sleeps_and_a_control_only_wakes_it(start):
    sim = start(sleep_s=5)
    flip(sim, BLINKER)
    sim.advance(6200)
    generation = answer(sim, "status")["generation"]
    leave(sim, 60)
    assert is_dark(sim) and answer(sim, "status")["generation"] == generation
    sim.press("clear")
    assert len(lit(sim.leds)) >= 3 and changes(sim.advance(1000))
    sim.press("clear")
    assert not lit(sim.leds)


@pytest.mark.slow
def test_a_button_only_wakes_it_but_a_lever_counts(start):
    buttons, levers = start("breadboard8", sleep_s=60), start(sleep_s=60)
    for sim in (buttons, levers):
        leave(sim, 60)
        assert is_dark(sim)
    tap(buttons, {(1, 1)})
    assert len(lit(buttons.leds)) > 10
    assert lit(flip(levers, BLOCK)[-1]) == BLOCK


@pytest.mark.slow
def test_a_knob_or_a_locked_control_wakes_it(start):
    sim = start(sleep_s=60, locked=["run"])
    for touch in (lambda: sim.turn("speed", 0.9), lambda: sim.press("run")):
        leave(sim, 60)
        assert is_dark(sim)
        touch()
        assert any(sim.advance(1000)[-1].data)


@pytest.mark.slow
def test_after_hours_a_touch_lights_it_for_two_minutes_and_after_wake_for_good(start):
    sim = start()
    sim.press("run")
    answer(sim, "sleep")
    sim.advance(1100)
    assert is_dark(sim)
    sim.press("step")
    leave(sim, 117)
    assert not is_dark(sim) and answer(sim, "status")["after_hours"]
    leave(sim, 3)
    assert is_dark(sim)
    answer(sim, "wake")
    assert changes(sim.advance(2000))  # the pause did not last the night
    leave(sim, 86_400)
    assert not is_dark(sim)


@pytest.mark.slow
def test_requests_that_show_something_wake_it(start):
    sim = start(sleep_s=60)
    for request in ("send 3x1 3o!", "press random", "set mode=boids", "choose mode life", "wake"):
        leave(sim, 60)
        answer(sim, "status")
        assert is_dark(sim)
        assert isinstance(answer(sim, request), dict)
        assert not is_dark(sim)


def test_a_new_sleep_s_counts_from_when_it_is_set(start):
    sim = start()
    leave(sim, 500)
    answer(sim, "set sleep_s=60")
    leave(sim, 50)
    assert not is_dark(sim)


def test_wake_is_no_touch_on_a_panel_that_is_awake_and_sleep_adds_no_time(start):
    sim = start()
    leave(sim, 50)
    for request in ("wake", "sleep"):
        answer(sim, request)
        assert answer(sim, "status")["untouched_s"] == 51


RECORDER = b"""
from lifeboard.modes import Mode
heard = []
class MODE(Mode):
    def touch(self, x, y, closed):
        heard.append([closed, self.context.untouched_ms])
    def status(self):
        return {"heard": heard}
"""


def test_an_own_mode_hears_nothing_of_the_waking_press_and_all_of_the_next(start):
    sim = start("breadboard8", powered=False, mode="recorder.py", sleep_s=60)
    sim.internals.put_files({"modes/recorder.py": RECORDER})
    sim.power_on()
    for seconds in (60, 5):
        leave(sim, seconds)
        tap(sim, {(1, 1)})
    assert answer(sim, "status")["heard"] == [[True, 0], [False, 0]]
