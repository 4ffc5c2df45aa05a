"""Twenty seconds that visit everything, for the engine that is too slow for rounds."""

from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from lifeboard.config.settings import MODES
from soak.hands import Hands
from soak.owner import TOTALISTIC_RULES, Owner
from soak.watch import Broken

LENGTH_MS = 20_000
PLAY_FRAMES = 70
SETTLE_FRAMES = 3  # for a request or a new mode to finish allocating
COLLECTION_FRAMES = 6  # which an interrupt may make after a request, while nothing is scanned
# A Pico has no room for a full pool, as docs/infinite.md says.
SMALLER_POOL = "Memory is short, so the infinite plane has a smaller pool."


class Stretch(NamedTuple):
    """Frames with no request and no change of mode."""

    what: str
    frames: int
    free_bytes: int
    allocated_bytes: int


class Tour:
    def __init__(self, sim, heap_free):
        """`heap_free()` must not collect garbage: then any allocation changes it."""
        self._sim, self._heap_free = sim, heap_free
        chance = Random(sim.seed)
        self._hands, self._owner = Hands(sim, chance), Owner(sim, chance)
        self._owner.rules = TOTALISTIC_RULES  # since the others' code needs room too
        self.stretches = []

    def run(self):
        sim, hands, owner = self._sim, self._hands, self._owner
        sim.power_on()
        end_ms = sim.time_ms + LENGTH_MS
        for mode in (*MODES[1:], MODES[0]):
            hands.next_mode()
            self._play(mode)
            self._expect(mode=mode)
        for mode in reversed(MODES):
            owner.set(mode=mode)
            with self._stretch(f"{mode}, by request"):
                hands.flip()
                sim.run(10)
            self._expect(mode=mode)
        owner.set(edges="infinite", speed=6, hold_ms=50)
        while not owner.send():  # some rules do not suit the plane
            pass
        self._play("the infinite plane")
        self._expect(edges="infinite")
        while not owner.save():
            pass
        sim.usb_write(bytes(range(4, 256)) + b"\r")
        sim.run(30)
        owner.set(reset_s=1)
        with self._stretch("unattended"):
            sim.run(250)
            sim.advance(max(end_ms - sim.time_ms, 0))
        self._expect(show=True)
        sim.note("power cut")
        sim.power_on()
        owner.audit()

    def _play(self, what):
        with self._stretch(what):
            self._hands.flip()  # which cuts short the spelling of a name
            self._hands.turn()
            self._hands.control()
            self._hands.play(PLAY_FRAMES)

    def _expect(self, **wanted):
        status = self._owner.ask("status")
        notices = [notice for notice in status["notices"] if notice != SMALLER_POOL]
        if notices or status["last_fault"] or status | wanted != status:
            raise Broken("fit", f"the status is {status}, without {wanted}")
        self._sim.run(COLLECTION_FRAMES)

    @contextmanager
    def _stretch(self, what):
        self._sim.run(SETTLE_FRAMES)
        first, free = self._sim.frames, self._heap_free()
        yield
        allocated = free - self._heap_free()
        self.stretches.append(Stretch(what, self._sim.frames - first, free, allocated))
