import pytest

from support import BLINKER, GLIDER, answer, board, flip, lit, oracle, pictures

FAST = board(grid={"max_speed": 60})


@pytest.mark.slow
def test_back_rewinds_64_generations_and_then_stops(start):
    cells = oracle.soup(1)
    sim = start(FAST, speed=60, hold_ms=100, fade=0, pause_at=70)
    flip(sim, cells)
    sim.advance(1500)
    for generation in [*range(69, 5, -1), 6]:
        sim.press("back", 35)
        assert lit(sim.leds) == oracle.evolve(cells, generation)
    assert answer(sim, "status")["generation"] == 6
    sim.press("step")
    assert lit(sim.leds) == oracle.evolve(cells, 7)


@pytest.mark.slow
def test_back_pauses_and_stops_at_the_last_edit(start):
    sim = start(fade=0)
    flip(sim, BLINKER)
    sim.advance(2500)
    flip(sim, GLIDER)
    sim.press("back")
    assert pictures(sim.advance(3000)) == [BLINKER ^ GLIDER]


def test_back_restores_dying_cells(start):
    sim = start(rule="Brian's Brain", hold_ms=0, fade=0)
    flip(sim, {(5, 5), (6, 5)})
    sim.press("step")
    before = lit(sim.leds)
    sim.press("step")
    sim.press("back")
    assert lit(sim.leds) == before > {(5, 5), (6, 5)}


def fates(cells):
    def fate(x, y):
        near = [((x + dx) % 12, (y + dy) % 12) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        count = sum(cell in cells for cell in near) - ((x, y) in cells)
        if (x, y) in cells:
            return "blue" if count < 2 else "red" if count > 3 else "mint"
        return "yellow" if count == 3 else "dark"

    return [[fate(x, y) for x in range(12)] for y in range(12)]


def colours(frame):
    def name(red, green, blue):
        if not blue:
            return "yellow" if green else "red" if red else "dark"
        return "mint" if red else "blue"

    return [[name(*pixel) for pixel in row] for row in frame.pixels]


def test_teaching_alternates_prediction_and_result(start):
    cells = oracle.soup(5)
    sim = start(hold_ms=0, fade=0)
    flip(sim, cells)
    sim.press("mode")
    sim.advance(2200)
    assert answer(sim, "status")["mode"] == "teach"
    for _ in range(3):
        assert lit(sim.leds) == cells
        assert {name for row in colours(sim.leds) for name in row} == {"mint", "dark"}
        sim.press("step")
        assert colours(sim.leds) == fates(cells)
        sim.press("step")
        earlier, cells = cells, oracle.evolve(cells)
    sim.press("back")
    assert colours(sim.leds) == fates(earlier)


@pytest.mark.slow
def test_teaching_runs_by_itself_at_a_quarter_speed_without_allocating(simulate, micropython):
    sim = simulate(engine="micropython", mode="teach", speed=4, fade=0, hold_ms=100)
    sim.internals.lock_heap()
    flip(sim, GLIDER)
    seen = pictures(sim.advance(3900))
    first, second = oracle.evolve(GLIDER), oracle.evolve(GLIDER, 2)
    assert seen == [GLIDER, GLIDER | first, first, first | second, second]


def test_a_sent_pattern_goes_along_into_teaching(start):
    sim = start("breadboard8", hold_ms=0)
    answer(sim, "send 3x1 3o!")
    sim.press("mode")
    assert lit(sim.advance(2200)[-1]) == {(2, 3), (3, 3), (4, 3)}


def test_a_pause_goes_along_too_and_a_refused_pattern_changes_nothing(start):
    sim = start()
    answer(sim, "send 3x3 bo$2bo$3o!")
    sim.press("run")
    sim.press("mode")
    assert "does not fit" in answer(sim, "send 30x1 30o!")
    status = answer(sim, "status")
    assert (status["mode"], status["paused"], status["population"]) == ("teach", True, 5)


def test_teaching_plays_no_saved_pattern_of_another_rule(start):
    sim = start(FAST, mode="teach", speed=60, show_generations=1)
    assert answer(sim, "save seeds 3x3 B2/S 2o$o!") == {}
    statuses = [sim.advance(400) and answer(sim, "status") for _ in range(14)]
    assert {(status["rule"], len(status["notices"])) for status in statuses} == {("B3/S23", 0)}
