import json

import pytest

from lifeboard import VERSION
from lifeboard.config import settings
from lifeboard_tools.device.link import Reply, SerialLink


def test_set_stores_lists_and_forgets(panel):
    assert panel.output("set", "speed=1.5", "locked=run,clear") == "locked=run,clear\nspeed=1.5\n"
    listed = dict(line.split("=") for line in panel.output("set").splitlines())
    assert listed.keys() == settings.TABLE.keys() and listed["speed"] == "1.5"
    panel.output("set", "speed=default", "locked=")
    assert panel.ask("stored").values == {"locked": []}


def test_a_refused_setting_stores_none(panel):
    assert "Did you mean speed?" in panel.refusal("set", "fade=10", "sped=2")
    assert "Send less" in panel.refusal("set", *["fade=10"] * 30)
    assert panel.ask("stored").values == {}


@pytest.mark.parametrize(
    "change",
    ["speed", "=2", "speed=2 fade=1", "speed=2\n", "speed=2\rdelete a", "fade=\x03", "é=1"],
)
def test_a_change_is_one_word(unplugged, change):
    assert "KEY=VALUE" in unplugged.refusal("set", change)


def test_status_is_readable_or_json(panel):
    panel.output("send", "-", stdin="3o!")
    values = json.loads(panel.output("status", "--format", "json"))
    assert (values["version"], values["population"], values["last_fault"]) == (VERSION, 3, None)
    lines = panel.output("status").splitlines()
    assert {"State       running", "Population  3", "Last fault  none"} <= set(lines)
    assert "Free heap   0 bytes" not in lines


def test_a_setting_with_stray_spaces_or_no_value_is_told_what_to_type(unplugged):
    assert "with no spaces" in unplugged.refusal("set", "locked=run,", "step")
    assert "type only: lifeboard set" in unplugged.refusal("set", "speed")


@pytest.mark.slow
def test_status_shows_a_modes_own_figures_and_chatter(serve):
    panel = serve()
    panel.output("set", "mode=nim")
    with panel.paused():
        panel.sim.faults.chatter(2, 3)
        panel.sim.advance(4000)
    lines = panel.output("status").splitlines()
    assert {"Mode        nim", "Players     1"} <= set(lines)
    assert "Chattering  the switch at row 4, column 3" in lines
    assert not [line for line in lines if line.startswith(("Width", "Show", "Winner"))]


def test_a_stopped_panel_shows_its_fault_and_notices(serve, monkeypatch):
    values = {
        "version": "1",
        "slot": "slot_b",
        "state": "bad description",
        "last_fault": "Traceback\nValueError: {x}\n",
        "notices": ["One.", "Two."],
    }
    panel = serve()
    monkeypatch.setattr(SerialLink, "request", lambda *_: Reply([], values))
    assert panel.output("status").splitlines() == [
        "Firmware    1, in slot_b",
        "State       bad description",
        "Last fault  Traceback",
        "            ValueError: {x}",
        "Notice      One.",
        "Notice      Two.",
    ]


def test_safe_mode_is_explained(serve):
    panel = serve()
    with panel.paused():
        panel.sim.hold("clear")
        panel.sim.advance(50)  # for the contact to stop bouncing
        panel.sim.power_on()
        panel.sim.hold("clear", False)
    shown = panel.output("status")
    assert "State       safe mode" in shown and "Notice" in shown
    assert "safe mode" in panel.refusal("send", "-", stdin="3o!")
    assert "safe mode" in panel.refusal("bench")


def status_of(values, serve, monkeypatch):
    """The readable report of a panel that says this, less the lines that every one has."""
    panel = serve()
    values = values | {"state": "running", "last_fault": None, "notices": []}
    monkeypatch.setattr(SerialLink, "request", lambda *_: Reply([], values))
    return panel.output("status").splitlines()[1:-1]


def test_an_exhibits_figures_are_in_words(serve, monkeypatch):
    values = {"uptime_s": 2 * 86_400 + 3600 + 59, "untouched_s": 3605, "restarts": 0}
    values |= {"touches": 1234, "stuck": [[2, 3], "run"], "playing": None, "asleep": False}
    values["in_force"] = {"speed": 1.5, "brightness": 40}
    assert status_of(values, serve, monkeypatch) == [
        "In force    speed 1.5, brightness 40%",
        "Uptime      2 days 1 hour",
        "Restarts    0 since power-up",
        "Touches     1,234 since it started",
        "Untouched   1 hour",
        "Stuck       the switch at row 4, column 3",
        "            run",
    ]


@pytest.mark.parametrize("value", ["a\x1b[2Jb", 2.5, {"x": 1}, [["y"]]])
def test_an_own_mode_may_mean_anything_by_those_keys(serve, monkeypatch, value):
    keys = ["uptime_s", "untouched_s", "restarts", "touches", "stuck", "playing", "in_force"]
    lines = status_of(dict.fromkeys(keys, value), serve, monkeypatch)
    assert len(lines) == len(keys) and "\x1b" not in "".join(lines)
