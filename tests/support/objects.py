"""Objects by the book, and names as a visitor reads them. It shares nothing with the firmware."""

import json
import re
from itertools import groupby, product

from support import DATA, lit
from support.infinite_oracle import evolve
from support.oracle import cells_of

CASES = [json.loads(line) for line in (DATA / "objects.jsonl").read_text().splitlines()]
NAMED = {case["name"]: cells_of(case["rows"]) for case in CASES if case["name"]}

_LETTERS = {
    "A": ".o. o.o ooo o.o o.o",
    "B": "oo. o.o oo. o.o oo.",
    "C": ".oo o.. o.. o.. .oo",
    "D": "oo. o.o o.o o.o oo.",
    "E": "ooo o.. oo. o.. ooo",
    "F": "ooo o.. oo. o.. o..",
    "G": ".oo o.. o.o o.o .oo",
    "H": "o.o o.o ooo o.o o.o",
    "I": "ooo .o. .o. .o. ooo",
    "K": "o.o o.o oo. o.o o.o",
    "L": "o.. o.. o.. o.. ooo",
    "N": "oo. o.o o.o o.o o.o",
    "O": ".o. o.o o.o o.o .o.",
    "R": "oo. o.o oo. o.o o.o",
    "S": ".oo o.. .o. ..o oo.",
    "T": "ooo .o. .o. .o. .o.",
    "V": "o.o o.o o.o o.o .o.",
}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def at_origin(cells):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset(moved(cells, -left, -top))


def orientations(cells):
    for across, down in product((1, -1), repeat=2):
        yield at_origin({(across * x, down * y) for x, y in cells})
        yield at_origin({(down * y, across * x) for x, y in cells})


def later(cells, generations=1, rule="B3/S23"):
    """On the open plane."""
    return set(evolve(dict.fromkeys(cells, 1), generations, rule))


def decoded(apgcode):
    """The cells that an apgcode spells."""
    shape = re.sub("y(.)", lambda run: "0" * (4 + int(run[1], 36)), apgcode.partition("_")[2])
    strips = shape.replace("w", "00").replace("x", "000").split("z")
    return {
        (x, 5 * strip + row)
        for strip, columns in enumerate(strips)
        for x, column in enumerate(columns)
        for row in range(5)
        if int(column, 32) >> row & 1
    }


def forms(apgcode, rule="B3/S23"):
    """Every phase of an object, every way round. It checks the code's prefix on the way."""
    kind, number = apgcode[1], int(apgcode[2:].partition("_")[0])
    phases = [decoded(apgcode)]
    while at_origin(following := later(phases[-1], 1, rule)) != at_origin(phases[0]):
        phases.append(following)
    assert kind == ("q" if following != phases[0] else "p" if len(phases) > 1 else "s")
    assert number == (len(following) if kind == "s" else len(phases))
    return {form for phase in phases for form in orientations(phase)}


def _word(cells):
    """The letters that lit cells show, at any size, or "" if they show none."""
    cells = at_origin(cells)
    scale = max(1, (1 + max(y for _, y in cells)) // 5)
    word = ""
    for left in range(0, 1 + max(x for x, _ in cells), 4 * scale):
        seen = {(x - left, y) for x, y in cells if left <= x < left + 4 * scale}
        word += "".join(
            letter
            for letter, rows in _LETTERS.items()
            if seen
            == {
                (scale * x + i, scale * y + j)
                for x, y in cells_of(rows.split())
                for i, j in product(range(scale), repeat=2)
            }
        )
    return word


def spelt(frames):
    """The letters that the LEDs showed, in turn. A picture of under 100 ms cannot be read."""
    runs = [(cells, list(run)) for cells, run in groupby(frames, lit)]
    return "".join(
        _word(cells) for cells, run in runs if cells and run[-1].time_ms - run[0].time_ms >= 100
    )
