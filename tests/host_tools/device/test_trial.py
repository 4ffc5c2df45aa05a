"""What a board does with an update by itself, once the host has gone."""

import json
from itertools import count

import pytest

from lifeboard.startup.trial import NOTICE, TRIAL, TRIES
from lifeboard_tools import boards, slot
from lifeboard_tools.device import plan, survey, update
from support import answer, board, first_release
from support.folder_board import PORT, own_mode_in_force, read_files, replace_folder, write_files

TRIAL_MS = 2500
THREE_HANGS_MS = 28_000

HANG = "__import__('time').sleep(99)"
IN_A_FRAME = """
def run(self, link, watchdog, run=App.run, frames=[0]):
    def feed(frame_ms, feed=watchdog.feed):
        frames[0] += 1
        if frames[0] == 100:
            {}
        feed(frame_ms)
    watchdog.feed = feed
    run(self, link, watchdog)
App.run = run
"""
# The file that is spoilt, what is added to it, and what `status` must then say.
FAULTS = {
    "crash at import": ("lifeboard/__init__.py", "1 / 0", "ZeroDivisionError"),
    "syntax": ("lifeboard/startup/supervisor.py", "def (", "SyntaxError"),
    "hang at import": ("lifeboard/__init__.py", HANG, "It hung"),
    "exit at start": ("lifeboard/app.py", "raise SystemExit", "SystemExit"),
    "crash in a frame": ("lifeboard/app.py", IN_A_FRAME.format("1 / 0"), "ZeroDivisionError"),
    "hang in a frame": ("lifeboard/app.py", IN_A_FRAME.format(HANG), "It hung"),
    "bad description": ("board.json", "}", "description is bad"),
}


def new_slot(preset="pingpong12"):
    return slot.build_loose_slot(boards.Description.of(board(preset, name="new")))


def spoilt(fault, preset="pingpong12"):
    path, addition, _ = FAULTS[fault]
    files = new_slot(preset)
    return files | {path: files[path] + b"\n" + addition.encode()}


def put_on_trial(sim, files):
    sim.raise_crashes = False
    write_files(sim.internals.disk / "slot_b", files)
    sim.internals.put_files({TRIAL: b"slot_b"})


def switch_on(sim, ms):
    sim.power_off()
    sim.internals.apply_power()
    sim.advance(ms)


def assert_settled_on(sim, name):
    """The board runs that slot, and will at the next power-up. Return its status."""
    status = answer(sim, "status")
    assert (status["slot"], status["state"]) == (name, "running")
    assert (sim.internals.disk / "lifeboard.slot").read_text() == name
    assert not (sim.internals.disk / TRIAL).exists()
    return status


def test_a_good_update_is_accepted_once_it_has_run(start):
    sim = start(powered=False)
    put_on_trial(sim, new_slot())
    sim.power_on()
    assert answer(sim, "status")["notices"] == [NOTICE]
    sim.advance(TRIAL_MS)
    status = assert_settled_on(sim, "slot_b")
    assert (status["notices"], status["last_fault"]) == ([], None)
    assert not (sim.internals.disk / TRIES).exists()
    for _ in range(2):  # from now on a crash is an ordinary one
        sim.faults.crash()
        sim.advance(300)
    assert_settled_on(sim, "slot_b")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "preset"),
    [(fault, "pingpong12") for fault in FAULTS] + [("hang in a frame", "esp32-12")],
)
def test_a_bad_update_is_undone_with_the_reason(start, fault, preset):
    sim = start(preset, powered=False)
    put_on_trial(sim, spoilt(fault, preset))
    switch_on(sim, THREE_HANGS_MS if "hang" in fault else 3500)
    status = assert_settled_on(sim, "slot_a")
    assert status["last_fault"].startswith("The update in slot_b did not run")
    assert FAULTS[fault][2] in status["last_fault"] and len(status["last_fault"]) <= 600
    assert status["notices"] == []  # the update's crashes are not held against the old slot


def test_an_update_for_another_processor_is_undone(simulate, micropython):
    sim = simulate(engine="micropython", powered=False)
    put_on_trial(sim, slot.build_slot(boards.load("pingpong12"), "armv6m"))
    switch_on(sim, 1000)
    assert "incompatible .mpy" in assert_settled_on(sim, "slot_a")["last_fault"]


