"""Read a rule from its name or its spelling."""

from lifeboard.life.rules.rule import LIFE, Rule
from lifeboard.system import loading
from lifeboard.system.mistakes import MistakeError, folded, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Common names and their spellings. Where a rule has several, the banner shows the first.
# As one string they take a quarter of the heap that a table would.
_NAMES = """
Life = B3/S23
HighLife = B36/S23
Seeds = B2/S
Day & Night = B3678/S34678
Brian's Brain = /2/3
Star Wars = 345/2/4
Hex Life = B2/S34H
2x2 = B36/S125
34 Life = B34/S34
Amoeba = B357/S1358
Anneal = B4678/S35678
AntiLife = B0123478/S01234678
Coral = B3/S45678
Diamoeba = B35678/S5678
DryLife = B37/S23
Flakes = B3/S012345678
Frogs = 12/34/3
Gnarl = B1/S1
HoneyLife = B38/S238
Maze = B3/S12345
Mazectric = B3/S1234
Morley = B368/S245
Replicator = B1357/S1357
tlife = B3/S2-i34q
Just Friends = B2-a/S12
Immigration = Immigration
QuadLife = QuadLife
Conway = B3/S23
Conway's Life = B3/S23
Day and Night = B3678/S34678
Life without Death = B3/S012345678
Move = B368/S245
"""

_NEIGHBOURS = {"M": 8, "H": 6, "V": 4}
_DIGITS = tuple("0123456789")  # MicroPython is slow to index a str
_SHAPES = "-aceijknqrtwyz"  # what may follow a count in Hensel's notation
_LONGEST = 150  # characters: enough for Hensel's every letter, for both birth and survival
# These are in memory only while they are at work.
_HENSEL_MODULE = "lifeboard.life.rules.hensel"
_REFUSAL_MODULE = "lifeboard.life.rules.refusal"


def parse(text: str) -> Rule:
    """Read a common name, or any of Golly's spellings. Raise MistakeError for anything else."""
    word = "" if len(text) > _LONGEST else _spelling_of(text) or text
    if word in ("Immigration", "QuadLife"):  # whose only spellings are their names
        rule = Rule(LIFE.birth, LIFE.survival, 5 if word == "QuadLife" else 3)
        rule.families, rule.name, rule.label = rule.states - 1, word, word.upper().encode()
        return rule
    word = folded(word).replace(" ", "")
    neighbourhood = "M"
    if word.endswith("v") or word.endswith("h"):
        word, neighbourhood = word[:-1], word[-1].upper()
    fields = _fields(word)
    if not fields:
        from lifeboard.life.rules.refusal import why

        loading.release(_REFUSAL_MODULE)
        raise _mistake(text, why(text, len(text) > _LONGEST, dict(common_names())))

    states = int(fields.get("g", "2") or "0")
    if not 2 <= states <= 256:
        raise _mistake(text, "has an impossible number of states. Give 2 to 256.")
    born, survives = fields.get("b", ""), fields.get("s", "")
    birth, survival = _counts(born), _counts(survives)
    most = _NEIGHBOURS[neighbourhood]
    if ((birth | survival) >> most) > 1:
        raise _mistake(text, f"counts more neighbours than a cell has. Use digits 0 to {most}.")
    if (born + survives + "0").isdigit():
        rule = Rule(birth, survival, states, neighbourhood)
    else:
        from lifeboard.life.rules.hensel import read

        loading.release(_HENSEL_MODULE)
        loading.feed_watchdog()  # a playlist or a store may have enough such rules to take 8 s
        rule = read(text, born, survives, states, neighbourhood)
    rule.label = _common_name(rule.name).upper().encode()
    return LIFE if rule.is_life else rule


def common_names() -> "Iterator[tuple[str, str]]":
    """Yield each common name, with its spelling."""
    start = 1
    while (end := _NAMES.find("\n", start)) > 0:
        common, _, spelling = _NAMES[start:end].partition(" = ")
        yield common, spelling
        start = end + 1


def _common_name(name: str) -> str:
    """Return the common name for a rule's standard spelling, or else that spelling."""
    end = _NAMES.find(f" = {name}\n")
    return name if end < 0 else _NAMES[_NAMES.rfind("\n", 0, end) + 1 : end]


def _mistake(text: str, problem: str) -> MistakeError:
    return MistakeError("rule", shown(text) + " " + problem)


def _spelling_of(text: str) -> "str | None":
    """Return the spelling of the rule that has this common name, if there is one."""
    if "/" not in text:  # which spares most spellings the search
        letters = _letters(text)
        for common, spelling in common_names():
            if letters[:1] == common[0].lower() and letters == _letters(common):
                return spelling
    return None


def _letters(name: str) -> str:
    """Reduce a name to its ASCII letters and digits, in lower case."""
    return "".join(c for c in name if ord(c) < 128 and (c.isalpha() or c.isdigit())).lower()


def _fields(word: str) -> "dict[str, str] | None":
    """Split a spelling into its birth, survival and states, under the keys b, s and g.

    The keys may come in any order: b3/s23, s23b3, b2/s/c3, g3b2s. Fields without a key go by
    their place: survival, birth, states. Return None if it is not a spelling.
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
            elif key and (mark in _DIGITS or (key != "g" and fields[key] and mark in _SHAPES)):
                fields[key] += mark
            else:
                return None
    return fields


def _counts(digits: str) -> int:
    """Turn counts of neighbours into bits: 0b1100 for "23"."""
    return sum(1 << n for n in range(10) if _DIGITS[n] in digits)
