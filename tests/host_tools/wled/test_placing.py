"""Each cell gets the LED that it had under WLED."""

import tomllib
from itertools import product
from random import Random

import pytest

from lifeboard_tools import boards
from lifeboard_tools.errors import LifeboardError
from support.wled import cells_shown, cfg, convert, output, panel


def random_path(chance):
    return {flag: chance.random() < 0.5 for flag in "brvs"}


def random_panels(chance):
    """Equal tiles, in order or not, or panels of any size that may overlap and leave holes."""
    if chance.random() < 0.4:
        return [
            panel(chance.randint(3, 6), chance.randint(3, 6), **random_path(chance))
            | {"x": chance.randint(0, 6), "y": chance.randint(0, 6)}
            for _ in range(chance.randint(1, 4))
        ]
    w, h, path = chance.randint(3, 5), chance.randint(3, 5), random_path(chance)
    places = list(product(range(chance.randint(1, 3)), range(chance.randint(1, 3))))
    if chance.random() < 0.3:
        chance.shuffle(places)
    return [panel(w, h, x=x * w, y=y * h, **path) for x, y in places]


def random_outputs(chance, count):
    """Up to three outputs, listed in any order, with a few LEDs too many or too few."""
    count += chance.choice([0, 0, 0, -2, 5])
    cuts = [0, *sorted(chance.sample(range(1, count), chance.randint(0, 2))), count]
    outputs = [
        output(end - start, start=start, pin=[pin], rev=chance.random() < 0.3)
        | {"skip": chance.choice([0, 0, 1, 3])}
        for start, end, pin in zip(cuts, cuts[1:], [16, 4, 27], strict=False)
    ]
    return chance.sample(outputs, len(outputs))


def random_device(seed):
    """A cfg.json, perhaps a gap file, and perhaps a ledmap."""
    chance = Random(seed)
    panels = random_panels(chance)
    count = sum(each["w"] * each["h"] for each in panels)
    cells = max(p["x"] + p["w"] for p in panels) * max(p["y"] + p["h"] for p in panels)
    gaps = ledmap = None
    if chance.random() < 0.4:
        gaps = chance.choices([1, 0, -1], [8, 1, 1], k=cells + chance.choice([0, 0, 0, 2, -1]))
    if chance.random() < 0.3:
        ledmap = {}
        if chance.random() < 0.5:
            ledmap = {"width": chance.randint(3, 9), "height": chance.randint(3, 9)}
            cells = ledmap["width"] * ledmap["height"]
        pixels = [*range(count + 2), 0, 1, *[-1] * cells]
        ledmap["map"] = chance.sample(pixels, cells + chance.choice([0, 0, 2, -2]))
    return cfg(panels, random_outputs(chance, count)), gaps, ledmap


def imported(*documents):
    """The description, read back from its text."""
    return boards.Description.of(tomllib.loads(convert(*filter(None, documents)).text))


def leds_of(board):
    lanes = zip(board.leds.pins, board.leds.lane_lengths, strict=True)
    return [(pin, along) for pin, length in lanes for along in range(length)]


