"""The real mpremote, against the simulator."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from threading import Event

import pytest

from lifeboard import VERSION
from lifeboard_tools import boards, slot
from lifeboard_tools.device import flash, plan, survey, update
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import Simulator
from lifeboard_tools.sim.server import Server
from support import board, first_release
from support.folder_board import PORT, X64, head_start, mpy, read_files, replace_folder, write_files
from support.story import first_day, lifeboard

NEW = boards.load("pingpong12")
OLD = boards.Description.of(board(name="old"))
SETTINGS = {"lifeboard.data/settings": b'{"format": 1, "settings": {"palette": "ember"}}'}
THEIRS = b"print('their program')"
SPARE_THE_UPLOADS = """
import pathlib, sys
from lifeboard_tools import slot
for path, data in slot.build_firmware("x64").items():
    pathlib.Path(sys.argv[1], path).write_bytes(data)
"""


@pytest.fixture
def sim(micropython):
    with Simulator("pingpong12", engine="micropython", blank=True, powered=False) as sim:
        yield sim


def new_slot():
    return slot.build_slot(NEW, "x64")


def old_slot():
    """It differs in version and description, and has source where the new one is compiled."""
    files = slot.build_slot(OLD, "x64")
    del files["lifeboard/__init__.mpy"]
    source = slot.build_firmware()["lifeboard/__init__.py"]
    return files | {"lifeboard/__init__.py": source.replace(VERSION.encode(), b"0.0")}


def under(name, files):
    return {f"{name}/{path}": data for path, data in files.items()}


def ask(sim, request):
    sim.usb_write(f"#t {request}\r".encode())
    heard = b""
    for _ in range(100):
        sim.advance(10)
        heard += sim.usb_read()
        if b"#t ok " in heard and heard.endswith(b"\n"):
            return json.loads(heard.partition(b"#t ok ")[2])
    raise AssertionError(heard)


def boot(sim):
    """What runs at power-up."""
    sim.usb_read()
    sim.power_on()
    sim.advance(10)
    if b"their program" in sim.usb_read():
        return "theirs"
    status = ask(sim, "status")
    assert status["state"] == "running" and status["last_fault"] is None
    assert ask(sim, "stored") == {"palette": "ember"}
    return status["version"], status["name"]


def disks_during_update(sim, folder):
    """The disk as a power cut would leave it before each write, and after the last."""
    disks = []

    def snapshot():
        disks.append(shutil.copytree(sim.internals.disk, folder / f"cut{len(disks)}"))

    sim.power_on()
    sim.internals.before_flash_write(snapshot)
    with Server(sim) as server:
        update.apply(server.url, plan.make(survey.take(server.url), new_slot()))
    sim.advance(2500)  # the trial
    sim.power_off()
    snapshot()
    sim.internals.before_flash_write(None)
    return disks


def test_a_blank_board_is_flashed_used_and_flashed_again(sim, tmp_path):
    sim.power_on()
    first_day(sim, tmp_path)


def test_the_cpython_engine_is_flashed_with_source():
    with Simulator("pingpong12", blank=True) as sim, Server(sim) as server:
        head_start(sim, None)
        said = lifeboard("flash", "--board", "pingpong12", "--port", server.url).stdout
        assert "is installed, and is running" in said
        assert read_files(sim.internals.disk) == slot.fresh_install(slot.build_slot(NEW))


def test_an_owners_files_do_not_get_in_the_way_of_flashing(sim):
    names = ("binascii", "hashlib", "machine", "os", "time")
    strays = {f"{name}.py": b"raise ValueError('a stray file')" for name in names}
    sim.internals.put_files(slot.fresh_install(old_slot()) | strays)
    sim.power_on()
    with Server(sim) as server:
        assert flash.flash(server.url, NEW).status["slot"] == "slot_b"
        assert not flash.flash(server.url, NEW).plan.changes_anything


def test_flash_says_why_an_update_was_undone(sim, monkeypatch):
    sim.internals.put_files(slot.fresh_install(new_slot()))
    sim.raise_crashes = False
    sim.power_on()
    broken = new_slot() | {"lifeboard/__init__.py": b"raise ValueError('broken')"}
    monkeypatch.setattr(slot, "build_slot", lambda *_: broken)
    with Server(sim) as server:
        said = lifeboard("flash", "--port", server.url, fails=True).stderr
    assert "went back to slot_a" in said and "ValueError: broken" in said
    assert ask(sim, "status")["state"] == "running"


def test_a_slot_for_another_processor_says_to_flash_which_cures_it(sim):
    sim.internals.put_files(slot.fresh_install(slot.build_slot(NEW, "armv6m")))
    write_files(sim.internals.disk / "slot_b", slot.build_firmware("x64"))  # spares the uploads
    sim.raise_crashes = False
    sim.power_on()
    with Server(sim) as server:
        assert "run `lifeboard flash`" in lifeboard("status", "--port", server.url).stdout
        assert "run `lifeboard flash`" in lifeboard("get", "--port", server.url, fails=True).stderr
        assert "is running" in lifeboard("flash", "--port", server.url).stdout


def test_the_first_releases_host_can_flash_a_board_that_is_in_a_trial(sim, tmp_path):
    plain = boards.Description.of(board(defaults=None))  # which would name later settings
    sim.internals.put_files(slot.fresh_install(slot.build_slot(plain, "x64")))
    write_files(sim.internals.disk / "slot_b", old_slot())
    sim.internals.put_files({"lifeboard.slot.trial": b"slot_b"})
    sim.power_on()
    sim.usb_write(b"\x03")
    sim.advance(100)
    first_release.python(tmp_path, SPARE_THE_UPLOADS, sim.internals.disk / "slot_b")
    with Server(sim) as server:
        command = "from lifeboard_tools.cli import main; main()"
        said = first_release.python(tmp_path, command, "flash", "--port", server.url)
    assert "is installed, and is running" in said


def test_a_strangers_watchdog_does_not_reset_the_board_under_mpremote(sim):
    theirs = b"""
