import pytest

from support import oracle


@pytest.mark.slow
def test_soups_end_with_the_period_that_brute_force_finds(call, engine):
    periods = set()
    for seed in range(2000 if engine == "micropython" else 40):  # checked pointers are slow
        cells = oracle.soup(seed)
        begins, period, empty = oracle.ending(cells)
        noticed, found, outcome = call("ending", oracle.rows_of(cells))
        assert found == period, seed
        assert outcome == ("extinct" if empty else "still" if period == 1 else "cycle")
        assert begins + period <= noticed <= 3 * (begins + period) + 16
        assert period > 8 or noticed <= begins + 16
        periods.add(period)
    assert periods >= ({1, 2, 48, 64, 162} if engine == "micropython" else {1, 2})


def test_periods_are_exact_without_the_quick_checkpoint(call):
    soups = [oracle.soup(seed) for seed in range(8)]
    periods = [oracle.ending(cells)[1] for cells in soups]
    assert max(periods) > 1
    assert [call("period_when_short_of_memory", oracle.rows_of(soup)) for soup in soups] == periods


def test_a_glider_on_a_lopsided_torus_takes_its_long_way_round(call):
    rows = oracle.rows_of({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}, 11, 13)
    assert call("ending", rows)[1:] == [4 * 11 * 13, "cycle"]


def test_periods_are_exact_under_other_rules_and_edges(call):
    names = ["/2/3", "345/2/4", "12/34/3", "23/3/10", "12/2/4H", "1/12/3V", "B36/S23", "B017/S1"]
    outcomes = set()
    for seed in range(64):
        rule, edges = names[seed % 8], ["torus", "plane", "klein", "cross"][seed // 8 % 4]
        grid = oracle.mixture(seed, 5, 4, oracle.read_rule(rule)[2])
        begins, period, empty = oracle.story(grid, rule, edges)
        noticed, found, outcome = call("story", grid, rule, edges)
        assert found == period, seed
        assert outcome == ("extinct" if empty else "still" if period == 1 else "cycle")
        assert begins + period <= noticed <= 3 * (begins + period) + 16
        outcomes.add(outcome)
    assert outcomes == {"extinct", "still", "cycle"}


def test_a_world_is_not_over_while_cells_are_dying(call):
    # No live cell is left after the first step, and the last state goes at step 39.
    lone = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert call("story", lone, "/2/40", "plane") == [40, 1, "extinct"]


def test_an_empty_world_under_b0_is_not_extinct(call):
    empty = [[0] * 5] * 4
    assert call("story", empty, "B0/S", "torus")[1:] == [2, "cycle"]
    assert call("story", empty, "B0/S8", "torus")[1:] == [1, "still"]
    assert call("story", empty, "/0/30", "torus")[1:] == [30, "cycle"]
