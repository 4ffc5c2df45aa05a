"""Plant a pattern under a rule that may have more families than its own, or fewer, or none."""

from lifeboard.life.rules import LIFE
from lifeboard.life.seed import Seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.pattern import Pattern
    from lifeboard.life.rules import Rule


def _has_families(pattern: "Pattern") -> bool:
    """Whether its states were written for a rule with families."""
    rule = pattern.replaced_rule or pattern.rule
    return rule is not None and rule.families > 0


def has_colours(pattern: "Pattern") -> bool:
    """Whether a pattern gives its cells their families. One that is spelt with `o` does not."""
    return _has_families(pattern) and b"o" not in pattern.piece(0)


def state_under(rule: "Rule", pattern: "Pattern", state: int) -> int:
    """Return what a pattern's state, above 0, becomes under a rule.

    A cell of any family stays alive. A dying cell never joins one.
    """
    if _has_families(pattern):
        return (state - 1) % (rule.families or 1) + 1
    return state if state < (2 if rule.families else rule.states) else 0


class FamilySeed(Seed):
    """A Seed that suits its pattern's states to `rule`."""

    def __init__(self, width: int, height: int, honeycomb: bool) -> None:
        super().__init__(width, height, honeycomb)
        self.rule = LIFE

    def _next_state(self) -> int:
        state = Seed._next_state(self)  # super() would allocate
        if state > 1 and self.pattern:
            # A state of 0 would end the planting. One that the rule lacks is planted as dead.
            return state_under(self.rule, self.pattern, state) or self.rule.states
        return state
