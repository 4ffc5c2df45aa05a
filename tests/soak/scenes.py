"""Short stories whose endings are known, played on whatever the crowd has left behind."""

from itertools import cycle

from soak.hands import SEEN
from soak.show import lapse
from soak.watch import Broken

AFTER_HOURS_MS = 120_000
DUSK_MS = 1000
HELD_ROUND_MS = 30_000

# Rules under which cells live and die as in Life, and a pattern's objects, by Catagolue's codes.
LIFE_LIKE = ("B3/S23", "Immigration", "QuadLife")
OBJECTS = {
    "3x3 {} bo$2bo$3o!": {"xq4_153"},
    "4x3 {} b2o$o2bo$b2o!": {"xs6_696"},
    "6x6 {} 2o$2o3$3b3o!": {"xs4_33", "xp2_7"},
}
TOUR_PALETTES = ("0000000a1e6effbe5a", "000000ffbe5a")  # gold among blue, and then gold letters
NAMING_MS = 20_000


class Scenes:
    def __init__(self, sim, chance, hands, owner):
        self._sim, self._chance, self._hands, self._owner = sim, chance, hands, owner
        scenes = [self.after_hours, self.recalled_seed, self.faulty_switches]
        self._scenes = cycle([self.named_objects, *scenes] if sim.frees_code else scenes)

    def play_next(self):
        next(self._scenes)()

    # Sleep

    def after_hours(self):
        """A touch wakes the panel, but only `wake` keeps it awake."""
        sim, owner = self._sim, self._owner
        sim.note("after hours")
        owner.set(sleep_s=None)
        sim.run(50)  # a knob may still be settling
        owner.ask("sleep")
        lapse(sim, DUSK_MS)
        self.expect_darkness(frames=20)
        self._hands.flip()
        self._expect("sleep", asleep=False, after_hours=True)
        self.await_sleep()
        self.expect_darkness(frames=20)
        owner.ask("wake")
        sim.skip(AFTER_HOURS_MS)
        self._expect("sleep", asleep=False, after_hours=False)

    def await_sleep(self):
        self._sim.note("nightfall")
        self._sim.skip(1000 * self._owner.setting("sleep_s") or AFTER_HOURS_MS)
        self._expect("sleep", asleep=True)
        lapse(self._sim, DUSK_MS)

    def expect_darkness(self, frames):
        for _ in range(frames):
            if any(self._sim.run(1).data):
                raise Broken("sleep", "an LED is lit")

    # A visitor's pattern

    def named_objects(self):
        """The census finds what was sent, and the wall's tour of it begins and ends."""
        pattern = self._chance.choice(sorted(OBJECTS))
        self._sim.note("named objects")
        self._prepare_life(naming="spell")
        self._owner.ask("send " + pattern.format(self._chance.choice(LIFE_LIKE)))
        if self._owner.audit()["paused"]:
            self._owner.ask("press run")
        self._await("naming", "the tour to begin", self._is_touring)
        objects = self._owner.ask("status")["objects"]
        if {kind["apgcode"] for kind in objects or ()} != OBJECTS[pattern]:
            raise Broken("naming", f"{pattern} is taken for {objects}")
        self._await("naming", "the tour to end", lambda: not self._is_touring())

    def recalled_seed(self):
        """A visitor's seed outlasts the show that takes its place."""
        sim, owner = self._sim, self._owner
        sim.note("recalled seed")
        self._prepare_life()
        owner.ask("send " + self._chance.choice(sorted(OBJECTS)).format("-"))
        sent = sim.request("seed").lines
        owner.ask("press next")
        lapse(sim, 3000)
        self._expect("lost seed", show=True)
        owner.ask("recall")
        self._expect("lost seed", show=False)
        if not sent or (recalled := sim.request("seed").lines) != sent:
            raise Broken("lost seed", f"{sent} came back as {sent and recalled}")

    def _prepare_life(self, **settings):
        """Life on a torus, at the usual pace, that nothing interrupts."""
        self._owner.remove_playlist()
        self._owner.set(
            **dict.fromkeys(("hold_ms", "pause_at", "give_way_s", "reset_s", "sleep_s"))
        )
        self._owner.set(mode="life", edges=None, rule=None, speed=3, locked=None, **settings)

    def _is_touring(self):
        return self._owner.ask("picture")["palette"] in TOUR_PALETTES

    # Switches

    def faulty_switches(self):
        """A jammed control and a chattering switch are listed, and only until they are mended."""
        sim = self._sim
        control = self._chance.choice(sorted(sim.internals.panel.controls))
        cell = self._chance.choice(sorted(sim.internals.panel.switches))
        sim.note("faulty switches", control, cell)
        sim.hold(control)
        sim.faults.chatter(*cell)
        sim.run(300)
        for _ in range(2):
            sim.skip(HELD_ROUND_MS)
            sim.run(2)
        status = self._owner.audit()
        if control not in status["stuck"] or list(cell) not in status["chattering"]:
            raise Broken("untold", f"{control} is jammed and {cell} chatters: {status}")
        sim.hold(control, False)
        sim.faults.chatter(*cell, False)
        sim.run(SEEN)
        self._await("untold", "both to be cleared", lambda: self._is_sound(control), 120_000)

    def _is_sound(self, control):
        status = self._owner.ask("status")
        return control not in status["stuck"] and not status["chattering"]

    # Checks

    def _expect(self, check, **wanted):
        self._sim.run(2)
        status = self._owner.ask("status")
        if status | wanted != status:
            raise Broken(check, f"the status is {status}, without {wanted}")

    def _await(self, check, what, has_happened, patience_ms=NAMING_MS):
        end_ms = self._sim.time_ms + patience_ms
        while not has_happened():
            if self._sim.time_ms > end_ms:
                raise Broken(check, f"waited in vain for {what}: {self._owner.ask('status')}")
            lapse(self._sim, patience_ms // 30)
