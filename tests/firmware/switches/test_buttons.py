"""Controls that are wired from a GPIO to ground, and `next`, which is enough alone."""

import pytest

from lifeboard.config.settings import MODES
from support import BLINKER, answer, board, flip, lit

ONE_BUTTON = board("panel32x8")
BESIDE_A_MATRIX = board(switches={"controls": ["run"]}, buttons={"step": 2, "clear": 3, "next": 4})
HOLD_MS = 1100


def status(sim, *keys):
    values = answer(sim, "status")
    return [values[key] for key in keys]


def test_a_tap_brings_the_shows_next_item(start):
    sim = start(ONE_BUTTON, speed=6)
    seen = []
    for _ in range(3):
        sim.advance(1700)
        assert status(sim, "generation") > [0]
        sim.press("next")
        assert status(sim, "mode", "generation", "show") == ["life", 0, True]
        seen.append(answer(sim, "get")["population"])
    assert len(set(seen)) > 1


def test_holds_go_round_the_modes_and_a_tap_keeps_each_playing(start):
    sim = start(ONE_BUTTON)
    for mode in (*MODES[1:], "life"):
        sim.hold("next")
        sim.advance(HOLD_MS)
        sim.hold("next", False)
        sim.advance(50)
        sim.press("next")
        values = answer(sim, "status")
        assert (values["mode"], values.get("show", True)) == (mode, True)
        assert not values.get("paused")


def test_a_jammed_button_changes_mode_once_at_most(simulate):
    sim = simulate(ONE_BUTTON)
    sim.hold("next")
    sim.advance(3 * HOLD_MS)
    assert status(sim, "mode") == ["teach"]
    sim.power_on()
    sim.advance(2 * HOLD_MS)
    assert status(sim, "mode") == ["life"]


@pytest.mark.parametrize(("locked", "tap_works"), [("mode", True), ("next", False)])
def test_locks_hold(simulate, locked, tap_works):
    sim = simulate(ONE_BUTTON, locked=[locked], speed=6)
    sim.press("next", HOLD_MS)
    assert status(sim, "mode") == ["life"]
    sim.press("next")
    assert (status(sim, "generation") == [0]) == tap_works


def test_buttons_work_beside_a_matrix_and_bounce_counts_once(start):
    sim = start(BESIDE_A_MATRIX, hold_ms=0, fade=0)
    sim.faults.bounce(8)
    flip(sim, BLINKER)
    for _ in range(5):
        sim.press("step")
    assert status(sim, "generation") == [5]
    assert lit(sim.leds) == {(5, 4), (5, 5), (5, 6)}
    sim.press("run")
    sim.press("clear")
    assert status(sim, "paused", "population") == [False, 0]


def test_a_button_held_at_power_up_brings_safe_mode(simulate):
    sim = simulate(board("panel16", buttons={"clear": 2}), powered=False)
    sim.hold("clear")
    sim.advance(10)  # past the bounce
    sim.power_on()
    sim.advance(1000)
    sim.hold("clear", False)
    sim.advance(600)
    assert status(sim, "state") == ["safe mode"]


def test_the_self_test_sees_them(simulate):
    sim = simulate(ONE_BUTTON)
    answer(sim, "selftest")
    sim.advance(100)
    sim.press("next")
    assert answer(sim, "raw")["controls"] == {"next": "*"}


@pytest.mark.slow
def test_taps_allocate_nothing(simulate, micropython):
    sim = simulate(BESIDE_A_MATRIX, engine="micropython")
    sim.internals.lock_heap()
    pictures = set()
    for _ in range(5):
        sim.press("next")
        pictures.add(tuple(sim.advance(800)[-1].cells))
    assert len(pictures) == 5
