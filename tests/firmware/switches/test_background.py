"""The scan that PIO and DMA make: when it is chosen, how soon it answers, and how it ends."""

from itertools import pairwise

import pytest

from lifeboard_tools.sim import FirmwareError
from lifeboard_tools.sim.repl import execute
from support import FOREGROUND, answer, board, flip, lit, longest_gap_ms, oracle, pictures

BUTTONS = {"type": "momentary"}
LOADED = "import sys; print(*sorted(name for name in sys.modules if 'switches.' in name))"
IN_USE = "import sim_rp2 as r; print(any(r._channels), any(r._running), any(r._programs))"


def lanes(count, chip="pico"):
    return board(chip=chip, grid={"width": 14}, leds={"pins": list(range(count))})


def pins(*numbers):
    return board(switches=dict(zip(("sck", "mosi", "miso", "latch", "load"), numbers, strict=True)))


CHOICES = {
    "a Pico 2": (board(chip="pico2"), "background"),
    "six lanes beside a radio": (lanes(6, "pico-w"), "background"),
    "seven lanes": (lanes(7), "background"),
    "seven lanes beside a radio": (lanes(7, "pico-w"), "foreground"),
    "eight lanes": (lanes(8), "foreground"),
    "eight lanes on a Pico 2 W": (lanes(8, "pico2-w"), "background"),
    "load beside latch": (pins(2, 9, 22, 7, 6), "background"),
    "the other three between them": (pins(3, 5, 4, 6, 2), "background"),
    "the LEDs' pin between them": (pins(18, 19, 17, 14, 16), "foreground"),
    "latch far from load": (board(switches=FOREGROUND), "foreground"),
    "no shift registers": (board("breadboard8", switches={"type": "latching"}), "foreground"),
    "an ESP32": (board("esp32-12"), "foreground"),
}


@pytest.mark.parametrize("name", CHOICES)
def test_the_scan_is_chosen_shown_and_right_and_no_other_is_loaded(simulate, name):
    description, scan = CHOICES[name]
    sim = simulate(description, hold_ms=0)
    cells = oracle.soup(1, sim.width, sim.height)
    assert lit(flip(sim, cells)[-1]) == cells
    assert answer(sim, "status")["scan"] == scan
    loaded = execute(sim, LOADED)
    assert ("background" in loaded, "scanners" in loaded) == (
        scan == "background",
        scan == "foreground",
    )
    assert "pio_setup" not in loaded


def test_a_panel_with_no_switches_has_no_scan(simulate):
    assert answer(simulate("panel16"), "status")["scan"] is None


def latencies_ms(sim, cell):
    """From a flip to its light, at phases that drift through frames and scans."""
    sim.faults.bounce(0)
    flip(sim, {(5, 5)})
    for phase in range(24):
        sim.advance(30 + 0.53 * phase)
        was_lit, flipped_ms = cell in lit(sim.leds), sim.time_ms
        sim.flip(*cell)
        while (cell in lit(frame := sim.next_frame())) == was_lit:
            pass
        yield frame.time_ms - flipped_ms


@pytest.mark.parametrize(
    ("preset", "cell", "most_ms"),
    # The wait for a scan, 10 ms and the wire. This engine's CPU takes no time.
    [("pingpong12", (0, 0), 18), ("wall1920", (0, 0), 30), ("wall1920", (47, 39), 30)],
)
def test_a_flip_waits_for_no_frame_and_no_later_line(simulate, micropython, preset, cell, most_ms):
    sim = simulate(preset, engine="micropython", hold_ms=0)
    assert max(latencies_ms(sim, cell)) <= most_ms


def test_flips_move_frames_but_lose_none(start):
    sim = start(hold_ms=0)
    frames = []
    for _ in range(27):
        sim.flip(5, 5)
        frames += sim.advance(1000 / 9)
    assert abs(len(frames) - 300) <= 1
    assert longest_gap_ms(frames) <= 17


def test_a_long_chain_is_sent_as_fast_as_its_wire_allows(simulate, micropython):
    frames = simulate("wall1920", engine="micropython").advance(300)
    assert all(12.1 < b.time_ms - a.time_ms < 12.2 for a, b in pairwise(frames))


@pytest.mark.parametrize(
    ("preset", "press_ms", "touches"),
    [("pingpong12", 9.9, 0), ("pingpong12", 12.5, 20), ("wall1920", 9.9, 0), ("wall1920", 17, 20)],
)
def test_a_press_under_10_ms_never_counts_and_a_little_more_always_does(
    simulate, micropython, preset, press_ms, touches
):
    sim = simulate(board(preset, switches=BUTTONS), engine="micropython", hold_ms=0)
    sim.faults.bounce(0)
    for phase in range(20):
        sim.advance(40 + 0.61 * phase)
        sim.flip(5, 5, True)
        sim.advance(press_ms)
        sim.flip(5, 5, False)
    sim.advance(40)
    assert answer(sim, "status")["touches"] == touches