def placed(board):
    leds = leds_of(board)
    return {
        leds[at]: (cell % board.width, cell // board.width)
        for cell, at in enumerate(board.leds.positions)
        if at >= 0
    }


@pytest.mark.slow
def test_random_devices():
    forms = set()
    for seed in range(300):
        device = random_device(seed)
        description = imported(*device)
        assert placed(description.board) == cells_shown(*device), seed
        wired = {o["pin"][0]: o["skip"] + o["len"] for o in device[0]["hw"]["led"]["ins"]}
        leds = description.board.leds
        assert leds.lane_lengths == [wired[pin] for pin in leds.pins], seed
        forms.add(tuple(key in description.values["leds"] for key in ("map", "tiles", "hidden")))
    assert len(forms) == 6  # a path, tiles and a map, each with and without hidden LEDs


@pytest.mark.parametrize("seed", range(4))
def test_the_simulated_leds_agree(start, seed):
    device = random_device(seed)
    description = imported(*device)
    board, shown = description.board, cells_shown(*device)
    sim = start(description.values, fade=0, hold_ms=60_000)
    sim.advance(500)
    # Each picture shows one bit of every cell's number, so together they tell all cells apart.
    for bit in range((board.width * board.height).bit_length()):
        rows = [
            "".join("bo"[((y * board.width + x + 1) >> bit) & 1] for x in range(board.width))
            for y in range(board.height)
        ]
        sim.request(f"send {board.width}x{board.height} {'$'.join(rows)}!")
        sim.advance(100)
        lit = {leds_of(board)[at // 3] for at, byte in enumerate(sim.leds.data) if byte}
        assert lit == {led for led, (x, y) in shown.items() if rows[y][x] == "o"}


@pytest.mark.parametrize("b, r, v, s", list(product([False, True], repeat=4)))
def test_one_panel_is_a_path(b, r, v, s):
    leds = imported(cfg([panel(5, 4, b=b, r=r, v=v, s=s)])).values["leds"]
    assert leds == {
        "pins": [16],
        "order": "GRB",
        "start": f"{'bottom' if b else 'top'}-{'right' if r else 'left'}",
        "direction": "columns" if v else "rows",
        "serpentine": s,
    }


def test_equal_panels_are_tiles():
    panels = [panel(x=x, y=y) for x, y in [(0, 8), (8, 8), (8, 0), (0, 0)]]
    assert imported(cfg(panels)).values["leds"]["tiles"] == (
        {"width": 8, "height": 8, "start": "bottom-left", "direction": "rows", "serpentine": True}
    )


def test_a_missing_led_takes_no_place_in_the_chain_and_an_unused_one_does():
    config = cfg([panel(3, 3)], [output(7)])
    description = imported(config, [-1, 1, -1, 1, 0, 1, 1, 1, 1])
    assert description.values["leds"]["map"] == [[-1, 0, -1], [3, -1, 1], [4, 5, 6]]


SNAKE = [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12]
ROWS = {"width": 3, "height": 3, "map": list(range(9))}


@pytest.mark.parametrize(
    "documents, size, positions, note",
    [
        ([{"map": SNAKE}], (4, 4), SNAKE, "4x4 is a guess"),
        ([{"map": SNAKE[:12], "width": 4}], (4, 3), SNAKE[:12], "gives one side"),
        ([{"map": SNAKE[:12], "height": 3}], (4, 3), SNAKE[:12], "gives one side"),
        ([[1] * 16], (4, 4), SNAKE, "so is a serpentine"),
        ([ROWS | {"map": [999, *range(7), 999]}], (3, 3), [-1, *range(7), -1], "repeats 999"),
        ([ROWS | {"map": [0, *range(8)]}], (3, 3), [-1, *range(8)], "share an LED"),
        ([ROWS | {"map": [1, 0]}], (3, 3), [1, 0, *range(2, 9)], "2 entries for 9 cells"),
        ([ROWS, [0] * 9], (3, 3), range(9), "gap file is ignored"),
        ([ROWS, cfg()], (3, 3), range(9), "differs from that in cfg.json"),
        ([cfg([panel(4, 4)]), [0] * 15], (4, 4), SNAKE, "15 entries for 16 cells"),
        ([ROWS, cfg([], [output(8)])], (3, 3), [*range(8), -1], "on no output"),
    ],
)
def test_what_is_assumed_is_noted(documents, size, positions, note):
    conversion = convert(*documents)
    board = conversion.description.board
    assert ((board.width, board.height), list(board.leds.positions)) == (size, list(positions))
    assert note in " ".join(conversion.notes.values())


COLUMNS_32X8 = [x * 8 + (7 - y if x % 2 else y) for y in range(8) for x in range(32)]


@pytest.mark.parametrize(
    "document, cause",
    [
        ({"map": COLUMNS_32X8}, "does not say how wide"),  # though 256 is a square
        ({"map": list(range(256))}, "does not say how wide"),
        ([1] * 12, "Add the device's cfg.json"),
        (cfg([]), "1D strip, which is not supported"),
        (cfg([panel(30, 2)]), "30x2"),
        (cfg([panel(255, 255)] * 2, [output()]), "more LEDs than any WLED"),
        (ROWS | {"width": 60_000}, "60000x3"),
        (ROWS | {"map": [-1] * 9}, "No cell"),
    ],
)
def test_a_grid_that_is_unclear_or_impossible_is_refused(document, cause):
    with pytest.raises(LifeboardError, match=cause):
        convert(document)
