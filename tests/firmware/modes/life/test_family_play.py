"""Immigration and QuadLife as they are met on the panel, read from the LEDs."""

from itertools import groupby, pairwise

import pytest

from lifeboard_tools.sim.repl import execute
from support import answer, ask, board, flip, glowing, lit, pictures, tap
from support import family_oracle as oracle
from support.call_frames import borrowers, called_in_frames

TORUS = (12, 12, "torus")
UPPER = {(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)}  # two gliders, which fly at each other
LOWER = {(7, 7), (8, 7), (9, 7), (7, 8), (8, 9)}
BOTH = dict.fromkeys(UPPER, 1) | dict.fromkeys(LOWER, 2)
SHIP = {(1, 1), (4, 1), (0, 2), (0, 3), (4, 3), (0, 4), (1, 4), (2, 4), (3, 4)}
SEND_BLINKER = "send 3x1 QuadLife BCD!"


def shown(sim):
    """Each lit ball's state, by which of red, green and blue it has."""
    hues = {(0, 1, 1): 1, (1, 1, 0): 2, (1, 1, 1): 3, (1, 0, 0): 4}
    frame = sim.advance(150)[-1]
    return {(x, y): hues[tuple(map(bool, frame.pixels[y][x]))] for x, y in lit(frame)}


def step(sim, times=1):
    for _ in range(times):
        sim.press("step", 30)


def loaded(sim):
    names = execute(sim, "import sys; print(*[n for n in sys.modules if 'families' in n])")
    return names.split()


@pytest.fixture
def paused(start):
    return lambda *preset, **settings: start(*preset, hold_ms=0, fade=0, **settings)


@pytest.mark.parametrize("edges", ["torus", "klein", "infinite"])
def test_two_visitors_patterns_invade_each_other(paused, edges):
    sim = paused(rule="immigration", edges=edges)
    flip(sim, UPPER | LOWER)
    assert shown(sim) == BOTH
    step(sim, 11)
    expected = oracle.evolve(BOTH, None if edges == "infinite" else (12, 12, edges), 11)
    assert shown(sim) == expected == oracle.from_rows(ask(sim, "get")[0])
    status = answer(sim, "status")
    assert (status["rule"], status["population"]) == ("Immigration", len(expected))
    sim.press("restart")
    assert shown(sim) == BOTH


@pytest.mark.slow
def test_a_pattern_keeps_its_colour_while_another_is_drawn_before_it(paused):
    sim = paused(rule="QuadLife")
    flip(sim, LOWER)
    for cell in sorted(SHIP):
        flip(sim, {cell})
        assert {shown(sim)[cell] for cell in LOWER} == {1}
    assert len({shown(sim)[cell] for cell in SHIP} - {1}) == 1
    assert len(set(shown(sim).values())) == 2


def test_a_group_that_is_cut_in_two_gets_a_second_colour(paused):
    sim = paused(rule="QuadLife")
    flip(sim, {(1, 1), (3, 1), (5, 1)})
    flip(sim, LOWER)
    flip(sim, {(3, 1)})
    assert shown(sim) == {(1, 1): 1, (5, 1): 3} | dict.fromkeys(LOWER, 2)


def test_back_restart_and_clear_keep_a_files_own_colours(paused):
    sim, start = paused(), oracle.scattered(3, 12, 6, 4)
    assert answer(sim, "send 12x6 quadlife " + oracle.to_rle(start, 12, 6)) == {}
    start = {(x, y + 3): state for (x, y), state in start.items()}
    step(sim, 3)
    sim.press("back")
    assert shown(sim) == oracle.evolve(start, TORUS, 2)
    step(sim)
    assert shown(sim) == oracle.evolve(start, TORUS, 3)
    sim.press("clear")
    sim.press("restart")
    assert shown(sim) == start


@pytest.mark.parametrize(("body", "states"), [("A4.A!", [1, 1]), ("o4bo!", [1, 2])])
def test_a_is_the_first_colour_and_o_has_none(paused, body, states):
    sim = paused()
    answer(sim, "send 6x1 Immigration " + body)
    assert shown(sim) == dict(zip([(3, 5), (8, 5)], states, strict=True))


