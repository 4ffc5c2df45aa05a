"""The questions of `setup`, on a blank simulated board. cli/test_setup_command.py adds flashing."""

from contextlib import ExitStack

import pytest

from lifeboard_tools import boards
from lifeboard_tools.bringup.calibrate import learn_by_sight
from lifeboard_tools.bringup.person import Prompt
from lifeboard_tools.bringup.setup import describe
from lifeboard_tools.sim import LifeboardError, Simulator
from lifeboard_tools.sim.panel.placement import chain_places
from support import board
from support.direct_repl import DirectRepl
from support.onlooker import Onlooker, flies_a_glider, random_wiring


def panel(width=8, height=6, **leds):
    leds = {"pins": [15], "order": "GRB", "start": "bottom-right", "direction": "columns"} | leds
    leds = {key: value for key, value in leds.items() if value is not None}
    return {"format": 1, "chip": "pico", "grid": {"width": width, "height": height}, "leds": leds}


def mapped(rows):
    return panel(len(rows[0]), len(rows), map=rows, start=None, direction=None)


TILED = panel(order="GRBW", tiles={"width": 4, "height": 3, "start": "top-right"})


def chain(values):
    """All that decides which LED shows what, as the simulated panel works it out."""
    leds, grid = values["leds"], values["grid"]
    return leds["pins"], leds["order"], chain_places(leds, grid["width"], grid["height"])


@pytest.fixture
def own():
    """Makes a blank board that is wired so, and returns its owner and its REPL."""
    with ExitStack() as stack:

        def make(wiring, slips=None, engine="cpython"):
            sim = stack.enter_context(Simulator(wiring, blank=True, engine=engine))
            sim.raise_crashes = False
            sim.internals.panel.on_misfit = lambda *_: None
            return Onlooker(sim, wiring, slips), DirectRepl(sim)

        yield make


@pytest.fixture
def set_up(own):
    def run(wiring, slips=None, old=None, engine="cpython"):
        person, board_repl = own(wiring, slips, engine)
        old = old and boards.Description.of(old)
        return describe(person, board_repl, wiring["chip"], old).values, person

    return run


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] if n > 1 else []) for n in range(30)]
)
def test_a_random_wiring_flies_a_glider_after_ten_questions_at_most(set_up, seed):
    wiring = random_wiring(seed)
    values, person = set_up(wiring)
    assert len(person.asked) <= 10 and chain(values) == chain(wiring)
    assert person.most_ma <= wiring.get("power", {}).get("supply_ma", 500) - 100
    with Simulator(values, wiring=wiring) as sim:
        sim.request("send 3x3 B3/S23 bo$2bo$3o!")
        assert flies_a_glider(sim)


def test_the_lights_run_on_micropython(set_up, micropython):
    assert chain(set_up(TILED, engine="micropython")[0]) == chain(TILED)


def test_the_largest_panel_that_usb_can_feed_is_lit_within_its_budget(set_up):
    wiring = panel(20, 16, order="GRBW")
    values, person = set_up(wiring)
    assert "power" not in values and 360 < person.most_ma <= 400


def test_a_larger_panel_needs_a_supply_before_anything_is_lit(set_up):
    wiring = panel(24, 14) | {"power": {"supply_ma": 3000}}
    values, person = set_up(wiring, {Prompt.GIVE_THE_SUPPLY: ["usb"]})
    assert person.asked[2:4] == [Prompt.GIVE_THE_SUPPLY] * 2 and "336 LEDs" in person.told[0]
    assert values["power"] == wiring["power"]


@pytest.mark.parametrize(
    ("prompt", "slip"),
    [
        (Prompt.GIVE_THE_PIN, "14"),
        (Prompt.GIVE_THE_SIZE, "8x3"),
        (Prompt.LIST_THE_COLOURS, "red green blue white"),
        (Prompt.LIST_THE_COLOURS, "white red blue green"),
        (Prompt.LIST_THE_COLOURS, "green red blue green"),
        (Prompt.COUNT_THE_TILES, "1x1"),
        (Prompt.FIND_THE_START, "top left, with the blue ones below"),
        (Prompt.FIND_THE_TURN, "beside the red"),
        (Prompt.NUMBER_THE_TILES, "1 2 3 4"),
    ],
)
def test_a_wrong_answer_is_caught_and_mended(set_up, prompt, slip):
    values, person = set_up(TILED, {prompt: [slip]})
    assert chain(values) == chain(TILED) and person.asked.count(prompt) == 2


def test_when_nothing_lights_the_likely_causes_are_given_and_the_pin_is_asked_again(set_up):
    _, person = set_up(panel(), {Prompt.GIVE_THE_PIN: ["20"]})
    assert person.asked[3:5] == [Prompt.LIST_THE_COLOURS, Prompt.GIVE_THE_PIN]
    assert "DIN" in person.told[0] and "pin 20 is GP15" in person.told[0]


