"""What the idle show plays next: soups, taking turns with saved and library patterns."""

from lifeboard.life import rules
from lifeboard.life.pattern import Pattern
from lifeboard.life.scout import SOUP_PERCENT
from lifeboard.modules import load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.universe import Universe
    from lifeboard.modes import Context

_TOO_PLAIN = 5  # the library begins with four still lifes and the blinker
_LIBRARY_PLAYED = 8  # of those that fit, and different ones after each power-up
_LONGEST_AUDITION = 1000  # generations


def _library(context: "Context") -> list[Pattern]:
    """Patterns with room to move. They are drawn for a square grid."""
    fitting = [
        (width, height, rle)
        for _, width, height, rle in load("lifeboard.life.library").PATTERNS[_TOO_PLAIN:]
        if width + 2 <= context.width and height + 2 <= context.height and not context.honeycomb
    ]
    unload("lifeboard.life.library")
    chosen: list[Pattern] = []
    while fitting and len(chosen) < _LIBRARY_PLAYED:
        width, height, rle = fitting.pop(context.chance.below(len(fitting)))
        chosen.append(Pattern(width, height, rules.LIFE, rle))
    return chosen


class Show:
    def __init__(self, context: "Context") -> None:
        self._context = context
        self._library = _library(context)
        self.saved: list[Pattern] = []
        self._turn = self._next_saved = self._next_classic = 0

    def choose(self, universe: "Universe", rule: rules.Rule, opening: bool) -> None:
        """Set the universe's seed. The show opens with a soup."""
        self._turn = 1 if opening else self._turn % 4 + 1
        seed = universe.seed
        classics = self._library and rule.name == rules.LIFE.name
        if self._turn & 1 or not (self.saved or classics):
            seed.pattern = None
            if not (universe.scout and universe.scout.take_soup(rule, seed.grid)):
                self._context.chance.scatter(seed.grid.bits, SOUP_PERCENT)
        elif self.saved and (self._turn == 2 or not classics):
            self._next_saved = self._next_saved % len(self.saved) + 1
            seed.pattern = self.saved[self._next_saved - 1]
        else:
            self._next_classic = self._next_classic % len(self._library) + 1
            seed.pattern = self._library[self._next_classic - 1]

    def look_ahead(self, universe: "Universe", rule: rules.Rule) -> None:
        if universe.scout:
            cap = self._context.settings["show_generations"] or _LONGEST_AUDITION
            universe.scout.look_ahead(rule, self._context.chance, min(cap, _LONGEST_AUDITION))
