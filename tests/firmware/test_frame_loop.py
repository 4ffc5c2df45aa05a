import pytest

from lifeboard_tools.sim import FirmwareError, LifeboardError
from lifeboard_tools.sim.repl import execute
from support import GLIDER, board, changes, flip, lit, oracle, pictures


@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8", "panel16", "esp32-12"])
def test_a_hundred_frames_a_second(start, preset):
    assert len(start(preset).advance(2000)) == 200


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8", "esp32-12"])
def test_a_thousand_frames_of_everything_with_the_heap_locked(simulate, micropython, preset):
    description = board(preset, grid={"max_speed": 60}, power={"budget_ma": 250})
    settings = {"speed": 12, "hold_ms": 100, "give_way_s": 1, "reset_s": 2, "show_generations": 5}
    sim = simulate(description, engine="micropython", **settings)
    sim.internals.lock_heap()
    frames = sim.advance(2000)
    for control in ("run", "step", "run", "restart", "clear", "random", "back", "rule"):
        frames += flip(sim, GLIDER) + sim.advance(400) + sim.press(control)
    sim.turn("speed", 1)
    sim.turn("brightness", 0.3)
    frames += sim.advance(4000)
    assert len(frames) > 1000
    assert len(pictures(frames)) > 50


def test_the_heap_lock_does_catch_an_allocation(simulate, micropython):
    sim = simulate(engine="micropython")
    execute(sim, "from lifeboard import app, boot\napp.App._read_inputs = lambda self, ms: [1, 2]")
    sim.usb_write(b"boot.run('slot_a')\x04")
    sim.advance(100)
    sim.internals.lock_heap()
    with pytest.raises(FirmwareError, match="MemoryError"):
        sim.advance(100)


@pytest.mark.parametrize("preset", ["pingpong12", "esp32-12"])
def test_a_long_chain_loses_no_press(start, preset):
    bank = {"type": "momentary", "width": 12, "height": 12, "left": 0, "top": 0}
    sim = start(board(preset, grid={"width": 40, "height": 30}, switches=bank), hold_ms=0)
    for x in range(12):
        sim.flip(x, 0)
        sim.advance(45 if preset == "pingpong12" else 70)  # the ESP32 is deaf while it sends
        sim.flip(x, 0)
        sim.advance(71)
    assert lit(sim.advance(200)[-1]) == {(x, 0) for x in range(12)}


@pytest.mark.parametrize("ms", [-1, float("nan"), float("inf")])
def test_time_runs_only_forwards(simulate, ms):
    sim = simulate()
    for call in (sim.advance, sim.skip, sim.faults.bounce, sim.faults.slow_lines):
        with pytest.raises(LifeboardError, match="length of time"):
            call(ms)


def test_no_pointer_strays_in_a_whole_scenario(simulate):
    sim = simulate(board("maxfield12", power=None), powered=False, hold_ms=50, brightness=100)
    sim.internals.check_pointers()
    sim.power_on()
    sim.advance(800)
    flip(sim, GLIDER)
    sim.advance(350)
    assert lit(sim.leds) == oracle.evolve(GLIDER)


@pytest.mark.slow
def test_the_ticks_wrap_unnoticed(start):
    sim = start(fade=0, speed=4, hold_ms=10)
    sim.skip(2**30 - 5000 - sim.time_ms)
    flip(sim, GLIDER)
    frames = sim.advance(10_000)
    assert abs(len(frames) - 1000) <= 1
    assert abs(len(changes(frames)) - 40) <= 1


def test_a_flip_after_seven_idle_days_works(start):
    sim = start(fade=0)
    sim.skip(7 * 86_400_000)
    sim.advance(100)
    flip(sim, GLIDER)
    assert pictures(sim.advance(2200)) == [GLIDER, oracle.evolve(GLIDER)]
