import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import oracle


@pytest.mark.slow
def test_all_512_neighbourhoods_at_every_bit_of_a_byte(call):
    # Nine columns apart, so that successive copies fall on successive bits.
    for code in range(512):
        block = [["o" if code >> (3 * y + x) & 1 else "." for x in range(3)] for y in range(3)]
        rows, _ = call("evolve", [("".join(row) + "......") * 8 for row in block], "plane", 1)
        neighbours = (code & ~16).bit_count()
        lives = neighbours == 3 or (neighbours == 2 and code & 16)
        assert rows[1][1::9] == ("o" if lives else ".") * 8, code


def test_every_width_against_the_oracle(call):
    for width in [*range(3, 68), 94, 95, 96, 255, 256]:
        for edges in ("torus", "plane"):
            cells = oracle.soup(width, width, 5)
            expected = oracle.evolve(cells, 2, width, 5, edges)
            result = call("evolve", oracle.rows_of(cells, width, 5), edges, 2)
            assert result == [oracle.rows_of(expected, width, 5), len(expected)], (width, edges)


def test_any_grid_against_the_oracle(call):
    @settings(max_examples=80)
    @given(st.integers(3, 70), st.integers(3, 20), st.sampled_from(["torus", "plane"]), st.data())
    def check(width, height, edges, data):
        rows = [data.draw(st.integers(0, 2**width - 1)) for _ in range(height)]
        cells = {(x, y) for y, row in enumerate(rows) for x in range(width) if row >> x & 1}
        generations = data.draw(st.integers(1, 5))
        expected = oracle.evolve(cells, generations, width, height, edges)
        result, _ = call("evolve", oracle.rows_of(cells, width, height), edges, generations)
        assert result == oracle.rows_of(expected, width, height)

    check()
