"""What visitors do to the panel."""

from soak.watch import FRAME_MS
from support import SEEN_MS

SEEN = SEEN_MS // FRAME_MS
WITHIN_A_MODE = ("run", "step", "back", "restart", "clear", "random", "rule")


class Hands:
    def __init__(self, sim, chance):
        self._sim, self._chance = sim, chance
        self._switches = sorted(sim.internals.panel.switches)

    def play(self, frames):
        """Anything that keeps to the present mode."""
        end = self._sim.frames + frames
        while self._sim.frames < end:
            self._chance.choice((self.flip, self.flip, self.sweep, self.control, self.turn))()
            self._sim.run(self._chance.choice((1, 1, 5, 20)))

    def flip(self, count=1):
        sim, cells = self._sim, self._chance.sample(self._switches, count)
        sim.note("flip", *cells)
        for _ in range(2 if sim.internals.panel.momentary else 1):
            for cell in cells:
                sim.flip(*cell)
            sim.run(SEEN)

    def sweep(self):
        self.flip(self._chance.randint(2, len(self._switches)))

    def turn(self):
        knob = self._chance.choice(("speed", "brightness"))
        position = self._chance.choice((0, 1, 1, round(self._chance.random(), 2)))
        self._sim.note("knob", knob, position)
        self._sim.turn(knob, position)

    def wear(self):
        """From now on every contact bounces for so long."""
        ms = self._chance.choice((0, 0, 1, 5))
        self._sim.note("bounce", ms, "ms")
        self._sim.faults.bounce(ms)

    def control(self):
        self.press(self._chance.choice(WITHIN_A_MODE))

    def next_mode(self):
        self.press("mode")

    def mash(self):
        """Several controls at once, some for long enough to count as held."""
        names = self._chance.sample((*WITHIN_A_MODE, "mode"), self._chance.randint(1, 4))
        self.press(*names, frames=self._chance.choice((1, 2, SEEN, 110)))

    def press(self, *names, frames=SEEN):
        self._sim.note("control", *names, f"for {frames} frames")
        for held in (True, False):
            for name in names:
                self._sim.hold(name, held)
            self._sim.run(frames if held else SEEN)
