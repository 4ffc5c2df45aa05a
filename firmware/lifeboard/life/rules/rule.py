"""The Rule class, and Conway's own rule."""


class Rule:
    """When a cell is born, and when it survives. Two rules are equal if their names are.

    Bit n of `birth` and `survival` stands for n live neighbours. With more than two `states`, a
    cell that does not survive passes through the others, as a dying cell, before it is dead.
    `neighbourhood` is "M" for Moore's eight cells, "V" for von Neumann's four, or "H" for six.

    An isotropic rule also asks where the neighbours are, and only such a rule has a `table`. That
    is 64 bytes, with a bit for each neighbourhood of life/transitions.py: whether the cell is next
    alive. Its `birth` and `survival` have the counts that will do wherever the neighbours are.

    Under a rule with `families`, every state but 0 is alive, and is a colour: see life/families/.
    """

    families = 0

    def __init__(
        self,
        birth: int,
        survival: int,
        states: int = 2,
        neighbourhood: str = "M",
        table: "bytes | None" = None,
        spelling: "tuple[str, str] | None" = None,
    ) -> None:
        """An isotropic rule gives its own `spelling` of birth and survival, with the letters."""
        self.birth = birth
        self.survival = survival
        self.states = states
        self.neighbourhood = neighbourhood
        self.table = table
        born, survives = spelling or (_spelt(birth), _spelt(survival))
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
    """Return the digits of the bits that are set: "23" for 0b1100."""
    return bytes(b"012345678"[n] for n in range(9) if (counts >> n) & 1).decode()


LIFE = Rule(1 << 3, (1 << 2) | (1 << 3))
LIFE.label = b"LIFE"
