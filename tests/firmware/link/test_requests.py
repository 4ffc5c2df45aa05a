import json
from base64 import b64decode

import pytest

from support import BLINKER, BLOCK, GLIDER, answer, ask, board, changes, flip, lit, oracle, pictures

SEND_GLIDER = "send 3x3 bo$2bo$3o!"


def test_status_agrees_with_the_leds(start):
    sim = start(pause_at=3, hold_ms=10, speed=6)
    flip(sim, GLIDER)
    sim.advance(1500)
    status = answer(sim, "status")
    assert (status["generation"], status["population"], status["paused"]) == (3, 5, True)
    assert (status["fps"], status["current_ma"]) == (100, int(sim.leds.current_ma))
    assert (status["state"], status["last_fault"], status["notices"]) == ("running", None, [])
    rows, facts = ask(sim, "get")
    assert rows == sim.leds.cells == oracle.rows_of(oracle.evolve(GLIDER, 3))
    assert facts == {"width": 12, "height": 12, "rule": "B3/S23", "generation": 3, "population": 5}


def test_send_seeds_life_until_the_next_flip(start):
    sim = start(fade=0)
    flip(sim, BLOCK)
    assert answer(sim, SEND_GLIDER) == {}
    assert pictures(sim.advance(2200))[-2:] == [GLIDER, oracle.evolve(GLIDER)]
    flip(sim, {(9, 9)})
    assert lit(sim.leds) == BLOCK | {(9, 9)}


@pytest.mark.slow
def test_send_keeps_a_pause_and_counts_as_a_touch(start):
    sim = start()
    sim.press("run")
    sim.skip(590_000)
    answer(sim, SEND_GLIDER)
    sim.skip(500_000)
    sim.advance(50)
    assert pictures(sim.advance(3000)) == [GLIDER]


