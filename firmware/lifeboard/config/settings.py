"""The one table of settings: what an owner can change without a soldering iron.

The validator, the link, the store and the browser page all work from TABLE, so a new setting needs
only a row there and the code that acts on it.
"""

from lifeboard.config.values import Choice, Kind, ListOf, Number
from lifeboard.leds.palettes import PALETTES, colours
from lifeboard.life import rules
from lifeboard.system.mistakes import MistakeError, shown, suggest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.pattern import GridFacts

CONTROLS = ("run", "step", "back", "restart", "clear", "random", "rule", "mode", "next")
MODES = ("life", "teach", "boids", "life3d", "nim", "domineering")
KNOBS = ("speed", "brightness")
WORLD_SETTINGS = ("rule", "rules", "edges")  # these decide how much memory Life needs

# Speeds are in generations a second, and brightness is in percent.
MIN_SPEED = 0.25
SAFE_SPEED = 6  # a blinker's ends then flash three times a second
MAX_SPEED = 60
MIN_BRIGHTNESS = 5

_DAY_S = 86_400
_FAINTEST_LIVE_LEVEL = 0x80  # of a colour's strongest channel
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_"


class _RuleName(Kind):
    """A rule for Life in any spelling that `rules.parse` reads. It is stored by its usual name."""

    def check(self, key: str, value: "Any") -> str:
        try:
            return rules.parse(str(value)).name
        except MistakeError as mistake:
            raise MistakeError(key, mistake.problem)


class _ModeName(Choice):
    """The name of a built-in mode, or of the owner's own mode file, which ends in .py."""

    def check(self, key: str, value: "Any") -> "Any":
        if not (isinstance(value, str) and value.endswith(".py")):
            try:
                return super().check(key, value)
            except MistakeError as mistake:
                raise MistakeError(key, f"{mistake.problem} For one of your own, add its .py.")
        if not 3 < len(value) <= 24 or value[:-3].lower().strip(_NAME_LETTERS):
            remedy = "Name the file alone, in up to 21 letters, digits or _, as in rain.py."
            raise MistakeError(key, f"{shown(value)} will not do. {remedy}")
        return value


class _Palette(Choice):
    """The name of a palette, or three colours of the owner's, stored as ff8800,0040ff,800020."""

    def check(self, key: str, value: "Any") -> "Any":
        if isinstance(value, str) and value.strip().lower() in self.options:
            return super().check(key, value)
        words = str(value).lower().replace(",", " ").replace("#", " ").split()
        if [len(word) for word in words] != [6, 6, 6] or "".join(words).strip("0123456789abcdef"):
            remedy = suggest(str(value), self.options) + " Or give three colours, as in "
            raise MistakeError(key, f"{shown(value)} is unknown. {remedy}ffcc00,00aaff,800080.")
        palette = ",".join(words)
        if min(map(max, colours(palette)[:2])) < _FAINTEST_LIVE_LEVEL:
            raise MistakeError(key, "live cells would be too dark to see. Choose brighter colours.")
        return palette


class _Rule3D(Kind):
    """A rule for 3D Life, in Bays' notation.

    Its four numbers are the fewest and most neighbours for survival, and then for birth. It is
    stored as 4555, or with commas if any number has two digits.
    """

    def check(self, key: str, value: "Any") -> str:
        words = str(value).replace(",", " ").replace("/", " ").split()
        words = list(words[0]) if len(words) == 1 else words
        counts = [int(word) for word in words if len(word) < 3 and not word.strip("0123456789")]
        if not (
            len(counts) == len(words) == 4
            and counts[0] <= counts[1] <= 26
            and counts[2] <= counts[3] <= 26
        ):
            raise MistakeError(
                key,
                f"{shown(value)} will not do. Give the fewest and most of 26 neighbours for "
                "survival, then for birth, as in 4555 or 10,21,10,21.",
            )
        return ("," if max(counts) > 9 else "").join(map(str, counts))


_WEIGHT = (Number(0, 400), 100)  # the kind and default of each of the boids' steering weights

