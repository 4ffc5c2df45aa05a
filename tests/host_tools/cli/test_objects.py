"""Named objects and a panel: `status`, `get --format apgcode`, and the library's newer names."""

import json
import sys

import pytest

from lifeboard_tools.device.link import Reply, SerialLink

GLIDER = {"apgcode": "xq4_153", "name": "glider", "period": 4, "speed": "c/4", "count": 1}
BLOCKS = {"apgcode": "xs4_33", "name": "block", "period": 1, "speed": None, "count": 2}
BASICS = {"state": "running", "last_fault": None, "notices": []}


@pytest.fixture
def status_given(serve, monkeypatch):
    """Runs `status` on a panel that gives these replies in turn, and then the last for ever."""
    panel = serve()

    def run(*replies, options=()):
        left = list(replies)

        def request(*_):
            return Reply([], BASICS | (left.pop(0) if len(left) > 1 else left[0]))

        monkeypatch.setattr(SerialLink, "request", request)
        return panel.output("status", *options).splitlines()

    return run


def test_status_words_the_outcome_and_the_objects(status_given):
    values = {"outcome": "cycle", "period": 48, "lifespan": 0}
    assert status_given(values | {"census": "known", "objects": [BLOCKS, GLIDER]})[1:-1] == [
        "Outcome     Something travels round the board, and the whole picture repeats every 48 "
        "generations.",
        "Objects     2 × block: a still life, which never changes",
        "            1 × glider: a spaceship, which travels 1 cell in 4 generations (c/4)",
    ]


def test_status_waits_for_the_census_but_not_for_ever(status_given, monkeypatch):
    working, known = {"census": "working", "objects": None}, {"census": "known", "objects": []}
    assert "Objects     none" in status_given(working, working, known)
    [line] = status_given(working, known, options=["--format", "json"])
    assert json.loads(line)["objects"] == []
    monkeypatch.setattr(sys.modules["lifeboard_tools.cli.status"], "_CENSUS_WAIT_S", 0)
    assert "still being worked out" in status_given(working)[1]


@pytest.mark.parametrize(
    ("census", "why"),
    [
        ("changing", "until the pattern settles"),
        ("too large", "too large"),
        ("unsupported", "under this rule"),
        ("off", "naming=quiet"),
        ("no room", "too little memory"),
    ],
)
def test_status_says_why_it_lists_no_objects(status_given, census, why):
    [line] = status_given({"census": census, "objects": None})[1:-1]
    assert line.startswith("Objects") and why in line


@pytest.mark.parametrize("census", ["off", "no room"])
def test_an_esp32s_owner_is_told_the_setting_that_works_there(status_given, census):
    lines = status_given({"census": census, "objects": None, "chip": "esp32-s3"})
    assert any(line.startswith("Objects") and "naming=spell" in line for line in lines)


def test_status_of_older_firmware_has_no_line_for_objects(status_given):
    lines = status_given({"outcome": "still", "period": 1, "lifespan": 0})
    assert lines[1:-1] == ["Outcome     It never changes."]


def test_a_real_status_names_a_glider(panel):
    panel.output("send", "glider")
    assert json.loads(panel.output("status", "--format", "json"))["objects"] == [GLIDER]


def test_status_keeps_what_an_own_mode_means_by_those_keys(status_given):
    lines = status_given({"outcome": "won", "period": 3, "objects": 7, "census": [1, 2]})
    assert {"Outcome     won", "Period      3", "Objects     7", "Census      1, 2"} <= set(lines)


def test_get_gives_an_apgcode_across_the_corner_of_a_torus(panel):
    panel.output("send", "-", stdin="x = 12, y = 12\nbo$2o9bo10$o!")
    assert panel.output("get", "--format", "apgcode") == "xq4_153\n"
    assert panel.output("get", "--seed", "--format", "apgcode") == "xq4_153\n"
    panel.output("send", "r-pentomino")
    assert "Only a still life" in panel.refusal("get", "--format", "apgcode")


def test_get_gives_the_apgcode_of_what_is_out_of_view_too(panel):
    panel.output("set", "edges=infinite")
    panel.output("send", "pulsar")
    code = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401\n"
    assert panel.output("get", "--format", "apgcode") == code


def test_a_saved_pattern_is_not_hidden_by_the_name_of_an_object(serve):
    panel = serve()
    panel.output("send", "ship")
    assert panel.output("get").count("O") == 6
    panel.output("send", "lightweight spaceship", "--save", "--name", "ship")
    panel.output("send", "block")
    panel.output("send", "ship")
    assert panel.output("get").count("O") == 9
    assert panel.output("playlist", "add", "ship") == "1. ship (saved), 60 s\n"


def test_a_playlist_takes_other_names_and_says_how_to_add_an_object(serve):
    panel = serve()
    assert panel.output("playlist", "add", "lightweight spaceship") == "1. lwss, 60 s\n"
    assert "`lifeboard send long-boat --save`" in panel.refusal("playlist", "add", "long boat")
    panel.output("send", "long-boat", "--save")
    assert "2. long-boat (saved)" in panel.output("playlist", "add", "long boat")
