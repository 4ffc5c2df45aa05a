"""The firmware's census, called directly, against lifelib's answers in tests/data."""

import json

import pytest

from lifeboard.life.census.names import NAMES
from lifeboard_tools.evolve import engines
from lifeboard_tools.patterns import from_rows, load, parse
from support import DATA

SOUPS = [json.loads(line) for line in (DATA / "soups.jsonl").read_text().splitlines()]
OBJECTS = [json.loads(line) for line in (DATA / "objects.jsonl").read_text().splitlines()]
SPEEDS = {(0, 0): None, (1, 1): "c/4", (0, 2): "c/2"}  # by how far it moves in four generations

DRIVER = """
import json
from lifeboard.life.census.census import Census
from lifeboard.life.rules import LIFE
census = Census(2000, 50, 64, 40)
def report(cells):
    census.begin(LIFE, "infinite", 0, 0)
    for x, y in json.loads(cells):
        census.add(x, y)
    while census.work():
        pass
    print(json.dumps(census.objects() if census.verdict == "known" else census.verdict))
"""


def censuses(patterns, engine):
    calls = [f"report({json.dumps(sorted(pattern.cells))!r})" for pattern in patterns]
    return [json.loads(line) for line in engines.run([DRIVER, *calls], engine, None).splitlines()]


def disagreements(soups, engine):
    found = censuses([parse(f"x = 0, y = 0\n{soup['ash']}".encode()) for soup in soups], engine)
    counts = [
        objects if isinstance(objects, str) else {one["apgcode"]: one["count"] for one in objects}
        for objects in found
    ]
    return [
        (soup["seed"], count, soup["objects"])
        for soup, count in zip(soups, counts, strict=True)
        if count != soup["objects"]
    ]


def test_a_sample_of_the_soups(engine):
    assert not disagreements(SOUPS[engine == "cpython" :: 50], engine)


@pytest.mark.slow
def test_all_500_soups(micropython):
    assert len(SOUPS) == 500 and not disagreements(SOUPS, "micropython")


def test_every_object(micropython):
    found = censuses([from_rows(case["rows"], None) for case in OBJECTS], "micropython")
    for case, [one] in zip(OBJECTS, found, strict=True):
        assert one == {
            "apgcode": case["apgcode"],
            "name": case["name"] or one["name"],
            "period": case["period"],
            "speed": SPEEDS[tuple(sorted(map(abs, case["moves"])))],
            "count": 1,
        }


def test_each_name_in_the_library_draws_the_object_of_that_name(micropython):
    table = [tuple(line.split(" ", 1)) for line in NAMES.decode().splitlines()]
    found = censuses([load(name) for _, name in table], "micropython")
    assert [(one["apgcode"], one["name"]) for [one] in found] == table


def test_the_names_fit_a_board_and_cannot_be_confused():
    codes, names = zip(*(line.split(b" ", 1) for line in NAMES.splitlines()), strict=True)
    assert NAMES.isascii() and len(NAMES) < 1800 and max(map(len, names)) <= 31
    shapes = {code.partition(b"_")[2] for code in codes}
    assert len(shapes) == len(set(names)) == len(codes) >= 40
