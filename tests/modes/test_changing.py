"""Going from mode to mode costs nothing that lasts."""

import pytest

from lifeboard.settings import MODES
from lifeboard_tools.sim.repl import execute
from support import answer, flip

# The collector is conservative, so a stale word on the stack may keep a few blocks alive.
# A leak of one 32-byte block at each entry of one mode would come to over twice this.
NOISE_BYTES = 512


def go_round(sim, times):
    for _ in range(times * len(MODES)):
        sim.press("mode", 30)
        flip(sim, {(3, 3)})  # cuts the name short, so that the mode runs


@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_two_hundred_changes_leak_no_heap(simulate, micropython, preset):
    sim = simulate(preset, engine="micropython")
    go_round(sim, 2)  # names are kept for good, from the first time that they are seen
    before = sim._engine.heap_in_use()
    go_round(sim, 34)
    assert sim._engine.heap_in_use() - before < NOISE_BYTES
    status = answer(sim, "status")
    assert (status["mode"], status["notices"]) == ("life", [])


def test_life_pays_for_no_other_mode(start):
    def loaded(rounds):
        sim = start()
        go_round(sim, rounds)
        names = execute(sim, "import sys; print(*sys.modules)").split()
        return {name for name in names if name.startswith("lifeboard.modes.")}

    at_boot = loaded(0)
    assert {name.split(".")[2] for name in at_boot} & set(MODES) == {"life"}
    assert loaded(1) == at_boot


def test_the_control_takes_them_in_order_and_a_long_press_returns_to_life(simulate):
    sim = simulate()
    for name in MODES[1:]:
        sim.press("mode")
        assert answer(sim, "status")["mode"] == name
    sim.press("mode")
    sim.press("mode", 1200)
    assert answer(sim, "status")["mode"] == "life"


def test_a_mode_too_large_for_the_heap_is_passed_over(simulate, micropython):
    sim = simulate(engine="micropython", powered=False, modes=["life", "teach", "nim"])
    teach = sim._engine.flash / "slot_a/lifeboard/modes/teach.py"
    teach.write_text(teach.read_text() + "_HOARD = bytearray(1 << 20)\n")
    sim.power_on()
    sim.press("mode")
    status = answer(sim, "status")
    assert status["mode"] == "nim"
    assert "teach: this board has too little memory" in status["notices"][0]
    assert "too little memory" in answer(sim, "set mode=teach")
    assert answer(sim, "stored") == {}
