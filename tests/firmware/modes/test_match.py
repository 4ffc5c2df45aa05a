"""What both games do, mostly seen through 4x4 Domineering."""

from itertools import combinations, groupby

import pytest
from coloraide import Color

from support import answer, board
from support.call_frames import borrowers, called_in_frames
from support.referees import (
    AMBER,
    ANSWER_MS,
    BLUE,
    MOVE_MS,
    colours,
    field,
    squares,
    touch,
    wait,
    where,
)

PIECES = (BLUE, AMBER, "pale blue", "pale amber")
GAMES = ["nim", "domineering"]


def shown(sim):
    return squares(sim.leds, (4, 4), (3, 3))


def covered(sim):
    return where(shown(sim), *PIECES)


def is_fresh(sim):
    return where(shown(sim), "faint blue") == field(4, 4)


def move(sim, x, y, wait_ms=MOVE_MS):
    return touch(sim, 3 * x, 3 * y) + wait(sim, wait_ms - 50)


@pytest.mark.slow
def test_the_field_breathes_gently_in_the_colour_of_the_turn(simulate):
    sim = simulate(mode="domineering", players=2)
    wait(sim, 200)
    blues = [frame.pixels[0][0][2] for frame in sim.advance(2600)]
    assert max(blues) >= 2 * min(blues) > 0
    assert max(abs(a - b) for a, b in zip(blues, blues[1:], strict=False)) == 1
    move(sim, 0, 0, 2000)
    assert colours(sim.leds) == {"pale blue", "faint amber", "dark"}


def test_a_touch_shows_at_once_and_an_illegal_one_turns_red_and_is_ignored(simulate):
    sim = simulate(mode="domineering", players=2)
    move(sim, 1, 0)
    before = shown(sim)
    for square in [(1, 1), (0, 0)]:  # covered, and too narrow for amber
        move(sim, *square, 60)
        sim.advance(160)  # in whole frames, since long ones would cut the fade short
        assert shown(sim) == before | {square: "white"}
        wait(sim, MOVE_MS - 220)
        assert shown(sim) == before | {square: "red"}
        wait(sim, 900)
        assert shown(sim) == before


def test_a_palm_on_one_square_is_one_move_and_a_sweep_is_none(simulate):
    sim = simulate(mode="domineering", players=2)
    for x in range(12):
        for y in (4, 5):
            touch(sim, x, y)
    wait(sim, 1400)
    assert is_fresh(sim)
    for x, y in field(3, 3):
        sim.flip(x, y)
    wait(sim, 1400)
    assert covered(sim) == {(0, 0), (0, 1)}


def test_a_touch_in_the_boards_turn_is_refused_even_if_that_turn_ends_first(simulate):
    sim = simulate(mode="domineering")
    move(sim, 0, 0, 900)
    move(sim, 3, 2)
    assert shown(sim)[3, 2] == "red"
    wait(sim, 1000)
    assert where(shown(sim), BLUE, "pale blue") == {(0, 0), (0, 1)}
    assert len(covered(sim)) == 4


def test_the_field_keeps_to_the_switches_and_a_touch_outside_it_does_nothing(simulate):
    bank = {"left": 4, "top": 4, "width": 8, "height": 8}
    sim = simulate(board(switches=bank), mode="domineering")
    answer(sim, "flip 1 1")
    assert {"white", "red", "pale blue"}.isdisjoint(set().union(*map(colours, wait(sim, 700))))
    touch(sim, 11, 11)
    balls = squares(wait(sim, MOVE_MS)[-1], (12, 12), (1, 1))
    assert where(balls, "pale blue") == {(10, 8), (10, 9), (10, 10)}
    assert where(balls, "dark") >= field(4, 12) | field(12, 4)


def test_back_returns_to_the_persons_turn_and_step_moves_for_them(simulate):
    sim = simulate(mode="domineering")
    move(sim, 0, 0, MOVE_MS + ANSWER_MS)
    before = shown(sim)
    sim.press("step")
    wait(sim, 2000)
    assert len(covered(sim)) == 8
    sim.press("back", 120)
    assert shown(sim) == before
    for _ in range(2):
        sim.press("back", 120)
        assert is_fresh(sim)


def test_between_two_people_back_takes_back_one_move(simulate):
    sim = simulate(mode="domineering", players=2)
    move(sim, 0, 0)
    before = shown(sim)
    move(sim, 2, 2)
    sim.press("back", 120)
    assert shown(sim) == before


def test_rule_cycles_the_variants_and_the_touch_that_ends_the_name_is_no_move(simulate):
    sim = simulate(mode="domineering")
    names = []
    for _ in range(4):
        sim.press("rule")
        names.append(answer(sim, "status")["rule"])
    assert names == ["4X4 2P", "FULL 1P", "FULL 2P", "4X4 1P"]
    assert "faint blue" not in colours(sim.leds)
    move(sim, 0, 0)
    assert is_fresh(sim)


def test_only_a_change_to_the_games_own_settings_ends_it(simulate):
    sim = simulate(mode="domineering", players=2)
    move(sim, 0, 0)
    answer(sim, "set speed=1")
    wait(sim, 200)
    assert len(covered(sim)) == 2
    answer(sim, "set domineering_field=panel")
    assert colours(wait(sim, 200)[-1]) == {"faint blue"}
    assert answer(sim, "status")["rule"] == "FULL 2P"


