import random
from itertools import pairwise, permutations, product

import pytest

from lifeboard_tools.sim import FirmwareError, LifeboardError
from lifeboard_tools.sim.repl import execute, launch
from support import BLINKER, board, flip, lit
from support.oracle import soup

ALL = {(x, y) for x in range(12) for y in range(12)}
CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"]
NO_PATH = {"start": None, "direction": None, "serpentine": None}


def shuffled_map():
    positions = random.Random(1).sample(range(30), 24)
    return [positions[at : at + 6] for at in range(0, 24, 6)]


LAYOUTS = [
    {"start": start, "direction": direction, "serpentine": serpentine}
    for start, direction, serpentine in product(CORNERS, ["rows", "columns"], [True, False])
] + [
    {"hidden": [0, 7, 8, 27]},
    {"tiles": {"width": 3, "height": 2}},
    {"direction": "columns", "tiles": {"width": 2, "height": 2, "start": "bottom-right"}},
    {
        "hidden": [6],
        "tiles": {"width": 3, "height": 2, "direction": "columns", "serpentine": False},
    },
    NO_PATH | {"map": shuffled_map(), "hidden": [31]},
]


def lit_positions(frame, size=3):
    return [at // size for at in range(0, len(frame.data), size) if any(frame.data[at : at + size])]


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_one_cell_walks_through_every_layout(start, layout):
    sim = start(board(grid={"width": 6, "height": 4}, leds=layout, switches={"controls": None}))
    for y, x in product(range(4), range(6)):
        flip(sim, {(x, y)})
        assert lit(sim.leds) == {(x, y)}
        assert len(lit_positions(sim.leds)) == 1  # so no hidden LED is lit
        sim.flip(x, y)


@pytest.mark.slow
def test_maxfield12_follows_its_published_formula(start):
    sim = start("maxfield12")
    assert len(sim.leds.data) == 435
    for x, y in sorted(ALL):  # y counts from the bottom
        flip(sim, {(x, 11 - y)})
        assert lit_positions(sim.leds) == [12 * y + x + 1 if y % 2 else 12 * y + 12 - x]
        sim.flip(x, 11 - y)


PAINT_1_2_3 = """
from lifeboard import boot
from lifeboard.modes.life import ages
from lifeboard.modes.life import AgePainter
ages.palette = lambda name, ended: bytes((10, 22, 30)) * 7
replace = AgePainter.replace
AgePainter.replace = lambda painter, fade_ms: replace(painter, 0)
boot.run("slot_a")
"""


@pytest.mark.parametrize("order", [*map("".join, [*permutations("RGB"), *permutations("RGBW")])])
def test_1_2_3_arrives_right_in_every_order(simulate, order):
    # At full brightness, gamma turns these perceived levels into 1, 2 and 3.
    sim = simulate(board(leds={"order": order}, knobs=None), brightness=100)
    launch(sim, PAINT_1_2_3)
    sim.advance(100)
    assert sim.leds.data == bytes({"R": 1, "G": 2, "B": 3, "W": 0}[c] for c in order) * 144


def test_rgbw_shows_the_same_picture_as_rgb(start):
    films = []
    for order in ("GRB", "GRBW"):
        sim = start(board(leds={"order": order}), hold_ms=100)
        flip(sim, {(0, 0), (1, 0)})
        films.append([sim.leds.pixels, sim.advance(2000)[-1].pixels])
    assert films[0] == films[1]
    assert films[0][0] != films[0][1]


@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_a_stall_anywhere_in_the_frame_splits_none(start, preset):
    # The simulated LEDs raise on a short frame, a short latch gap, or a line that was not
    # low before the first frame. The DMA stand-in raises if its buffer is written.
    sim = start(preset)
    frames = []
    for phase in range(100):
        frames += sim.advance(20 + phase / 100)
        sim.skip(5)
    assert len(frames) > 200
    assert min(b.time_ms - a.time_ms for a, b in pairwise(frames)) >= 144 * 24 * 0.00128 + 0.3


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        ("out.busy_us -= 200", "low for 300"),
        ("type(out).wire = property(lambda out: out._sending)", "written while DMA read it"),
    ],
)
def test_the_simulator_would_notice_a_torn_frame(start, sabotage, complaint):
    program = f"""
from lifeboard import leds
from lifeboard.startup import supervisor
out = leds.open_output(supervisor.read_description("slot_a").leds)
out.show()
{sabotage}
for level in (1, 2, 3):
    out.wire[0] = level
    out.show()
"""
    with pytest.raises(FirmwareError, match=complaint):
        execute(start(), program)