@pytest.mark.slow
def test_the_rule_control_colours_the_running_cells_and_spells_the_name(paused):
    sim = paused(rules=["Life", "Immigration", "QuadLife"])
    flip(sim, UPPER | LOWER)
    step(sim)
    cells = lit(sim.leds)
    sim.press("rule")
    assert len(pictures(sim.advance(1500))) > 2
    sim.press("rule")  # while the name still covers the cells
    sim.advance(5000)
    assert shown(sim) == oracle.in_turn(cells, TORUS, 4)
    sim.press("rule")
    sim.advance(3000)
    assert lit(sim.leds) == cells and answer(sim, "status")["rule"] == "B3/S23"


@pytest.mark.parametrize(
    ("rule", "row"), [("Life", "ooo"), ("Immigration", "212"), ("/2/3", "111")]
)
def test_a_coloured_seed_loses_no_cell_under_another_rule(paused, rule, row):
    sim = paused()
    for request in (SEND_BLINKER, "choose rule " + rule, "press restart"):
        answer(sim, request)
    sim.advance(100)
    assert ask(sim, "get")[0][5][4:7] == row


def test_dying_cells_do_not_come_back_as_a_family(paused):
    sim = paused()
    for request in ("send 3x1 /2/3 ABA!", "choose rule QuadLife", "press restart"):
        answer(sim, request)
    assert shown(sim) == {(4, 5): 1, (6, 5): 1}


@pytest.mark.parametrize("edges", ["plane", "infinite"])
def test_a_group_drawn_with_buttons_is_a_new_family(paused, edges):
    sim = paused("breadboard8", rule="QuadLife", edges=edges)
    for cell in sorted(SHIP):  # whose pieces are apart at first
        tap(sim, {cell})
    (colour,) = set(shown(sim).values())
    step(sim)
    before = shown(sim)
    tap(sim, {(6, 7), (7, 7)})
    after = shown(sim)
    assert after[6, 7] == after[7, 7] != colour and after.items() > before.items()
    step(sim, 2)
    sim.press("restart")
    assert shown(sim) == after
    tap(sim, {(7, 7)})
    assert (7, 7) not in shown(sim)


def test_each_drop_is_a_new_family_and_the_others_keep_their_colours(start):
    sim = start(rule="QuadLife", drawing="drop", speed=0.25, fade=0)
    sim.press("clear")
    colours = []
    for x, y in [(2, 2), (8, 2), (2, 8), (8, 8)]:
        before = shown(sim)
        flip(sim, {(x, y)})
        after = shown(sim)
        colours += {after[cell] for cell in after.keys() - before.keys()}
        assert after.items() > before.items()
    assert sorted(colours) == [1, 2, 3, 4]


def test_the_show_plays_soups_with_every_family_and_the_playlist_can_ask_for_them(start):
    sim = start(rule="QuadLife")
    sim.advance(700)
    assert answer(sim, "status")["show"] and set(shown(sim).values()) == {1, 2, 3, 4}
    sim = start(powered=False)
    playlist = b'{"format": 1, "items": ["soup - 60 Immigration"]}'
    sim.internals.put_files({"lifeboard.data/playlist": playlist})
    sim.power_on()
    sim.advance(700)
    assert set(shown(sim).values()) == {1, 2}


def test_a_saved_pattern_keeps_its_colours_through_a_power_cut(paused):
    sim = paused()
    answer(sim, SEND_BLINKER.replace("send", "save trio"))
    sim.power_off()
    sim.power_on()
    sim.advance(500)
    answer(sim, "press next")  # from the show's opening soup
    sim.advance(750)
    assert shown(sim) == {(4, 5): 2, (5, 5): 3, (6, 5): 4}


@pytest.mark.parametrize(("rule", "row"), [("-", "234"), ("Life", "ooo")])
def test_a_playlist_may_play_a_saved_pattern_under_another_rule(start, rule, row):
    sim = start()
    answer(sim, SEND_BLINKER.replace("send", "save trio"))
    sim.power_off()
    playlist = f'{{"format": 1, "items": ["saved trio 60 {rule}"]}}'
    sim.internals.put_files({"lifeboard.data/playlist": playlist.encode()})
    sim.power_on()
    sim.advance(700)
    assert ask(sim, "get")[0][5][4:7] == row


