"""A file's rule: the firmware's spellings, and what Golly adds to them."""

from dataclasses import dataclass

from lifeboard.life import rules
from lifeboard.life.rules import Rule
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import topology
from lifeboard_tools.patterns.lines import LineError
from lifeboard_tools.patterns.pattern import Cell, CellPattern
from lifeboard_tools.patterns.topology import Topology

LIFE = "B3/S23"
IS_A_TABLE = f"is a rule table, which is known but unsupported. Use a rule such as {LIFE}."

# Life, with extra states that only mark up the picture: the odd ones are alive.
_MARKED_UP = {"lifehistory": 7, "lifesuper": 26}
BOUNDARY_STATE = 6  # the one marked-up state that changes how a pattern runs
_LONGEST = 200


@dataclass(frozen=True)
class Dialect:
    """A file's canonical rule, and the state that each of the file's own states stands for."""

    rule: str | None = None
    states: tuple[int, ...] = (0, 1)

    @property
    def boundary_caveat(self) -> str | None:
        """What to say of a file that has cells in BOUNDARY_STATE."""
        if len(self.states) <= BOUNDARY_STATE or self.states[BOUNDARY_STATE]:
            return None
        return (
            "The file's grey boundary cells (state 6) are read as dead. "
            "In Golly they kill the cells that touch them."
        )


def split(rule: str) -> tuple[Rule, Topology | None]:
    """Read a rule in any spelling, and its grid suffix, such as `:T12,10`."""
    name, _, grid = rule.partition(":")
    if len(rule) > _LONGEST:
        raise LifeboardError(f"the rule {rule[:40]!r}... is too long. Give one such as {LIFE}.")
    try:
        parsed = rules.parse(LIFE if _squeezed(name) in _MARKED_UP else name.strip())
    except MistakeError as mistake:
        raise LifeboardError("the rule" + str(mistake).removeprefix("rule:")) from None
    return parsed, topology.parse(grid)


def grid_of(rule: str | None) -> Topology | None:
    """Return the bounded grid that a rule's suffix names, or None."""
    return split(rule)[1] if rule else None


def has_many_states(rule: str | None) -> bool:
    return rule is not None and split(rule)[0].states > 2


def has_families(rule: str | None) -> bool:
    return rule is not None and split(rule)[0].families > 0


def is_colourless(pattern: CellPattern) -> bool:
    """Whether its rule has families, and its cells have yet to be given them."""
    return bool(pattern.cells) and not pattern.states and has_families(pattern.rule)


def kept_states(found: dict[Cell, int], rule: str | None) -> dict[Cell, int]:
    """Return a pattern's `states`, from the state of each cell that is not dead."""
    lowest = 1 if has_families(rule) else 2
    return {cell: state for cell, state in found.items() if state >= lowest}


def dialect(text: str, number: int) -> Dialect:
    """Read the rule that a file names on line `number`."""
    try:
        rule, grid = split(text)
    except LifeboardError as error:
        raise LineError(number, str(error)) from None
    marks = _MARKED_UP.get(_squeezed(text.partition(":")[0]), 0)
    states = tuple(state % 2 for state in range(marks)) or tuple(range(rule.states))
    return Dialect(rule.name + (grid.suffix if grid else ""), states)


def _squeezed(text: str) -> str:
    """Return the text in lower case, with no spaces."""
    return "".join(text.split()).lower()