def test_a_frame_that_a_flip_has_moved_lets_no_glitch_through_on_a_single_button(start):
    sim = start(board(switches={"controls": None}, buttons={"clear": 2}), hold_ms=0)
    sim.faults.bounce(0)
    flip(sim, {(0, 0)})
    for phase in range(40):
        sim.flip(5, 5)
        sim.advance(4 + 0.37 * phase)
        sim.hold("clear")
        sim.advance(8.9)
        sim.hold("clear", False)
        assert all((0, 0) in cells for cells in pictures(sim.advance(40)))


@pytest.mark.parametrize("stall_ms", [400, 2**29 / 1000 + 5, 2**30 / 1000])
def test_a_stall_in_the_middle_of_a_scan_loses_nothing(start, stall_ms):
    sim = start(board(switches={"settle_us": 600}), hold_ms=0, reset_s=0, give_way_s=0)
    cells = set()
    for x in range(6):
        cells.add((x, 2 * x))
        sim.flip(x, 2 * x)
        sim.advance(3 * x + 1)
        sim.skip(stall_ms)
        frames = sim.advance(70)
        assert len(frames) >= 6 and lit(frames[-1]) == cells


@pytest.mark.parametrize("request_", ["status", "selftest", "relay"])
def test_ctrl_c_gives_everything_back(start, request_):
    sim = start(board(switches={"settle_us": 600}))  # so that a scan is under way
    answer(sim, request_)
    sim.advance(100)
    assert execute(sim, IN_USE) == "False False False\n"


def test_so_does_a_crash(start):
    crashing = """
import machine
from lifeboard import app, boot
machine.reset = lambda: None
app.App._read_inputs = lambda self, ms: self._background.look() // (self.upkeep.fps == 0)
boot.run("slot_a")
"""
    sim = start(board(switches={"settle_us": 600}))
    sim.raise_crashes = False
    assert "ZeroDivisionError" in execute(sim, crashing)
    assert execute(sim, IN_USE) == "False False False\n"


def test_without_two_dma_channels_it_gives_back_the_one_and_the_cpu_scans(simulate):
    opening = """
import rp2
from lifeboard.startup.supervisor import read_description
from lifeboard.switches.opening import open_switches
taken = [rp2.DMA() for _ in range(11)]
matrix = open_switches(read_description("slot_a").bank, {}, print, print, background=True)
matrix.settle()
print(matrix.background, rp2.DMA().channel)
"""
    sim = simulate()
    flip(sim, {(3, 4)})
    assert execute(sim, opening) == "3 4 True\nNone 11\n"


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        ("scanner.start(); scanner.start()", "mid-transfer"),
        ("scanner.writer.config(read=scanner.script, trigger=True); scanner.scan()", "before the"),
        ("scanner.script[1] -= 8; scanner.scan()", "state machine|A scan read"),
        ("scanner.machine.active(0); scanner.scan()", "running state machine"),
    ],
)
def test_the_simulator_would_notice_a_scan_that_is_misused(simulate, sabotage, complaint):
    opening = """
from lifeboard.startup.supervisor import read_description
from lifeboard.switches.pio_setup import open_scanner
scanner = open_scanner(read_description("slot_a").bank)
"""
    with pytest.raises(FirmwareError, match=complaint):
        execute(simulate(), opening + sabotage)


def test_more_lines_to_read_than_the_script_can_count_are_left_to_the_cpu(simulate):
    switches = {"diodes": "row-to-column", "controls": ["run"]}
    sim = simulate(board(grid={"width": 3, "height": 256}, switches=switches), hold_ms=0)
    sim.flip(2, 255)
    assert lit(sim.advance(200)[-1]) == {(2, 255)}
    assert answer(sim, "status")["scan"] == "foreground"


TICKS_US_PERIOD_MS = (1 << 30) / 1000


@pytest.mark.slow
def test_chatter_is_still_muted_after_the_microseconds_wrap(start):
    sim = start()
    sim.skip(TICKS_US_PERIOD_MS - sim.time_ms - 200)
    sim.advance(400)
    sim.faults.chatter(3, 4)
    sim.advance(2000)
    assert answer(sim, "status")["chattering"] == [[3, 4]]


def test_frames_go_on_after_a_stall_that_makes_the_next_turn_seem_far_ahead(start):
    sim = start()
    for share in (0.55, 0.75, 0.95):
        sim.advance(25)
        sim.skip(share * TICKS_US_PERIOD_MS)
        assert len(sim.advance(100)) >= 9
