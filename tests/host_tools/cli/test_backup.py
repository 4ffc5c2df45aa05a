import json
import os

import pytest

from lifeboard_tools.device import backup, restore
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import RefusedError, SerialLink
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.wire import Packed
from support import DATA
from support.folder_board import head_start

# Owners keep such files, so this one must never be edited to suit the code.
SAMPLE = DATA / "backup-format-1.json"
DOT = {"width": 1, "height": 1, "rule": "B3/S23", "rle": "o!"}


def edited(folder, **changes):
    path = folder / "edited.json"
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | changes))
    return path


def apply(file, link):
    """Restore a file's settings and patterns, and return what the owner is told."""
    said = []
    restore.apply(backup.read(file), Client(link.request), said.append)
    return said


def take(link):
    return backup.take(Client(link.request))[0]


@pytest.mark.slow
def test_the_sample_goes_to_a_blank_board_and_comes_back_the_same(serve, micropython, tmp_path):
    spare = serve(engine="micropython", blank=True)
    head_start(spare.sim, "x64")
    spare.output("restore", SAMPLE)
    assert "Hall wall" in spare.output("status")
    spare.output("backup", tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(SAMPLE.read_text())
    assert os.listdir(tmp_path) == ["again.json"]


def test_a_used_board_takes_the_settings_that_suit_and_keeps_its_patterns(panel, tmp_path):
    panel.output("set", "fade=10", "speed=2", "palette=orchid")
    panel.output("send", "-", "--save", "--name", "mine", stdin="3o!")
    patterns = {"dot": DOT, "wide": DOT | {"width": 13}}
    file = edited(tmp_path, settings={"speed": 30, "palette": "ember"}, patterns=patterns)
    with SerialLink(panel.url) as link:
        left_out = apply(file, link)
    assert [line.split(":")[0] for line in left_out] == [
        "Left out the setting speed",
        "Left out the pattern wide",
    ]
    panel.output("backup", file)
    content = json.loads(file.read_text())
    assert content["settings"] == {"palette": "ember"}
    assert content["patterns"] == {
        "dot": DOT,
        "mine": DOT | {"width": 3, "rle": "3o!", "rule": None},
    }


@pytest.mark.slow
def test_rules_edges_and_the_patterns_that_need_them_are_restored(serve, tmp_path):
    panel = serve()
    panel.output("set", "rule=B03/S23")  # which the infinite plane would refuse
    stored = {"edges": "infinite", "rule": "B36/S23", "rules": ["/2/3", "B2/S"]}
    patterns = {
        "brain": DOT | {"rule": "/2/3", "rle": "B!"},
        "wide": {"width": 300, "height": 1, "rule": None, "rle": "o298bo!"},
    }
    file = edited(tmp_path, settings=stored, patterns=patterns)
    with SerialLink(panel.url) as link:
        assert apply(file, link) == []
        taken = take(link)
    assert (taken.settings, taken.patterns) == (stored, backup.read(file).patterns)


def test_a_backup_after_a_file_was_set_aside_says_so_and_keeps_the_good_one(serve, tmp_path):
    panel, file = serve(), tmp_path / "panel.json"
    file.write_bytes(SAMPLE.read_bytes())  # replaced, as there is no notice
    panel.ask("save dot 1x1 o!")
    assert panel.run("backup", file).stderr == "" and os.listdir(tmp_path) == ["panel.json"]
    good = file.read_bytes()
    with panel.paused():
        (panel.sim.internals.disk / "lifeboard.data/dot.pattern").write_text("{")
        panel.sim.power_on()
    result = panel.run("backup", file)
    assert "set aside as dot.pattern.damaged" in result.stderr
    assert f"kept as {file}.bak." in result.stdout and backup.read(file).patterns == {}
    less = file.read_bytes()
    assert "kept as" not in panel.output("backup", file)  # nothing has changed
    panel.ask("set speed=1")
    panel.output("backup", file)
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("*.bak*")}
    assert kept == {"panel.json.bak": good, "panel.json.bak2": less}
    assert "kept as" not in panel.output("backup", tmp_path / "new.json")