def test_left_alone_it_plays_itself_until_a_touch_starts_a_fresh_game(simulate):
    sim = simulate(mode="domineering", give_way_s=2, speed=6, reset_s=3)
    sim.press("rule")
    move(sim, 0, 0, 1800)
    assert is_fresh(sim)
    wait(sim, 2600)
    assert len(covered(sim)) >= 4
    assert answer(sim, "status")["rule"] == "4X4 1P"
    move(sim, 0, 0, 1500)
    assert is_fresh(sim)


def test_with_give_way_at_zero_it_waits_until_run_hands_it_both_sides(simulate):
    sim = simulate(mode="domineering", give_way_s=0, reset_s=1, speed=3)
    wait(sim, 2200)
    assert is_fresh(sim)
    sim.press("run")
    wait(sim, 2300)
    sim.press("run")
    wait(sim, 1500)
    assert len(covered(sim)) == 4


ODD_BOARDS = {
    "no switches": board(switches=None),
    "3x3": board(grid={"width": 3, "height": 3}, switches={"controls": None}),
    "narrow": board(grid={"width": 25, "height": 3}),
    "two switches": board(switches={"width": 2, "height": 1, "controls": None}),
}


@pytest.mark.parametrize("mode", GAMES)
@pytest.mark.parametrize("name", ODD_BOARDS)
def test_any_board_plays_a_game_to_its_end(simulate, mode, name):
    sim = simulate(ODD_BOARDS[name], powered=False, mode=mode, speed=6, give_way_s=1)
    sim.internals.check_pointers()
    sim.power_on()
    for _ in range(200):
        sim.skip(160)
        sim.next_frame()
        if not {"dark", "grey"} & colours(sim.leds) and answer(sim, "status")["winner"]:
            return
    pytest.fail("Nothing was celebrated.")


def do_everything(sim):
    frames = []
    for control in ("step", "back", "restart", "clear", "random"):
        frames += touch(sim, 0, 10) + wait(sim, 400) + sim.press(control)
    for x in [0] * 8 + list(range(8)):
        frames += touch(sim, x, 0) + sim.advance(30)
    for _ in range(4):  # as fast as refusals can come
        frames += touch(sim, 0, 0) + sim.advance(330)
    while not answer(sim, "status")["winner"]:
        frames += wait(sim, 1000)
    return frames + wait(sim, 5500)


def most_flashes_in_a_second(frames, x, y):
    """A flash is a rise and a fall, each of a tenth of full light."""
    turns, extreme, rising = [], 0, True
    for light, same in groupby(frames, lambda frame: sum(frame.pixels[y][x])):
        if (light > extreme) == rising:
            extreme = light
        elif abs(light - extreme) > 38:
            turns.append(next(same).time_ms)
            extreme, rising = light, not rising
    return max((sum(0 <= t - start < 1000 for t in turns) / 2 for start in turns), default=0)


@pytest.mark.slow
@pytest.mark.parametrize("mode", GAMES)
def test_nothing_strobes(simulate, mode):
    frames = do_everything(simulate(mode=mode, speed=6, give_way_s=1))
    assert 0 < max(most_flashes_in_a_second(frames, x, y) for x, y in field(12, 12)) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("mode", GAMES)
def test_no_frame_allocates_or_borrows_from_the_heap(simulate, micropython, mode):
    def play(sim):
        for control in ("step", "back", "restart", "random", "run"):
            touch(sim, 0, 10)
            wait(sim, 400)
            sim.press(control)
        wait(sim, 16_000, 170)
        sim.press("rule")
        sim.press("rule")
        touch(sim, 0, 0)
        wait(sim, 2000)

    settings = {"mode": mode, "speed": 6, "give_way_s": 1, "reset_s": 2}
    chip = simulate(engine="micropython", **settings)
    chip.internals.lock_heap()
    play(chip)

    called = called_in_frames(simulate(**settings), play)
    assert ("lifeboard.modes.common.match.field", "PlayingField.celebrate") in called
    assert borrowers(simulate(engine="micropython"), called) == []


@pytest.mark.parametrize("brightness", [5, 50])
def test_the_colours_stay_apart_for_colour_blind_eyes(simulate, brightness):
    sim = simulate(mode="domineering", players=2, brightness=brightness)
    seen = {"dark": (0, 0, 0), "blue's turn": wait(sim, 200)[-1].pixels[9][9]}
    move(sim, 1, 0)
    seen |= {"last blue": sim.leds.pixels[0][3]}
    seen["amber's turn"] = max(frame.pixels[9][9] for frame in wait(sim, 2600))  # at a full breath
    move(sim, 2, 0)
    seen |= {"blue": sim.leds.pixels[0][3], "last amber": sim.leds.pixels[0][6]}
    move(sim, 0, 2)
    move(sim, 0, 2)
    seen |= {"amber": sim.leds.pixels[0][6], "refusal": sim.leds.pixels[6][0]}
    white = round(255 * brightness / 100)
    for vision in ("protan", "deutan", "tritan"):
        lights = {
            name: Color("srgb-linear", [byte / white for byte in pixel])
            .filter(vision, method="brettel")
            .clip()
            for name, pixel in seen.items()
        }
        for one, two in combinations(lights, 2):
            assert lights[one].delta_e(lights[two], method="2000") >= 10, (vision, one, two)
