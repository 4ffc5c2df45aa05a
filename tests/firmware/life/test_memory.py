"""A running World allocates nothing, and the largest fits on the host."""

import json
from pathlib import Path

import pytest

from lifeboard_tools.sim.repl import execute
from support import oracle
from support.call_frames import MEASURE

ON_BOARD = Path(__file__).with_name("on_board.py").read_text()
RULES = ["B3/S23", "B36/S23", "345/2/4", "12/2/256H", "B3/S2-i34q", "2-i34q/3/4"]
MAY_ALLOCATE = ("__init__", "reserve", "release")

LIST_FUNCTIONS = """
import json
from importlib import import_module
def functions(owner, module):
    for member in vars(owner).values():
        if getattr(member, "__module__", "") == module:
            if isinstance(member, type):
                yield from functions(member, module)
            elif isinstance(member, type(functions)):
                yield module, member.__qualname__
names = "cells cycle edges grid kernels kernels.any_rule kernels.bytewise world".split()
names += ["kernels.any_bytewise", "kernels.dying", "kernels.isotropic", "transitions"]
modules = [import_module("lifeboard.life." + name) for name in names]
print(json.dumps([each for module in modules for each in functions(module, module.__name__)]))
"""


@pytest.fixture
def board(simulate, micropython):
    return simulate("panel16", engine="micropython")


def test_everything_runs_with_the_heap_locked(board):
    execute(board, ON_BOARD)
    for edges in ("torus", "plane", "klein", "cross"):
        arguments = oracle.mixture(1, 20, 10), RULES, edges
        assert execute(board, f"print(with_the_heap_locked(*{arguments!r}))") == "120\n"


def test_no_call_borrows_its_frame_from_the_heap(simulate, board):
    found = json.loads(execute(simulate("panel16"), LIST_FUNCTIONS))
    assert ["lifeboard.life.world", "World.step"] in found
    execute(board, MEASURE)
    for module, name in [*found, ("lifeboard.life.rules", "objection")]:
        if not name.endswith(MAY_ALLOCATE):
            assert int(execute(board, f"print(words({module!r}, {name!r}))")) <= 11, name


@pytest.mark.slow
def test_the_largest_grid_works_to_its_last_cell(simulate):
    sim = simulate("panel16")
    execute(sim, ON_BOARD)
    # A blinker turns upright, and its lower end comes in mirrored at the top.
    printed = execute(sim, "print(json.dumps(far_corner(2048, 'HighLife', 'klein')))")
    assert json.loads(printed) == [[[1, 0], [2046, 2046]], 3]
