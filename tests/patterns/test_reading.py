import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import Pattern, load, parse

FILES = Path(__file__).parents[1] / "data" / "patterns"
UNSUPPORTED = {
    "brain.mcl": "MCell",
    "error_bad_coordinate.lif": "1.06",
    "generations.rle": "345/2/4",
    "glider.apgcode": "apgcode",
    "negative_106.lif": "1.06",
    "packed.rle.gz": "compressed",
    "two_blocks_105.lif": "1.05",
    "two_leaves.mc": "macrocell",
}
EXPECTED = json.loads((FILES / "expected.json").read_bytes()) | {
    name: {"error": cause} for name, cause in UNSUPPORTED.items()
}
GLIDER = frozenset({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)})


def cropped_rows(cells):
    xs, ys = zip(*cells, strict=True)
    return [
        "".join("o" if (x, y) in cells else "." for x in range(min(xs), max(xs) + 1))
        for y in range(min(ys), max(ys) + 1)
    ]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "rows" in EXPECTED[name]])
def test_sample_file_is_read(name):
    pattern = load(str(FILES / name))
    assert {"rows": cropped_rows(pattern.cells), "rule": pattern.rule} == EXPECTED[name]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_sample_file_is_refused_with_its_name_and_the_cause(name):
    cause = re.escape(EXPECTED[name]["error"])
    with pytest.raises(LifeboardError, match=f"{re.escape(name)}: .*{cause}"):
        load(str(FILES / name))


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3\rbo$2bo$3o!\r",
        "X = 3 Y = 3\nb o $ 2b o $ 3o !",
        "Code: Select all\n```\nx = 3, y = 3\nbo$2bo$3o!\n```\n",
        "\u00a0x\u00a0=\u00a03,\u00a0y\u00a0=\u00a03\n\u00a0bo$2bo$3o!",
        "#C page\x0cbreak\n#R -1 -1\nx = 3, y = 3\nbo$\n#C halfway\n2bo$3o\n!",
        "bo$2bo$3o!\nx = 9, y = 9\n9o!",
        "bo\n$2bo$3o",
        "\n\n    .O.  \n    ..O\n    OOO\n\n\n",
        "# Glider\n!x = 9\n.x\n..X\nooo",
    ],
)
def test_glider_as_typed_or_pasted(text):
    assert parse(text.encode()) == Pattern(3, 3, GLIDER, None)


@pytest.mark.parametrize(
    "rule", ["B3/S23", "b3s23", "B3/S32", "S23/B3", "23/3", "B3 / S23", "LIFE", "Conway's Life"]
)
def test_every_spelling_of_life_is_one_rule(rule):
    assert parse(f"x = 1, y = 1, rule = {rule}\no!".encode()).rule == "B3/S23"


@pytest.mark.parametrize(
    ("data", "frame"),
    [
        (b"x = 12, y = 10\n$bo!", (12, 10)),
        (b"x = 1, y = 5\n3o!", (3, 5)),
        (b"x = 4, y = 4\n!", (4, 4)),
        (b"$bo$!", (2, 2)),
        (b"....\n.O\n\n..\n", (4, 4)),
        (b"ooo\nooo\n", (3, 2)),
    ],
)
def test_frame_is_the_files_own_and_holds_every_cell(data, frame):
    pattern = parse(data)
    assert (pattern.width, pattern.height) == frame


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"#C\nx = 3, y = three\n3o!", "line 2: the header"),
        (b"x = 3, y = 3\n", "line 1: no cells"),
        (b"x = 3, y = 3\nbo$\n2bo$3!", "line 3: the count 3"),
        (b"x = 3, y = 3\n0o!", "line 2: a run of 0"),
        (b"x = 3, y = 1, rule = B3/S23\nABC!", "line 2: unexpected 'B'"),
        (b"x = 3, y = 1, rule = B9/S23\n3o!", "line 1: the rule 'B9/S23'"),
        (b"!Name\n.O.\n..0\n", "line 3: unexpected '0'"),
        (b" O\n  O\nOOO\n", "line 1: unexpected ' '"),
        (b"###\n...\n", "line 1: unexpected '#'"),
        (b"!Name: nothing\n", "only comments"),
        ("3o!".encode("utf-16"), "UTF-8"),
        pytest.param(b"x = 3, y = 3\n" + b"9" * 9000 + b"o!", "line 2: .* too large", id="run"),
        (b"99999o$99999o$99999o!", "line 1: .* too large"),
        (b"o99999$99999$o!", "line 1: .* too large"),
        (b"x = 99999999999, y = 1\no!", "line 1: .* too large"),
        pytest.param(b"." * 2_000_000, "file is too large", id="file"),
    ],
)
def test_mistake_is_named(data, message):
    with pytest.raises(LifeboardError, match=message):
        parse(data)


def test_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"bo$2bo$3o!")))
    assert load("-").cells == GLIDER


def test_missing_file_is_named(tmp_path):
    with pytest.raises(LifeboardError, match="Cannot read .*glidr.rle"):
        load(str(tmp_path / "glidr.rle"))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"bo$!.O#02 \n\0é", "x=2,y=2", ",rule=", "23/3", "#r "])))
def test_any_text_gives_cells_inside_the_frame_or_a_refusal(pieces):
    try:
        pattern = parse("".join(pieces).encode())
    except LifeboardError as error:
        assert str(error).endswith(".")
    else:
        assert all(0 <= x < pattern.width and 0 <= y < pattern.height for x, y in pattern.cells)
