"""The answers in docs/lesson.md, found as a teacher would find them."""

import pytest

from lifeboard_tools import setting_help
from manual.pages import blocks, read
from support import BLINKER, GLIDER, answer, flip, lit, oracle

PAGE = "docs/lesson.md"


@pytest.fixture
def classroom(simulate, micropython):
    """Makes a panel with the settings that the lesson gives."""

    def make(preset="pingpong12"):
        sim = simulate(preset, engine="micropython")
        answer(sim, next(blocks(PAGE)).text.removeprefix("lifeboard ").strip())
        return sim

    return make


def test_the_page_is_given_the_same_settings_as_a_panel_by_the_names_that_it_shows():
    for change in next(blocks(PAGE)).text.split()[2:]:
        name, value = change.split("=")
        shown = setting_help.read()[name]
        assert f"| {shown.group} | *{shown.label}* | {value} |" in read(PAGE)


def step(sim, times=1):
    for _ in range(times):
        sim.press("step", 40)
    return lit(sim.advance(1100)[-1])


def drawn(*rows):
    return {(x + 4, y + 4) for x, y in oracle.cells_of(rows)}


@pytest.mark.parametrize(
    "pictures",
    [
        [drawn(".", "ooo"), drawn(".o", ".o", ".o"), drawn(".", "ooo")],
        [drawn("oo"), set()],
        [drawn("oo", "o"), drawn("oo", "oo"), drawn("oo", "oo")],
        [drawn(".", "oooo"), drawn(".oo", ".oo", ".oo"), *[drawn(".oo", "o..o", ".oo")] * 2],
    ],
    ids=["blinker", "pair", "block", "beehive"],
)
def test_the_small_patterns_do_as_the_answers_say(classroom, pictures):
    sim = classroom()
    flip(sim, pictures[0])
    assert [step(sim) for _ in pictures[1:]] == pictures[1:]


@pytest.mark.slow
def test_a_prediction_comes_before_each_result_and_the_pattern_goes_back_to_life(classroom):
    sim = classroom()
    answer(sim, "set mode=teach")
    flip(sim, BLINKER)
    column = drawn(".o", ".o", ".o")
    assert [step(sim), step(sim)] == [BLINKER | column, column]
    sim.press("rule", 1200)
    assert answer(sim, "status").items() >= {"mode": "life", "population": 3}.items()


def test_the_glider_waits_for_the_class_and_moves_one_ball_in_four_generations(classroom):
    sim = classroom()
    flip(sim, GLIDER)
    sim.skip(3_600_000)
    assert lit(sim.advance(100)[-1]) == GLIDER
    assert step(sim, 4) == {(x + 1, y + 1) for x, y in GLIDER}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "lap", "end"), [("pingpong12", 48, 95), ("breadboard8", 32, 34)]
)
def test_the_gliders_lap_and_the_r_pentominos_end(classroom, preset, lap, end):
    def ending(pattern):
        answer(sim, f"send 3x3 B3/S23 {pattern}")
        sim.press("run")
        for _ in range(130):
            sim.skip(490)
            sim.advance(10)
        return answer(sim, "status")

    sim = classroom(preset)
    assert ending("bo$2bo$3o!")["period"] == lap
    assert ending("b2o$2o$bo!").items() >= {"outcome": "extinct", "lifespan": end}.items()
    cells, size = drawn(".oo", "oo", ".o"), (sim.width, sim.height)
    assert oracle.evolve(cells, end - 1, *size) and not oracle.evolve(cells, end, *size)
    assert f"takes {lap}." in read(PAGE) and f" {end}" in read(PAGE)
