"""What the idle show plays next: soups, taking turns with saved and library patterns."""

from micropython import const

from lifeboard.life import rules
from lifeboard.life.pattern import Pattern
from lifeboard.system import loading, memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.config.saved_pattern import SavedPattern
    from lifeboard.life.universe import Universe
    from lifeboard.modes import Context

_TOO_PLAIN = const(5)  # the library begins with four still lifes and the blinker
_LIBRARY_PLAYED = const(8)  # of those that fit, and different ones after each power-up
_LONGEST_AUDITION = const(1000)  # generations


def _library(context: "Context") -> list[Pattern]:
    """Pick some of the library's patterns that have room to move. None suits a honeycomb."""
    from lifeboard.life.library import PATTERNS

    fitting = [
        (width, height, rle)
        for _, width, height, rle in PATTERNS[_TOO_PLAIN:]
        if width + 2 <= context.width and height + 2 <= context.height and not context.honeycomb
    ]
    chosen: list[Pattern] = []
    while fitting and len(chosen) < _LIBRARY_PLAYED:
        width, height, rle = fitting.pop(context.chance.below(len(fitting)))
        chosen.append(Pattern(width, height, rules.LIFE, [rle.encode()]))
    return chosen


def too_large_for_pool(pattern: Pattern) -> str:
    return f"{pattern.width}x{pattern.height} does not fit the infinite plane's pool of tiles."


class LifeShow:
    """Chooses each item of Life's idle show."""

    def __init__(self, context: "Context") -> None:
        self.left_out: list[str] = []  # a notice for each saved pattern that cannot be played
        self._context = context
        self._library: list[Pattern] = []
        self._has_library = False
        self._ample_bytes = memory.ample_for(context.width * context.height)
        memory.if_room(self._ample_bytes, self._pick_from_library)
        loading.unload("lifeboard.life.library")
        self._saved: list[SavedPattern] = []
        self._turn = self._next_saved = self._next_classic = 0

    def take_in(
        self, patterns: "list[SavedPattern]", universe: "Universe", owner_rule: rules.Rule
    ) -> None:
        """Play those of the saved patterns that suit the universe, and note why not the others."""
        self._saved, self.left_out = [], []
        for pattern in patterns:
            reason = pattern.objection(self._context, universe.edges)
            universe.has_room_for(pattern, universe.largest)  # counts its tiles, so no frame must
            if not (reason or universe.has_room_for(pattern, owner_rule)):
                reason = too_large_for_pool(pattern)
            if reason:
                self.left_out.append(
                    f"The saved pattern {pattern.name} is not in the show: {reason}"
                )
            else:
                self._saved.append(pattern)
        self._hold_saved()

    def _pick_from_library(self) -> None:
        self._library = _library(self._context)
        self._has_library = True

    def _hold_saved(self) -> None:
        """Bring the saved patterns into memory if there is room, so that no frame reads flash."""
        unheld = [pattern for pattern in self._saved if not pattern.is_held()]
        if not unheld:
            return
        try:
            with memory.Headroom(self._ample_bytes):
                memory.require(sum(pattern.length for pattern in unheld))  # fails sooner
                for pattern in unheld:
                    pattern.hold()
        except MemoryError:
            for pattern in unheld:
                pattern.release()

    def release_saved(self) -> None:
        """Give back the memory that the saved patterns are held in."""
        for pattern in self._saved:
            pattern.release()

    def economies(self) -> list[str]:
        """A clause for each part of the show that has given way for want of memory."""
        economies = [] if self._has_library else ["the show does without the library's patterns"]
        if not all(pattern.is_held() for pattern in self._saved):
            economies.append("saved patterns are read from flash as they are played")
        return economies

    def choose(self, universe: "Universe", rule: rules.Rule, opening: bool) -> rules.Rule | None:
        """Set the universe's seed, and return its rule if it has one. The show opens with a soup.

        While an item of the playlist has the panel, the seed is that item's.
        """
        seed, cue = universe.seed, self._context.cue
        if cue and cue.rule:
            seed.pattern = cue.pattern
            if not seed.pattern:
                self._sow_soup(universe, cue.rule)
            return cue.rule  # type: ignore[no-any-return]
        self._turn = 1 if opening else self._turn % 4 + 1
        seed.pattern = self._next_pattern(rule)
        # The rule control may have chosen a rule with more states since the pattern was taken in.
        if not (seed.pattern and universe.has_room_for(seed.pattern, rule)):
            self._sow_soup(universe, rule)
        return seed.pattern.rule if seed.pattern else None

    def look_ahead(self, universe: "Universe", rule: rules.Rule) -> None:
        """Spend this frame's spare time on finding a long-lived soup."""
        if universe.background:
            cap = self._context.settings["show_generations"] or _LONGEST_AUDITION
            universe.background.look_ahead(rule, self._context.chance, min(cap, _LONGEST_AUDITION))

    def _next_pattern(self, rule: rules.Rule) -> Pattern | None:
        """Of each four turns, the second is a saved pattern's and the fourth the library's."""
        classics = self._library and rule.name == rules.LIFE.name
        if self._turn & 1 or not (self._saved or classics):
            return None
        if self._saved and (self._turn == 2 or not classics):
            self._next_saved = self._next_saved % len(self._saved) + 1
            return self._saved[self._next_saved - 1]
        self._next_classic = self._next_classic % len(self._library) + 1
        return self._library[self._next_classic - 1]

    def _sow_soup(self, universe: "Universe", rule: rules.Rule) -> None:
        """The longest-lived soup that has been tried ahead, or else a new one."""
        if universe.background and universe.background.take_soup(rule, universe.seed.grid):
            universe.seed.pattern = None
        else:
            universe.sow_soup(self._context.chance)
