from collections import Counter
from itertools import islice

import pytest
from click.testing import CliRunner

from lifeboard.life.census.names import NAMES
from lifeboard.life.library import PATTERNS
from lifeboard_tools.cli import main
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import crop, library, load

# A cell is x + y * ROW, which no pattern here spreads far enough to confuse.
ROW = 1 << 14
AROUND = [dx + dy * ROW for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

CODES = dict(line.split(" ", 1)[::-1] for line in NAMES.decode().splitlines())
# The census's still lifes, as the library spells them. It has the eater by a shorter name.
STILL_LIFES = [
    name.lower().replace(" ", "-")
    for name, code in CODES.items()
    if code.startswith("xs") and name != "eater 1"
]
# name: period, and how far right and down it moves in that time
PERIODS = {
    **dict.fromkeys([*STILL_LIFES, "eater"], (1, 0, 0)),
    **dict.fromkeys(["blinker", "toad", "beacon", "clock"], (2, 0, 0)),
    "pulsar": (3, 0, 0),
    "mold": (4, 0, 0),
    "octagon-2": (5, 0, 0),
    "unix": (6, 0, 0),
    "figure-eight": (8, 0, 0),
    "galaxy": (8, 0, 0),
    "tumbler": (14, 0, 0),
    "pentadecathlon": (15, 0, 0),
    "queen-bee-shuttle": (30, 0, 0),
    "glider": (4, 1, 1),
    **dict.fromkeys(["lwss", "mwss", "hwss"], (4, -2, 0)),
    "loafer": (7, -1, 0),
    "copperhead": (10, 0, -1),
}
# name: lifespan, and the population then
LIFESPANS = {
    "century": (103, 15),
    "herschel": (128, 24),
    "diehard": (130, 0),
    "b-heptomino": (148, 28),
    "pi-heptomino": (173, 55),
    "thunderbird": (243, 46),
    "r-pentomino": (1103, 116),
    "acorn": (5206, 633),
}


def history(name, generations):
    """Life by the book, with no edges."""
    cells = {x + y * ROW for x, y in load(name).cells}
    for _ in range(generations + 1):
        yield cells
        counts = Counter([cell + offset for offset in AROUND for cell in cells])
        cells = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}


def test_every_pattern_is_listed_and_has_a_fact():
    listed = CliRunner().invoke(main, ["convert", "--list"]).stdout.splitlines()
    assert sorted(line.split()[0] for line in listed) == sorted(
        [*PERIODS, *LIFESPANS, "gosper-gun"]
    )


@pytest.mark.parametrize(("name", "width", "height"), [entry[:3] for entry in PATTERNS])
def test_frame_is_tight(name, width, height):
    pattern = load(name)
    assert pattern == crop(pattern)
    assert (pattern.width, pattern.height, pattern.rule) == (width, height, "B3/S23")


@pytest.mark.parametrize("name", PERIODS)
def test_period(name):
    period, dx, dy = PERIODS[name]
    first, *between, last = history(name, period)
    assert last == {cell + dx + dy * ROW for cell in first}
    for cells in between:
        assert {cell - min(cells) + min(first) for cell in cells} != first


@pytest.mark.parametrize("name", LIFESPANS)
def test_lifespan(name):
    lifespan, population = LIFESPANS[name]
    last = list(islice(history(name, lifespan + 30), lifespan - 1, None))
    # Blinkers and gliders alike repeat these two figures every other generation.
    before, *after = [
        (len(now), len(now ^ later)) for now, later in zip(last, last[2:], strict=False)
    ]
    assert before != after[1] and after[2:] == after[:-2]
    assert {count for count, _ in after} == {population}


def test_the_gun_fires_every_30_generations():
    shots = list(history("gosper-gun", 120))[::30]
    assert [len(cells) for cells in shots] == [36, 41, 46, 51, 56]
    assert all(shots[0] <= cells for cells in shots)


def test_names_are_loose_and_a_slip_gets_a_suggestion():
    assert load("Gosper Gun") == load("gosper_gun") == load("gosper-gun")
    with pytest.raises(LifeboardError, match="Did you mean glider"):
        load("glidr")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("lightweight spaceship", "lwss"),
        ("Heavyweight_spaceship", "hwss"),
        ("Gosper glider gun", "gosper-gun"),
        ("Eater 1", "eater"),
        ("fishhook", "eater"),
        ("Kok's galaxy", "galaxy"),
        ("Kok’s galaxy", "galaxy"),
        ("R-pentomino", "r-pentomino"),
        ("Die hard", "diehard"),
        ("figure eight", "figure-eight"),
        ("table on table", "mirrored-table"),
    ],
)
def test_lifewikis_names_are_taken(typed, name):
    assert load(typed) == load(name)


def test_every_other_name_leads_to_a_pattern():
    assert set(library._OTHER_NAMES) <= set(library.NAMES)


def test_a_file_comes_before_a_name_or_an_apgcode(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load("xs4_33").cells == load("block").cells
    for name in ("block", "xs4_33"):
        (tmp_path / name).write_text("o!")
        assert load(name).cells == {(0, 0)}
