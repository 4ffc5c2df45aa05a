"""Backups that hold titles, a playlist and the owner's own modes."""

import json

import pytest

from lifeboard_tools.device import backup, restore
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import RefusedError
from support import DATA, answer, ask
from support.folder_board import head_start, read_files, write_files
from support.receivers import Ddp
from support.run_command import running
from support.story import lifeboard

# Owners keep such files, so this one must never be edited to suit the code.
SAMPLE = DATA / "backup-format-2.json"
CONTENT = json.loads(SAMPLE.read_text())
MODES = {"glow.py": CONTENT["modes"]["glow.py"]["text"].encode(), "art/it's 1.bin": b"\0\xff\x80"}
SOUP = {"kind": "soup", "seconds": 5}
EMPTY = {"text": ""}


def edited(folder, **changes):
    path = folder / "edited.json"
    path.write_text(json.dumps(CONTENT | changes))
    return path


def apply(file, sim):
    said = []
    restore.apply(backup.read(file), Client(sim.request), said.append)
    return said


@pytest.mark.slow
def test_the_sample_goes_to_a_blank_board_and_comes_back_the_same(serve, micropython, tmp_path):
    spare = serve(engine="micropython", blank=True)
    head_start(spare.sim, "x64")
    write_files(spare.sim.internals.disk / "modes", {"glow.py": b"# older"})
    said = spare.run("restore", SAMPLE).stderr
    assert "Replaced the board's modes/glow.py" in said and "Left out" not in said
    assert read_files(spare.sim.internals.disk / "modes") == MODES
    assert "playlist items: 5, files of own modes: 2" in spare.output("backup", tmp_path / "b.json")
    assert (tmp_path / "b.json").read_bytes() == SAMPLE.read_bytes().replace(b"\r\n", b"\n")


def test_a_backup_with_none_of_these_is_still_format_1(tmp_path):
    sample = DATA / "backup-format-1.json"
    backup.write(backup.read(sample), tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == sample.read_text()


@pytest.mark.slow
def test_a_used_board_is_told_what_is_replaced_and_what_is_left_out(simulate):
    sim = simulate()
    for request in ("save zoe-muller 3x1 B3/S23 3o!", "playlist new", "item soup - 9"):
        sim.request(request)
    sim.request("playlist save")
    said = [sentence for sentence in apply(SAMPLE, sim) if "setting modes" not in sentence]
    assert [sentence.split(":")[0] for sentence in said] == [
        "Replaced the board's pattern Zoë Müller with the backup's.",
        "Left out item 5 of the playlist, glow.py (mode)",
        "Replaced the board's playlist with the backup's.",
    ]
    assert ask(sim, "titles")[0] == ["zoe-muller Zo%C3%AB%20M%C3%BCller"]
    assert len(ask(sim, "playlist")[0]) == 4
    assert not [sentence for sentence in apply(SAMPLE, sim) if "Replaced" in sentence]


@pytest.mark.parametrize("playlist", [[], [{"kind": "saved", "name": "gone", "seconds": 5}]])
def test_a_backup_with_nothing_to_play_leaves_the_boards_playlist(simulate, tmp_path, playlist):
    sim = simulate()
    for request in ("playlist new", "item soup - 9", "playlist save"):
        answer(sim, request)
    apply(edited(tmp_path, playlist=playlist), sim)
    assert ask(sim, "playlist")[0] == ["soup - 9 -"]


@pytest.mark.slow
def test_files_that_a_backup_cannot_hold_are_named_and_cost_no_others(simulate):
    sim = simulate()
    code = {"z.py": b"#" * 1024}
    data = {"big.bin": bytes(127 * 1024 + 1), "a:b": b"", "n" * 61: b""}
    write_files(sim.internals.disk / "modes", code | data)
    taken, notices = backup.take(Client(sim.request))
    assert taken.own_modes == code
    assert [notice.split("'")[1] for notice in notices] == [f"modes/{n}" for n in sorted(data)]


@pytest.mark.parametrize(
    "path",
    ["../main.py", "a/../../b", "/etc/x", "", "a//b", "./a", "..\\a", "C:a", "NUL.py", "a\0", "a."],
)
def test_a_path_must_stay_within_the_folder(unplugged, tmp_path, path):
    assert "within modes/" in unplugged.refusal("restore", edited(tmp_path, modes={path: EMPTY}))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"modes": []}, "modes: is missing"),
        ({"modes": {"a": "text"}}, "modes.a: give its"),
        ({"modes": {"a": {"base64": "é"}}}, "modes.a: give its"),
        ({"modes": {"a": {"text": "\ud800"}}}, "modes.a: give its"),
        ({"modes": {"a": EMPTY, "A/b": EMPTY}}, "same name"),
        ({"modes": {"a.py": EMPTY, "A.py": EMPTY}}, "same name"),
        ({"modes": {"a": {"text": "#" * (128 * 1024 + 1)}}}, "128 KB"),
        ({"modes": {f"m{n}": EMPTY for n in range(65)}}, "64 files"),
        ({"playlist": {}}, "playlist: give a list"),
        ({"playlist": [SOUP] * 33}, "up to 32"),
        ({"playlist": [SOUP, "soup"]}, "item 2: is not"),
        ({"playlist": [SOUP | {"seconds": [5]}]}, "item 1: seconds"),
        ({"playlist": [SOUP | {"captoin": "A"}]}, "Did you mean caption?"),
        ({"playlist": [SOUP | {"rule": "-\rdelete a"}]}, "item 1: rule"),
        ({"patterns": {"a": CONTENT["patterns"]["dot"] | {"title": 5}}}, "patterns.a.title"),
        ({"patterns": {"a": CONTENT["patterns"]["dot"] | {"title": "\x1b"}}}, "patterns.a.title"),
    ],
)
def test_the_whole_file_is_checked_before_a_board_is_looked_for(
    unplugged, tmp_path, changes, cause
):
    assert cause in unplugged.refusal("restore", edited(tmp_path, **changes))


