"""`lifeboard boards --from-wled`, given files as people have them."""

import json
import tomllib

import pytest
from click.testing import CliRunner

from lifeboard_tools import boards
from lifeboard_tools.cli import main
from lifeboard_tools.errors import LifeboardError
from support.wled import PRIVATE, cfg, convert, output, panel

LEDMAP = '{"n":"Küche","width":3,"height":3,\n"map":[-1,0,1,\n4,3,2,\n5,6,7]}'
ROWS = [[-1, 0, 1], [4, 3, 2], [5, 6, 7]]


@pytest.fixture
def run(tmp_path):
    def run(*texts):
        arguments = ["boards"]
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.json").write_text(text, "utf-8")
            arguments += ["--from-wled", str(tmp_path / f"{number}.json")]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def test_files_of_any_name_in_any_order_give_a_description_that_loads(run, tmp_path):
    config = json.dumps(cfg([panel(3, 3)], [output(8)], name="Küche 🎉"))
    result = run(config, LEDMAP)
    assert result.stdout == run(LEDMAP, config).stdout
    (tmp_path / "mine.toml").write_bytes(result.stdout_bytes)
    description = boards.load(tmp_path / "mine.toml")
    assert (description.board.name, description.values["leds"]["map"]) == ("Küche 🎉", ROWS)
    assert "photosensitive" in result.stdout
    assert "chip: An ESP32 is a guess" in result.stderr
    assert result.stdout.count("NOTE:") == len(result.stderr.splitlines())


def test_nothing_private_is_printed_even_from_a_broken_file(run):
    text = json.dumps(cfg())
    for given, status in [(text, 0), (text.replace('-home"', '-home" "'), 1), (text[:150], 1)]:
        result = run(given)
        assert result.exit_code == status
        assert PRIVATE not in result.output


@pytest.mark.parametrize(
    "name, kept",
    [
        ('"\n[power]\nvolts = 24 #', '" [power] volts = 24 #'),
        ("a\\b \x1b[2J\x7f\u2028", "a\\b  [2J"),
        ("👩\N{ZERO WIDTH JOINER}🔧\tlab", "👩\N{ZERO WIDTH JOINER}🔧 lab"),
        ("WLED", None),
    ],
)
def test_the_name_stays_text(name, kept):
    values = tomllib.loads(convert(cfg(name=name)).text)
    assert values.pop("name", None) == kept
    assert values == convert(cfg()).description.values


@pytest.mark.parametrize(
    "data",
    [
        LEDMAP.encode("utf-8-sig"),
        LEDMAP.encode("utf-16"),
        LEDMAP.encode("cp1252"),
        LEDMAP.replace("\n", " // a row\r\n").encode(),
        LEDMAP.replace('"', "'").encode(),
        LEDMAP.replace('"map"', "/* ] */ map").replace("7]", "7,],").encode(),
        LEDMAP.replace(":3", ':"3"').replace("4", "4.0").encode(),
        LEDMAP.replace("-1", "65535").encode(),
    ],
)
def test_a_ledmap_as_it_is_saved_or_typed(data):
    assert convert(data).description.values["leds"]["map"] == ROWS


@pytest.mark.parametrize(
    "document, cause",
    [
        (b" \n", "is empty"),
        (b"<!DOCTYPE html>", "is a web page"),
        (b"<!DOCTYPE html><title>Not found</title><h1>404 Not Found</h1>", "leave it out"),
        (b"Not Found", "leave it out"),
        (rb'{\rtf1\ansi \{"map":[0,1]\}}', "as plain text"),
        (LEDMAP.replace("3,2", "3 2").encode(), "not valid JSON near line 3, column 5"),
        (LEDMAP[:-2].encode(), "unfinished near line 2, column 7"),
        (b"[" * 10_000, "not valid JSON"),
        (b'"\\U00110000"', "not valid JSON"),
        (b"[0x" + b"f" * 5000 + b"]", "entry 1 is a huge number"),
        (b"```json\n[1]\n```", "backticks"),
        (b"[1, null]", "entry 2 is null"),
        (b"[1, NaN]", "entry 2 is nan"),
        ({"map": ROWS}, "one flat list"),
        ({"map": [0, 1.5]}, "entry 2 is 1.5"),
        ({"map": []}, "lists no cells"),
        ({"map": [0], "width": "wide"}, 'width is "wide"'),
        ({"Width": 4, "Height": 9, "map": list(range(36))}, 'Write "Width" as "width"'),
        (list(range(9)), "If it is a ledmap"),
        ({"0": {}, "1": {"n": "Party"}}, "presets.*Backup configuration"),
        ({"ota": {"pwd": PRIVATE}}, "passwords"),
        (7, "neither"),
        ({"hw": {}}, "no LED outputs"),
        ({"hw": {"led": {"ins": [{"pin": [4]}], "matrix": {"pw": 8}}}}, "0.14.0-b1"),
        (cfg(outputs=[output(rev="no")]), r'hw\.led\.ins\[0\]\.rev is "no"'),
        (cfg(outputs=[output(pin=["D4"])]), r'ins\[0\]\.pin is "D4"'),
    ],
)
def test_a_bad_file_is_named_with_the_cause(document, cause):
    with pytest.raises(LifeboardError, match=f"^file1.*{cause}"):
        convert(document)


def test_two_of_a_kind_or_a_huge_file_are_refused(run):
    assert "are each a ledmap.json" in run(LEDMAP, LEDMAP).stderr
    assert "over 1 MiB" in run(LEDMAP + " " * 2**20).stderr


@pytest.mark.parametrize(
    "more, cause", [([], "Cannot read"), (["ledmap.json"], "put --from-wled before it too")]
)
def test_mistakes_on_the_command_line(tmp_path, more, cause):
    result = CliRunner().invoke(main, ["boards", "--from-wled", str(tmp_path / "none"), *more])
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "given, said",
    [
        ("cfg.json", "Did you mean wled_cfg_Hall.json?"),
        ("ledmap.json", "a file that you saved from WLED"),
        ("elsewhere/cfg.json", "such as wled_cfg.json"),
        (".", "such as wled_cfg.json"),
        ("http://wall.test/cfg.json", "a file, not an address"),
        ("wled://wall.test", "Backup configuration"),
    ],
)
def test_a_file_that_is_not_there_comes_with_a_remedy(tmp_path, monkeypatch, given, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wled_cfg_Hall.json").write_text(json.dumps(cfg()), "utf-8")
    assert said in CliRunner().invoke(main, ["boards", "--from-wled", given]).stderr
