"""Naming allocates nothing while it works, and gives way when memory is short."""

import pytest

from support import BLOCK, GLIDER, answer, flip
from support.call_frames import borrowers, called_in_frames
from support.objects import moved, spelt

REPORT_GROWTH = """
def _make_room(self, largest, make_room=Life._make_room):
    import gc
    gc.collect()
    before = gc.mem_free()
    make_room(self, largest)
    gc.collect()
    print("freed", gc.mem_free() - before)
Life._make_room = _make_room
"""
FULL = "\nclass gc:\n    collect = mem_free = lambda: 30_000\n"


def plant(sim, module, source):
    path = sim.internals.disk / "slot_a/lifeboard" / module
    path.write_text(path.read_text() + source)


def play(sim):
    frames = flip(sim, GLIDER) + sim.advance(6000)
    return frames + flip(sim, moved(BLOCK, 8, 0)) + sim.advance(3000)


@pytest.mark.slow
@pytest.mark.parametrize("edges", ["torus", "infinite"])
def test_a_census_and_a_tour_run_with_the_heap_locked(simulate, micropython, edges):
    sim = simulate(engine="micropython", naming="spell", edges=edges, hold_ms=100)
    sim.internals.lock_heap()
    assert spelt(play(sim)).startswith("GLIDER")


@pytest.mark.slow
@pytest.mark.parametrize("edges", ["klein", "infinite"])
def test_no_call_borrows_from_the_heap(simulate, micropython, edges):
    called = called_in_frames(simulate(naming="spell", edges=edges, hold_ms=100), play)
    assert ("lifeboard.naming.tour", "Tour._spell_word") in called
    assert borrowers(simulate(engine="micropython"), called) == []


def test_with_no_room_life_runs_and_says_so(simulate, micropython):
    sim = simulate(engine="micropython", naming="spell", powered=False)
    plant(sim, "naming/__init__.py", FULL)
    sim.power_on()
    status = answer(sim, "status")
    assert (status["mode"], status["objects"], status["census"]) == ("life", None, "no room")
    assert status["notices"] == ["Memory is short, so objects are not named."]


def test_it_makes_way_while_life_grows_and_then_comes_back(simulate, micropython):
    sim = simulate(engine="micropython", powered=False, hold_ms=0)
    plant(sim, "modes/life/__init__.py", REPORT_GROWTH)
    sim.power_on()
    sim.usb_write(b"send 2x2 HighLife 2o$2o!\nset rules=Life\n")
    sim.advance(800)
    assert int(sim.usb_read().split(b"freed ")[1].split()[0]) > 4000
    assert [one["apgcode"] for one in answer(sim, "status")["objects"]] == ["xs4_33"]


def test_a_request_that_never_fits_is_refused_though_naming_keeps_coming_back(simulate):
    sim = simulate(powered=False)
    plant(sim, "link/occasional/cells.py", "raise MemoryError")
    plant(sim, "link/occasional/__init__.py", "keep_for_good = tuple")
    sim.power_on()
    assert answer(sim, "status")["census"] != "no room"
    assert "too little memory" in answer(sim, "cells")
