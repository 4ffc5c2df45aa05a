"""A slot holds the host's checked form of its description, which the board need not check again."""

import json

import pytest

from lifeboard_tools import boards
from lifeboard_tools.sim.repl import execute
from support import DATA, answer, board

SAMPLES = sorted((DATA / "stored-1/descriptions").iterdir())
DESCRIPTIONS = [*boards.presets(), *(path for path in SAMPLES if path.stem != "pc")]
COMPARE = """
from lifeboard.startup import description
def plain(value):
    if hasattr(value, "order") or hasattr(value, "width"):
        return {name: plain(item) for name, item in value.__dict__.items() if name != "warnings"}
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    return value if value is None or isinstance(value, (bool, int, float, str)) else list(value)
print(plain(description._read_checked("slot_a")) == plain(description._check("slot_a")))
"""


@pytest.mark.parametrize(
    "description",
    [*DESCRIPTIONS, board(name="wall 🔧", switches={"inverted": True})],
    ids=lambda value: getattr(value, "name", value if isinstance(value, str) else "odd"),
)
def test_it_is_what_the_board_would_have_worked_out(simulate, micropython, description):
    assert execute(simulate(description, engine="micropython"), COMPARE) == "True\n"


def test_the_board_starts_without_its_validator(start):
    sim = start(powered=False)
    (sim.internals.disk / "slot_a/lifeboard/board/chips.py").write_text("1 // 0")
    sim.power_on()
    assert answer(sim, "status")["state"] == "running"


def test_a_description_that_was_changed_on_the_board_is_obeyed(start):
    sim = start(powered=False)
    sim.internals.put_files({"slot_a/board.json": json.dumps(board(name="changed")).encode()})
    sim.power_on()
    assert answer(sim, "status")["name"] == "changed"


@pytest.mark.parametrize("kept", [0, 50, -2])
def test_a_damaged_copy_is_not_used(start, kept):
    sim = start(powered=False)
    path = sim.internals.disk / "slot_a/lifeboard/board.checked"
    path.write_bytes(path.read_bytes()[:kept] + b"\xff\xff")
    sim.power_on()
    sim.flip(0, 11)
    assert sim.advance(100)[-1].cells[11] == "o" + "." * 11
