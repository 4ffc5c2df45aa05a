"""What comes down the USB cable, and the owner's own record of what the board should hold."""

from lifeboard.config.settings import CONTROLS, MODES
from lifeboard_tools.errors import LifeboardError
from soak.watch import Broken
from support import ask

RULES = (
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B0123478/S01234678",
    "/2/3",
    "345/2/4",
    "B2/S34H",
    "B13/S012V",
)
CHOICES = {
    "speed": (0.25, 1.5, 4, 6),
    "brightness": (5, 30, 100, 100),
    "palette": ("aurora", "ember", "lagoon", "orchid", "ffffff,ffffff,ffffff"),
    "fade": (0, 40, 100),
    "rule": RULES,
    "rules": ([], list(RULES[:2]), list(RULES)),
    "edges": ("torus", "plane", "klein", "cross", "infinite", "infinite"),
    "window": ("fixed", "follow"),
    "mode": MODES,
    "modes": ([], ["boids"], list(reversed(MODES))),
    "hold_ms": (0, 50, 300),
    "drawing": ("timed", "patient", "drop"),
    "empty_s": (0, 1, 12),
    "undim_s": (0, 1),
    "pause_at": (0, 1, 7),
    "give_way_s": (0, 1, 5, 86_400),
    "reset_s": (0, 30, 60, 86_400),
    "show_generations": (0, 3, 40),
    "locked": ([], ["clear", "speed"], ["mode", "run", "brightness"]),
    "boids_count": (1, 9, 64),
    "boids_switches": ("obstacles", "goals", "both"),
    "boids_separation": (0, 400),
    "boids_alignment": (0, 400),
    "boids_cohesion": (0, 400),
    "boids_avoidance": (0, 400),
    "boids_seeking": (0, 400),
    "life3d_rule": ("4555", "5766"),
    "life3d_view": ("depth", "slice"),
    "players": (1, 2),
    "domineering_field": ("4x4", "panel"),
}
QUESTIONS = ("help", "status", "get", "set", "stored", "patterns", "description", "picture")
QUESTIONS += ("seed", "titles", "playlist", "modes", "recall", "choose rule B2/S")
MISTAKES = ("set {}=1", "set rule={}", "set mode={}.py", "send 3x3 {}!", "pattern {}")
NOISE = [byte for byte in range(256) if byte != 3]  # Ctrl-C is meant to stop the firmware
MOST_PATTERNS = 4


def spelt(value):
    if value is None:
        return "default"
    return ",".join(value) if isinstance(value, list) else value


