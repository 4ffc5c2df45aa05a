"""What a stranger meets: slow hands, crowds, an empty wall, and getting a pattern back."""

from itertools import pairwise

import pytest

from support import BLINKER, BLOCK, GLIDER, answer, board, changes, flip, lit, oracle, tap

BUTTONS = board(switches={"type": "momentary"})


def is_showing(sim):
    return answer(sim, "status")["show"]


def pentomino(x, y):
    return {(x, y - 1), (x + 1, y - 1), (x - 1, y), (x, y), (x, y + 1)}


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["breadboard8", "pingpong12"])
def test_one_curious_touch_gives_way_to_the_show_within_15_s(start, preset):
    sim = start(preset)
    (tap if preset == "breadboard8" else flip)(sim, {(3, 3)})
    sim.advance(11_000)
    assert not lit(sim.leds)
    assert len(lit(sim.advance(3500)[-1])) > 10


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"give_way_s": 0}, {"hold_ms": 0}], ids=["never", "paused"])
def test_an_empty_world_stays_if_it_is_paused_or_the_show_may_not_take_over(start, settings):
    sim = start(**settings)
    flip(sim, {(3, 3)})
    sim.press("clear")
    sim.advance(1000)
    sim.skip(100_000)
    assert not any(map(lit, sim.advance(3000)))


def test_an_empty_volume_gives_way_too(start):
    sim = start(mode="life3d")
    sim.press("clear")
    sim.advance(3000)
    assert not is_showing(sim)
    sim.skip(9000)
    assert is_showing(sim)


def test_a_glider_drawn_at_a_press_every_five_seconds_flies(start):
    sim = start("breadboard8", fade=0)
    drawn = set()
    for cell in sorted(GLIDER):
        tap(sim, {cell})
        drawn.add(cell)
        sim.skip(5000)
        assert lit(sim.advance(50)[-1]) == drawn
    assert lit(sim.advance(3100)[-1]) == oracle.evolve(GLIDER, 1, 8, 8)


def test_run_ends_the_patient_wait_and_then_pauses_as_usual(start):
    sim = start("breadboard8", fade=0)
    tap(sim, BLINKER)
    assert answer(sim, "status")["paused"]
    sim.press("run")
    assert lit(sim.leds) == oracle.evolve(BLINKER, 1, 8, 8)
    sim.press("run")
    assert answer(sim, "status")["paused"] and not changes(sim.advance(1000))


@pytest.mark.slow
def test_a_child_who_keeps_tapping_does_not_hold_up_a_world_that_takes_drops(start):
    sim = start(BUTTONS, drawing="drop", fade=0)
    answer(sim, "send 3x1 3o!")
    sim.advance(2100)
    for _ in range(4):
        tap(sim, {(0, 0)})
        assert len(changes(sim.advance(1400))) >= 4


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["momentary", "latching"])
def test_a_drop_joins_the_cells_that_are_there_and_is_whole_at_an_edge(start, kind):
    sim = start(board(switches={"type": kind}), drawing="drop", fade=0, speed=0.25, hold_ms=1)
    answer(sim, "send 12x12 $b2o$b2o!")
    sim.advance(100)
    flip(sim, {(7, 7), (11, 0)})
    dropped = BLOCK | pentomino(7, 7) | pentomino(10, 1)
    assert lit(sim.leds) == dropped
    assert lit(sim.advance(4000)[-1]) == oracle.evolve(dropped, 1, 12, 12)


@pytest.mark.slow
def test_nor_the_teaching_mode(start):
    sim = start(drawing="drop", mode="teach")
    answer(sim, "send 3x1 3o!")
    sim.advance(2100)
    frames = []
    for _ in range(4):
        frames += flip(sim, {(1, 9)}) + sim.advance(1150)
    assert any((4, 5) not in lit(frame) for frame in frames)  # the blinker has turned