def test_black_is_zeros(start):
    sim = start()
    sim.press("clear")
    assert sim.leds.data == bytes(432)


@pytest.mark.slow
@pytest.mark.parametrize("order", ["GRB", "GRBW"])
@pytest.mark.parametrize("power", [{"budget_ma": 180}, {"budget_ma": 1000}, {}], ids=str)
def test_every_frame_from_the_first_obeys_the_budget(start, power, order):
    description = board(leds={"order": order}, power={"supply_ma": 2000, "budget_ma": None} | power)
    if not power:
        del description["power"]
    budget = power.get("budget_ma", 400)
    sim = start(description, powered=False, brightness=100, palette="ember", hold_ms=900)
    flip(sim, ALL)
    frames = [sim.power_on(), *sim.advance(2500), *sim.press("restart"), *sim.press("random")]
    frames += sim.advance(3000)
    assert max(frame.current_ma for frame in frames) <= budget
    assert max(frame.current_ma for frame in frames) > 144 + (budget - 144) * 0.6


@pytest.mark.slow
def test_a_limited_picture_is_steady_and_recovers(start):
    sim = start(board(power=None), brightness=100, hold_ms=0)
    flip(sim, BLINKER)
    unlimited = sim.leds.data
    flip(sim, ALL - BLINKER)
    assert len({frame.data for frame in sim.advance(500)}) == 1
    flip(sim, ALL - BLINKER)
    assert sim.advance(10_000)[-1].data == unlimited


@pytest.mark.slow
def test_the_glow_follows_a_heavily_limited_picture_without_a_blackout(start):
    sim = start(board(power=None))
    flip(sim, ALL)
    assert sum(not any(frame.data) for frame in sim.advance(4000)) < 10


@pytest.mark.parametrize("chip", ["pico", "pico-w", "esp32"])
def test_lanes_of_unequal_length_make_one_picture(start, chip):
    pins = [4, 5, 13, 14, 15] if chip == "esp32" else list(range(7 if chip == "pico-w" else 8))
    lengths = [10 + lane for lane in range(len(pins) - 1)]
    lanes = {"pins": pins, "lane_lengths": [*lengths, 144 - sum(lengths)]}
    sim = start(board("esp32-12" if chip == "esp32" else "pingpong12", chip=chip, leds=lanes))
    flip(sim, soup(1))
    assert lit(sim.leds) == soup(1)
    sim.usb_write(b"\x03")
    sim.advance(50)
    assert not any(sim.leds.data)


@pytest.mark.parametrize(
    ("chip", "leds", "complaint"),
    [
        ("pico-w", {"pins": list(range(8))}, "leds.pins.*radio"),
        ("pico", {"pins": list(range(9))}, "leds.pins.*1 to 8"),
        ("pico", {"pins": list(range(5))}, "leds.lane_lengths.*Change leds.pins.*add up to 144"),
        ("pico", {"pins": [0, 1], "lane_lengths": [72, 71]}, "leds.lane_lengths.*add up to 144"),
    ],
)
def test_impossible_lanes_are_refused(simulate, chip, leds, complaint):
    with pytest.raises(LifeboardError, match=complaint):
        simulate(board(chip=chip, leds=leds))


def test_the_wall_shows_every_switch(start):
    sim = start("wall1920")
    flip(sim, soup(1, 48, 40))
    assert lit(sim.advance(60)[-1]) == soup(1, 48, 40)


@pytest.mark.parametrize("delay_ms", [0, 2.5, 5, 7.5])
@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_ctrl_c_leaves_the_panel_dark(start, preset, delay_ms):
    sim = start(preset)
    sim.advance(1000 + delay_ms)
    assert lit(sim.leds)
    for _ in range(2):
        sim.usb_write(b"\x03")
        sim.advance(1)
    sim.advance(50)
    assert not any(sim.leds.data)
    assert sim.usb_read().endswith(b">>> ")


def test_ctrl_c_releases_pio_and_dma(start):
    probe = "import rp2, sim_rp2\nprint(rp2.DMA().channel, sim_rp2._running, sim_rp2._programs)"
    assert execute(start(), probe) == f"0 {[False] * 8} [[], []]\n"
