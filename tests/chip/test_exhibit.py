"""A playlist fits beside every mode where memory is short, and its frames allocate nothing."""

import pytest

from chip.unlit import unlit
from lifeboard.config.settings import MODES
from lifeboard_tools.bench.heap import heap_free
from support import answer, ask, board

ITEMS = ["library glider 900 - A GLIDER", "saved mine 900 B36/S23", "soup - 900 /2/3"]
ITEMS += [f"mode {mode} 900 -" for mode in MODES[1:]]
W_ITEMS = ["library glider 900 - A GLIDER", "saved mine 900 B36/S23", "soup - 900 B2/S"]


@pytest.mark.parametrize("panel", ["wall1920", "pico-w"])
def test_every_kind_of_item_plays(request, panel):
    if panel == "pico-w":
        sim = unlit(request.getfixturevalue("pico_w")(board(chip="pico-w")))
        items = W_ITEMS
    else:
        sim = unlit(request.getfixturevalue("chip")(panel))
        items = ITEMS
    assert answer(sim, "save mine 3x1 3o!") == {}
    for line in ("playlist new", *(f"item {item}" for item in items), "playlist save"):
        assert answer(sim, line) == {}, line
    status = answer(sim, "status")
    print(status["notices"])
    assert status["playing"] == 0
    sim.power_on()
    unlit(sim)
    for place in [*range(len(items)), 0]:
        status = answer(sim, "status")
        print(status["mode"], status["heap_free"], status["notices"])
        assert (status["playing"], status["last_fault"]) == (place, None)
        sim.advance(100)
        free = heap_free(sim)
        sim.advance(300)
        assert heap_free(sim) == free
        assert answer(sim, "press next") == {}
    assert ask(sim, "playlist")[0] == items
    for line in ("titles", "modes", "seed", "sleep", "wake"):
        assert isinstance(answer(sim, line), dict), line