def test_every_question_leads_back_to_the_one_before(set_up):
    straight = set_up(TILED)[1].asked
    values, person = set_up(TILED, {prompt: ["back"] for prompt in straight})
    expected = straight[:1] * 2
    for before, prompt in zip(straight, straight[1:], strict=False):
        expected += [prompt, before, prompt]
    assert person.asked == expected and chain(values) == chain(TILED)


@pytest.mark.parametrize(
    ("prompt", "typed", "told"),
    [
        (Prompt.GIVE_THE_PIN, "30", "not a usable GPIO"),
        (Prompt.GIVE_THE_PIN, "-1", "GPIO's number"),
        (Prompt.GIVE_THE_SIZE, "64", "two numbers"),
        (Prompt.GIVE_THE_SIZE, "200x200", "memory"),
        (Prompt.GIVE_THE_SUPPLY, "4", "5V 4A"),
        (Prompt.GIVE_THE_SUPPLY, "2,500 mA", "5V 4A"),
        (Prompt.GIVE_THE_SUPPLY, "9V 2A", "5, 12 or 24"),
        (Prompt.LIST_THE_COLOURS, "pink", "each come once"),
        (Prompt.COUNT_THE_TILES, "3x0", "equal pieces"),
        (Prompt.NUMBER_THE_TILES, "1 1 2 3", "1 to 4 once"),
    ],
)
def test_an_impossible_answer_is_explained_and_asked_again(own, prompt, typed, told):
    person, board_repl = own(TILED, {prompt: [typed, KeyboardInterrupt()]})
    with pytest.raises(KeyboardInterrupt):
        describe(person, board_repl, "pico", None)
    assert told in person.told[-1]


@pytest.mark.parametrize(
    ("typed", "power"),
    [
        ("2,5 A", {"supply_ma": 2500}),
        ("5V/2500mA", {"supply_ma": 2500}),
        ("12 V, 10 amps", {"supply_ma": 10_000, "volts": 12}),
    ],
)
def test_a_supply_is_typed_as_on_its_label(set_up, typed, power):
    assert set_up(panel(3, 3), {Prompt.GIVE_THE_SUPPLY: [typed]})[0]["power"] == power


@pytest.mark.parametrize("typed", ["Blue, red, green and blue again.", "blue then red then green"])
def test_the_colours_may_be_typed_as_they_are_said(set_up, typed):
    values, person = set_up(panel(3, 3, order="BRG"), {Prompt.LIST_THE_COLOURS: [typed]})
    assert values["leds"]["order"] == "BRG" and not person.told


def test_the_questions_own_words_for_no_light_are_understood(set_up):
    _, person = set_up(panel(3, 3), {Prompt.LIST_THE_COLOURS: ["nothing lights"]})
    assert "DIN" in person.told[0]


@pytest.mark.parametrize(
    ("reported", "chip", "pin"), [("pico", "rp2040", 29), ("pico2", "rp2350", 23)]
)
def test_a_board_that_passes_for_a_pico_may_use_the_pins_that_a_pico_keeps(
    own, reported, chip, pin
):
    wiring = panel(pins=[pin]) | {"chip": chip}
    person, board_repl = own(wiring, {Prompt.NAME_THE_BOARD: ["another maker's"]})
    found = describe(person, board_repl, reported, None)
    assert found.board.chip == chip and chain(found.values) == chain(wiring)
    assert describe(person, board_repl, reported, found).board.chip == chip
    assert person.asked.count(Prompt.NAME_THE_BOARD) == 1


def test_a_real_pico_is_asked_for_another_pin(set_up):
    values, person = set_up(panel(), {Prompt.GIVE_THE_PIN: ["25"]})
    assert person.asked[:3] == [Prompt.GIVE_THE_PIN, Prompt.NAME_THE_BOARD, Prompt.GIVE_THE_PIN]
    assert values["chip"] == "pico" and "pin 25 is GP19" in person.told[0]


def test_a_pico_w_is_never_offered_the_radios_pins(own):
    person, board_repl = own(panel(), {Prompt.GIVE_THE_PIN: ["29"]})
    assert describe(person, board_repl, "pico-w", None).board.chip == "pico-w"
    assert Prompt.NAME_THE_BOARD not in person.asked and "not a usable GPIO" in person.told[0]


def test_a_strapping_pin_is_warned_of(set_up):
    wiring = panel(pins=[2]) | {"chip": "esp32"}
    values, person = set_up(wiring)
    assert chain(values) == chain(wiring) and "strapping pin" in person.told[0]


@pytest.mark.parametrize("leds", [{"hidden": [0]}, {"pins": [3, 4]}], ids=str)
def test_a_spare_first_led_and_equal_lanes_are_learnt(set_up, leds):
    assert chain(set_up(panel(**leds))[0]) == chain(panel(**leds))


def test_tiles_that_are_turned_round_give_a_map(set_up):
    wiring = mapped([[0, 1, 2, 15, 14, 9], [5, 4, 3, 16, 13, 10], [6, 7, 8, 17, 12, 11]])
    values, _ = set_up(wiring, {Prompt.JUDGE_THE_SWEEP: ["some pieces"]})
    assert values["leds"]["map"] == wiring["leds"]["map"]


