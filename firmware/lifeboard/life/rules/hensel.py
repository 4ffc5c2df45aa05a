"""Read Hensel's notation, in which letters after a count say where the neighbours must be.

`2ak` means two neighbours in shape a or shape k, and `2-ak` means two in any other shape. A shape
is the same however it is turned or mirrored. These are the six shapes of two:

    x x .     x . x     . x .     . . .     x . .     . . x
    . o .     . o .     x o .     x o x     . o x     . o .
    . . .     . . .     . . .     . . .     . . .     x . .
      a         c         e         i         k         n

It is loaded only while such a rule is being read.
"""

from lifeboard.life.rules.rule import Rule
from lifeboard.system.mistakes import MistakeError, shown

# The letters for 0 to 4 neighbours, and their shapes. A shape is a neighbourhood as in
# life/transitions.py, so each octal digit is a row. No neighbours make one shape, with no letter.
# With 5 to 8 neighbours, a letter gives the shape of the dead ones.
_LETTERS = (" ", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz")
_SHAPES = (
    (0o000,),
    (0o001, 0o002),
    (0o003, 0o005, 0o012, 0o050, 0o041, 0o104),
    (0o013, 0o105, 0o052, 0o007, 0o016, 0o142, 0o015, 0o106, 0o051, 0o141),
    (0o017, 0o505, 0o252, 0o055, 0o152, 0o143, 0o107, 0o146, 0o053, 0o151, 0o116, 0o145, 0o154),
)
_NEIGHBOURS = 0o757
_ITSELF = 0o020
_TABLE_BYTES = 64


def read(text: str, born: str, survives: str, states: int, neighbourhood: str) -> Rule:
    """Make a rule from the two halves of `text`, such as "3" and "2-i34q", or raise MistakeError.

    If its letters turn out to make no difference, it is an ordinary rule, with no table.
    """
    if neighbourhood != "M":
        remedy = f"Leave out the letters, or the {neighbourhood}."
        raise _mistake(text, "is unsupported: letters are shapes of eight neighbours. " + remedy)
    table = bytearray(_TABLE_BYTES)
    birth, born = _read_half(text, born, table, 0)
    survival, survives = _read_half(text, survives, table, _ITSELF)
    if not (born + survives).strip("012345678"):
        return Rule(birth, survival, states)
    return Rule(birth, survival, states, "M", bytes(table), (born, survives))


def _read_half(text: str, half: str, table: bytearray, itself: int) -> tuple[int, str]:
    """Mark in `table` the shapes that half of a rule allows, round a cell that is 0 or _ITSELF.

    Return the counts that will do in any shape, as bits, and the half's standard spelling.
    """
    whole_counts, spelling = 0, ""
    for count, given in sorted(_letters_by_count(text, half).items()):
        known = _LETTERS[min(count, 8 - count)]
        allowed = refused = ""
        for letter, shape in zip(known, _SHAPES[min(count, 8 - count)]):
            if not given or (letter in given) != given.startswith("-"):
                allowed += letter
                _mark(table, (shape ^ _NEIGHBOURS if count > 4 else shape) | itself)
            else:
                refused += letter
        if not refused:
            whole_counts |= 1 << count
            spelling += str(count)
        elif allowed:  # whichever way is shorter, and with no minus if they tie
            spelling += str(count) + ("-" + refused if len(refused) + 1 < len(allowed) else allowed)
    return whole_counts, spelling


def _letters_by_count(text: str, half: str) -> dict[int, str]:
    """Split half of a rule at its digits: {2: "-i", 3: "", 4: "q"} for "2-i34q"."""
    found: dict[int, str] = {}
    for group in "".join(" " + mark if mark.isdigit() else mark for mark in half).split():
        count, given = int(group[0]), group[1:]
        known = _LETTERS[min(count, 8 - count)].strip()
        letters = given[1:] if given.startswith("-") else given
        if "-" in letters:
            raise _mistake(text, "has a stray minus. Put it straight after the count, as in 2-ak.")
        if wrong := letters.strip(known):
            remedy = f"After {count}, use only the letters {known}." if known else "Use no letter."
            raise _mistake(text, f"has {count}{wrong[0]}, which is no shape. {remedy}")
        earlier = found.get(count)
        if earlier is not None and earlier != given:
            if not (earlier.isalpha() and given.isalpha()):  # Golly has no one meaning for these
                raise _mistake(text, f"gives the count {count} twice. Give it once.")
            given += earlier
        found[count] = given
    return found


def _mark(table: bytearray, cells: int) -> None:
    """Set the bit for a neighbourhood, in all its eight orientations."""
    for turn in range(8):
        table[cells >> 3] |= 1 << (cells & 7)
        if turn & 1:  # swap the top and bottom rows
            cells = (cells >> 6) | (cells & 0o070) | ((cells & 0o007) << 6)
        else:  # swap rows with columns
            above = ((cells & 0o042) << 2) | ((cells & 0o004) << 4)
            below = ((cells & 0o210) >> 2) | ((cells & 0o100) >> 4)
            cells = (cells & 0o421) | above | below


def _mistake(text: str, problem: str) -> MistakeError:
    return MistakeError("rule", shown(text) + " " + problem)
