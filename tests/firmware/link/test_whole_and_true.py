"""What the link reports is the whole truth, and no data passes for the end of a reply."""

import re

import pytest

from lifeboard.life.library import PATTERNS
from support import BLINKER, answer, ask, flip, pictures


def states_of(rle, left=0, top=0):
    """{(x, y): state}, read here as Golly's manual defines RLE."""
    states, x, y = {}, left, top
    for digits, prefix, mark in re.findall(r"(\d*)([p-y]?)([^!])", rle):
        count = int(digits or 1)
        if mark == "$":
            x, y = left, y + count
            continue
        state = {"b": 0, ".": 0, "o": 1}.get(mark, ord(mark) - ord("A") + 1)
        state += 24 * (ord(prefix) - ord("o")) if prefix else 0
        states |= {(x + step, y): state for step in range(count) if state}
        x += count
    return states


def all_cells(sim):
    lines, facts = ask(sim, "cells")
    states = {}
    for x, y, rle in map(str.split, lines):
        states |= states_of(rle, int(x), int(y))
    return states, facts


def test_cells_gives_what_lies_beyond_the_window(start):
    (pulsar,) = (rle for name, _, _, rle in PATTERNS if name == "pulsar")
    sim = start(edges="infinite", hold_ms=0)
    answer(sim, f"send 13x13 {pulsar}")
    states, facts = all_cells(sim)
    assert states == states_of(pulsar, -1, -1)
    assert facts["population"] == len(states) == 48
    assert "".join(ask(sim, "get")[0]).count("o") == 36


@pytest.mark.parametrize("edges", ["torus", "infinite"])
def test_cells_gives_every_state(start, edges):
    rle = "AB.2J$XpApB2$3.pW!"
    sim = start(edges=edges, hold_ms=0)
    answer(sim, f"send 6x4 /2/48 {rle}")
    assert all_cells(sim)[0] == states_of(rle, 3, 4)


@pytest.mark.parametrize("name", ["error", "ok"])
def test_a_pattern_may_be_named_as_a_last_line_begins(start, name):
    sim = start()
    answer(sim, f"save {name} 1x1 o!")
    sim.usb_write(b"#a patterns\r")
    sim.advance(100)
    assert sim.usb_read().decode().splitlines() == [f"#a  {name} 1x1 -", "#a ok {}"]


@pytest.mark.slow
def test_a_long_pattern_is_stored_whole_wherever_its_pieces_are_cut(start):
    rle = "$".join(f"{1 + row % 11}.pA" for row in range(300)) + "!"
    sim = start(edges="infinite", hold_ms=0)
    answer(sim, f"save long 12x300 /2/30 {rle[:97]}")
    for at in range(97, len(rle), 97):
        reply = answer(sim, f"more {rle[at : at + 97]}")
    assert reply == {}
    sim.power_on()
    assert "".join(ask(sim, "pattern long")[0]) == rle
    assert answer(sim, "status")["notices"] == []


def test_a_pattern_is_measured_under_the_rule_that_it_will_run(start):
    sim = start(edges="infinite", rule="345/2/4", hold_ms=0)
    wide = "2o30b" * 60
    requests = (f"send 1920x1 {wide[:150]}", f"more {wide[150:]}!")
    answer(sim, "send 1x1 B3/S23 o!")
    assert "does not fit" in [answer(sim, request) for request in requests][-1]
    answer(sim, "set rule=B3/S23")
    assert [answer(sim, request) for request in requests][-1] == {}
    assert answer(sim, "status")["population"] == 120


def test_a_world_is_not_extinct_while_it_is_being_planted(start):
    sim = start("wall1920", edges="infinite")
    answer(sim, "press random")
    status = answer(sim, "status")
    assert status["population"] > 0
    assert (status["generation"], status["outcome"]) == (0, "running")


@pytest.mark.parametrize("mode", ["life", "life3d"])
def test_levers_closed_at_power_up_are_shown_first_even_with_no_hold(start, mode):
    sim = start(hold_ms=0, mode=mode)
    flip(sim, BLINKER)
    sim.power_on()
    assert pictures(sim.advance(900))[-1] == BLINKER
    assert answer(sim, "status")["generation"] == 0


def test_a_seed_that_is_still_being_planted_outlasts_a_change_of_edges_or_rule(start):
    sim = start("wall1920", edges="infinite", hold_ms=0)
    answer(sim, "press random")
    answer(sim, "set rule=B36/S23")
    assert answer(sim, "status")["rule"] == "B36/S23"
    answer(sim, "press random")
    answer(sim, "set edges=torus")
    assert 0.3 < answer(sim, "status")["population"] / 1920 < 0.4
