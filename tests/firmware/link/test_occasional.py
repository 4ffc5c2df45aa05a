"""The requests for seeds, titles, choices and own modes, and their loading on demand."""

from base64 import b64decode

import pytest

from lifeboard.link.usage import USAGE
from lifeboard_tools.patterns import wire
from support import GLIDER, answer, ask, board, flip, lit, tap


def seed_of(sim):
    lines, facts = ask(sim, "seed")
    cells = wire.read_stretches(lines)
    assert facts["generation"] == 0 and facts["population"] == len(cells)
    return cells


@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8"])
def test_the_seed_is_what_was_drawn_however_far_it_has_run(start, preset):
    sim = start(preset)
    (tap if preset == "breadboard8" else flip)(sim, GLIDER)
    for _ in range(3):
        sim.press("step")
    assert lit(sim.leds) != GLIDER and seed_of(sim) == dict.fromkeys(GLIDER, 1)


def test_a_sent_seed_is_whole_with_its_states_and_long_rows(start):
    sim = start(edges="infinite", hold_ms=0)
    answer(sim, "send 122x2 345/2/4 " + "A." * 60 + "2C$B!")
    sim.press("step")
    row = {(x - 55, 5): 1 for x in range(0, 120, 2)}
    assert seed_of(sim) == row | {(65, 5): 3, (66, 5): 3, (-55, 6): 2}


@pytest.mark.parametrize(("title", "listed"), [("Zo%C3%AB", "Zo%C3%AB"), ("rle", "%72le")])
def test_a_title_is_stored_with_its_pattern_and_goes_when_that_is_replaced(start, title, listed):
    sim = start()
    for request in ("save zoe 3x1 3o", f"title {title}", "more !"):
        assert isinstance(answer(sim, request), dict)
    sim.power_on()
    assert (ask(sim, "titles")[0], ask(sim, "pattern zoe")[0]) == ([f"zoe {listed}"], ["3o!"])
    answer(sim, "save zoe 1x1 o!")
    assert ask(sim, "titles")[0] == []


def test_the_longest_title_fits_beside_the_longest_rule(start):
    sim = start()
    rule = "012345678/12345678/256"
    for request in (f"save {'n' * 24} 12x12 {rule} A", "title " + "%C3%AB" * 30, "more !"):
        assert isinstance(answer(sim, request), dict)
    sim.power_on()
    assert len(ask(sim, "titles")[0]) == 1 and answer(sim, "status")["notices"] == []


@pytest.mark.parametrize("title", ['a"b', "a!", "a" * 181])
def test_a_bad_title_ends_the_save(start, title):
    sim = start()
    answer(sim, "save zoe 3x1 3o")
    assert answer(sim, f"title {title}").startswith("title: ")
    assert answer(sim, "more !").startswith("more: ")


def test_a_mode_or_rule_is_chosen_by_name_and_not_stored(start):
    sim = start(hold_ms=0)
    flip(sim, GLIDER)
    assert answer(sim, "choose rule 345/2/4") == {}
    assert answer(sim, "status")["rule"] == "345/2/4" and lit(sim.leds) == GLIDER
    assert answer(sim, "choose mode nim") == {}
    assert answer(sim, "choose rule Seeds").startswith("rule: only Life")
    assert "has no modes/absent.py" in answer(sim, "choose mode absent.py")
    status = answer(sim, "status")
    assert (status["mode"], status["notices"], answer(sim, "stored")) == ("nim", [], {})


def test_a_choice_that_is_locked_or_cannot_run_is_refused(start):
    sim = start(edges="infinite", locked=["mode"])
    assert "locked" in answer(sim, "choose mode nim")
    assert answer(sim, "choose rule B0/S").startswith("rule: a rule with B0")


def test_own_modes_are_listed_and_read_but_nothing_outside_their_folder(start):
    sim = start(powered=False)
    files = {"a b.py": bytes(range(256)), "lib/font.txt": b"", "rain.py": b"MODE = 1\n"}
    sim.internals.put_files({f"modes/{path}": data for path, data in files.items()})
    sim.power_on()
    assert sorted(ask(sim, "modes")[0]) == ["a%20b.py", "lib/font.txt", "rain.py"]
    assert b"".join(map(b64decode, ask(sim, "mode a%20b.py")[0])) == files["a b.py"]
    assert answer(sim, "mode ../main.py").startswith("mode: no such file")


@pytest.mark.slow
def test_a_board_with_little_memory_answers_every_request_that_it_loads_on_demand(start):
    sim = start(board(chip="pico-w"))
    answer(sim, "save p 1x1 o!")
    arguments = {"pattern": "p", "flip": "1 1", "press": "step", "choose": "rule Seeds"}
    requests = "help get cells seed patterns pattern titles description picture switches flip press"
    requests += " choose recall playlist modes sleep wake"
    assert set(requests.split()) < set(USAGE)
    for request in requests.split() * 2:
        assert isinstance(answer(sim, f"{request} {arguments.get(request, '')}"), dict), request
    for request in ("playlist new", "item mode nim 5", "set speed=2", "playlist save"):
        assert isinstance(answer(sim, request), dict), request
    assert ask(sim, "playlist")[0] == ["mode nim 5 -"] and answer(sim, "status")["mode"] == "nim"