@pytest.mark.slow
def test_power_cuts_do_not_condemn_a_good_update(start):
    sim = start(powered=False)
    put_on_trial(sim, new_slot())
    for _ in range(5):
        switch_on(sim, 200)
    sim.advance(TRIAL_MS)
    assert assert_settled_on(sim, "slot_b")["last_fault"] is None


@pytest.mark.slow
@pytest.mark.parametrize("fault", [None, "crash at import"])
def test_a_cut_at_any_write_of_a_trial_changes_nothing_in_the_end(simulate, micropython, fault):
    sim = simulate(engine="micropython", powered=False)
    disk = read_files(sim.internals.disk)
    for write in count(1):
        sim.internals.put_files(disk)
        for leftover in (TRIES, "lifeboard.data/fault"):
            (sim.internals.disk / leftover).unlink(missing_ok=True)
        put_on_trial(sim, spoilt(fault) if fault else new_slot())
        sim.faults.cut_power_at_write(write)
        switch_on(sim, 700 if fault else TRIAL_MS)
        if sim.internals.is_powered:  # there were fewer writes than that
            break
        switch_on(sim, 700 if fault else TRIAL_MS)
        status = assert_settled_on(sim, "slot_a" if fault else "slot_b")
        assert ("went back" in str(status["last_fault"])) == bool(fault)
    assert write > 4


def test_on_a_full_disk_the_old_slot_runs(start):
    sim = start(powered=False)
    put_on_trial(sim, spoilt("crash at import"))
    sim.faults.fill_disk()
    sim.power_on()
    assert answer(sim, "status")["slot"] == "slot_a"


@pytest.mark.slow
def test_an_own_mode_that_hangs_does_not_condemn_an_update(start):
    sim = start(powered=False)
    put_on_trial(sim, new_slot())
    sim.internals.put_files(own_mode_in_force("__init__", HANG))
    switch_on(sim, 16_500 + TRIAL_MS)
    assert assert_settled_on(sim, "slot_b")["mode"] == "life"


@pytest.mark.slow
def test_a_power_cut_in_the_last_try_is_not_a_failure(start):
    sim = start(powered=False)
    put_on_trial(sim, new_slot())
    sim.internals.put_files(own_mode_in_force("__init__", HANG))
    switch_on(sim, 16_500)
    assert NOTICE in answer(sim, "status")["notices"]
    switch_on(sim, 16_500 + TRIAL_MS)
    assert_settled_on(sim, "slot_b")


def test_a_jammed_control_does_not_condemn_an_update(start):
    sim = start(powered=False)
    put_on_trial(sim, new_slot())
    sim.hold("clear")
    sim.advance(10)
    switch_on(sim, TRIAL_MS)
    assert_settled_on(sim, "slot_b")


@pytest.mark.parametrize("fault", [None, "hang in a frame"])
def test_an_update_onto_the_first_release(start, pico, tmp_path, fault):
    description = json.dumps(board(defaults=None)).encode()  # which would name later settings
    old = first_release.firmware(tmp_path / "release") | {"board.json": description}
    write_files(pico.folder / "slot_a", old)
    write_files(pico.folder, {"main.py": first_release.FIRST_MAIN, "lifeboard.slot": b"slot_a"})
    pico.passes_trials = False
    update.apply(PORT, plan.make(survey.take(PORT), spoilt(fault) if fault else new_slot()))

    sim = start(powered=False)
    replace_folder(sim.internals.disk, pico.folder)
    switch_on(sim, THREE_HANGS_MS if fault else TRIAL_MS)
    status = assert_settled_on(sim, "slot_a" if fault else "slot_b")
    assert ("went back to slot_a.\nIt hung" in str(status["last_fault"])) == bool(fault)


def test_the_first_releases_main_starts_this_firmware(start):
    sim = start(powered=False)
    sim.internals.put_files({"main.py": first_release.FIRST_MAIN})
    (sim.internals.disk / slot.RECOVERY).unlink()
    sim.power_on()
    assert assert_settled_on(sim, "slot_a")["last_fault"] is None
