"""Each invariant can fail: plant a fault in the simulated board's firmware, and hear it named."""

from contextlib import ExitStack

import pytest

from lifeboard_tools.sim import FirmwareError
from soak.rounds import Soak
from soak.watch import Broken, Watched

EACH_FRAME = "        self._output.show()\n"
STORING = '        files.write("settings", {"settings": stored})\n'


@pytest.fixture
def plant(micropython):
    with ExitStack() as stack:

        def make(file, old, new):
            sim = stack.enter_context(Watched("pingpong12", "micropython", seed=7))
            path = sim._engine.flash / "slot_a" / "lifeboard" / file
            source = path.read_text()
            assert source.count(old) == 1
            path.write_text(source.replace(old, new))
            sim.power_on()
            return Soak(sim)

        yield make


def each_frame(statement):
    return "app.py", EACH_FRAME, f"{EACH_FRAME}        {statement}\n"


def test_a_leak_in_the_frame_loop(plant):
    soak = plant(*each_frame('self.kept = (getattr(self, "kept", None),)'))
    with pytest.raises(Broken, match="^heap: .* in the show"):
        soak.empty_room(frames=1)


def test_a_leak_at_each_change_of_mode(plant):
    entered = "        self._entered = True\n"
    leak = '        self.kept = (getattr(self, "kept", None), bytes(1000))\n'
    soak = plant("stage.py", entered, entered + leak)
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
    soak = plant("modes/pace.py", "        return True\n", "        return False\n")
    with pytest.raises(Broken, match="^stuck show: nothing new"):
        soak.empty_room(frames=1)


def test_a_show_that_never_gets_past_a_blinker(plant):
    choosing = "        self._show.choose(self._universe, self._rule, opening=not self._showing)\n"
    soak = plant("modes/life.py", choosing, "")
    soak.owner.ask("send 3x1 3o!")
    with pytest.raises(Broken, match="^stuck show: nothing new"):
        soak.empty_room(frames=1)


def test_a_setting_that_a_power_cut_loses(plant):
    soak = plant("link/edits.py", STORING, "")
    with pytest.raises(Broken, match="^lost setting"):
        soak.storm(cuts=3)


def test_a_file_that_is_not_replaced_atomically(plant):
    soak = plant("link/edits.py", STORING, '        files.remove("settings")\n' + STORING)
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
    soak = plant("link/edits.py", STORING, 2 * STORING)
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
