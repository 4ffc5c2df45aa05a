"""Each invariant can fail: plant a fault in the simulated board's firmware, and hear it named."""

from contextlib import ExitStack

import pytest

from lifeboard_tools.sim import FirmwareError
from soak import culprits
from soak.rounds import Soak
from soak.watch import Broken, Watched

EACH_FRAME = "        self.upkeep.count_frame(frame_ms)\n"
STORING = 'files.write("settings", {"settings": self.stored})'
RECOVERY = "lifeboard_recovery.py"


@pytest.fixture
def plant(micropython):
    with ExitStack() as stack:

        def make(file, old, new):
            sim = stack.enter_context(Watched("pingpong12", "micropython", seed=7))
            (path,) = sim.internals.disk.rglob(file)
            source = path.read_text()
            assert source.count(old) == 1
            path.write_text(source.replace(old, new))
            sim.power_on()
            return Soak(sim)

        yield make


@pytest.fixture
def plant_for_setbacks(plant):
    def make(file, old, new):
        setbacks = plant(file, old, new).setbacks
        setbacks.prepare()
        return setbacks

    return make


def each_frame(statement):
    return "app.py", EACH_FRAME, f"{EACH_FRAME}        {statement}\n"


def test_a_leak_in_the_frame_loop(plant):
    soak = plant(*each_frame('self.kept = (getattr(self, "kept", None),)'))
    with pytest.raises(Broken, match="^heap: .* in the show"):
        soak.empty_room(frames=1)


def test_a_leak_at_each_change_of_mode(plant):
    started = "        self.starts += 1\n"
    leak = '        self.kept = (getattr(self, "kept", None), bytes(1000))\n'
    soak = plant("mode_manager.py", started, started + leak)
    soak.begin_life()
    soak.hands.next_mode()
    with pytest.raises(Broken, match="^heap: .* since this life began"):
        soak.check_life()


def test_an_overdraw(plant):
    soak = plant("leds/limiter.py", "min(FULL_GAIN, fits, recovered)", "FULL_GAIN")
    with pytest.raises(Broken, match="^overdraw"):
        soak.owner.set(brightness=100)
        soak.player(frames=200)


def test_a_frozen_show(plant):
    soak = plant("modes/common/pace.py", "        return True\n", "        return False\n")
    with pytest.raises(Broken, match="^stuck show: nothing new"):
        soak.empty_room(frames=1)


def test_a_show_that_never_gets_past_a_blinker(plant):
    choosing = "self._show.choose(self._universe, self._chosen_rule, not self.showing)"
    soak = plant("modes/life/__init__.py", choosing, "None")
    soak.owner.ask("send 3x1 3o!")
    with pytest.raises(Broken, match="^stuck show: nothing new"):
        soak.empty_room(frames=1)


def test_a_setting_that_a_power_cut_loses(plant):
    soak = plant("store.py", STORING, "pass")
    with pytest.raises(Broken, match="^lost setting"):
        soak.storm(cuts=12)


def test_a_file_that_is_not_replaced_atomically(plant):
    soak = plant("store.py", STORING, f'files.remove("settings"); {STORING}')
    soak.owner.set(fade=1)
    soak.sim.writes_until_cut = 2
    soak.owner.set(fade=2)
    with pytest.raises(Broken, match="^lost setting"):
        soak.owner.audit()


def test_a_periodic_flash_write(plant):
    soak = plant(*each_frame('now_ms % 1000 < 10 and open("log", "w").close()'))
    soak.sim.run(110)
    with pytest.raises(Broken, match="^flash: .* nobody asked for"):
        soak.owner.audit()


def test_a_store_that_wears_the_flash_twice_as_fast(plant):
    soak = plant("store.py", STORING, f"{STORING}; {STORING}")
    soak.owner.set(fade=1)
    with pytest.raises(Broken, match="^flash: it would wear out"):
        soak.check_wear()


def test_a_frame_loop_that_waits_for_a_stalled_host(plant):
    soak = plant("link/port.py", " and _ready(self._writable)", "")
    with pytest.raises(Broken, match="^stall"):
        soak.stall()


def test_a_crash_when_the_ticks_wrap_is_told_with_its_seed_frame_and_actions(plant):
    soak = plant(*each_frame("assert now_ms >= frame_ms"))
    soak.wrap()
    with pytest.raises(FirmwareError, match="AssertionError"):
        soak.sim.run(50)
    heading, action = soak.sim.story().splitlines()
    assert heading.startswith(f"Seed 7, frame {soak.sim.frames}.")
    assert action.split() == ["1", "tick", "wrap"]


def test_a_title_that_is_not_stored(plant):
    soak = plant("link/changes.py", "pattern, upload.title)", 'pattern, "")')
    soak.owner.save_with_title()
    with pytest.raises(Broken, match="^lost setting"):
        soak.owner.audit()


def test_a_playlist_that_stays_on_one_item(plant):
    soak = plant("player.py", "self._left_ms -= min(context.frame_ms, self._left_ms)", "pass")
    soak.owner.make_playlist()
    with pytest.raises(Broken, match="^stuck show: the playlist"):
        soak.empty_room(frames=1)


