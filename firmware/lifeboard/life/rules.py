"""Rules: their spellings, their names, and the worlds that they cannot run in.

Plain Python, which the host imports too.
"""

from lifeboard.values import MistakeError, folded, shown

EDGES = ("torus", "plane", "klein", "cross", "infinite")

# A rule's first name is its label.
NAMES = (
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Hex Life", "B2/S34H"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("Flakes", "B3/S012345678"),
    ("Frogs", "12/34/3"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Replicator", "B1357/S1357"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("Move", "B368/S245"),
)

_NEIGHBOURS = {"M": 8, "H": 6, "V": 4}
_DIGITS = "0123456789"
_SHAPES = "-aceijknqrtwyz"  # what may follow a count in Hensel's notation
_LONGEST = 60  # characters: twice the longest spelling
_REMEDY = "Write it like B36/S23, 345/2/4 or B2/S34H, or give a name such as HighLife."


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
        self.label = _common_name(self.name).upper().encode()
        self.is_life = self.name == "B3/S23"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"


def _spelt(counts: int) -> str:
    return "".join(_DIGITS[n] for n in range(9) if counts >> n & 1)


def _common_name(name: str) -> str:
    for common, spelling in NAMES:
        if spelling == name:
            return common
    return name


LIFE = Rule(1 << 3, 1 << 2 | 1 << 3)


def parse(text: str) -> Rule:
    """Read a common name, or any of Golly's spellings."""
    if len(text) > _LONGEST:
        raise _mistake(text, "is too long to be a rule. " + _REMEDY)
    word = folded(_by_name(text) or text).replace(" ", "")
    if ":" in word:
        raise _mistake(text, "names a grid too. Leave out the colon and what follows it.")
    neighbourhood = "M"
    if word.endswith("v") or word.endswith("h"):
        word, neighbourhood = word[:-1], word[-1].upper()
    fields = _fields(word)
    if not fields:
        raise _mistake(text, "is not a rule that Lifeboard runs. " + _kind(word) + _REMEDY)

    states = int(fields.get("g", "2") or "0")
    if not 2 <= states <= 256:
        raise _mistake(text, "has an impossible number of states. Give 2 to 256.")
    birth, survival = _counts(fields.get("b", "")), _counts(fields.get("s", ""))
    most = _NEIGHBOURS[neighbourhood]
    if (birth | survival) >> most > 1:
        raise _mistake(text, f"counts more neighbours than a cell has. Use digits 0 to {most}.")
    rule = Rule(birth, survival, states, neighbourhood)
    return LIFE if rule.is_life else rule


def _mistake(text: str, problem: str) -> MistakeError:
    return MistakeError("rule", shown(text) + " " + problem)


def _by_name(text: str) -> "str | None":
    if "/" not in text:  # which spares most spellings the search
        letters = _letters(text)
        for common, spelling in NAMES:
            if letters[:1] == common[0].lower() and letters == _letters(common):
                return spelling
    return None


def _letters(name: str) -> str:
    return "".join(c for c in name if ord(c) < 128 and (c.isalpha() or c.isdigit())).lower()


def _fields(word: str) -> "dict[str, str] | None":
    """The digits of birth, survival and the count of states, under the keys b, s and g.

    Letters may come in any order: b3/s23, s23b3, b2/s/c3, g3b2s. Digits without a letter
    go by their place: survival, birth, states.
    """
    parts = word.replace("_", "/").replace("/c", "/g").split("/")  # any other c is Hensel's
    if len(parts) > 3:
        return None
    if "b" not in word and "s" not in word:
        if len(parts) == 1:
            return None
        parts[0], parts[1] = "s" + parts[0], "b" + parts[1]
    if len(parts) == 3 and parts[2].isdigit():
        parts[2] = "g" + parts[2]

    fields: dict[str, str] = {}
    for part in parts:
        key = ""
        for mark in part:
            if mark in "bsg" and mark not in fields:
                key = mark
                fields[key] = ""
            elif key and mark in _DIGITS:
                fields[key] += mark
            else:
                return None
    return fields


def _counts(digits: str) -> int:
    return sum(1 << n for n in range(10) if _DIGITS[n] in digits)


def _kind(word: str) -> str:
    """Why Golly may know a rule that we do not."""
    if word[:1] == "r" and "," in word:
        return "Larger than Life rules reach beyond the nearest cells. "
    shapes = any(word[at - 1] in _DIGITS and word[at] in _SHAPES for at in range(1, len(word)))
    if word[:3] == "map" or (shapes and ("/" in word or word[0] == "b")):
        return "Non-totalistic rules ask where the neighbours are, not just how many. "
    return ""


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
