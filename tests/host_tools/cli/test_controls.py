"""`press`, `sleep` and `wake`, and the client's other ways of working a panel."""

import pytest

from lifeboard_tools.device.client import Client
from support import BLINKER, GLIDER, lit


def leds_soon(panel):
    with panel.paused():
        panel.sim.advance(3000)
        return lit(panel.sim.leds)


def test_sleep_and_wake_can_be_repeated_and_say_nothing(panel):
    panel.output("send", "glider")
    assert leds_soon(panel) == GLIDER
    assert [panel.run("sleep").output for _ in range(2)] == ["", ""]
    assert not leds_soon(panel)
    assert "State       running, asleep" in panel.output("status")
    panel.output("press", "run")
    report = panel.output("status")
    assert "asleep" not in report and "After hours yes, until `lifeboard wake`" in report
    assert [panel.run("wake").output for _ in range(2)] == ["", ""]
    assert "After hours" not in panel.output("status")
    assert leds_soon(panel)


def test_a_time_given_to_sleep_or_wake_is_answered_with_the_ways_to_keep_hours(unplugged):
    for words in (("sleep", "18:00"), ("sleep", "3600"), ("wake", "at", "10")):
        refusal = unplugged.refusal(*words)
        assert "scheduler" in refusal and "lifeboard set sleep_s=" in refusal


def test_press_works_a_control_unless_it_is_unknown_or_locked(serve, unplugged):
    panel = serve()
    panel.output("send", "glider")
    assert panel.run("press", "Step").output == ""
    assert panel.ask("status").values["generation"] == 1
    panel.output("set", "locked=clear")
    assert "locked" in panel.refusal("press", "clear")
    assert "'restart'" in unplugged.refusal("press", "reset")


def test_modes_and_rules_are_chosen_by_name(simulate):
    sim = simulate()
    client = Client(sim.request)
    client.choose("rule", "Day & Night")
    sim.advance(100)
    assert client.status()["rule"] == "B3678/S34678"
    client.choose("mode", "nim")
    sim.advance(100)
    assert (client.status()["mode"], client.stored_settings()) == ("nim", {})


@pytest.mark.slow
def test_recall_brings_back_what_was_sent_or_else_the_levers(simulate):
    sim = simulate(hold_ms=600_000)
    client = Client(sim.request)
    sim.flip(1, 2, True)
    sim.advance(100)
    sim.request("send 3x1 3o!")
    client.press("random")
    sim.advance(100)
    client.recall()
    sim.advance(1000)
    assert lit(sim.leds) == BLINKER
    client.recall(levers=True)
    sim.advance(1000)
    assert lit(sim.leds) == {(1, 2)}


def test_only_files_that_can_be_chosen_are_named_as_modes(simulate):
    sim = simulate()
    files = ["rain.py", "life", "notes.txt", "art/drop.py", "my mode.py", "__init__.py"]
    sim.internals.put_files({f"modes/{name}": b"" for name in files})
    assert Client(sim.request).own_mode_names() == ["rain.py"]