def test_a_data_folder_is_only_for_a_wall(unplugged, tmp_path):
    assert "--data is for a wall" in unplugged.refusal("restore", SAMPLE, "--data", tmp_path)


@pytest.mark.slow
def test_a_wall_takes_code_only_through_its_own_data_folder(tmp_path):
    with Ddp(144) as ddp, running(tmp_path, "--board", "pingpong12", "--to", ddp.url) as run:
        (modes,) = tmp_path.glob("**/board/modes")
        data, words = modes.parent.parent, ["restore", SAMPLE, "--port", run.port]
        write_files(modes, mine := {"glow.py": b"# my only copy", "other.py": b"#"})
        stale = tmp_path / "stale"
        write_files(stale, {"port": (data / "port").read_bytes()})
        assert "add --data DIR" in lifeboard(*words, fails=True).stderr
        assert "not the data folder" in lifeboard(*words, "--data", stale, fails=True).stderr
        (modes / "art").symlink_to(stale)
        assert "a link is in the way" in lifeboard(*words, "--data", data, fails=True).stderr
        (modes / "art").unlink()
        assert read_files(modes) == mine
        assert lifeboard("patterns", "--port", run.port).stdout == ""

        said = lifeboard(*words, "--data", data).stderr
        assert "Replaced modes/glow.py" in said and "Left out" not in said
        held = {name: data for name, data in read_files(modes).items() if "pycache" not in name}
        assert held == mine | MODES | {"glow.py.bak": mine["glow.py"]}
        assert "5. glow.py (mode), 90 s" in lifeboard("playlist", "--port", run.port).stdout
        lifeboard(*words)  # which has no code to write now


def test_a_board_with_no_memory_for_the_newer_requests_still_gives_the_rest(simulate):
    sim = simulate()
    sim.request("save dot 1x1 o!")

    def request(line):
        if line == "titles":
            raise RefusedError("the board has too little memory for that. Nothing has changed.")
        return sim.request(line)

    taken, notices = backup.take(Client(request))
    assert list(taken.patterns) == ["dot"] and "the backup has none" in notices[0]


def test_a_playlist_of_all_the_32_items_that_a_board_holds_is_read(tmp_path):
    assert len(backup.read(edited(tmp_path, playlist=[SOUP] * 32)).playlist) == 32
