import pytest

from support import BLINKER, BLOCK, answer, board, changes, flip, lit, pictures


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8"])
def test_a_chattering_switch_is_ignored_and_reported_until_steady_for_ten_seconds(start, preset):
    sim = start(board(preset, switches={"type": "latching"}), fade=0)
    flip(sim, BLINKER)
    sim.faults.chatter(1, 2)
    sim.advance(6000)
    assert answer(sim, "status")["chattering"] == [[1, 2]]
    frames = sim.advance(2000)
    assert len(changes(frames)) >= 5 and all((1, 2) not in lit(frame) for frame in frames)
    sim.faults.chatter(1, 2, False)
    sim.flip(1, 2, True)
    assert all((1, 2) not in lit(frame) for frame in sim.advance(9900))
    assert lit(sim.advance(700)[-1]) == BLINKER | {(1, 2)}
    assert answer(sim, "status")["chattering"] == []


@pytest.mark.slow
def test_chatter_cannot_hold_the_show(start):
    sim = start(give_way_s=3)
    flip(sim, BLOCK)
    sim.faults.chatter(9, 9)
    assert len(lit(sim.advance(9000)[-1])) > 10


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "moves_a_second"), [("latching", 10), ("momentary", 20)])
def test_a_childs_ten_flips_a_second_are_not_chatter(start, scan, kind, moves_a_second):
    sim = start(board(switches=scan | {"type": kind}), hold_ms=0)
    sim.faults.bounce(15 if kind == "latching" else 5)
    sim.press("clear")
    frames = []
    for _ in range(10 * moves_a_second):
        sim.flip(5, 5)
        frames += sim.advance(1000 / moves_a_second + 0.3)
    assert len(pictures(frames + sim.advance(50))) == 101


@pytest.mark.slow
@pytest.mark.parametrize("diodes", ["column-to-row", "row-to-column"])
def test_nor_are_ten_presses_a_second_of_a_control_among_levers(start, diodes):
    sim = start(board(switches={"diodes": diodes}))
    flip(sim, BLINKER)
    for _ in range(80):
        sim.press("step", 50)
    assert answer(sim, "status")["generation"] == 80


@pytest.mark.parametrize("inverted", [True, [[1, 1], [11, 0]]], ids=["all", "two"])
def test_levers_mounted_upside_down_can_be_described(start, inverted):
    sim = start(board(switches={"inverted": inverted}), hold_ms=0)
    flip(sim, BLOCK)
    assert lit(sim.leds) == BLOCK
    sim.press("clear")  # the controls are buttons, and the right way up
    assert not lit(sim.leds)
