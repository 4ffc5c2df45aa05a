"""MCell (`.mcl`): `#GAME`, `#RULE`, and runs on lines that start with `#L`."""

from lifeboard_tools.patterns import rules, runs
from lifeboard_tools.patterns.lines import Line, LineError
from lifeboard_tools.patterns.pattern import Pattern

_TAGS = runs.letters("abcdefghij")


def read(lines: list[Line]) -> Pattern:
    body = []
    named = None
    for number, line in lines[1:]:
        key, _, value = line.replace("\t", " ").partition(" ")
        key, value = key.upper(), value.strip()
        if key == "#L":
            body.append((number, value))
        elif key == "#RULE":
            named = value, number
        elif key == "#GAME" and value.lower() not in ("life", "generations"):
            raise LineError(
                number, f"the game {value[:40]!r} is not supported. Use Life or Generations."
            )
        elif key[0] != "#":
            raise LineError(number, f"unexpected {line[:20]!r}. Start a line of cells with #L.")
    if not body:
        raise LineError(lines[-1][0], "there is no #L line, so the pattern is empty. Add one.")
    dialect = rules.dialect(*named) if named else rules.Dialect()
    # Under a two-state rule, MCell's higher states are colours that show a live cell's age.
    states = dialect.states if len(dialect.states) > 2 else (0, *[1] * 255)
    tags = dict(zip(_TAGS, states, strict=False))
    remedy = f"Under this rule, MCell has counts, . (dead), A to {_TAGS[len(states) - 1]} and $."
    return runs.read(body, tags, dialect.rule, remedy)
