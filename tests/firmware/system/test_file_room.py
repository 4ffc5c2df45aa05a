"""The room that a cramped board keeps for files. tests/chip/test_fit.py tries it on a real heap."""

import pytest

from lifeboard.system import file_room, packs


@pytest.fixture
def holders(monkeypatch):
    monkeypatch.setattr(file_room, "holders", [])
    for opener in ("open_pack", "open_compiled"):  # which `keep` replaces
        monkeypatch.setattr(packs, opener, open)
    return file_room.holders


def test_nothing_is_held_unless_room_is_kept(holders, tmp_path):
    file_room.open_file(tmp_path / "note", "w").close()
    assert holders == []


def test_the_room_is_given_up_before_a_file_is_opened_which_then_holds_it(holders, monkeypatch):
    file_room.keep()
    monkeypatch.setattr(file_room, "open", lambda *_: {"held": list(holders)}, raising=False)
    file = file_room.open_file("note", "r")
    assert file == {"held": [None]}
    assert holders == [file]


def test_the_room_is_taken_again_if_there_is_no_such_file(holders, tmp_path):
    file_room.keep()
    before = len(holders[0])
    with pytest.raises(OSError):
        file_room.open_file(tmp_path / "missing", "r")
    assert [len(block) for block in holders] == [before]