@pytest.mark.slow
def test_a_backup_may_hold_just_the_patterns_that_a_board_stores(serve, tmp_path):
    good = ["03o!", "0o00b!", "!", "o3!", "o999999!", "A.o!", "4$!", "o$9$!", "0" * 20 + "2o!"]
    bad = ["4o!", "o3b!", "3$o!", "3$b!", "4$$!", "100001$!", "B!", "pA!", "p!", "o!o!"]
    cases = [(None, rle, rle in good) for rle in good + bad]
    cases += [("/2/26", "02pAX!", True), ("/2/26", "pB!", False), ("/2/26", "p2A!", False)]
    with SerialLink(serve().url) as link:
        for rule, rle, stores in cases:
            packed = Packed(3, 3, rule, rle)
            request = f"save q 3x3 {rule or '-'} {rle}"
            file = edited(tmp_path, settings={}, patterns={"q": vars(packed)})
            if stores:
                link.request(request)
                assert take(link).patterns == {"q": packed}
                link.request("delete q")
                assert apply(file, link) == []
                assert link.request("pattern q").lines == [rle]
            else:
                with pytest.raises(RefusedError, match="rle"):
                    link.request(request)
                with pytest.raises(LifeboardError, match="patterns.q"):
                    backup.read(file)
        padded = edited(tmp_path, patterns={"q": DOT | {"width": 3, "rle": "0" * 5000 + "3o!"}})
        assert apply(padded, link) == ["Replaced the board's pattern q with the backup's."]
        assert "".join(link.request("pattern q").lines).lstrip("0") == "3o!"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 3}, "later Lifeboard"),
        ({"format": True}, "not a backup"),
        ({"description": {"format": 1}}, "description: chip"),
        ({"settings": []}, "settings: is missing"),
        ({"settings": {"palette": "ember\rdelete a"}}, "settings.palette"),
        ({"settings": {"fade=1 speed": 1}}, "no such setting"),
        ({"patterns": {"a\rb": DOT}}, "1 to 24"),
        ({"patterns": {"a": 1}}, "not a JSON object"),
        ({"patterns": {"a": DOT | {"width": "1"}}}, "patterns.a.width"),
        ({"patterns": {"a": DOT | {"rule": "WireWorld"}}}, "patterns.a.rule"),
        ({"patterns": {"a": DOT | {"rle": "B!"}}}, "patterns.a.rle"),
        ({"patterns": {"a": DOT | {"rle": "o!\rdelete b"}}}, "patterns.a.rle"),
        ({"patterns": {"a": DOT | {"rle": "o"}}}, "patterns.a.rle"),
        ({"patterns": {"a": DOT | {"rle": "2o!"}}}, "overrun"),
        ({"patterns": {f"p{n}": DOT for n in range(33)}}, "keeps 32"),
    ],
)
def test_the_whole_file_is_checked_before_a_board_is_looked_for(
    unplugged, tmp_path, changes, cause
):
    assert cause in unplugged.refusal("restore", edited(tmp_path, **changes))


@pytest.mark.parametrize("data", [b"", b"\xff\x00\x01", b"[]", SAMPLE.read_bytes()[:-20], None])
def test_other_files_are_refused(unplugged, tmp_path, data):
    if data is not None:
        (tmp_path / "file").write_bytes(data)
    assert "`lifeboard backup` wrote" in unplugged.refusal("restore", tmp_path / "file")


def test_a_failed_write_leaves_the_earlier_backup(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "panel.json"
    file.write_bytes(earlier := SAMPLE.read_bytes() + b"\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LifeboardError, match="No space left"):
        backup.write(backup.read(SAMPLE), file)
    assert file.read_bytes() == earlier and os.listdir(tmp_path) == ["panel.json"]


def test_a_backup_does_not_replace_a_description(tmp_path):
    (file := tmp_path / "wall.toml").write_text('name = "wall"')
    with pytest.raises(LifeboardError, match="other than a backup"):
        backup.write(backup.read(SAMPLE), file)
    assert file.read_text() == 'name = "wall"'


@pytest.mark.parametrize(("name", "cause"), [("", "ordinary file"), ("no/such", "Cannot write")])
def test_a_backup_needs_a_place(tmp_path, name, cause):
    with pytest.raises(LifeboardError, match=cause):
        backup.write(backup.read(SAMPLE), tmp_path / name)


def test_a_mode_of_the_owners_that_this_board_lacks_costs_no_other_setting(serve, tmp_path):
    file = edited(tmp_path, settings={"mode": "rain.py", "speed": 2}, patterns={})
    with SerialLink(serve().url) as link:
        (left_out,) = apply(file, link)
        assert "has no modes/rain.py" in left_out
        assert link.request("stored").values == {"speed": 2}


@pytest.mark.parametrize(
    ("stored", "patterns", "cause"),
    [
        ({}, {"a": Packed(3, 3, None, "bo$2btick!")}, "patterns.a.rle"),
        ({}, {"a": Packed(3, 3, None, "33o!")}, "overrun"),
        ({}, {"A tick": Packed(1, 1, None, "o!")}, "1 to 24"),
        ({"palette": "emtickber"}, {}, "settings.palette"),
    ],
)
def test_what_restore_would_refuse_replaces_nothing(tmp_path, stored, patterns, cause):
    (file := tmp_path / "panel.json").write_bytes(SAMPLE.read_bytes())
    with pytest.raises(LifeboardError, match=f"(?s)No file was written.*{cause}"):
        backup.write(backup.Backup(backup.read(SAMPLE).description, stored, patterns), file)
    assert file.read_bytes() == SAMPLE.read_bytes() and os.listdir(tmp_path) == ["panel.json"]


def test_a_board_whose_settings_no_longer_suit_it_is_backed_up(serve, tmp_path):
    panel, file = serve(), tmp_path / "panel.json"
    unsuited = {"speed": 30, "rule": "B03/S23", "edges": "infinite", "fade": 10}
    unusable = {"palette": "tartan", "volume": 11}
    with panel.paused():
        (folder := panel.sim.internals.disk / "lifeboard.data").mkdir(exist_ok=True)
        (folder / "settings").write_text(json.dumps({"format": 1, "settings": unsuited | unusable}))
        panel.sim.power_on()
    result = panel.run("backup", file)
    assert result.exit_code == 0 and backup.read(file).settings == unsuited
    assert all(f"leaves out the stored setting {key}." in result.stderr for key in unusable)
