"""A description that the host passes must boot, so both Pythons must judge it alike."""

import json
import tomllib

import pytest

from firmware.board.cases import MISTAKES, bare, edited, mapped, wall
from lifeboard_tools import boards
from lifeboard_tools.sim import Simulator, repl

ACCEPTED = {name: edited(name) for name in boards.presets()} | {
    "tiles": bare(6, 4, leds='direction = "columns"\ntiles = {width = 3, height = 2}'),
    "map": mapped([[9, 8, 7], [1, 2, 3], [4, 5, 11]], "hidden = [12]"),
    "any case": bare(chip=" Pico2 ", leds='order = "grbw"'),
    "whole float": bare(width=4.0),
    "reversed diodes": wall('"column-to-row"', '"row-to-column"'),
    "slowest": wall("speed = 3", "speed = 0.25"),
    "longest name": wall('"pingpong12"', '"' + "\U0001f3d3" * 60 + '"'),
}

JUDGE = """
import json
from lifeboard.board import validate
from lifeboard.system.mistakes import MistakeError

def plain(value):
    if hasattr(value, "__dict__"):
        return {k: plain(v) for k, v in value.__dict__.items() if k != "name"}
    return list(value) if type(value).__name__ in ("array", "range") else value

def judge(text):
    try:
        verdict = plain(validate(json.loads(text)))
    except MistakeError as mistake:
        verdict = str(mistake)
    return json.dumps(verdict).encode().hex()
"""


@pytest.fixture(scope="module")
def verdicts(micropython):
    """Gives the host's verdict on a description, and the board's."""
    host = {}
    exec(JUDGE, host)
    with Simulator(engine="micropython") as sim:
        repl.empty_heap(sim)
        repl.execute(sim, JUDGE)

        def judge(text):
            sent = json.dumps(tomllib.loads(text))
            answers = host["judge"](sent), repl.execute(sim, f"print(judge({sent!r}))")
            return [json.loads(bytes.fromhex(answer)) for answer in answers]

        yield judge


@pytest.mark.parametrize("name", ACCEPTED)
def test_both_understand_a_description_alike(verdicts, name):
    on_host, on_board = verdicts(ACCEPTED[name])
    assert isinstance(on_host, dict)
    assert on_board == on_host


@pytest.mark.parametrize("name", MISTAKES)
def test_both_refuse_in_the_same_words(verdicts, name):
    text, key, _ = MISTAKES[name]
    on_host, on_board = verdicts(text)
    assert on_host.startswith(key + ": ")
    assert on_board == on_host