def test_the_colours_do_not_depend_on_what_the_show_was_playing(paused):
    sim = paused(rule="QuadLife")
    for _ in range(4):
        answer(sim, "press next")
        sim.advance(300)
        flip(sim, UPPER | LOWER, True)
        assert shown(sim) == BOTH
        flip(sim, UPPER | LOWER, False)


@pytest.mark.slow
def test_the_lifespan_counts_until_the_colours_repeat(start):
    states, seen = {(4, 5): 2, (5, 5): 3, (6, 5): 4}, []
    while states not in seen:
        seen.append(states)
        states = oracle.evolve(states, TORUS)
    sim = start(speed=6, hold_ms=50)
    answer(sim, SEND_BLINKER)
    sim.advance(4000)
    status = answer(sim, "status")
    assert status["lifespan"] == seen.index(states) > 0
    assert status["period"] == len(seen) - seen.index(states)


def test_levers_glow_grey_once_every_family_has_died(paused):
    sim = paused(rule="QuadLife")
    flip(sim, {(0, 0), (6, 6)})
    step(sim)
    assert glowing(sim.advance(100)[-1]) == {(0, 0), (6, 6)}


@pytest.mark.slow
def test_cells_fade_and_flash_at_most_three_times_a_second(start):
    sim = start(rule="QuadLife", speed=6, hold_ms=50)
    answer(sim, SEND_BLINKER)
    sim.advance(500)
    levels = [sum(frame.pixels[4][5]) for frame in sim.advance(3000)]
    rising = [way for way, _ in groupby(b > a for a, b in pairwise(levels) if a != b)]
    assert 8 <= rising.count(True) <= 3 * 3 + 1  # one may be cut in two by the ends
    assert len(set(levels)) > 6


def test_the_code_is_loaded_only_when_a_rule_wants_it(simulate):
    assert loaded(simulate()) == []
    assert "lifeboard.modes.life.families" in loaded(simulate(rules=["Life", "QuadLife"]))
    sim = simulate(rule="QuadLife")
    answer(sim, "set mode=boids")
    assert loaded(sim) == []


def test_objects_are_named_whatever_their_colours(paused):
    sim = paused(naming="spell")
    answer(sim, "send 8x2 QuadLife AB4.CC$CD4.CC!")
    sim.advance(2000)
    answer(sim, "status")
    sim.advance(2000)
    assert [(o["name"], o["count"]) for o in answer(sim, "status")["objects"]] == [("block", 2)]


def play(sim):
    for control in ("run", "step", "run", "restart", "clear", "random", "back", "rule", "rule"):
        tap(sim, {(2, 2), (3, 2), (4, 2), (7, 6)})
        sim.press(control)
        sim.advance(400)
    sim.press("restart", 1100)
    return sim.advance(6000)


BUSY = {"rule": "QuadLife", "rules": ["Immigration", "/2/3", "QuadLife"], "hold_ms": 50}
BUSY |= {"speed": 6, "reset_s": 2, "show_generations": 3}
PANELS = [
    ("pingpong12", {"edges": "cross"}),
    ("breadboard8", {"edges": "infinite"}),
    ("breadboard8", {"drawing": "drop"}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "settings"), PANELS)
def test_all_of_it_runs_with_the_heap_locked(simulate, micropython, preset, settings):
    sim = simulate(board(preset), engine="micropython", **BUSY, **settings)
    answer(sim, "save trio 3x1 QuadLife BCD!")
    sim.advance(50)
    sim.internals.lock_heap()
    assert len(pictures(play(sim))) > 5


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "settings"), PANELS)
def test_no_call_in_a_frame_borrows_from_the_heap(simulate, micropython, preset, settings):
    sim = simulate(preset, **BUSY, **settings)
    answer(sim, "save trio 3x1 QuadLife BCD!")
    called = called_in_frames(sim, play)
    assert ("lifeboard.life.families.groups", "Groups.work") in called
    assert borrowers(simulate(preset, engine="micropython"), called) == []