class Owner:
    def __init__(self, sim, chance):
        self._sim, self._chance = sim, chance
        self.settings, self.patterns = {}, {}
        self.stores = 0
        self.expects_shortage = False  # of memory, having asked for a great deal

    def setting(self, name):
        return self.settings.get(name, self._sim.defaults[name])

    def ask(self, request):
        """The reply's object, or None if it was refused."""
        self._sim.note("request", request)
        _, reply = ask(self._sim, request)
        if isinstance(reply, dict):
            return reply
        if "memory" in reply.lower() and not self.expects_shortage:
            raise Broken("heap", reply)
        self._sim.note("refusal", reply)
        return None

    # Requests that store

    def set(self, **values):
        merged = {key: new for key, new in (self.settings | values).items() if new is not None}
        pairs = " ".join(f"{name}={spelt(value)}" for name, value in values.items())
        return self._store(f"set {pairs}", merged, self.patterns)

    def set_any(self):
        names = self._chance.sample(sorted(CHOICES), self._chance.randint(1, 3))
        self.set(**{name: self._chance.choice((*CHOICES[name], None)) for name in names})

    def set_mode(self):
        self.set(mode=self._chance.choice(MODES))

    def save(self):
        return self.save_as(self._word(), *self._pattern())

    def save_as(self, name, heading, rle):
        saved = self.patterns | {name: rle}
        return self._store(f"save {name} {heading} {rle}", self.settings, saved)

    def delete(self, name):
        others = {other: rle for other, rle in self.patterns.items() if other != name}
        self._store(f"delete {name}", self.settings, others)

    def save_or_delete(self):
        if len(self.patterns) > self._chance.randrange(MOST_PATTERNS):
            self.delete(self._chance.choice(sorted(self.patterns)))
        else:
            self.save()

    def forget_all(self):
        for name in sorted(self.patterns):
            self.delete(name)
        while names := sorted(self.settings, key=lambda name: name not in ("rule", "edges"))[:6]:
            if not self.set(**dict.fromkeys(names)):
                raise Broken("lost setting", f"{names} cannot be set to their defaults")

    def _store(self, request, settings, patterns):
        """After a cut, the board may hold all of the old or all of the new."""
        sim, writes = self._sim, self._sim.asked_writes
        sim.storing = True
        try:
            taken = self.ask(request) is not None
        except LifeboardError:
            if sim.powered:
                raise
            sim.storing = False
            sim.power_on()
            taken = self._held() == (settings, patterns)
        sim.storing = False
        self.stores += taken and sim.asked_writes > writes
        if taken:
            self.settings, self.patterns = settings, patterns
        return taken

    # The rest

    def question(self):
        self.ask(self._chance.choice(QUESTIONS))

    def send(self):
        heading, rle = self._pattern()
        split = self._chance.randrange(1, len(rle))
        return self.ask(f"send {heading} {rle[:split]}") and self.ask(f"more {rle[split:]}") == {}

    def press(self):
        self.ask(f"press {self._chance.choice(CONTROLS)}")

    def mistake(self):
        self.ask(self._chance.choice(MISTAKES).format(self._word()))

    def junk(self):
        data = bytes(self._chance.choices(NOISE, k=self._chance.choice((1, 30, 300, 2000))))
        self._sim.note("junk", data)
        self._sim.usb_write(data)
        self._drain()

    def type_every_character(self):
        """Each as a line of its own, with a request between, so that none is taken for noise."""
        self._sim.note("every character")
        self._sim.usb_write(b"".join(b"%c\rmore\r" % byte for byte in range(ord("!"), 127)))
        self._drain()

    def stall(self, meanwhile):
        """Go on asking, and read nothing."""
        questions = self._chance.choices(QUESTIONS, k=self._chance.choice((2, 6)))
        self._sim.note("stalled host", *questions)
        self._sim.faults.stop_reading()
        self._sim.usb_write("".join(f"\r{line}\r" for line in questions).encode() + b"?" * 1100)
        meanwhile()
        self._sim.faults.stop_reading(False)
        self._drain()

    def _drain(self):
        """Until all is answered, and the board no longer takes bad lines for noise."""
        while self._sim.run(55) and (self._sim.usb_read() or self._sim.internals.usb.to_board):
            pass
        self._sim.usb_write(b"\r")
        self._sim.run(55)

    def _word(self):
        return "".join(self._chance.choices("abcdefghijklmnopqrstuvwxyz", k=12))

    def _pattern(self):
        width, height = (self._chance.randint(2, 8) for _ in range(2))
        rows = ("".join(self._chance.choices("bo", k=width)) for _ in range(height))
        rule = self._chance.choice(("-", "-", *RULES))
        return f"{width}x{height} {rule}", "$".join(rows) + "!"

    # Checking

    def audit(self, fault=None, passed_over=()):
        """Check the board against the record, and return its status.

        The last fault must have the words in `fault`, or else there must be none. The settings
        named in `passed_over` must be stored, but need not be in force.
        """
        sim = self._sim
        status = sim.request("status").values
        if (status["last_fault"] and not fault) or status["state"] != "running":
            raise Broken("crash", status["last_fault"] or status["notices"])
        if fault and fault not in (status["last_fault"] or ""):
            raise Broken("untold", f"the last fault lacks {fault!r}: {status['last_fault']}")
        if not self.expects_shortage and any("memory" in notice for notice in status["notices"]):
            raise Broken("heap", status["notices"])
        if sim.other_writes:
            raise Broken("flash", f"{sim.other_writes} writes that nobody asked for")
        if (held := self._held()) != (self.settings, self.patterns):
            raise Broken("lost setting", f"it holds {held}, not {self.settings, self.patterns}")
        in_force = sim.request("set").values
        wanted = self.settings.keys() - passed_over
        if lost := {name for name in wanted if in_force[name] != self.settings[name]}:
            raise Broken("lost setting", f"{lost} are stored, but not in force")
        return status

    def _held(self):
        request = self._sim.request
        names = [line.split()[0] for line in request("patterns").lines]
        patterns = {name: "".join(request(f"pattern {name}").lines) for name in names}
        return request("stored").values, patterns
