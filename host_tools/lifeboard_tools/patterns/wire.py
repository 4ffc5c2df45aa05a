"""Patterns as the link carries them and the board stores them."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, replace

from lifeboard.life.pattern_limits import MAX_NAME, MAX_RLE, NAME_RULE, is_pattern_name
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import rules, runs
from lifeboard_tools.patterns.pattern import Cell, CellPattern

# Short enough to leave room on a line for the longest name, size and rule. It ends with a whole
# run, unless a count's leading zeros fill it.
_PIECE = re.compile(r".{0,111}[bo.A-X$!]|.{1,112}")
_RUN = re.compile(r"([0-9]{0,6})([bo.]|[p-x]?[A-X]|y[A-O])")
_STRETCH = re.compile(f"(-?[0-9]{{1,12}}) (-?[0-9]{{1,12}}) ((?:{_RUN.pattern})*)")
_STATES = {"b": 0, "o": 1} | {tag: state for state, tag in enumerate(runs.GOLLY_TAGS)}

_WORD = re.compile("[a-z0-9_]+")
_DIGEST_LENGTH = 6


@dataclass(frozen=True)
class Packed:
    """A pattern as a board takes it: the size of a frame to centre, a rule, and the body of its
    RLE.
    """

    width: int
    height: int
    rule: str | None
    rle: str

    def requests(self, verb: str) -> list[str]:
        """Return the link's requests that carry it. `verb` is `send`, or `save` and a name."""
        first, *rest = _PIECE.findall(self.rle)
        head = filter(None, (verb, f"{self.width}x{self.height}", self.rule, first))
        return [" ".join(head), *(f"more {piece}" for piece in rest)]

    def requests_around(self, verb: str, request: str) -> list[str]:
        """The same, with a request that a board takes only while the pattern is unfinished."""
        unfinished = replace(self, rle=self.rle.removesuffix("!") or "b")
        return [*unfinished.requests(verb), request, "more !"]


def pack(frame: CellPattern) -> Packed:
    """Pack what `PanelGrid.frame` returned, or refuse it if it is too long for a board."""
    body = "".join(runs.write(frame, rules.has_many_states(frame.rule)))
    if len(body) > MAX_RLE:
        raise LifeboardError(
            f"The pattern is too large to send: its RLE has {len(body):,} characters, and a "
            f"board takes {MAX_RLE:,}. Choose a smaller one, or use `lifeboard evolve`."
        )
    return Packed(frame.width, frame.height, frame.rule, body)


def read_stretches(lines: list[str]) -> dict[Cell, int]:
    """The state of each cell that is not dead, from the `X Y RLE` lines of a reply to `cells`."""
    states = {}
    for line in lines:
        if not (stretch := _STRETCH.fullmatch(line)):
            raise LifeboardError(f"The panel sent {line[:40]!r} in place of cells. Try again.")
        x, y = int(stretch[1]), int(stretch[2])
        for digits, tag in _RUN.findall(stretch[3]):
            count = int(digits or 1)
            if state := _STATES[tag]:
                states.update({(x + step, y): state for step in range(count)})
            x += count
    return states


def spells_states(lines: list[str]) -> bool:
    """Whether those lines give states, and not only `b` and `o`."""
    return any(line != line.lower() for line in lines)


def check_name(name: str) -> str:
    """Return a name that a board would save a pattern under, or raise LifeboardError."""
    if not is_pattern_name(name):
        raise LifeboardError(f"{name[:40]!r} will not do as a pattern's name. Use {NAME_RULE}")
    return name


def name_from(title: str) -> str:
    """The name to save a file's pattern under, or "" if its title is only punctuation.

    That is the title's words in lower case, joined by hyphens. Where they are too long or not
    all ASCII, the name ends in a digest of the title, so that two such files stay apart.
    """
    title = unicodedata.normalize("NFC", title).lower()  # macOS may spell an accent apart
    name = "-".join(_WORD.findall(title))
    if len(name) <= MAX_NAME and all(map(_is_ascii_or_punctuation, title)):
        return name
    unaccented = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    start = "-".join(_WORD.findall(unaccented.lower())) or "pattern"
    digest = hashlib.sha256(title.encode(errors="backslashreplace")).hexdigest()[:_DIGEST_LENGTH]
    return f"{start[: MAX_NAME - _DIGEST_LENGTH - 1].rstrip('-')}-{digest}"


def _is_ascii_or_punctuation(character: str) -> bool:
    """Unicode's categories P and Z are its punctuation and its spaces."""
    return character.isascii() or unicodedata.category(character).startswith(("P", "Z"))
