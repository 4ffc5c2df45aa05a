"""Other rules and edges, as they are met on the panel."""

import pytest

from lifeboard_tools.sim import LifeboardError
from support import BLINKER, BLOCK, GLIDER, answer, ask, board, flip, lit, oracle, pictures

# Six neighbours round an empty cell: HighLife fills it, and Life does not.
RING = {(4, 4), (5, 4), (6, 4), (4, 6), (5, 6), (6, 6)}
SEND_GLIDER = "send 3x3 bo$2bo$3o!"


def status(sim, key):
    return answer(sim, "status")[key]


def letter(*rows):
    """On 12x12, each dot is two balls square."""
    dots = oracle.cells_of(rows)
    return {(3 + 2 * x + i, 1 + 2 * y + j) for x, y in dots for i in (0, 1) for j in (0, 1)}


@pytest.mark.slow
def test_the_rule_control_cycles_spells_the_name_and_keeps_the_cells(start):
    sim = start(hold_ms=0, fade=0, rules=["Life", "HighLife"])
    flip(sim, RING)
    seen = pictures(sim.press("rule") + sim.advance(3200))
    assert letter("o.o", "o.o", "ooo", "o.o", "o.o") in seen  # H
    assert letter("o..", "o..", "o..", "o..", "ooo") in seen  # L
    assert seen[-1] == RING
    sim.press("step")
    assert (5, 5) in lit(sim.leds) and status(sim, "rule") == "B36/S23"
    sim.press("rule")
    assert status(sim, "rule") == "B3/S23"


@pytest.mark.slow
def test_a_name_flashes_no_ball_over_three_times_a_second(start):
    sim = start(hold_ms=0, rules=["Life", "B1357/S1357"])
    flip(sim, BLOCK)
    frames = sim.press("rule") + sim.advance(3900)
    for x in range(12):
        for y in range(12):
            states = [(x, y) in cells for cells in pictures(frames)]
            assert sum(b > a for a, b in zip(states, states[1:], strict=False)) <= 3 * 4


def test_a_flip_cuts_the_name_short(start):
    sim = start()
    sim.press("rule")
    flip(sim, BLOCK)
    assert lit(sim.leds) == BLOCK


@pytest.mark.parametrize("control", ["rule", "mode"])
def test_holding_either_control_restores_standard_life(start, control):
    sim = start(rule="Seeds", mode="teach" if control == "rule" else "life")
    sim.press(control, 1200)
    assert (status(sim, "rule"), status(sim, "mode")) == ("B3/S23", "life")


def test_ten_minutes_bring_back_the_owners_mode_and_rule(start):
    sim = start(rule="HighLife")
    for control in ("rule", "mode"):
        sim.press(control)
        assert status(sim, "rule") != "B36/S23"
        sim.skip(600_000)
        sim.advance(100)
        assert (status(sim, "mode"), status(sim, "rule"), status(sim, "show")) == (
            "life",
            "B36/S23",
            True,
        )


def test_setting_the_owners_rule_again_overrides_the_control(start):
    sim = start()
    sim.press("rule")
    answer(sim, "set rule=Life")
    assert status(sim, "rule") == "B3/S23"


def test_a_sent_pattern_has_its_own_rule_until_the_next_flip(start):
    sim = start(hold_ms=0, fade=0)
    assert answer(sim, "send 4x3 /2/3 .2A$.2B$A2.B!") == {}
    sim.advance(50)
    assert [row[4:8] for row in ask(sim, "get")[0][4:7]] == ["0110", "0220", "1002"]
    live, dying = sim.leds.pixels[4][5], sim.leds.pixels[5][5]
    assert max(live) > max(dying) > 0
    sim.press("step")
    assert [row[4:8] for row in ask(sim, "get")[0][3:5]] == ["0110", "0220"]
    sim.press("restart")
    assert ask(sim, "get")[0][5][4:8] == "0220"
    flip(sim, BLOCK)
    assert (status(sim, "rule"), lit(sim.leds)) == ("B3/S23", BLOCK)


def test_what_cannot_work_is_refused_with_the_reason(start):
    with pytest.raises(LifeboardError, match="B0.*infinite"):
        start(rule="B03/S23", edges="infinite")
    sim = start(edges="infinite", rules=["Life", "B03/S23", "Seeds"])
    assert "B0" in answer(sim, "set rule=B03/S23")
    assert "B0" in answer(sim, "send 1x1 B03/S23 o!")
    assert "state 2" in answer(sim, "send 1x1 Life B!")
    sim.press("rule")
    assert status(sim, "rule") == "B2/S"
    assert answer(sim, "set rule=B03/S23 edges=klein") == {"rule": "B03/S23", "edges": "klein"}
    assert status(sim, "rule") == "B03/S23"


