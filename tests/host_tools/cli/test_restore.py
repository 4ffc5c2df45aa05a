"""How `restore` gets round a board that refuses things. test_backup.py has the file itself."""

import pytest

from lifeboard_tools import boards
from lifeboard_tools.device import restore
from lifeboard_tools.device.backup_format import Backup
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.link import RefusedError
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.wire import Packed

DESCRIPTION = boards.load("pingpong12")


def padded(length):
    """A pattern of one cell, whose RLE has this many characters."""
    return Packed(1, 1, None, "1o!".rjust(length, "0"))


def restored(request, settings=None, **patterns):
    """Restore through a function that makes requests, and return what the owner is told."""
    said = []
    restore.apply(Backup(DESCRIPTION, settings or {}, patterns), Client(request), said.append)
    return said


def saved(sim):
    panel = Client(sim.request)
    return {name: panel.saved_pattern(name) for name in panel.saved_names()}


def refusing(sim, objection):
    """The board's requests, but those for which `objection` has a reason are refused."""

    def request(line):
        if reason := objection(line):
            raise RefusedError(reason)
        return sim.request(line)

    return request


@pytest.fixture
def nearly_full(simulate):
    """A board with room for 10 more characters of RLE."""
    sim = simulate()
    for name, length in {"own": 7900, "other": 7790, "z": 300}.items():
        Client(sim.request).save(name, padded(length))
    return sim


@pytest.mark.slow
def test_a_nearly_full_board_takes_a_backup_whose_end_state_fits(nearly_full):
    held = []

    def watched(line):
        """A restore could be cut short before any request."""
        held.append(set(Client(nearly_full.request).saved_names()))
        return nearly_full.request(line)

    said = restored(watched, a=padded(300), z=padded(10))
    assert said == ["Replaced the board's pattern z with the backup's."]
    lengths = {name: len(packed.rle) for name, packed in saved(nearly_full).items()}
    assert lengths == {"own": 7900, "other": 7790, "a": 300, "z": 10}
    assert all(names >= {"own", "other", "z"} for names in held)
    assert restored(nearly_full.request, a=padded(300), z=padded(10)) == []


@pytest.mark.slow
def test_a_backup_that_cannot_fit_is_an_error_and_costs_no_pattern(nearly_full):
    for name in ("a", "pattern"):
        with pytest.raises(LifeboardError, match=f"stopped at the pattern {name}.*Delete one"):
            restored(nearly_full.request, **{name: padded(11)})
    assert Client(nearly_full.request).saved_names() == ["other", "own", "z"]


@pytest.mark.parametrize(
    ("refused", "keys", "stored"),
    [
        ("boids_count=64", "boids_count", {"rule": "B36/S23", "edges": "plane", "fade": 10}),
        ("rule=B36/S23", "rule", {"edges": "plane", "boids_count": 64, "fade": 10}),
        ("rule=B36/S23", "rule, edges", {"boids_count": 64, "fade": 10}),
    ],
)
def test_settings_that_the_board_cannot_run_are_left_out(simulate, refused, keys, stored):
    sim = simulate()
    sim.request("set rule=B2/S boids_count=3 speed=2")
    request = refusing(sim, lambda line: refused in line.split() and f"{keys}: no memory.")
    settings = {"rule": "B36/S23", "edges": "plane", "boids_count": 64, "fade": 10}
    assert restored(request, settings, dot=padded(3)) == [
        f"Left out the setting {keys}: no memory."
    ]
    assert sim.request("stored").values == stored and saved(sim) == {"dot": padded(3)}


def test_a_setting_waits_for_the_pattern_that_is_in_its_way_to_be_replaced(simulate):
    sim = simulate()
    sim.request("save p 1x1 /2/48 A!")

    def objection(line):
        return "edges=infinite" in line and saved(sim)["p"].rule and "edges: p would not play."

    wide = Packed(300, 1, None, "o298bo!")  # which in turn needs the setting
    said = restored(refusing(sim, objection), {"edges": "infinite"}, p=padded(3), wide=wide)
    assert said == ["Replaced the board's pattern p with the backup's."]
    assert sim.request("stored").values == {"edges": "infinite"}
    assert saved(sim) == {"p": padded(3), "wide": wide}


def test_a_board_that_cannot_store_a_setting_stops_the_restore(simulate):
    sim = simulate()
    sim.faults.fill_disk()
    with pytest.raises(LifeboardError, match="disk is full.*restore again"):
        restored(sim.request, {"fade": 10})
