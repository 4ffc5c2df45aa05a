"""What `status` tells an exhibit's owner: uptime, restarts, touches and stuck switches."""

from math import ceil

import pytest

from support import BLOCK, answer, board, flip, tap

DAY_MS = 86_400_000


def status(sim, key):
    return answer(sim, "status")[key]


def wait(sim, seconds):
    for _ in range(seconds // 10):
        sim.skip(10_000)
        sim.next_frame()


def test_uptime_outlasts_the_clocks_wrapping(start):
    sim = start()
    for _ in range(400 // 5):
        sim.skip(5 * DAY_MS)
        sim.next_frame()
    assert abs(status(sim, "uptime_s") - 400 * 86_400) <= 2


def test_each_flip_and_press_is_one_touch_but_levers_found_closed_are_none(start):
    levers, buttons = start(powered=False), start("breadboard8")
    flip(levers, BLOCK)
    levers.power_on()
    assert status(levers, "touches") == 0
    flip(levers, {(1, 1), (7, 7)})
    tap(buttons, {(1, 1), (7, 7)})
    for sim in (levers, buttons):
        sim.press("step")
        assert status(sim, "touches") == 3


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_restarts_are_counted_until_the_power_goes_and_cost_no_flash(start, preset):
    sim = start(preset)
    for restarts in range(3):
        assert status(sim, "restarts") == restarts
        answer(sim, "selftest")
        answer(sim, "leave")
        sim.advance(500)
    assert not list(sim.internals.disk.glob("lifeboard.data/*"))
    sim.power_on()
    assert status(sim, "restarts") == 0


def test_a_button_or_control_that_stays_down_seems_stuck_until_it_moves(start):
    sim = start("breadboard8")
    sim.faults.stick(2, 5, True)
    sim.hold("step")
    sim.advance(100)
    wait(sim, 20)
    assert status(sim, "stuck") == []
    wait(sim, 40)
    assert status(sim, "stuck") == [[2, 5], "step"]
    sim.hold("step", False)
    sim.advance(100)
    assert status(sim, "stuck") == [[2, 5]]


def test_a_lever_that_is_left_on_does_not(start):
    sim = start()
    flip(sim, BLOCK)
    wait(sim, 100)
    assert status(sim, "stuck") == []


@pytest.mark.slow
@pytest.mark.parametrize(("columns", "stuck"), [(4, [[2, 1]]), (2, [])], ids=["all", "half"])
def test_a_lever_that_never_moves_among_busy_ones_seems_stuck(start, columns, stuck):
    sim = start(board(grid={"width": 4, "height": 4}, switches={"controls": None}))
    sim.faults.stick(2, 1, False)
    for _ in range(ceil(30 * 16 / (4 * columns - 1))):
        assert status(sim, "stuck") == []
        flip(sim, {(x, y) for x in range(columns) for y in range(4)})
        sim.advance(200)
    assert status(sim, "stuck") == stuck


def test_an_own_modes_keys_of_the_same_names_win(start):
    sim = start(powered=False, mode="counter.py")
    source = (
        "from lifeboard.modes import Mode\n"
        "class MODE(Mode):\n"
        "    def status(self):\n"
        "        return {'touches': 'many'}\n"
    )
    sim.internals.put_files({"modes/counter.py": source.encode()})
    sim.power_on()
    assert status(sim, "touches") == "many"


def test_a_stuck_button_of_a_bank_that_is_not_in_the_corner_is_named_by_its_cell(start):
    bank = {"type": "momentary", "width": 8, "height": 6, "left": 3, "top": 2}
    sim = start(board(switches=bank))
    sim.faults.stick(4, 3, True)
    sim.advance(100)
    wait(sim, 60)
    assert status(sim, "stuck") == [[4, 3]]
