"""The main scenarios on a stock MicroPython image. Each boot is slow, so each test does much."""

import json

import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main
from lifeboard_tools.sim.repl import execute
from support import BLINKER, GLIDER, board, flip, glowing, lit, oracle, pictures, tap

LIFTED = {"max_speed": 60}


@pytest.mark.parametrize(("preset", "side"), [("pingpong12", 12), ("breadboard8", 8)])
def test_all_three_engines_give_the_same_grid(chip, micropython, preset, side):
    cells = oracle.soup(3, side, side)
    text = "\n".join(oracle.rows_of(cells, side, side)).replace("o", "O")
    expected = oracle.rows_of(oracle.evolve(cells, 6, side, side), side, side)
    assert "o" in "".join(expected)
    for engine in ("cpython", "micropython", "rp2040"):
        command = f"sim --headless --switches - --generations 6 --format json --board {preset}"
        result = CliRunner().invoke(main, [*command.split(), "--engine", engine], text)
        assert json.loads(result.stdout)["rows"] == expected, engine


def test_levers_controls_and_knobs_then_ctrl_c(chip):
    sim = chip(board(grid=LIFTED), speed=20, hold_ms=150, fade=0, brightness=40)
    sim.faults.bounce(15)
    sim.faults.slow_lines(15)
    flip(sim, GLIDER)
    assert pictures(sim.advance(300))[:4] == [oracle.evolve(GLIDER, n) for n in range(4)]
    sim.press("run", 40)
    paused = lit(sim.leds)
    sim.press("step", 40)
    assert lit(sim.leds) == oracle.evolve(paused)
    assert max(sim.leds.data) == 102
    sim.turn("brightness", 0)
    assert max(sim.advance(300)[-1].data) == 13
    sim.press("clear", 40)
    assert (lit(sim.leds), glowing(sim.leds)) == (set(), GLIDER)

    probe = """
import rp2
from lifeboard.life import kernels
print(kernels.HAS_THUMB, rp2.DMA().channel, rp2.StateMachine(0).active())
@rp2.asm_pio()
def fills_the_memory():
    for _ in range(32):
        nop()
rp2.PIO(0).add_program(fills_the_memory)
"""
    assert execute(sim, probe) == "True 0 False\n"
    assert not any(sim.leds.data)


def test_buttons_on_gpio_with_reversed_diodes_and_eight_rgbw_lanes(chip):
    switches = {"diodes": "row-to-column", "row_pins": [8, 9, 10, 11, 12, 13], "height": 6}
    leds = {"order": "GRBW", "pins": list(range(14, 22))}
    description = board(
        "breadboard8", grid=LIFTED, leds=leds, switches=switches | {"controls": None}
    )
    sim = chip(description, speed=20, hold_ms=150, fade=0, drawing="timed")
    tap(sim, BLINKER)
    assert pictures(sim.advance(200))[:2] == [BLINKER, oracle.evolve(BLINKER)]


def test_the_wall_runs_a_soup_from_its_levers_inside_a_tight_budget(chip):
    cells = oracle.soup(1, 48, 40)
    description = board("wall1920", grid=LIFTED, power={"budget_ma": 5000})
    sim = chip(description, speed=30, hold_ms=100, fade=0)
    frames = flip(sim, cells) + sim.advance(900)
    assert max(frame.current_ma for frame in frames) <= 5000
    seen = pictures(frames)
    first = seen.index(cells)
    assert seen[first : first + 3] == [oracle.evolve(cells, n, 48, 40) for n in range(3)]
