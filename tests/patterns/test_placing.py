import pytest

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import parse, place


def test_frame_of_the_grids_size_keeps_its_position():
    assert place(parse(b"x = 12, y = 8\n2o!"), 12, 8) == {(0, 0), (1, 0)}


@pytest.mark.parametrize("header", ["", "x = 12, y = 7", "x = 8, y = 12", "x = 99, y = 99"])
def test_any_other_frame_is_centred_by_its_live_cells(header):
    assert place(parse(f"{header}\n$b2o!".encode()), 12, 8) == {(5, 3), (6, 3)}


def test_pattern_may_span_the_grid():
    assert place(parse(b"3o!"), 3, 3) == {(0, 1), (1, 1), (2, 1)}


def test_empty_pattern_fits_anywhere():
    assert place(parse(b"x = 20, y = 20\n!"), 3, 3) == frozenset()


@pytest.mark.parametrize(
    ("data", "size"), [(b"4o!", "4x1"), (b"o3$o!", "1x4"), (b"x = 3, y = 3\n4o!", "4x1")]
)
def test_too_large_a_pattern_is_refused_not_cut(data, size):
    with pytest.raises(LifeboardError, match=f"{size}, too large for the 3x3 grid"):
        place(parse(data), 3, 3)