# name: (kind, default). The page shows the comments, which take none of a board's memory: `#: ==`
# begins a group, and any other `#:` gives the next setting's label and help. The defaults must keep
# a stored description's meaning, so kinder ones belong in the presets.
TABLE = {
    #: == Speed and looks
    #: Speed: How many generations go by in a second.
    "speed": (Number(MIN_SPEED, MAX_SPEED, whole=False), 3),
    #: Brightness: The percentage of the LEDs' full power. The knob goes no higher.
    "brightness": (Number(MIN_BRIGHTNESS, 100), 50),
    #: Dimmer: The percentage of that light to give. It works even when the supply is at its limit.
    "dimmer": (Number(MIN_BRIGHTNESS, 100), 100),
    #: Palette: The colours of newborn, surviving and dying cells.
    "palette": (_Palette(PALETTES), "aurora"),
    #: Fade: The percentage of each generation that is spent fading to the next.
    "fade": (Number(0, 100), 90),
    #: == Rules, edges and modes
    #: Rule: When cells are born and survive. The panel returns to this rule when left alone.
    "rule": (_RuleName(), "B3/S23"),
    #: Rule button: The rules that it goes through.
    "rules": (
        ListOf(_RuleName(), most=12),
        ("B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B3/S12345"),
    ),
    #: Edges: A torus wraps round, klein and cross wrap mirrored, a plane ends, infinite goes on.
    "edges": (Choice(rules.EDGES), "torus"),
    #: Window: With infinite edges, the view can stay fixed or follow whatever is moving.
    "window": (Choice(("fixed", "follow")), "fixed"),
    #: Mode: The panel starts in this mode, and returns to it when left alone.
    "mode": (_ModeName(MODES), "life"),
    #: Mode button: The modes that it goes through.
    "modes": (ListOf(_ModeName(MODES), most=20), MODES),
    #: Teaching rule: The teaching mode can keep to Conway's rule, or use the one in force.
    "teach_rule": (Choice(("conway", "current")), "conway"),
    #: == Visitors
    #: Naming: Spell names a visitor's objects on the wall. Quiet names them only on the page.
    "naming": (Choice(("off", "quiet", "spell")), "quiet"),
    #: Drawing: Timed runs after the wait below, patient waits for a slow hand, drop suits crowds.
    "drawing": (Choice(("timed", "patient", "drop")), "timed"),
    #: Wait before running: Milliseconds from the last touch. At 0 it waits for Run or Step.
    "hold_ms": (Number(0, 600_000), 2000),
    #: Pause at generation: A visitor's pattern pauses here. At 0 it never does.
    "pause_at": (Number(0, 1_000_000), 0),
    #: Locked: The panel ignores these buttons and knobs.
    "locked": (ListOf(Choice(CONTROLS + KNOBS)), ()),
    #: == Left alone
    #: Show after an ending: Seconds untouched until the show replaces a finished pattern. 0: never.
    "give_way_s": (Number(0, _DAY_S), 120),
    #: Show after dying out: A shorter wait, in seconds, for an empty world. At 0 it is the same.
    "empty_s": (Number(0, _DAY_S), 0),
    #: Undim after: Seconds untouched until a knob that was left very dim is ignored. 0: never.
    "undim_s": (Number(0, _DAY_S), 0),
    #: Reset after: Seconds untouched until your mode, rule, speed and show return. 0: never.
    "reset_s": (Number(0, _DAY_S), 600),
    #: Sleep after: Seconds untouched until the panel goes dark. A touch wakes it. 0: never.
    "sleep_s": (Number(0, _DAY_S), 0),
    #: Longest item of the show: It moves on after this many generations. At 0 there is no limit.
    "show_generations": (Number(0, 1_000_000), 500),
    #: Playlist order: The playlist's items come as listed, or shuffled.
    "playlist_order": (Choice(("listed", "shuffled")), "listed"),
    #: == Boids
    #: Number of boids: At 0 the number suits the panel.
    "boids_count": (Number(0, 64), 0),
    #: Switches place: With both, the newest switch is the goal and the others are obstacles.
    "boids_switches": (Choice(("obstacles", "goals", "both")), "obstacles"),
    #: Separation: How hard boids try to keep apart, as a percentage of the usual.
    "boids_separation": _WEIGHT,
    #: Alignment: How hard they try to fly the same way as their neighbours.
    "boids_alignment": _WEIGHT,
    #: Cohesion: How hard they make for the middle of their neighbours.
    "boids_cohesion": _WEIGHT,
    #: Avoidance: How hard they steer round obstacles.
    "boids_avoidance": _WEIGHT,
    #: Seeking: How hard each makes for its nearest goal.
    "boids_seeking": _WEIGHT,
    #: == 3D Life and the games
    #: 3D rule: The fewest and most of 26 neighbours for survival, then for birth, as in 4555.
    "life3d_rule": (_Rule3D(), "4555"),
    #: 3D view: The whole volume coloured by depth, or one slice at a time.
    "life3d_view": (Choice(("depth", "slice")), "depth"),
    #: Players: One person plays against the board, or two play each other.
    "players": (Number(1, 2), 1),
    #: Domineering field: Sixteen large squares, or a square for every switch of the panel.
    "domineering_field": (Choice(("4x4", "panel")), "4x4"),
}


def check(name: str, value: object, max_speed: float, prefix: str = "") -> "Any":
    """Return a setting's value in its stored form, or raise MistakeError.

    `max_speed` is the board's limit, and `prefix` goes before the setting's name in a message.
    """
    key = prefix + name
    if name not in TABLE:
        raise MistakeError(key, "no such setting. " + suggest(name, TABLE))
    if name != "speed":
        return TABLE[name][0].check(key, value)
    if isinstance(value, (int, float)) and max_speed < value <= MAX_SPEED:
        raise MistakeError(
            key,
            f"{value:g} is over this board's limit of {max_speed} generations a second. "
            "Faster flashing can trigger seizures; only grid.max_speed lifts the limit.",
        )
    return Number(MIN_SPEED, max_speed, whole=False).check(key, value)


def check_together(values: "dict[str, Any]", board: "GridFacts", prefix: str = "") -> None:
    """Raise MistakeError if the rule and edges in `values` cannot run together on this board."""
    rule, edges = rules.parse(values["rule"]), values["edges"]
    if reason := rules.objection(rule, edges, board.height, board.honeycomb):
        raise MistakeError(f"{prefix}rule {rule.name} with {prefix}edges {edges}", reason)


def parse(pair: str, max_speed: float) -> "tuple[str, Any]":
    """Return the name and checked value in a typed KEY=VALUE. The value `default` gives None."""
    name, equals, text = pair.partition("=")
    if not equals:
        raise MistakeError(name, "write it as KEY=VALUE, with no spaces.")
    if name in TABLE and text.lower() == "default":
        return name, None
    return name, check(name, TABLE[name][0].read(text) if name in TABLE else text, max_speed)


def defaults() -> "dict[str, Any]":
    return {name: default for name, (_, default) in TABLE.items()}
