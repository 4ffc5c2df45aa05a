"""The two budgets that every new line of firmware spends: memory, and the time to start."""

import pytest

from lifeboard_tools.bench.heap import heap_free
from support import answer

KB = 1024


@pytest.mark.parametrize(("preset", "least_free_kb"), [("pingpong12", 130), ("wall1920", 50)])
def test_it_starts_within_a_second_and_leaves_heap_free(chip, preset, least_free_kb):
    sim = chip(preset)
    boot_ms = sim.time_ms
    sim.advance(50)
    free = heap_free(sim)
    free_with_link = answer(sim, "status")["heap_free"]
    print(f"{preset}: {boot_ms} ms, {free} bytes free, and {free_with_link} after a request")
    assert boot_ms <= 1000
    assert free >= least_free_kb * KB
    assert free - 32 * KB < free_with_link < free, "the two ways of counting disagree"
