"""Saved patterns under people's names, and seeds."""

import json

import pytest

from lifeboard_tools.device.client import Client, Saved
from lifeboard_tools.errors import LifeboardError
from support import GLIDER, board, oracle

PUPILS = [
    "Zoë Müller",
    "Zoe Muller",
    "Zoe-Muller",
    "zoe muller",
    "李明",
    "نیک\u200cنام",
    "a 1x1 o!",
]


def grid(panel, *flags):
    return oracle.cells_of(json.loads(panel.output("get", "--format", "json", *flags))["rows"])


def save(panel, name, rle):
    result = panel.run("send", "-", "--save", "--name", name, stdin=rle)
    assert result.exit_code == 0, result.stderr
    return result.stderr


@pytest.mark.slow
def test_alike_titles_are_kept_apart_listed_as_typed_and_played(simulate):
    sim = simulate(hold_ms=600_000)
    client = Client(sim.request)
    for count, pupil in enumerate(PUPILS, start=1):
        sim.request(f"send {count}x1 {count}o!")
        assert client.save_titled(pupil, client.packed_seed()) == f"Saved as {pupil}."
    name_of = {one.title: one.name for one in client.saved()}
    assert name_of.keys() == set(PUPILS)
    for count, pupil in enumerate(PUPILS, start=1):
        client.play_saved(name_of[pupil])
        assert client.export("cells").text.count("O") == count


def test_a_title_replaces_only_its_own_pattern_and_says_so(panel):
    save(panel, "zoe", "o!")
    assert "replacing" not in save(panel, "Zoe", "2o!")
    assert "replacing" not in save(panel, "Zo\u00eb", "3o!")
    assert "Saved as Zo\u00eb, replacing" in save(panel, " Zoe\u0308 ", "4o!")
    lines = panel.output("patterns").splitlines()
    assert sorted(line.split(maxsplit=1)[1] for line in lines) == [
        "1x1 -",
        "2x1 - Zoe",
        "4x1 - Zo\u00eb",
    ]
    assert "replacing the pattern called Zoe." in save(panel, "zoe-2", "5o!")
    assert "zoe-2 5x1 -" in panel.output("patterns").splitlines()


@pytest.mark.slow
def test_a_saved_pattern_is_sent_and_deleted_by_name_or_title(serve):
    panel = serve()
    save(panel, "Ann Lee", "bo$2bo$3o!")
    for typed in ("ann-lee", "Ann Lee", "ANN LEE"):
        panel.output("send", "block")
        panel.output("send", typed)
        assert grid(panel) == GLIDER
    refusal = panel.refusal("send", "Bob")
    assert "Cannot read Bob" in refusal and "Choose from Ann Lee." in refusal
    assert "Did you mean Ann Lee?" in panel.refusal("patterns", "--delete", "ANN LEE")
    save(panel, "ann lee", "o!")
    assert "any of ann-lee, ann-lee-2" in panel.refusal("send", "ANN LEE")
    panel.output("patterns", "--delete", "Ann Lee")
    assert panel.output("patterns") == "ann-lee-2 1x1 - ann lee\n"


@pytest.mark.slow
def test_the_library_and_files_hide_a_saved_pattern_and_that_is_said(serve, tmp_path, monkeypatch):
    panel = serve()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("2o!")
    panel.output("send", "block", "--save")
    assert "--saved" not in panel.run("send", "block").stderr  # they are the same
    for name, cells in (("glider", 5), ("mine", 2)):
        save(panel, name, "3o!")
        assert f"lifeboard send --saved {name}" in panel.run("send", name).stderr
        assert len(grid(panel)) == cells
        panel.output("send", "--saved", name)
        assert len(grid(panel)) == 3


def test_the_longest_title_and_an_empty_pattern_can_be_saved(panel):
    save(panel, "李" * 20, "x = 12, y = 12\n!")
    assert panel.output("patterns").endswith(f" 12x12 - {'李' * 20}\n")


def test_a_title_from_another_program_cannot_work_the_terminal(serve):
    panel = serve()
    for request in ("save a 1x1 o", "title %1B%5B2Jx%FF", "more !"):
        panel.ask(request)
    assert panel.output("patterns") == "a 1x1 - \ufffd[2Jx\ufffd\n"


@pytest.mark.slow
@pytest.mark.parametrize("rle", ["bo$2bo$3o!", "x = 3, y = 2, rule = Star Wars\nABC$2A!"])
def test_get_gives_the_seed_of_a_run_that_has_moved_on(panel, rle):
    panel.output("send", "-", stdin=rle)
    at_first = {style: panel.output("get", "--format", style) for style in ("cells", "rle", "json")}
    for _ in range(2):
        panel.output("press", "step")
    for style, text in at_first.items():
        assert panel.output("get", "--format", style) != text
        assert panel.output("get", "--format", style, "--seed") == text


@pytest.mark.parametrize("board", ["pingpong12", "honeycomb"])
def test_a_saved_seed_plays_again_in_its_place(start, board):
    sim = start(board, hold_ms=600_000)
    client = Client(sim.request)
    sim.request("send 12x12 $3o$bo!")
    drawn = sim.request("get")
    client.press("step")
    sim.advance(100)
    assert sim.request("get").lines != drawn.lines
    client.save_titled("Ann", client.packed_seed())
    assert [(one.name, one.title) for one in client.saved()] == [("ann", "Ann")]
    client.play_saved("ann")
    assert sim.request("get") == drawn


def test_an_empty_seed_replaces_nothing(simulate):
    sim = simulate(hold_ms=600_000)
    client = Client(sim.request)
    sim.request("send 3x1 3o!")
    client.save_titled("Ann", client.packed_seed())
    sim.request("send 12x12 !")
    with pytest.raises(LifeboardError, match="seed is empty"):
        client.save_titled("Ann", client.packed_seed())
    assert client.saved() == [Saved("ann", "Ann", 12, 12, "B3/S23")]
    assert client.saved_pattern("ann").rle == "5$4b3o!"


def test_a_board_with_no_memory_for_titles_still_lists_plays_and_deletes(serve):
    panel = serve(board(chip="pico-w"))
    save(panel, "Ann Lee", "3o!")
    with panel.paused():
        for module in ("titles", "listings"):
            path = panel.sim.internals.disk / f"slot_a/lifeboard/link/occasional/{module}.py"
            path.write_text("raise MemoryError\n")
        panel.sim.power_on()
    listed = panel.run("patterns")
    assert (listed.stdout, listed.exit_code) == ("ann-lee 3x1 -\n", 0)
    assert "too short of memory to give titles" in listed.stderr
    assert "Playing the saved pattern ann-lee" in panel.run("send", "ann-lee").stderr
    assert "Deleted ann-lee" in panel.run("patterns", "--delete", "ann-lee").stderr
    assert panel.output("patterns") == ""