def test_a_button_is_found_by_pressing_it(set_up):
    slips = {Prompt.NAME_THE_SWITCHES: ["one button"], Prompt.HOLD_THE_BUTTON: ["held"]}
    values, person = set_up(panel() | {"buttons": {"next": 21}}, slips)
    assert values["buttons"] == {"next": 21} and "No one GPIO" in person.told[0]


@pytest.mark.parametrize(
    ("preset", "kind", "answers"),
    [
        ("pingpong12", "levers", [None] * 4),
        ("breadboard8", "push buttons", ["GPIOs", None, None, "8 9 10 11 12 13 14 16"]),
    ],
)
def test_a_matrix_is_described(set_up, preset, kind, answers):
    wiring = board(preset)
    answers = [*answers, ", ".join(wiring["switches"]["controls"])]
    slips = {Prompt.NAME_THE_SWITCHES: [kind], Prompt.DESCRIBE_THE_MATRIX: answers}
    found, wanted = (
        vars(boards.Description.of(values).board.bank)
        for values in (set_up(wiring, slips)[0], wiring)
    )
    assert found == wanted


def test_a_new_panel_spells_names_and_one_that_is_set_up_again_does_as_it_did(set_up):
    assert set_up(panel())[0]["defaults"] == {"naming": "spell"}
    assert "defaults" not in set_up(panel(), old=panel())[0]


def test_a_board_that_is_set_up_again_keeps_what_was_not_asked(set_up):
    old = board(power={"budget_ma": 2000})
    values, _ = set_up(
        board(leds={"start": "top-right"}), {Prompt.GIVE_THE_SUPPLY: ["5v 10a"]}, old
    )
    assert values == board(power={"budget_ma": 2000}, leds={"start": "top-right"})


def test_a_wall_of_tiles_that_is_set_up_again_keeps_its_kit(set_up):
    old = board("tiled12", leds={"order": "GRB"}, kit={"pitch_mm": 60})
    values, person = set_up(old, {Prompt.GIVE_THE_SUPPLY: ["5v 10a"]}, old)
    assert values["kit"] == {"pitch_mm": 60, "switch": "toggle", "hole_mm": 7.5}
    assert values == old and not any("[kit]" in words for words in person.told)


def test_a_panel_that_loses_its_switches_keeps_only_the_pitch_of_its_kit(set_up):
    old = board("tiled4", kit={"pitch_mm": 25})
    values, person = set_up(old, {Prompt.NAME_THE_SWITCHES: ["none"]}, old)
    assert values["kit"] == {"pitch_mm": 25} and "only its pitch" in person.told[-1]


def test_a_shaped_panel_keeps_its_map_when_it_is_given_a_button(set_up):
    old = mapped([[-1, 0, -1], [3, 2, 1], [-1, 4, -1]])
    wiring = old | {"buttons": {"next": 21}}
    slips = {Prompt.JUDGE_THE_SWEEP: ["yes"], Prompt.NAME_THE_SWITCHES: ["one button"]}
    assert set_up(wiring, slips, old)[0] == wiring


def test_a_path_that_is_still_right_is_only_checked(set_up):
    values, person = set_up(TILED, old=TILED)
    assert values == TILED and len(person.asked) == 6


def test_a_new_supply_does_not_change_what_the_leds_are_said_to_draw(set_up):
    old = panel() | {"power": {"supply_ma": 1000, "budget_ma": 500, "channel_ma": 60}}
    values, _ = set_up(old, {Prompt.GIVE_THE_SUPPLY: ["5V 2A"]}, old)
    assert values["power"] == {"supply_ma": 2000, "channel_ma": 60}


def test_calibrate_learns_a_panel_with_no_switches_by_sight(own):
    described = panel(order="RGB", start="top-left", serpentine=False)
    keys = learn_by_sight(*own(TILED), boards.Description.of(described))
    assert chain(described | {"leds": described["leds"] | keys}) == chain(TILED)


def test_calibrate_mends_a_shaped_panels_colours_but_cannot_see_its_map(own):
    described = mapped([[-1, 0, -1], [1, 2, 3], [-1, 4, -1]])
    wiring = described | {"leds": described["leds"] | {"order": "BRG"}}
    description = boards.Description.of(described)
    keys = learn_by_sight(*own(wiring, {Prompt.JUDGE_THE_SWEEP: ["yes"]}), description)
    assert keys == {"order": "BRG"}
    with pytest.raises(LifeboardError, match="leds.map"):
        learn_by_sight(*own(wiring, {Prompt.JUDGE_THE_SWEEP: ["broken"]}), description)


@pytest.mark.slow
def test_a_chain_that_is_set_up_again_keeps_its_hidden_leds(set_up):
    old = panel(3, 3, hidden=[3, 7])
    values, _ = set_up(old, {Prompt.JUDGE_THE_SWEEP: ["yes"]}, old)
    assert values["leds"] == old["leds"]
