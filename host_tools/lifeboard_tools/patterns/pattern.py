"""A pattern, and where it goes on a grid."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.topology import Topology

Cell = tuple[int, int]


@dataclass(frozen=True)
class CellPattern:
    """Cells that are not dead, as (x, y) from the top left of a frame that holds them all.

    `states` has those in state 2 and up. Under a rule with families it has every cell's, or
    else none, if they have no colours yet. `rule` is canonical, with any Golly grid suffix.

    `origin` is the frame's top left in Golly's coordinates, if the file settles it. `board` is
    the grid that an MCell file names apart from its rule. position.py puts them to use.
    `caveat` is a sentence on anything in the file that the cells leave out.
    """

    width: int
    height: int
    cells: frozenset[Cell]
    rule: str | None
    states: Mapping[Cell, int] = field(default_factory=dict, hash=False)
    origin: Cell | None = field(default=None, compare=False)
    board: Topology | None = field(default=None, compare=False)
    caveat: str | None = field(default=None, compare=False)

    def moved(self, move: Callable[[int, int], Cell], width: int, height: int) -> "CellPattern":
        """The same cells, each where `move` puts it, in a new frame that has no position."""
        cells = frozenset(move(x, y) for x, y in self.cells)
        states = {move(x, y): state for (x, y), state in self.states.items()}
        return CellPattern(width, height, cells, self.rule, states)


def crop(pattern: CellPattern) -> CellPattern:
    """Shrink the frame to the cells, wherever they lie. With none, it is 0x0."""
    if not pattern.cells:
        return replace(pattern, width=0, height=0)
    xs, ys = {x for x, _ in pattern.cells}, {y for _, y in pattern.cells}
    left, top = min(xs), min(ys)
    tight = pattern.moved(lambda x, y: (x - left, y - top), max(xs) - left + 1, max(ys) - top + 1)
    origin = pattern.origin and (pattern.origin[0] + left, pattern.origin[1] + top)
    return replace(tight, origin=origin, board=pattern.board, caveat=pattern.caveat)


def place(
    pattern: CellPattern, width: int, height: int, remedy: str = "a larger grid"
) -> CellPattern:
    """Put a pattern on a grid: in place if its frame is the grid's size, else centred.

    It is the cells that are centred, so a roomy frame is no obstacle. An odd cell of margin
    goes to the right and the bottom.
    """
    if (pattern.width, pattern.height) == (width, height):
        return pattern
    tight = crop(pattern)
    if tight.width > width or tight.height > height:
        raise LifeboardError(
            f"The pattern is {tight.width}x{tight.height}, too large for the {width}x{height} "
            f"grid. Choose a smaller pattern, or {remedy}."
        )
    dx, dy = (width - tight.width) // 2, (height - tight.height) // 2
    return tight.moved(lambda x, y: (x + dx, y + dy), width, height)
