import pytest

from lifeboard_tools.sim.repl import empty_heap, execute, launch
from support import GLIDER, answer, lit, longest_gap_ms


def test_the_link_and_the_store_work_and_junk_costs_no_frame(chip):
    sim = chip(hold_ms=0)
    assert answer(sim, "set speed=1.5 locked=run") == {"speed": 1.5, "locked": ["run"]}
    assert answer(sim, "save glider 3x3 bo$2bo$3o!") == {}
    sim.usb_write(b"x\n" * 60 + bytes(range(4, 256)) + b"\nstatus\nsend 3x3 bo$2bo$3o!\n")
    assert longest_gap_ms(sim.advance(500)) < 20
    assert lit(sim.leds) == GLIDER
    sim.power_on()
    assert answer(sim, "stored") == {"speed": 1.5, "locked": ["run"]}
    assert answer(sim, "pattern glider")["width"] == 3


@pytest.mark.parametrize("how", ["hang", "crash"])
def test_the_real_watchdog_registers(chip, how):
    sim = chip("panel16")
    sim.raise_crashes = False
    assert execute(sim, "import machine\nprint(machine.mem32[0x40058000] >> 30 & 1)") == "0\n"
    empty_heap(sim)  # as for any real start
    trouble = "time.sleep(60)" if how == "hang" else "1 / 0"
    launch(
        sim,
        "import time\nfrom lifeboard import app, boot\n"
        f"app.App._frame = lambda *_: {trouble}\nboot.run('slot_a')",
    )
    sim.advance(8500 if how == "hang" else 2000)
    sim.next_frame()
    status = answer(sim, "status")
    assert status["state"] == "running"
    assert ("watchdog" if how == "hang" else "ZeroDivisionError") in status["last_fault"]


def test_fades_go_on_while_code_is_loaded_and_garbage_is_collected(chip):
    sim = chip(hold_ms=0, naming="off")
    frames = sim.advance(10)
    for request in ("picture", "cells", "seed", "help", "modes"):  # each of another module
        sim.usb_write(f"#1 {request}\n".encode())
        frames += sim.advance(140)
    assert b"IRQ" not in sim.usb_read()
    assert longest_gap_ms(frames) < 20
    sim.advance(600)
    sim.usb_read()
    assert answer(sim, "status")["last_fault"] is None
