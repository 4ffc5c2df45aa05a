import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard.link.writing import json_pieces

SCALARS = st.none() | st.booleans() | st.integers() | st.text(max_size=5)
VALUES = SCALARS | st.lists(SCALARS | st.dictionaries(st.text(max_size=2), SCALARS), max_size=3)


@pytest.mark.slow
@settings(derandomize=True, max_examples=200)
@given(st.dictionaries(st.text(max_size=3), VALUES, max_size=15))
def test_the_pieces_are_the_object_and_leave_it_as_it_was(values):
    before = dict(values)
    assert json.loads("".join(json_pieces(values))) == before == values


def test_a_long_list_and_many_keys_come_in_short_pieces():
    assert max(map(len, json_pieces(dict.fromkeys(map(str, range(99)), 0)))) < 60
    assert max(map(len, json_pieces({"stuck": [[11, 11]] * 500, "fps": 100}))) < 20


def test_several_parts_make_one_object():
    parts = [{"a": 1, "b": [2, 3]}, {}, {"c": ["d"], "e": None}]
    assert json.loads("".join(json_pieces(*parts))) == parts[0] | parts[2]