def test_a_leak_at_each_item_of_a_playlist(plant):
    begin = "self._begin(cue)\n"
    leak = '        self.kept = (getattr(self, "kept", None), bytes(2000))\n'
    soak = plant("player.py", begin, begin + leak)
    soak.owner.store_playlist(["library glider 2 -", "soup - 2 -"])
    with pytest.raises(Broken, match="^heap: .* after a lap"):
        soak.empty_room(frames=1)


# Scenes


def test_a_sleep_that_leaves_a_glow(plant):
    soak = plant("stage.py", "max(0, self._dusk_ms -", "max(500, self._dusk_ms -")
    with pytest.raises(Broken, match="^sleep: an LED is lit"):
        soak.scenes.after_hours()


def test_an_object_that_is_taken_for_another(plant):
    soak = plant("apgcode.py", "order = code[at] - other[at]", "order = other[at] - code[at]")
    with pytest.raises(Broken, match="^naming: .* is taken for"):
        for _ in range(10):  # a beehive's code has no rival
            soak.scenes.named_objects()


def test_a_recall_that_does_nothing(plant):
    soak = plant("choices.py", 'Job(requests.cells("recall").recall, levers)', "Job(bool, levers)")
    with pytest.raises(Broken, match="^lost seed"):
        soak.scenes.recalled_seed()


def test_a_jam_that_is_never_listed(plant):
    soak = plant("stuck.py", "self._held.advance(ms)", "pass")
    with pytest.raises(Broken, match="^untold: .* is jammed"):
        soak.scenes.faulty_switches()


# Setbacks


def test_a_jam_that_is_waited_out_for_ever(plant_for_setbacks):
    setbacks = plant_for_setbacks("held_control.py", "held_ms += _SCAN_MS", "pass")
    with pytest.raises(Broken, match="^dark: no show"):
        setbacks.jammed_control(locked=False)


def test_a_stray_file_that_is_imported(plant_for_setbacks, monkeypatch):
    monkeypatch.setattr("soak.setbacks.STRAY_NAMES", ("array",))  # `io` would hide the traceback
    setbacks = plant_for_setbacks("boot.py", 'sys.path[:] = [".frozen"]', "pass")
    with pytest.raises(FirmwareError, match="a stray file"):
        setbacks.stray_file()


def test_a_setting_that_is_stored_before_it_is_tried(plant_for_setbacks):
    proposing = "store.propose(values)"
    setbacks = plant_for_setbacks("link/changes.py", proposing, f"{proposing}; store.commit()")
    with pytest.raises(Broken, match="^not refused"):
        setbacks.impossible_requests()


def test_an_unfit_stored_file_that_is_dropped(plant_for_setbacks):
    listing = "if name.endswith(ending)"
    dropping = f"{listing} and self.pattern(name[: -len(ending)]).width < 99"
    setbacks = plant_for_setbacks("store.py", listing, dropping)
    with pytest.raises(Broken, match="^lost setting"):
        setbacks.unfit_stored_file()


def test_a_name_that_passes_for_a_replys_last_line(plant_for_setbacks):
    setbacks = plant_for_setbacks("link/dialogue.py", '("ok ", "error ")', "()")
    with pytest.raises(Broken, match="^broken reply"):
        setbacks.awkward_names()


def test_printing_that_lands_inside_a_reply(plant_for_setbacks):
    queueing = "lines.append(self._prefix + line)"
    at_once = '__import__("lifeboard.link.port").link.port.sys.stdout.write(line + "\\r\\n")'
    setbacks = plant_for_setbacks("console.py", queueing, at_once)
    with pytest.raises(Broken, match="^broken reply"):
        setbacks.printing_mode()


def test_printing_that_is_dropped(plant_for_setbacks):
    setbacks = plant_for_setbacks("console.py", "lines.append(self._prefix + line)", "pass")
    with pytest.raises(Broken, match="^untold: what .* prints"):
        setbacks.printing_mode()


def test_a_failed_mode_that_keeps_the_panel(plant_for_setbacks):
    setbacks = plant_for_setbacks("own_mode.py", "self._on_failure()", "pass")
    with pytest.raises(Broken, match="^dark: no show"):
        setbacks.failing_mode(culprits.EXITING)


def test_a_failed_mode_that_leaves_no_traceback(plant_for_setbacks):
    setbacks = plant_for_setbacks("own_mode.py", "sys.print_exception(error, trace)", "1 // 0")
    with pytest.raises(Broken, match="^untold: no notice says 'Traceback'"):
        setbacks.failing_mode(culprits.EXITING)


def test_a_hanging_mode_that_is_never_left_out(plant_for_setbacks):
    setbacks = plant_for_setbacks("supervisor.py", "suspects.leave_out(store, board)", "pass")
    with pytest.raises(Broken, match="^dark: no show"):
        setbacks.hanging_mode()


def test_a_bad_update_that_is_tried_for_ever(plant_for_setbacks):
    setbacks = plant_for_setbacks(RECOVERY, "_MOST_TRIES = 3", "_MOST_TRIES = 999")
    with pytest.raises(Broken, match="^dark: a bad update is still on trial"):
        setbacks.bad_update(culprits.HANG, "hung")


def test_a_bad_update_that_is_undone_without_its_reason(plant_for_setbacks):
    setbacks = plant_for_setbacks(RECOVERY, "return begun, failure", 'return begun, ""')
    with pytest.raises(Broken, match="^untold: the last fault lacks"):
        setbacks.bad_update("1 // 0", "ZeroDivisionError")
