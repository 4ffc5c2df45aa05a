"""Naming on the emulated Pico: how soon, at what cost to the frames, and in what room."""

import pytest

from chip.unlit import unlit
from lifeboard.config.settings import MODES
from lifeboard_tools.bench.heap import heap_free
from support import GLIDER, answer, flip, longest_gap_ms, oracle
from support.objects import NAMED, moved, spelt

BLOCKS = [moved(NAMED["block"], x, y) for x in range(0, 12, 3) for y in range(0, 12, 3)]
MIXED = [NAMED["pond"], moved(NAMED["beacon"], 6, 0), moved(NAMED["loaf"], 0, 6)]
MIXED += [moved(NAMED["blinker"], 7, 6)]


def test_a_glider_on_the_levers_is_spelt_at_full_rate_with_no_allocation(chip):
    sim = chip(naming="spell", hold_ms=200)
    sim.advance(100)
    free = heap_free(sim)
    frames = flip(sim, GLIDER) + sim.advance(5200)
    print("heap free", free, "longest gap", longest_gap_ms(frames), "frames", len(frames))
    assert spelt(frames) == "GLIDER"
    assert heap_free(sim) == free
    assert len(frames) >= 524 and longest_gap_ms(frames) < 20


@pytest.mark.parametrize("objects", [BLOCKS, MIXED], ids=["blocks", "mixed"])
def test_a_settled_world_is_named_within_three_seconds(chip, objects):
    cells = set().union(*objects)
    assert oracle.evolve(cells, 2) == cells
    sim = chip(hold_ms=100)
    flip(sim, cells)
    frames = sim.advance(2900)
    found = answer(sim, "status")["objects"]
    print("longest gap", longest_gap_ms(frames), "frames", len(frames))
    assert sum(one["count"] for one in found) == len(objects)
    assert len(frames) >= 289 and longest_gap_ms(frames) < 20


def test_it_comes_back_after_every_mode_and_makes_way_for_all_that_needs_its_memory(chip):
    sim = unlit(chip(naming="spell"))
    for mode in (*MODES[1:], "life"):
        assert answer(sim, f"set mode={mode}") == {"mode": mode}
    status = answer(sim, "status")
    assert status["census"] != "no room" and not status["notices"]
    lines = ["set edges=infinite", "set edges=klein", "send 1x1 /2/256 A!", "save dot 1x1 o!"]
    for line in [*lines, "playlist new", "item library glider 900 - A GLIDER", "playlist save"]:
        assert isinstance(answer(sim, line), dict), line