@pytest.mark.slow
@pytest.mark.parametrize("gap_ms", [120, 170, 250])
def test_drops_flash_no_ball_over_three_times_a_second(start, gap_ms):
    sim = start(drawing="drop", speed=6, fade=0)
    sim.press("clear")
    frames = []
    for _ in range(6000 // gap_ms):
        sim.flip(4, 4)
        frames += sim.advance(gap_ms)
    for cell in pentomino(4, 4):
        lit_ms = [b.time_ms for a, b in pairwise(frames) if cell in lit(b) - lit(a)]
        assert all(fifth - first > 1000 for first, fifth in zip(lit_ms, lit_ms[4:], strict=False))
        assert len(lit_ms) <= 3 * 6
    assert len(changes(frames)) > 15


@pytest.mark.parametrize("rule", ["4555", "5766"])
def test_a_drop_in_3d_life_flies(start, rule):
    sim = start(drawing="drop", mode="life3d", life3d_rule=rule, speed=6)
    sim.press("clear")
    flip(sim, {(0, 11)})
    sim.advance(3000)
    assert answer(sim, "status")["population"] == 10


def test_a_drop_joins_the_shows_item_and_a_pause_draws_single_cells(start):
    sim = start(BUTTONS, drawing="drop")
    tap(sim, {(5, 5)})
    assert len(lit(sim.leds)) > 20
    sim.press("run")
    sim.press("clear")
    tap(sim, {(5, 5)})
    assert lit(sim.leds) == {(5, 5)}


@pytest.mark.parametrize("panel", ["pingpong12", BUTTONS], ids=["levers", "buttons"])
@pytest.mark.parametrize("control", ["random", "next"])
def test_holding_restart_brings_back_what_a_person_drew(start, panel, control):
    sim = start(panel, fade=0)
    (tap if panel is BUTTONS else flip)(sim, GLIDER)
    answer(sim, f"press {control}")
    sim.press("restart")
    assert len(lit(sim.leds)) > 20
    sim.press("restart", 1100)
    assert lit(sim.leds) == GLIDER


def test_holding_restart_does_nothing_more_if_nobody_has_drawn(start):
    sim = start(BUTTONS)
    sim.press("restart", 1100)
    assert len(lit(sim.leds)) > 20


@pytest.mark.slow
def test_a_sent_pattern_that_the_show_displaced_can_be_had_back_and_so_can_the_levers(start):
    sim = start(fade=0)
    flip(sim, BLOCK)
    answer(sim, "send 3x1 B36/S23 3o!")
    sim.advance(4000)
    sim.skip(120_000)
    assert is_showing(sim)
    answer(sim, "recall")
    assert lit(sim.advance(50)[-1]) == BLINKER and answer(sim, "status")["rule"] == "B36/S23"
    answer(sim, "recall levers")
    assert lit(sim.advance(50)[-1]) == BLOCK and answer(sim, "status")["rule"] == "B3/S23"


def test_a_pattern_is_not_recalled_into_a_world_that_is_too_small_for_it(start):
    sim = start(edges="infinite", fade=0)
    flip(sim, BLOCK)
    answer(sim, "send 40x1 40o!")
    answer(sim, "set edges=torus")
    answer(sim, "recall")
    assert lit(sim.advance(50)[-1]) == BLOCK


@pytest.mark.slow
@pytest.mark.parametrize(("turn", "recovers"), [(0, True), (0.3, True), (0.5, False)])
def test_only_a_knob_that_was_left_very_dim_recovers(start, turn, recovers):
    sim = start(give_way_s=0)
    flip(sim, BLOCK)
    full = sim.advance(3000)[-1].data
    sim.turn("brightness", turn)
    dim = sim.advance(1000)[-1].data
    sim.skip(118_000)
    assert sim.advance(500)[-1].data == dim != full
    assert sim.advance(2000)[-1].data == (full if recovers else dim)


def test_a_description_with_no_undim_s_keeps_its_knobs_dimming(start):
    sim = start(board(defaults=None))
    sim.turn("brightness", 0)
    sim.advance(1000)
    sim.skip(3_600_000)
    assert answer(sim, "status")["in_force"] == {"speed": 3, "brightness": 5}
