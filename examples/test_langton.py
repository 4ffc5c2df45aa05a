"""Langton's ant on the simulated panel, against an ant that walks on complex numbers."""

import pytest


def walk(moves, side, lit=()):
    """Where the ant is after so many moves, and the other cells that are lit."""
    lit, place, heading = set(lit), complex(side // 2, side // 2), -1j
    for _ in range(moves):
        cell = (place.real % side, place.imag % side)
        heading *= -1j if cell in lit else 1j  # y runs down, so times i is a right turn
        lit ^= {cell}
        place += heading
    ant = (place.real % side, place.imag % side)
    return {ant}, lit - {ant}


def seen(sim):
    """The same from the balls, once they have faded. The ant has no blue in it."""
    rows = sim.advance(200)[-1].pixels
    balls = {(x, y): rgb for y, row in enumerate(rows) for x, rgb in enumerate(row) if any(rgb)}
    ant = {cell for cell, (_, _, blue) in balls.items() if not blue}
    return ant, set(balls) - ant


@pytest.mark.parametrize("board", ["breadboard8", "pingpong12"])  # buttons, and levers
def test_each_step_is_one_move_and_a_switch_flips_a_cell(lifeboard, board):
    sim = lifeboard(board, mode_file="langton.py")
    sim.press("run")
    sim.press("restart")
    sim.flip(3, 4)
    sim.advance(60)
    if board == "breadboard8":
        sim.flip(3, 4)  # let go of the button
    for moves in range(12):
        assert seen(sim) == walk(moves, sim.width, {(3, 4)})
        sim.press("step")


def test_it_runs_by_itself_and_walks_round_the_edges(lifeboard):
    sim = lifeboard("breadboard8", mode_file="langton.py")
    for _ in range(250):
        sim.skip(400)
        sim.advance(20)
    sim.press("run")
    moves = sim.request("status").values["generation"]
    assert moves >= 250 and seen(sim) == walk(moves, 8)
    sim.press("clear")
    assert seen(sim) == (walk(moves, 8)[0], set())
