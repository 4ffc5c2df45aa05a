"""What could keep a wall dark: jams, odd settings, buggy modes, stray files and bad updates.

After each, the LEDs must show the show again in time, and the board must hold all that the owner
stored. Only then is the cause taken away.
"""

import json
import shutil
from contextlib import contextmanager
from functools import partial

from lifeboard_tools.device.link import GarbledError
from soak import culprits
from soak.show import await_show
from soak.watch import Broken

# How long each may hold the show up, beyond the time that any show has to get going.
JAM_MS = 6000
HUNG_MODE_MS = 20_000
BAD_UPDATE_MS = 30_000

# Settings under which the show is quick to recognise. The rest stay as the crowd left them.
LIVELY = {"mode": "life", "speed": 6, "brightness": 100, "show_generations": 4, "reset_s": 86_400}

FILLS_THE_PLANE = "B0123478/S01234678"
STRAY_NAMES = ("array", "binascii", "io", "json", "machine", "os", "random", "select", "time")
TRIAL = "lifeboard.slot.trial"


class Setbacks:
    def __init__(self, sim, chance, hands, owner):
        self._sim, self._chance, self._hands, self._owner = sim, chance, hands, owner
        self._flash = sim.internals.disk
        self.frames = self.sets = 0

    def throw_each(self):
        """One of every kind, in any order."""
        kinds = [
            partial(self.jammed_control, locked=False),
            partial(self.jammed_control, locked=True),
            self.impossible_requests,
            self.greedy_requests,
            self.unfit_stored_file,
            partial(self.failing_mode, culprits.RAISING),
            partial(self.failing_mode, culprits.EXITING),
            partial(self.failing_mode, culprits.NONSENSE),
            self.printing_mode,
            self.hanging_mode,
            self.awkward_names,
            self.stray_file,
            partial(self.bad_update, "1 // 0", "ZeroDivisionError"),
            partial(self.bad_update, culprits.HANG, "hung"),
        ]
        self._chance.shuffle(kinds)
        first_frame = self._sim.frames
        self.prepare()
        for kind in kinds:
            kind()
        self._owner.audit()
        self.frames += self._sim.frames - first_frame
        self.sets += 1

    def prepare(self):
        """Have the show running, with a pattern and some settings that could be lost."""
        for knob in ("speed", "brightness"):
            self._sim.turn(knob, 1)
        self._owner.remove_playlist()
        self._owner.use_colours()
        self._owner.set(**LIVELY, dimmer=None, sleep_s=None)
        while not self._owner.patterns:
            self._owner.save()
        self._sim.power_on()

    # What is stuck, or lying about

    def jammed_control(self, locked):
        """An unlocked one is always one of the two that mean something at power-up."""
        sim = self._sim
        fitted = sim.internals.panel.controls
        control = self._chance.choice(("clear", "mode", *(fitted if locked else ())))
        self._owner.set(locked=[control] if locked else [])
        sim.note("jammed control", control, "locked" if locked else "")
        sim.hold(control)
        sim.run(self._chance.randint(1, 20))
        self._cut_power_and_await_show(0 if locked else JAM_MS)
        self._audit(notice=None if locked else f"{control} control")
        sim.hold(control, False)

    def stray_file(self):
        path = self._chance.choice(("", "lib/")) + self._chance.choice(STRAY_NAMES) + ".py"
        self._sim.note("stray file", path)
        with self._file(path, "raise ValueError('a stray file')"):
            self._cut_power_and_await_show()
            self._audit()

    # What the board cannot run

    def impossible_requests(self):
        sim, owner = self._sim, self._owner
        sim.note("impossible requests")
        statement = self._chance.choice([*culprits.RAISING, *culprits.EXITING])
        with self._own_mode(statement, "__init__") as mode:
            self._expect_refusal(owner.set, mode=mode, fade=self._chance.randrange(100))
        self._expect_refusal(owner.set, rule=FILLS_THE_PLANE, edges="infinite")
        owner.set(rule=None, edges="infinite")
        self._expect_refusal(owner.save_as, "flood", f"3x1 {FILLS_THE_PLANE}", "3o!")
        owner.set(edges="torus")
        self._expect_refusal(owner.save_as, "wide", "200x1 -", "200o!")
        self._await_show()
        self._audit()

    def greedy_requests(self):
        """Whether these fit depends on the chip. What is taken must run, and can be undone."""
        owner = self._owner
        rule = f"/2/{self._chance.choice((34, 48, 256))}"
        self._sim.note("greedy requests", rule)
        owner.set(rule=None, edges="torus")
        requests = [
            partial(owner.set, edges="infinite"),
            partial(owner.set, rule=rule),
            partial(owner.save_as, "greedy", f"3x3 {rule}", "3A!"),
        ]
        owner.expects_shortage = True
        for request in self._chance.sample(requests, len(requests)):
            request()
        self._cut_power_and_await_show()
        self._audit()
        if "greedy" in owner.patterns:
            owner.delete("greedy")
        if not owner.set(rule=None, edges=None):
            raise Broken("lost setting", "rule and edges cannot be set to their defaults")
        owner.expects_shortage = False
        self._sim.power_on()  # Life keeps the room that any rule took

    def unfit_stored_file(self):
        """As other firmware, or another description, might have left it."""
        owner = self._owner
        unfit, notice = self._chance.choice(
            (
                ({"rule": FILLS_THE_PLANE, "edges": "infinite"}, "not in use"),
                ({"speed": 1000}, "not in use"),
                ({"mode": "gone.py"}, "gone.py"),
            )
        )
        self._sim.note("unfit stored file", unfit)
        owner.set(edges="torus")
        before = {name: owner.settings.get(name) for name in unfit}
        owner.settings, owner.patterns = owner.settings | unfit, owner.patterns | {"old": "200o!"}
        self._store("settings", settings=owner.settings)
        self._store("old.pattern", width=200, height=1, rule=None, rle="200o!")
        self._cut_power_and_await_show()
        self._audit(notice=notice, passed_over=unfit)
        owner.delete("old")
        owner.set(**before)

    # What could be taken for part of a reply

    def awkward_names(self):
        """Read as the first release's host does: the first line that begins so ends the reply."""
        sim, owner = self._sim, self._owner
        sim.note("awkward names")
        for name in ("error", "ok"):
            owner.save_as(name, "3x1 -", "3o!")
        sim.usb_write(b"\r#names patterns\r")
        sim.run(20 + 5 * len(owner.patterns))
        lines = sim.usb_read().decode().splitlines()
        endings = [line for line in lines if line.startswith(("#names ok ", "#names error "))]
        if endings != ["#names ok {}"]:
            raise Broken("broken reply", f"these all look like its last line: {endings}")
        self._cut_power_and_await_show()
        self._audit()
        for name in ("error", "ok"):
            owner.delete(name)

    def printing_mode(self):
        sim, statement = self._sim, self._chance.choice(culprits.PRINTING)
        sim.note("printing mode", statement)
        with self._own_mode(statement, self._chance.choice(("update", "draw"))) as mode:
            self._choose(mode)
            try:
                status = self._owner.audit()
            except GarbledError as error:
                raise Broken("broken reply", error) from None
            sim.run(20)
            if status["mode"] != mode or f"{mode}: ".encode() not in sim.usb_read():
                raise Broken("untold", f"what {mode} prints does not reach USB: {status}")
            self._choose("life")
        self._await_show()

    # What crashes or hangs

    def failing_mode(self, misdeeds):
        sim, statement = self._sim, self._chance.choice(sorted(misdeeds))
        methods = ("update", "draw", "touch", "configure")
        method, frames = self._chance.choice(methods), self._chance.randint(2, 40)
        sim.note("failing mode", f"{statement} in {method}, after {frames} frames")
        with self._own_mode(statement, method, frames) as mode:
            self._choose(mode)
            sim.run(frames)
            if method == "touch":
                self._hands.flip()
            elif method == "configure":
                self._owner.set(fade=self._chance.randrange(100))
            self._await_show()
            status = self._audit(notice=misdeeds[statement])
            self._expect_notice(status, "Traceback")
            self._choose("life")

    def hanging_mode(self):
        """It is stored, so it hangs again after the watchdog's restart. The third start is bare."""
        sim = self._sim
        method, frames = self._chance.choice(("update", "draw")), self._chance.randint(20, 60)
        sim.note("hanging mode", f"in {method}, after {frames} frames")
        with self._own_mode(culprits.HANG, method, frames) as mode:
            self._choose(mode)
            with sim.outage():
                await_show(sim, sim.time_ms + HUNG_MODE_MS)
            self._audit(notice="hung twice", fault="hung", passed_over=self._owner.settings)
            self._choose("life")
        self._forget_fault()

    def bad_update(self, statement, reason):
        chance = self._chance
        feeds = chance.choice((0, chance.randint(1, 10), chance.randint(11, 60)))
        self.bad_update_after(feeds, statement, reason)

    def bad_update_after(self, feeds, statement, reason):
        """The host has put it on trial, and gone."""
        sim, chance, flash = self._sim, self._chance, self._flash
        cut = chance.choice(("no cut", "a cut", "a cut in a write"))
        sim.note("bad update", f"{statement} after {feeds} feeds, with {cut}")
        sim.power_off()
        shutil.copytree(flash / "slot_a", flash / "slot_b")
        culprits.spoil(flash / "slot_b", statement, feeds)
        (flash / TRIAL).write_text("slot_b")
        with sim.outage():
            sim.switch_on()
            if cut == "a cut":
                sim.advance(chance.uniform(0, 24_000 if statement == culprits.HANG else 30 * feeds))
                sim.switch_on()
            elif cut == "a cut in a write":
                sim.writes_until_cut = chance.randint(1, 8)
            due_ms = self._await_end_of_trial()
            sim.writes_until_cut = 0
            await_show(sim, due_ms)
        status = self._audit(fault=reason)
        if status["slot"] != "slot_a" or "went back" not in status["last_fault"]:
            raise Broken("untold", f"it does not say that it went back: {status}")
        shutil.rmtree(flash / "slot_b")
        (flash / "lifeboard.slot.tries").unlink(missing_ok=True)  # as the next `flash` would
        self._forget_fault()

    def _await_end_of_trial(self):
        """Return when the old slot is due, which a power cut puts off."""
        sim = self._sim
        due_ms = sim.time_ms + BAD_UPDATE_MS
        while (self._flash / TRIAL).exists():
            if sim.time_ms > due_ms:
                raise Broken("dark", f"a bad update is still on trial after {BAD_UPDATE_MS} ms")
            sim.advance(50)
            if not sim.powered:
                sim.switch_on()
                due_ms = sim.time_ms + BAD_UPDATE_MS
        return due_ms

    # Checks

    def _await_show(self):
        await_show(self._sim, self._sim.time_ms)

    def _cut_power_and_await_show(self, delay_ms=0):
        sim = self._sim
        sim.note("power cut")
        with sim.outage(may_crash=False):
            sim.switch_on()
            await_show(sim, sim.time_ms + delay_ms)

    def _audit(self, notice=None, fault=None, passed_over=()):
        status = self._owner.audit(fault, passed_over)
        if (status["mode"], status.get("show")) != ("life", True):
            raise Broken("dark", f"what the LEDs show is not Life's show: {status}")
        if notice:
            self._expect_notice(status, notice)
        return status

    def _expect_notice(self, status, words):
        if not any(words in notice for notice in status["notices"]):
            raise Broken("untold", f"no notice says {words!r}: {status['notices']}")

    def _expect_refusal(self, request, *args, **values):
        writes = self._sim.asked_writes
        if request(*args, **values) or self._sim.asked_writes > writes:
            raise Broken("not refused", f"it took or stored {args or values}")

    # The owner at work

    def _choose(self, mode):
        if not self._owner.set(mode=mode):
            raise Broken("lost setting", f"mode={mode} was refused")

    @contextmanager
    def _file(self, path, text):
        file = self._flash / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        yield
        file.unlink()

    @contextmanager
    def _own_mode(self, statement, method, frames=0):
        """Each has a new name, since an ESP32 loads a file only once between restarts."""
        name = f"mine{self._sim.frames}.py"
        with self._file(f"modes/{name}", culprits.own_mode(statement, method, frames)):
            yield name

    def _store(self, name, **values):
        (self._flash / "lifeboard.data" / name).write_text(json.dumps({"format": 1} | values))

    def _forget_fault(self):
        """So that any later fault is seen to be new."""
        (self._flash / "lifeboard.data" / "fault").unlink()
        self._sim.power_on()
