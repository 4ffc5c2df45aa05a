"""A pattern, the limits on its size, and where it goes on a grid."""

from dataclasses import dataclass

from lifeboard_tools.errors import LifeboardError

# Far beyond any panel, yet small enough that a slip such as `999999999o` is refused at once.
MAX_SIDE = 100_000
MAX_POPULATION = 250_000


@dataclass(frozen=True)
class Pattern:
    """Live cells as (x, y) from the top left of the pattern's own frame, which holds them all."""

    width: int
    height: int
    cells: frozenset[tuple[int, int]]
    rule: str | None


class LineError(LifeboardError):
    """A mistake on one line of a pattern file, counted from 1."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(f"line {number}: {message}")


def check_size(number: int, width: int, height: int, population: int) -> None:
    """Refuse a pattern that has outgrown the limits by line `number`."""
    if max(width, height) > MAX_SIDE or population > MAX_POPULATION:
        raise LineError(
            number,
            f"the pattern is too large. Keep it within {MAX_SIDE:,} cells a side "
            f"and {MAX_POPULATION:,} live cells.",
        )


def place(pattern: Pattern, width: int, height: int) -> frozenset[tuple[int, int]]:
    """Return the live cells on a grid: in place if the frame is the grid's size, else centred.

    It is the live cells that are centred, so a roomy frame is no obstacle. An odd cell of
    margin goes to the right and the bottom.
    """
    if (pattern.width, pattern.height) == (width, height) or not pattern.cells:
        return pattern.cells
    xs, ys = zip(*pattern.cells, strict=True)
    left, top = min(xs), min(ys)
    span_x, span_y = max(xs) - left + 1, max(ys) - top + 1
    if span_x > width or span_y > height:
        raise LifeboardError(
            f"The pattern is {span_x}x{span_y}, too large for the {width}x{height} grid. "
            "Choose a smaller pattern or a larger board."
        )
    dx, dy = (width - span_x) // 2 - left, (height - span_y) // 2 - top
    return frozenset((x + dx, y + dy) for x, y in pattern.cells)
