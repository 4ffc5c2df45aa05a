"""Going from mode to mode costs nothing that lasts."""

import pytest

from lifeboard.config.settings import MODES
from lifeboard_tools.sim.repl import execute
from support import BLINKER, answer, board, flip, lit

# The collector is conservative, so a stale word on the stack may keep a few blocks alive.
# A leak of one 32-byte block at each entry of one mode would come to over twice this.
NOISE_BYTES = 512


def go_round(sim, times):
    for _ in range(times * len(MODES)):
        sim.press("mode", 30)
        flip(sim, {(3, 3)})  # cuts the name short, so that the mode runs


@pytest.mark.slow
@pytest.mark.parametrize(
    "panel", ["pingpong12", "esp32-12", pytest.param(board(chip="pico-w"), marks=pytest.mark.slow)]
)
def test_two_hundred_changes_leak_no_heap(simulate, micropython, panel):
    sim = simulate(panel, engine="micropython")
    go_round(sim, 2)  # names are kept for good, from the first time that they are seen
    before = sim.internals.heap_in_use()
    go_round(sim, 34)
    assert sim.internals.heap_in_use() - before < NOISE_BYTES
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


@pytest.mark.slow
def test_on_a_pico_w_lifes_code_makes_way_and_comes_back(start):
    def life_code(*requests):
        sim = start(board(chip="pico-w"))
        flip(sim, BLINKER)
        for request in requests:
            assert isinstance(answer(sim, request), dict)
        assert answer(sim, "status")["notices"] == []
        names = execute(sim, "import sys; print(*sys.modules)").split()
        return {name for name in names if name.endswith((".world", ".history", "modes.life"))}

    assert len(life_code()) == 3
    assert life_code("set mode=boids", "save dot 1x1 o!", "set rule=B36/S23") == set()
    assert life_code("set mode=boids", "set mode=teach") == life_code()


@pytest.mark.slow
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
    teach = sim.internals.disk / "slot_a/lifeboard/modes/teach.py"
    teach.write_text(teach.read_text() + "_HOARD = bytearray(1 << 20)\n")
    sim.power_on()
    sim.press("mode")
    status = answer(sim, "status")
    assert status["mode"] == "nim"
    assert "teach: this board has too little memory" in status["notices"][0]
    assert "too little memory" in answer(sim, "set mode=teach")
    assert answer(sim, "stored") == {}


def with_runs_of_heap_up_to(start, most_bytes):
    sim = start(powered=False)
    tiles = sim.internals.disk / "slot_a/lifeboard/life/infinite/tiles.py"
    refusal = f"""
def bytearray(size, real=bytearray):
    if size > {most_bytes}:
        raise MemoryError
    return real(size)
"""
    tiles.write_text(tiles.read_text() + refusal)
    sim.power_on()
    return sim


def test_in_a_broken_up_heap_the_infinite_plane_has_a_smaller_pool(start):
    sim = with_runs_of_heap_up_to(start, 20_000)
    assert answer(sim, "set edges=infinite") == {"edges": "infinite"}
    assert 0.8 * 20_000 < 256 * answer(sim, "status")["pool"] < 20_000


def test_a_setting_that_there_is_no_memory_for_is_undone_and_life_goes_on(start):
    sim = with_runs_of_heap_up_to(start, 0)
    assert answer(sim, "set edges=infinite") == "edges: this board has too little memory."
    assert lit(flip(sim, BLINKER)[-1]) == BLINKER
    status = answer(sim, "status")
    assert (status["mode"], status["edges"], status["last_fault"]) == ("life", "torus", None)
    assert answer(sim, "stored") == {}


@pytest.mark.parametrize(
    ("mode", "setting", "rule"),
    [
        ("life", "rule=B3/S23", "B3/S23"),
        ("boids", "boids_switches=obstacles", "obstacles"),
        ("life3d", "life3d_rule=4555", "4555"),
        ("nim", "players=1", "1P"),
        ("domineering", "domineering_field=4x4", "4X4 1P"),
    ],
)
def test_set_overrules_the_rule_control_and_a_refused_pattern_does_not(
    simulate, mode, setting, rule
):
    sim = simulate(mode=mode)
    sim.press("rule")
    chosen = answer(sim, "status")["rule"]
    assert "does not fit" in answer(sim, "send 30x30 o!")
    answer(sim, "set brightness=30")
    assert answer(sim, "status")["rule"] == chosen != rule
    answer(sim, f"set {setting}")
    assert answer(sim, "status")["rule"] == rule


def test_choosing_a_game_on_an_idle_panel_starts_it_for_a_person(simulate):
    sim = simulate()
    sim.skip(3_600_000)
    answer(sim, "set mode=nim")
    assert answer(sim, "status")["show"] is False
