import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard_tools.patterns import parse, render

ROWS = ["....", ".oo.", "....", "o...", "...."]
GRIDS = st.integers(1, 40).flatmap(
    lambda width: st.lists(st.text(".o", min_size=width, max_size=width), min_size=1, max_size=12)
)


def written(rows, fmt):
    return render(rows, fmt, rule="B3/S23", generation=7)


def test_cells():
    assert written(ROWS, "cells") == "....\n.OO.\n....\nO...\n...."


def test_rle():
    assert written(ROWS, "rle") == "x = 4, y = 5, rule = B3/S23\n$b2o2$o!"


def test_rle_lines_keep_to_70_characters():
    lines = written(["oo." * 80], "rle").splitlines()
    assert 68 < max(map(len, lines)) <= 70


def test_json():
    assert json.loads(written(ROWS, "json")) == {
        "width": 4,
        "height": 5,
        "rule": "B3/S23",
        "generation": 7,
        "population": 3,
        "rows": ROWS,
    }


@pytest.mark.parametrize("fmt", ["cells", "rle"])
@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(rows=GRIDS)
def test_written_grid_reads_back_in_place(fmt, rows):
    pattern = parse(written(rows, fmt).encode())
    assert rows == [
        "".join("o" if (x, y) in pattern.cells else "." for x in range(pattern.width))
        for y in range(pattern.height)
    ]
