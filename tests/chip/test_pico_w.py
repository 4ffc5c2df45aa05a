"""The Pico W's image, which has less heap than the Pico's and keeps its files elsewhere."""

from chip.unlit import unlit
from lifeboard.config.settings import MODES
from lifeboard_tools.sim.repl import execute
from support import GLIDER, answer, board, flip, oracle, pictures


def test_a_glider_flies_and_status_answers(pico_w):
    sim = pico_w(board(grid={"max_speed": 60}), speed=20, hold_ms=150, fade=0)
    flip(sim, GLIDER)
    assert pictures(sim.advance(300))[:4] == [oracle.evolve(GLIDER, n) for n in range(4)]
    status = answer(sim, "status")
    assert (status["chip"], status["population"], status["notices"]) == ("pico-w", 5, [])
    assert status["scan"] == "background"
    probe = "import os; print(os.uname().machine, os.statvfs('/')[2])"
    assert execute(sim, probe) == "Raspberry Pi Pico W with RP2040 212\n"


def test_the_reference_panel_has_every_mode_and_then_life_with_all_its_settings(pico_w):
    sim = unlit(pico_w())
    for mode in (*MODES[1:], "life"):
        assert answer(sim, f"set mode={mode}") == {"mode": mode}
    status = answer(sim, "status")
    print(status["notices"])
    assert status["last_fault"] is None
    # MicroPython keeps every name that it has seen, so what is optional may now have given way.
    assert all(notice.startswith("Memory is short") for notice in status["notices"])
