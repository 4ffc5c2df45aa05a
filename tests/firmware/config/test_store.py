import shutil

import pytest

from lifeboard_tools.sim.repl import execute
from support import DATA, answer, ask, lit


def folder(sim):
    return sim.internals.disk / "lifeboard.data"


def contents(sim):
    names = [line.split()[0] for line in ask(sim, "patterns")[0]]
    return answer(sim, "stored"), {name: ask(sim, "pattern " + name)[0] for name in names}


def test_files_of_format_1_open_whole(start):
    sim = start(powered=False)
    shutil.copytree(DATA / "stored-1", folder(sim))
    sim.power_on()
    settings = {"speed": 1.5, "palette": "ember", "locked": ["clear"]}
    assert contents(sim) == (settings, {"glider": ["bo$2bo$3o!"]})
    assert answer(sim, "set").items() >= settings.items()
    status = answer(sim, "status")
    assert (status["last_fault"], status["notices"]) == ("ValueError: long ago", [])


@pytest.mark.slow
@pytest.mark.parametrize("used", [False, True], ids=["first write", "later write"])
@pytest.mark.parametrize(
    "request_", ["set speed=2 fade=5", "save a 2x1 2o!", "save b 2x1 2o!", "delete a"]
)
def test_a_power_cut_at_any_write_leaves_the_old_or_the_new(start, request_, used):
    def prepared():
        sim = start()
        if used or request_ == "delete a":
            answer(sim, "set speed=1")
            answer(sim, "save a 1x1 o!")
        return sim

    sim = prepared()
    old = contents(sim)
    writes = []
    sim.internals.before_flash_write(lambda: writes.append(1))
    answer(sim, request_)
    sim.power_on()
    new = contents(sim)
    assert old != new and writes
    for number in range(1, len(writes) + 1):
        sim = prepared()
        sim.faults.cut_power_at_write(number)
        sim.usb_write(request_.encode() + b"\r")
        sim.advance(300)
        assert not sim.advance(50), "the power is still on"
        sim.power_on()
        assert contents(sim) in (old, new)
        assert answer(sim, "status")["notices"] == []
        assert isinstance(answer(sim, request_), dict) and contents(sim) == new


def test_setting_what_is_already_stored_writes_nothing(start):
    sim = start()
    answer(sim, "set speed=2")
    sim.internals.before_flash_write(lambda: pytest.fail("it wrote"))
    assert answer(sim, "set speed=2") == {"speed": 2}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["settings", "a.pattern"])
@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "sett',
        b"\xff\xfe\0",
        b"[]",
        b'{"format": 1, "settings": 3}',
        b'{"format": 9}',
        b'{"format": 2, "settings": {}, "width": 1, "height": 1, "rule": null, "rle": "o!"}',
    ],
)
def test_a_damaged_file_is_set_aside_and_reported(start, name, damage):
    sim = start(powered=False)
    folder(sim).mkdir()
    (folder(sim) / name).write_bytes(damage)
    sim.power_on()
    assert lit(sim.advance(500)[-1])
    for _ in range(2):
        assert name + ".damaged" in answer(sim, "status")["notices"][0]
        sim.power_on()
    assert {path.name: path.read_bytes() for path in folder(sim).iterdir()} == {
        name + ".damaged": damage
    }
    assert answer(sim, "set")["speed"] == 3


def test_a_file_that_there_is_no_memory_for_is_left_alone(start):
    sim = start()
    answer(sim, "save a 1x1 o!")
    program = """
from lifeboard.config import files, store
def parse(text):
    raise MemoryError
files.parse = parse
print(store.Store(None).notices, files.names())
"""
    assert execute(sim, program).endswith("stored file a.pattern.'] ['a.pattern']\n")


def test_what_does_not_suit_this_board_is_kept_but_unused(start):
    sim = start(powered=False)
    folder(sim).mkdir()
    (folder(sim) / "settings").write_text('{"format": 1, "settings": {"speed": 30, "fade": 5}}')
    wide = '{"format": 1, "width": 40, "height": 1, "rule": "B3/S23", "rle": "40o!"}'
    (folder(sim) / "wide.pattern").write_text(wide)
    sim.power_on()
    speed, pattern = answer(sim, "status")["notices"]
    assert "speed: 30" in speed and "40x1 does not fit" in pattern
    assert answer(sim, "set").items() >= {"speed": 3, "fade": 5}.items()
    answer(sim, "set fade=6")
    assert contents(sim) == ({"speed": 30, "fade": 6}, {"wide": ["40o!"]})


def test_a_full_disk_is_a_clear_error_with_nothing_lost(start):
    sim = start()
    answer(sim, "set speed=1")
    answer(sim, "save a 1x1 o!")
    before = contents(sim)
    sim.faults.fill_disk()
    for request in ("set speed=2", "save a 2x1 2o!", "save b 1x1 o!"):
        assert "disk is full" in answer(sim, request)
    assert contents(sim) == before and answer(sim, "set")["speed"] == 1
    sim.power_on()
    assert contents(sim) == before
    assert answer(sim, "delete a") == {}


@pytest.mark.slow
def test_the_board_keeps_32_patterns(start):
    sim = start("panel16")
    replies = [answer(sim, f"save p{number} 1x1 o!") for number in range(33)]
    assert replies[:32] == [{}] * 32 and "Delete one" in replies[32]
    assert answer(sim, "save p0 2x1 2o!") == {}
