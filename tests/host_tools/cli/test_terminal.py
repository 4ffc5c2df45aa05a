"""Questions whose answers come from a script."""

import io

import click
import pytest

from lifeboard_tools.bringup.person import Prompt
from lifeboard_tools.cli.terminal import Terminal
from lifeboard_tools.errors import LifeboardError


def test_each_answer_is_shown_after_its_question(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("4\n\n"))
    assert Terminal().enter(Prompt.GIVE_THE_PIN, "Pin?", "15") == "4"
    assert Terminal().enter(Prompt.GIVE_THE_SIZE, "Size?", "8x8") == "8x8"
    assert capsys.readouterr() == ("", "Pin? [15] 4\nSize? [8x8] \n")


def test_it_says_so_when_the_answers_run_out(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    with pytest.raises(LifeboardError, match="a line for each question"):
        Terminal().ask(Prompt.AGREE, "Replace it?", ("no", "yes"), "no")


def test_ctrl_d_at_a_keyboard_only_stops(monkeypatch):
    keyboard = io.StringIO()
    monkeypatch.setattr(keyboard, "isatty", lambda: True)
    monkeypatch.setattr("sys.stdin", keyboard)
    with pytest.raises(click.Abort):
        Terminal().ask(Prompt.AGREE, "Turn every lever off.")
