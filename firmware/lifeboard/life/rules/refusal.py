"""Say why some text is not a rule: it is of a family that we do not run, or it is misspelt.

It is loaded only while a rule is being refused.
"""

from lifeboard.system.mistakes import folded, guess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_REMEDY = "Write it like B36/S23, 345/2/4 or B3/S2-i34q, or give a name such as HighLife."
_INSTEAD = "Lifeboard runs rules like B36/S23, 345/2/4, B2/S34H and B3/S2-i34q."
_SHORTEST_GUESS = 3  # characters: anything shorter is a little like many names

_LARGER = "a Larger than Life rule"
_BLOCKS = "a Margolus rule"
_TABLE = "a rule table"
# The names of each family's well-known rules, in letters and digits. A * stands for any ending.
# They are long strings because MicroPython would keep short ones for good.
_KNOWN = (
    (
        _LARGER,
        "largerthanlife ltl hrot bugs bugsmovie bosco boscos boscosrule globe majorly waffle",
    ),
    (_BLOCKS, "margolus* critters* bbm* billiardball* tron tripatron* tmgas* hppmargolus* sand*"),
    (_TABLE, "wireworld* jvn* vonneumann29 nobili* hutton* codd* devore banks* langton* byl*"),
    (_TABLE, "choureggia* evoloop* sdsr* tempesti perrier edrep hpp caterpillars worm* dla*"),
    (_TABLE, "turmite* triturmite* absoluteturmite* lifeontheedge lifeontheslope ruletable"),
)


def why(text: str, is_too_long: bool, names: "Iterable[str]") -> str:
    """Return the rest of a message that begins with `text`. `names` are the rules that we run."""
    word = folded(text[:200]).replace(" ", "").partition(":")[0]
    if family := _family_by_name(word) or _family_by_notation(word):
        return f"is {family}, which is known but unsupported. {_INSTEAD}"
    if is_too_long:
        return "is too long to be a rule. " + _REMEDY
    if ":" in text:
        return "names a grid too. Leave out the colon and what follows it."
    may_be_name = len(word) >= _SHORTEST_GUESS and "/" not in word
    nearest = guess(text, names) if may_be_name else ""
    return "is not a rule that Lifeboard runs. " + nearest + _REMEDY


def _family_by_name(word: str) -> str:
    letters = "".join(c for c in word if ord(c) < 128 and (c.isalpha() or c.isdigit()))
    for family, names in _KNOWN:
        for name in names.split():
            if letters.startswith(name[:-1]) if name.endswith("*") else letters == name:
                return family
    return ""


def _family_by_notation(word: str) -> str:
    outline = _outline(word)
    if outline in ("r0", "0,0,0,0,0") or outline.startswith("r0,") or outline.startswith("r0b0t"):
        return _LARGER
    if outline in ("w0", "rule0"):
        return "one of Wolfram's one-dimensional rules"
    if outline.startswith("m0,") or outline.startswith("ms,d0"):
        return _BLOCKS
    if word.startswith("map") and len(word) >= len("map") + 6:  # the shortest, von Neumann's
        return "a MAP rule"
    if word.endswith(".rule") or word.endswith(".table") or word.endswith(".tree"):
        return _TABLE
    if word.endswith("history") or word.endswith("super") or word.endswith("investigator"):
        return "a rule with extra states for marking cells"
    if outline.startswith("b0") or ("/" in word and "0" in outline):
        if word.endswith("h") and any(mark in outline for mark in ("0o", "0m", "0p", "0-")):
            return "an isotropic hexagonal rule"
        if outline.endswith("0l") or outline.endswith("0le") or outline.endswith("0lv"):
            return "a triangular rule"
    return ""


def _outline(word: str) -> str:
    """Reduce each number to a single 0: "r0,c0" for "r10,c2"."""
    outline = ""
    for mark in word:
        if mark not in "0123456789":
            outline += mark
        elif not outline.endswith("0"):
            outline += "0"
    return outline