import machine, time
watchdog = machine.WDT(timeout=1000)
while True:
    watchdog.feed()
    time.sleep_ms(100)
"""
    # All else is in place, so that the update is short.
    sim.internals.put_files(slot.fresh_install(new_slot()) | {"main.py": theirs})
    sim.power_on()
    with Server(sim) as server:
        found = survey.take(server.url)
        with server.paused():
            sim.advance(2000)
            sim.usb_write(b"print(6 * 7)\r")
            sim.advance(50)
            assert b"42" in sim.usb_read()
        update.apply(server.url, plan.make(found, new_slot()))
    assert (sim.internals.disk / "main.py.bak").read_bytes() == theirs
    sim.power_on()
    assert ask(sim, "status")["state"] == "running"


def stale_slot():
    """An idle slot that needs each kind of write: removals, copies and uploads."""
    files = {path: data for path, data in old_slot().items() if "/modes" not in path}
    return files | {"lifeboard/gone/x.py": b"?", "lifeboard/core.pack": b"half"}


@pytest.mark.parametrize("before", ["old", "theirs"])
def test_a_cut_at_any_write_leaves_wholly_old_or_wholly_new(sim, tmp_path, request, before):
    if before == "old":
        files = slot.fresh_install(old_slot()) | under("slot_b", stale_slot())
        old, filled = ("0.0", "old"), "slot_b"
    else:
        files = {"main.py": THEIRS} | under("slot_a", old_slot())
        old, filled = "theirs", "slot_a"
    sim.internals.put_files(files | SETTINGS)
    disks = disks_during_update(sim, tmp_path)
    finished = read_files(disks[-1])
    untouched = {path: data for path, data in files.items() if not path.startswith(filled)}
    backup = {"main.py.bak": THEIRS} if before == "theirs" else {}
    switched = slot.fresh_install({}) | {"lifeboard.slot": filled.encode()}
    assert finished == untouched | SETTINGS | under(filled, new_slot()) | switched | backup

    pico = request.getfixturevalue("pico")
    pico.python._mpy = mpy(X64)
    booted = []
    for disk in disks:
        sim.power_off()
        replace_folder(sim.internals.disk, disk)
        booted.append(boot(sim))
        replace_folder(pico.folder, disk)
        flash.flash(PORT, NEW)
        assert pico.files == finished, disk.name
    assert len(disks) > 10
    assert [what for what, _ in groupby(booted)] == [old, (VERSION, "pingpong12")]


def test_a_pulled_cable_is_explained_and_flashing_recovers_even_from_safe_mode(sim):
    sim.internals.put_files(slot.fresh_install(old_slot()) | SETTINGS)
    sim.power_on()
    pulled = Event()

    def pull():
        if (sim.internals.disk / "slot_b/lifeboard/life.pack").exists():
            sim.power_off()
            pulled.set()

    sim.internals.before_flash_write(pull)
    with ThreadPoolExecutor() as pool:
        with Server(sim) as server:
            flashing = pool.submit(flash.flash, server.url, NEW)
            assert pulled.wait(60)
        with pytest.raises(LifeboardError, match="Check the USB cable.*\nNothing is lost"):
            flashing.result()
    sim.internals.before_flash_write(None)
    assert boot(sim) == ("0.0", "old")

    sim.hold("clear")
    sim.advance(10)  # past the bounce
    sim.power_on()
    sim.advance(100)
    sim.hold("clear", False)
    assert ask(sim, "status")["state"] == "safe mode"
    with Server(sim) as server:
        lifeboard("flash", "--board", "pingpong12", "--port", server.url)
    assert boot(sim) == (VERSION, "pingpong12")