@pytest.mark.slow
def test_a_wall_sized_pattern_goes_in_pieces_and_comes_back(start):
    sim = start("wall1920", hold_ms=0)
    rows = oracle.rows_of(oracle.soup(1, 48, 40), 48, 40)
    rle = "$".join(rows).replace(".", "b") + "!"
    pieces = [rle[at : at + 170] for at in range(0, len(rle), 170)]
    assert answer(sim, "send 48x40 b3/s23 " + pieces[0]) == {"more": True}
    assert [answer(sim, "more " + piece) for piece in pieces[1:]][-1] == {}
    assert ask(sim, "get")[0] == rows == sim.leds.cells


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("send 13x1 13o!", "13x1 does not fit this 12x12"),
        ("send 3x3 4o!", "outside the 3x3"),
        ("send 3x3 3$o!", "outside the 3x3"),
        ("send 3x3 999999999999o!", "outside"),
        ("send 3x3 ox!", "character 2"),
        ("send 3x3 o!o!", "character 2"),
        ("send 0x3 !", "width"),
        ("send 3x3 Wireworld o!", "rule"),
        ("send o! 3x3", "3x3 bo"),
        ("send", "send WxH"),
        ("more o!", "begin with send"),
        ("save ../main.py 1x1 o!", "a-z"),
        ("delete nothing", "no such saved pattern"),
        ("status now", "write it as"),
        ("set speed", "KEY=VALUE"),
        ("set speed=7", "seizures"),
        ("set speed=nan", "speed"),
        ("set sped=1", "Did you mean speed"),
        ("set locked=run,jump", "jump"),
        ("dance", "help"),
        ("set " + "x" * 300, "200 characters"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(start, request_, cause):
    sim = start(hold_ms=0)
    flip(sim, BLINKER)
    assert cause in answer(sim, request_)
    assert lit(sim.advance(50)[-1]) == BLINKER
    assert not (sim.internals.disk / "lifeboard.data").exists()


@pytest.mark.slow
def test_an_endless_pattern_is_refused(start):
    sim = start()
    replies = [answer(sim, "send 3x3 0")] + [answer(sim, "more " + "0" * 190) for _ in range(43)]
    assert replies[:-1] == [{"more": True}] * 43 and "8000 characters" in replies[-1]


def test_set_takes_all_or_nothing_and_acts_at_once(start):
    sim = start(hold_ms=10, fade=0)
    flip(sim, BLINKER)
    assert "brightness" in answer(sim, "set speed=5 brightness=1")
    assert answer(sim, "stored") == {}
    values = {"speed": 5, "brightness": 20, "palette": "ember", "locked": ["clear"]}
    assert answer(sim, "set speed=5 brightness=20 palette=EMBER locked=clear") == values
    sim.press("clear")
    assert len(changes([sim.leds, *sim.advance(2000)])) == 10
    assert sim.leds.pixels[5][5][0] == max(sim.leds.data) == 51
    assert answer(sim, "set speed=default locked=") == {"speed": 3, "locked": []}
    assert answer(sim, "stored") == {"brightness": 20, "palette": "ember", "locked": []}


def test_set_changes_the_edges_of_a_running_world(start):
    sim = start(hold_ms=0)
    edge = {(0, 4), (0, 5), (0, 6)}
    flip(sim, edge)
    answer(sim, "set edges=plane fade=0")
    sim.press("step")
    assert lit(sim.leds) == {(0, 5), (1, 5)}


def test_between_a_knob_and_set_the_latest_change_wins(start):
    sim = start(hold_ms=10, fade=0)
    flip(sim, BLINKER)

    def speed_and_peak():
        sim.advance(600)
        return len(changes([sim.leds, *sim.advance(2000)])) / 2, max(sim.leds.data)

    sim.turn("speed", 1)
    sim.turn("brightness", 0)
    assert speed_and_peak() == (6, 13)
    answer(sim, "set palette=lagoon")
    assert speed_and_peak() == (6, 13)
    answer(sim, "set speed=2 brightness=40")
    assert speed_and_peak() == (2, 102)
    sim.turn("brightness", 1)
    sim.turn("speed", 0)
    assert speed_and_peak() in ((0, 102), (0.5, 102))


@pytest.mark.slow
def test_saved_patterns_join_the_show_after_a_power_cut_too(start):
    sim = start(fade=0, speed=6, show_generations=2)
    assert answer(sim, "save my-glider 3x3 bo$2bo$3o!") == {}
    sim.power_on()
    assert ask(sim, "patterns")[0] == ["my-glider 3x3 -"]
    assert ask(sim, "pattern my-glider")[0] == ["bo$2bo$3o!"]
    assert GLIDER in pictures(sim.advance(4000))
    assert answer(sim, "delete my-glider") == {}
    sim.advance(2000)
    assert GLIDER not in pictures(sim.advance(5000))
    sim.power_on()
    assert ask(sim, "patterns")[0] == []


@pytest.mark.slow
def test_the_show_plays_saved_patterns_with_the_heap_locked(simulate, micropython):
    sim = simulate(engine="micropython", fade=0, speed=6, show_generations=2)
    answer(sim, "save glider 3x3 bo$2bo$3o!")
    sim.advance(50)
    sim.internals.lock_heap()
    assert GLIDER in pictures(sim.advance(4000))


def test_the_description_comes_back(start):
    description = board(name='ok {"} Café ')
    lines, _ = ask(start(description), "description")
    assert json.loads("".join(lines)) == description


@pytest.mark.parametrize("preset", ["pingpong12", "breadboard8", "panel16"])
def test_the_panel_can_be_worked_and_watched_from_afar(start, preset):
    sim = start(preset, hold_ms=0, fade=0, locked=["clear"])
    for x, y in BLINKER:
        assert answer(sim, f"flip {x} {y}") == {}
    closed = oracle.cells_of(ask(sim, "switches")[0])
    assert closed == (set() if preset == "breadboard8" else BLINKER)
    assert "locked" in answer(sim, "press clear") and "x: 99" in answer(sim, "flip 99 0")
    answer(sim, "press step")
    lines, facts = ask(sim, "picture")
    canvas, palette = b"".join(map(b64decode, lines)), bytes.fromhex(facts["palette"])
    coloured = {
        divmod(at, sim.width)[::-1] for at, i in enumerate(canvas) if any(palette[3 * i :][:3])
    }
    assert coloured == lit(sim.leds) == {(5, 4), (5, 5), (5, 6)}
