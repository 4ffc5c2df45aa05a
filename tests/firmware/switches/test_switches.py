import pytest

from lifeboard_tools.sim import Simulator
from support import FOREGROUND, SEEN_MS, board, flip, lit, pictures, tap

ALL = {(x, y) for x in range(12) for y in range(12)}
CORNERS = {(2, 3), (6, 3), (2, 7)}
GPIO_LEVERS = board("breadboard8", switches={"type": "latching"})
WIRINGS = {
    "registers": board(),
    "registers, diodes reversed": board(switches={"diodes": "row-to-column"}),
    "gpio": GPIO_LEVERS,
    "gpio, diodes reversed": board(
        "breadboard8", switches={"type": "latching", "diodes": "row-to-column"}
    ),
    "esp32": board("esp32-12"),
    "three 595s and one 165": board(grid={"width": 8, "height": 20}),
    "one 595 and three 165s": board(grid={"width": 20, "height": 7}),
    "registers in the foreground": board(switches=FOREGROUND),
}


@pytest.mark.parametrize("wiring", WIRINGS)
def test_each_switch_lights_its_own_ball_and_a_control_works(start, wiring):
    sim = start(WIRINGS[wiring], hold_ms=0)
    for y in range(sim.height):
        for x in range(y % 2, sim.width, 2 if sim.height > 8 else 1):
            flip(sim, {(x, y)})
            assert lit(sim.leds) == {(x, y)}
            sim.flip(x, y)
    flip(sim, {(1, 1)})
    sim.press("clear")
    assert not lit(sim.leds)


def test_a_small_bank_sits_in_the_middle_or_where_it_is_told(start):
    for place, corner in (({}, (2, 4)), ({"left": 4, "top": 0}, (4, 0))):
        sim = start(board(switches={"width": 8, "height": 4} | place))
        flip(sim, {corner})
        assert lit(sim.leds) == {corner}


def test_controls_need_no_other_switches(start):
    sim = start(board(switches={"height": 0}))
    sim.advance(500)
    assert lit(sim.leds)
    sim.press("clear")
    assert not lit(sim.leds)


@pytest.mark.parametrize("wiring", ["registers", "gpio"])
def test_three_corners_of_a_rectangle_read_as_three(start, wiring):
    sim = start(WIRINGS[wiring])
    flip(sim, CORNERS)
    assert lit(sim.leds) == CORNERS


def test_a_missing_diode_does_make_a_ghost(simulate):
    sim = simulate(GPIO_LEVERS)
    sim.faults.remove_diode(2, 3)
    flip(sim, CORNERS)
    assert lit(sim.leds) == CORNERS | {(6, 7)}


def test_all_144_closed_at_once_are_all_seen(start):
    sim = start()
    flip(sim, ALL)
    assert lit(sim.leds) == ALL


@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8"])
def test_slow_columns_leave_no_copy_in_the_next_row(start, preset):
    rows = {"row_pins": list(range(8, 15)) + [16]} if preset == "breadboard8" else {}
    sim = start(board(preset, switches={"type": "latching", "controls": None} | rows))
    sim.faults.slow_lines(15)
    cells = {(3, 2), (5, sim.height - 1)}  # the last row is followed by the first
    flip(sim, cells)
    assert pictures(sim.advance(300)) == [cells]


def test_too_short_a_settle_time_does_leave_a_copy(simulate, scan):
    sim = simulate(board(switches=scan | {"settle_us": 100}))
    sim.faults.slow_lines(110)
    flip(sim, {(3, 2)})
    assert lit(sim.leds) == {(3, 2), (3, 3)}


@pytest.mark.parametrize("bounce_ms", [0, 1, 5, 9, 12, 15])
def test_bounce_on_either_edge_is_one_event(start, scan, bounce_ms):
    # A button inverts its cell at each press, so any extra event shows.
    sim = start(board(switches=scan | {"type": "momentary"}), hold_ms=0, seed=bounce_ms)
    tap(sim, {(0, 0)})
    sim.faults.bounce(bounce_ms)
    frames = sim.advance(10)
    for _ in range(20):
        for closed in (True, False):
            sim.flip(5, 5, closed)
            frames += sim.advance(60.7)  # drifts through every phase of the scan
    assert pictures(frames) == [{(0, 0)}, {(0, 0), (5, 5)}] * 10 + [{(0, 0)}]


def test_a_glitch_shorter_than_a_scan_is_ignored(start, scan):
    sim = start(board(switches=scan), hold_ms=0)
    flip(sim, {(0, 0)})
    sim.faults.bounce(0)
    frames = []
    for _ in range(20):
        sim.flip(5, 5, True)
        frames += sim.advance(8)
        sim.flip(5, 5, False)
        frames += sim.advance(22.6)
    assert pictures(frames) == [{(0, 0)}]


def test_one_bouncing_switch_does_not_delay_another(start):
    sim = start(hold_ms=0)
    sim.faults.bounce(500)
    sim.flip(0, 0)
    sim.faults.bounce(0)
    sim.flip(5, 5)
    sim.advance(SEEN_MS)
    assert (5, 5) in lit(sim.leds)


@pytest.mark.parametrize("preset", ["pingpong12", "maxfield12", "esp32-12", "breadboard8"])
def test_every_preset_scans_active_low_on_pull_ups(start, preset):
    # Active-low: whenever the sense lines are read, one drive line is low and no more.
    sim = start(preset)
    matrix, selected = sim.internals.panel.matrix, set()
    read = matrix.low_anodes
    matrix.low_anodes = lambda now_ns: selected.add(matrix.driven_low) or read(now_ns)
    sim.advance(100)
    assert selected == {1 << row for row in range(sim.height + 1)}
    assert all(sim.internals.panel.pulled_up_pins >> pin & 1 for pin in sim.internals.panel.anodes)


@pytest.mark.parametrize("preset", ["pingpong12", "wall1920", "esp32-12", "breadboard8"])
def test_a_controller_with_no_switches_wired_yet_plays_the_show(engine, preset):
    with Simulator(preset, engine=engine, wiring=board(preset, switches=None)) as sim:
        status = sim.request("status").values
        assert (status["state"], status["show"]) == ("running", True)
        assert set("".join(sim.request("switches").lines)) == {"."}


def test_a_stuck_button_is_not_a_press_at_power_up(start):
    sim = start("breadboard8", powered=False)
    sim.faults.stick(0, 0)
    sim.power_on()
    sim.advance(1000)
    assert len(lit(sim.leds)) > 5
