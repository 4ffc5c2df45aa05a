"""Rules, and the worlds that they cannot run in.

Plain Python, which the host imports too.
"""

from lifeboard.modules import load

EDGES = ("torus", "plane", "klein", "cross", "infinite")


class Rule:
    """Bit n of `birth` and `survival` stands for n live neighbours."""

    def __init__(self, birth: int, survival: int, states: int = 2, neighbourhood: str = "M"):
        self.birth = birth
        self.survival = survival
        self.states = states
        self.neighbourhood = neighbourhood
        born, survives = _spelt(birth), _spelt(survival)
        name = f"B{born}/S{survives}" if states == 2 else f"{survives}/{born}/{states}"
        self.name = name if neighbourhood == "M" else name + neighbourhood
        self.label = self.name.encode()  # for the banner. `parse` knows the common names.
        self.is_life = self.name == "B3/S23"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"


def _spelt(counts: int) -> str:
    return bytes(b"012345678"[n] for n in range(9) if counts >> n & 1).decode()


LIFE = Rule(1 << 3, 1 << 2 | 1 << 3)
LIFE.label = b"LIFE"


def parse(text: str) -> Rule:
    """Read a common name, or any of Golly's spellings."""
    rule: Rule = load("lifeboard.life.spelling").parse(text)
    return rule


def objection(rule: Rule, edges: str, height: int, honeycomb: bool) -> "str | None":
    """Why this rule cannot run in such a world, if it cannot. Allocates nothing."""
    if edges == "infinite" and rule.birth & 1:
        return "a rule with B0 would fill the infinite plane in one step. Choose bounded edges."
    if honeycomb and rule.neighbourhood == "H":
        # Shifted and unshifted rows must still take turns across the seam. A twist mirrors
        # the far row, which turns one kind into the other.
        if edges == "torus" and height & 1:
            return (
                "a honeycomb with an odd number of rows does not meet itself as a torus. "
                "Choose plane, klein or cross edges."
            )
        if (edges == "klein" or edges == "cross") and not height & 1:
            return (
                "a honeycomb with an even number of rows does not meet itself across a twist. "
                "Choose torus or plane edges."
            )
    return None