def test_the_honeycomb_counts_the_six_balls_that_touch(start):
    # Under B1/S, one ball lights all that touch it.
    for y, shift in ((4, -1), (5, 0)):
        sim = start("honeycomb", rule="B1/SH", hold_ms=0, fade=0)
        flip(sim, {(5, y)})
        sim.press("step")
        rows = {(5 + shift + dx, y + dy) for dx in (0, 1) for dy in (-1, 1)}
        assert lit(sim.leds) == rows | {(4, y), (6, y)}


@pytest.mark.slow
def test_on_the_infinite_plane_a_glider_leaves_and_is_still_counted(start):
    sim = start(board(grid={"max_speed": 60}), edges="infinite", speed=60, hold_ms=50, fade=0)
    flip(sim, GLIDER)
    sim.advance(2000)
    assert lit(sim.leds) == set()
    facts = answer(sim, "status")
    assert (facts["population"], facts["outcome"], facts["tiles_lost"]) == (5, "settled", 0)
    answer(sim, "set window=follow")
    answer(sim, SEND_GLIDER)
    sim.advance(3000)
    assert len(lit(sim.leds)) == 5 and min(status(sim, "window")) > 20


def test_the_infinite_plane_takes_what_fits_its_pool(start):
    sim = start(edges="infinite", hold_ms=0)
    assert answer(sim, "send 200x2 2o97b2o97b2o$2o97b2o97b2o!") == {}
    sim.advance(50)
    assert status(sim, "population") == 12
    assert lit(sim.leds) == {(5, 5), (6, 5), (5, 6), (6, 6)}
    assert "pool" in answer(sim, "send 90000x1 90000o!")


def test_changing_the_edges_keeps_the_cells(start):
    sim = start(hold_ms=0)
    flip(sim, BLINKER)
    for edges in ("infinite", "cross", "torus"):
        answer(sim, "set edges=" + edges)
        assert lit(sim.advance(100)[-1]) == BLINKER


@pytest.mark.slow
@pytest.mark.parametrize("edges", ["klein", "infinite"])
def test_all_of_it_runs_with_the_heap_locked(simulate, micropython, edges):
    settings = {"edges": edges, "speed": 30, "hold_ms": 50, "show_generations": 20, "reset_s": 5}
    settings["rules"] = ["Life", "HighLife", "Seeds", "345/2/4", "B2/S34H"]
    sim = simulate(board(grid={"max_speed": 60}), engine="micropython", **settings)
    answer(sim, "save brain 2x2 /2/3 2A$2B!")
    sim.advance(50)
    sim.internals.lock_heap()
    frames = sim.advance(8000)
    for control in ("rule",) * 5 + ("back", "step", "run", "random"):
        frames += sim.press(control) + sim.advance(400) + flip(sim, GLIDER) + sim.advance(400)
    frames += sim.press("rule", 1100) + sim.advance(6000)
    assert len(pictures(frames)) > 200


def test_a_sent_rule_outlasts_edges_and_buttons_but_not_a_chosen_rule(start):
    sim = start("breadboard8", hold_ms=0)
    answer(sim, "send 3x3 HighLife bo$2bo$3o!")
    for request in ("set edges=plane", "flip 0 0", "press restart"):
        answer(sim, request)
        assert status(sim, "rule") == "B36/S23"
    for request in ("set rule=Life", "press restart"):
        answer(sim, request)
        assert status(sim, "rule") == "B3/S23"


def test_the_pool_is_measured_under_the_patterns_own_rule(start):
    sim = start(edges="infinite", hold_ms=0)
    for rule, fits in (("345/2/4", False), ("Life", True)):
        answer(sim, f"send 3840x1 {rule} " + "A63." * 30)
        assert (answer(sim, "more " + "A63." * 30 + "!") == {}) == fits
    assert status(sim, "population") == 60


def test_lowering_reset_s_below_the_time_already_waited_resets(start):
    sim = start()
    sim.press("run")
    sim.skip(8000)
    answer(sim, "set reset_s=5")
    assert status(sim, "paused") is False
