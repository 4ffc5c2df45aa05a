import pytest

from support import GLIDER, flip, tap
from support.call_frames import borrowers, called_in_frames


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("pingpong12", {}),
        ("breadboard8", {"edges": "infinite", "window": "follow"}),
        ("esp32-12", {"rule": "345/2/4", "edges": "klein"}),
        ("pingpong12", {"mode": "teach"}),
        ("pingpong12", {"mode": "teach", "teach_rule": "current", "rules": ["tlife", "B02/S2H"]}),
    ],
)
def test_no_call_in_a_frame_borrows_from_the_heap(simulate, micropython, preset, settings):
    def play(sim):
        for control in ("run", "step", "run", "restart", "clear", "random", "back", "rule"):
            flip(sim, GLIDER)
            sim.press(control)
        sim.turn("speed", 1)
        sim.turn("brightness", 0.3)
        flip(sim, {(0, 0)})
        sim.press("run")
        sim.advance(7000)

    sim = simulate(preset, speed=6, hold_ms=50, reset_s=2, show_generations=3, **settings)
    called = called_in_frames(sim, play)
    assert ("lifeboard.modes.common.seeded_mode", "SeededMode.touch") in called
    too_large = ("lifeboard.board", "validate")
    assert borrowers(simulate(preset, engine="micropython"), [too_large, *called]) == ["validate"]


@pytest.mark.slow
@pytest.mark.parametrize("drawing", ["drop", "patient"])
def test_nor_does_one_in_an_exhibits_frames(simulate, micropython, drawing):
    def play(sim):
        sim.advance(3000)
        tap(sim, GLIDER)
        sim.press("restart", 1100)
        sim.turn("brightness", 0)
        sim.advance(5000)
        tap(sim, {(0, 0)})

    sim = simulate("breadboard8", drawing=drawing, undim_s=1, sleep_s=3, empty_s=1, powered=False)
    playlist = b'{"format": 1, "items": ["library blinker 900 - A B"]}'
    sim.internals.put_files({"lifeboard.data/playlist": playlist})
    sim.power_on()
    called = called_in_frames(sim, play)
    assert ("lifeboard.playlist.player", "Player.is_due") in called
    assert borrowers(simulate("breadboard8", engine="micropython"), called) == []
