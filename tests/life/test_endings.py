import oracle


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


def test_a_glider_on_a_lopsided_torus_takes_its_long_way_round(call):
    rows = oracle.rows_of({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}, 11, 13)
    assert call("ending", rows)[1:] == [4 * 11 * 13, "cycle"]
