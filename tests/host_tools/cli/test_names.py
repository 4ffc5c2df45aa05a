"""The name that `send --save` makes from a file's title."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard.life.pattern_limits import is_pattern_name
from lifeboard_tools.patterns.wire import name_from


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Gosper Gun", "gosper-gun"),
        ("My Glider (2)", "my-glider-2"),
        ("Gosper’s gun — p30", "gosper-s-gun-p30"),
        ("snake_pit.rle", "snake_pit-rle"),
        ("n" * 24 + " !", "n" * 24),
        ("-", ""),
    ],
)
def test_a_title_that_fits_keeps_the_name_that_the_first_release_gave_it(title, name):
    assert name_from(title) == name


def test_titles_that_a_name_cannot_spell_stay_apart():
    titles = ["n" * 24, "n" * 25, "n" * 26, "caf", "cafe", "café", "cafè"]
    titles += ["планер", "ружьё", "グライダー", "銃", "gun", "gun 🔧", "gun 🔨", "gun \udce9"]
    names = {name_from(title) for title in titles}
    assert len(names) == len(titles) and all(map(is_pattern_name, names))


def test_a_name_starts_with_what_can_be_read_and_is_the_same_on_every_system():
    # The digest starts what `printf café | sha256sum` prints.
    assert name_from("Caf\u00e9") == name_from("cafe\u0301") == "cafe-850f7d"
    assert name_from("Period 30 glider gun variant 1").startswith("period-30-glider-")


@pytest.mark.slow
@given(st.text(), st.characters(categories=["Lu", "Ll", "Lo", "Nd"]))
def test_any_title_with_a_letter_or_digit_gives_a_name(text, letter):
    assert is_pattern_name(name_from(text + letter))
