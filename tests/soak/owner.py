"""What comes down the USB cable, and the owner's own record of what the board should hold."""

from urllib.parse import unquote

from lifeboard.config.settings import CONTROLS, MODES
from lifeboard_tools.errors import LifeboardError
from soak.watch import Broken
from support import ask

TOTALISTIC_RULES = (
    "B3/S23",
    "B36/S23",
    "B2/S",
    "B0123478/S01234678",
    "/2/3",
    "345/2/4",
    "B2/S34H",
    "B13/S012V",
)
RULES = (*TOTALISTIC_RULES, "B2-a/S12", "B3/S2-i34q", "Immigration", "QuadLife")
WHITE = "ffffff,ffffff,ffffff"
OWN_PALETTES = (WHITE, "ffcc00,00aaff,800080", "000080,800000,000000")
CHOICES = {
    "speed": (0.25, 1.5, 4, 6),
    "brightness": (5, 30, 100, 100),
    "dimmer": (5, 40, 100),
    "palette": ("aurora", "ember", "lagoon", "orchid", *OWN_PALETTES),
    "fade": (0, 40, 100),
    "edges": ("torus", "plane", "klein", "cross", "infinite", "infinite"),
    "window": ("fixed", "follow"),
    "mode": MODES,
    "modes": ([], ["boids"], list(reversed(MODES))),
    "teach_rule": ("conway", "current"),
    "hold_ms": (0, 50, 300),
    "drawing": ("timed", "patient", "drop"),
    "empty_s": (0, 1, 12),
    "undim_s": (0, 1),
    "pause_at": (0, 1, 7),
    "give_way_s": (0, 1, 5, 86_400),
    "reset_s": (0, 30, 60, 86_400),
    "sleep_s": (0, 2, 600),
    "show_generations": (0, 3, 40),
    "playlist_order": ("listed", "shuffled"),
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
QUESTIONS += ("seed", "titles", "playlist", "modes", "cells", "objects", "switches")
ERRANDS = ("recall", "recall levers", "sleep", "wake", "flip 0 0", "flip 3 4")
MISTAKES = ("set {}=1", "set rule={}", "set mode={}.py", "send 3x3 {}!", "pattern {}")
MISTAKES += ("set palette={}", "item library {} 2", "title {}", "choose mode {}", "mode {}")
TITLES = ("Plain", "rle", "Gl%C3%BCck%20%22auf%22", "%E7%94%9F" * 20)
CAPTIONS = ("", "", "HI", "GO ON!", "A BALL, 2: OK?")
CLASSICS = ("block", "blinker", "r-pentomino", "pulsar", "gosper-gun")
ITEM_SECONDS = (2, 3)
NOISE = [byte for byte in range(256) if byte != 3]  # Ctrl-C is meant to stop the firmware
MOST_PATTERNS = 4


def spelt(value):
    if value is None:
        return "default"
    return ",".join(value) if isinstance(value, list) else value


def _without(name, by_name):
    return {other: value for other, value in by_name.items() if other != name}


class Owner:
    def __init__(self, sim, chance):
        self._sim, self._chance = sim, chance
        self.settings, self.patterns, self.titles, self.playlist = {}, {}, {}, []
        self.rules = RULES if sim.frees_code else TOTALISTIC_RULES
        self._choices = CHOICES | {
            "rule": self.rules,
            "rules": ([], list(self.rules[:2]), list(self.rules[-4:]), list(self.rules)),
            "naming": ("off", "quiet", "spell", "spell") if sim.frees_code else ("off", "quiet"),
        }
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
        return self._store(f"set {pairs}", settings=merged)

    def set_any(self):
        names = self._chance.sample(sorted(self._choices), self._chance.randint(1, 3))
        self.set(**{name: self._chance.choice((*self._choices[name], None)) for name in names})

    def use_colours(self):
        """The show is judged by its coloured balls, since grey is a lever's glow."""
        if self.setting("palette") == WHITE:
            self.set(palette=None)

    def set_mode(self):
        self.set(mode=self._chance.choice(MODES))

    def save(self):
        return self.save_as(self._word(), *self._pattern())

    def save_with_title(self):
        name, title = self._word(), self._chance.choice(TITLES)
        heading, rle = self._pattern()
        if self.ask(f"save {name} {heading} {rle[0]}") and self.ask(f"title {title}") == {}:
            titles = self.titles | {name: unquote(title)}
            self._store(f"more {rle[1:]}", patterns=self.patterns | {name: rle}, titles=titles)

    def save_as(self, name, heading, rle):
        saved = self.patterns | {name: rle}
        return self._store(f"save {name} {heading} {rle}", patterns=saved)

    def delete(self, name):
        patterns, titles = _without(name, self.patterns), _without(name, self.titles)
        self._store(f"delete {name}", patterns=patterns, titles=titles)

    def save_or_delete(self):
        if len(self.patterns) > self._chance.randrange(MOST_PATTERNS):
            self.delete(self._chance.choice(sorted(self.patterns)))
        else:
            self._chance.choice((self.save, self.save_with_title))()

    def store_playlist(self, items):
        """Those that do not suit the panel are refused, and so left out."""
        self.ask("playlist new")
        taken = [item for item in items if self.ask(f"item {item}") is not None]
        self._store("playlist save", playlist=taken)

    def make_playlist(self):
        """Two of its items can always be played, whatever is set or deleted later."""
        chance = self._chance
        items = [("library glider", "-"), (f"mode {chance.choice(MODES)}", "-")]
        for _ in range(chance.randrange(4)):
            items.append(self._item())
        lines = [
            f"{what} {chance.choice(ITEM_SECONDS)} {rule} {chance.choice(CAPTIONS)}".strip()
            for what, rule in chance.sample(items, len(items))
        ]
        self.store_playlist(lines)

    def remove_playlist(self):
        if self.playlist:
            self.store_playlist([])

    def change_playlist(self):
        if self.playlist and self._chance.random() < 0.7:
            self.remove_playlist()
        elif self._sim.frees_code:
            self.make_playlist()

    def forget_all(self):
        self.remove_playlist()
        for name in sorted(self.patterns):
            self.delete(name)
        while names := sorted(self.settings, key=lambda name: name not in ("rule", "edges"))[:6]:
            if not self.set(**dict.fromkeys(names)):
                raise Broken("lost setting", f"{names} cannot be set to their defaults")

    def _store(self, request, **changes):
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
            taken = self._held() == self._record() | changes
        sim.storing = False
        self.stores += taken and sim.asked_writes > writes
        if taken:
            vars(self).update(changes)
        return taken

    # The rest

    def question(self):
        self.ask(self._chance.choice(QUESTIONS))

    def errand(self):
        self.ask(self._chance.choice(ERRANDS))

    def choose(self):
        what, names = self._chance.choice((("mode", MODES), ("rule", self.rules)))
        self.ask(f"choose {what} {self._chance.choice(names)}")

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
        rule = self._chance.choice(("-", "-", *self.rules))
        return f"{width}x{height} {rule}", "$".join(rows) + "!"

    def _item(self):
        """What an item of a playlist plays, and under which rule."""
        choice = self._chance.choice
        kinds = ["soup -", f"library {choice(CLASSICS)}", *map("saved {}".format, self.patterns)]
        return choice(
            [("mode life3d", "5766"), *((what, choice(("-", *self.rules))) for what in kinds)]
        )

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
        if (held := self._held()) != self._record():
            raise Broken("lost setting", f"it holds {held}, not {self._record()}")
        in_force = sim.request("set").values
        wanted = self.settings.keys() - passed_over
        if lost := {name for name in wanted if in_force[name] != self.settings[name]}:
            raise Broken("lost setting", f"{lost} are stored, but not in force")
        return status

    def _record(self):
        return {
            part: getattr(self, part) for part in ("settings", "patterns", "titles", "playlist")
        }

    def _held(self):
        request = self._sim.request
        names = [line.split()[0] for line in request("patterns").lines]
        return {
            "settings": request("stored").values,
            "patterns": {name: "".join(request(f"pattern {name}").lines) for name in names},
            "titles": dict(map(unquote, line.split()) for line in request("titles").lines),
            "playlist": request("playlist").lines,
        }
