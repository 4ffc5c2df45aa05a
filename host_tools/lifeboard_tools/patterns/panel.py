"""Fits a pattern to a panel, and turns what a panel shows back into a pattern."""

from dataclasses import dataclass, replace

from lifeboard.life.rules import objection
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import honeycomb, position, rules
from lifeboard_tools.patterns.pattern import Cell, CellPattern, crop, place
from lifeboard_tools.patterns.rows import from_rows
from lifeboard_tools.patterns.topology import Topology


@dataclass(frozen=True)
class PanelGrid:
    """The size, edges and shape of the panel that a pattern is to run on."""

    width: int
    height: int
    edges: str
    is_honeycomb: bool = False

    def frame(self, pattern: CellPattern) -> CellPattern:
        """Return the pattern as it is to be sent, or raise LifeboardError if it cannot run here.

        Its frame is the panel's own size, or else is cropped for the panel to centre. Cropped, a
        saved pattern still suits the board after its grid changes size.
        """
        rule = self._checked_rule(pattern)
        grid = position.own_grid(pattern)
        if grid and self._keeps_position(pattern, grid):
            pattern = position.as_in_golly(pattern, grid)
        pattern = replace(pattern, rule=rule)
        if self._skews(pattern.rule):
            pattern = honeycomb.fitted(pattern, self.width, self.height)
        elif (pattern.width, pattern.height) != (self.width, self.height):
            pattern = crop(pattern)
        if not pattern.cells:
            return replace(pattern, width=self.width, height=self.height)
        if self.edges != "infinite":
            place(pattern, self.width, self.height, "the setting edges=infinite")  # to refuse it
        return pattern

    def warnings(self, pattern: CellPattern) -> list[str]:
        """Return a sentence for each reason why the pattern may run differently than in Golly."""
        return [warning for warning in (pattern.caveat, self._grid_warning(pattern)) if warning]

    def _grid_warning(self, pattern: CellPattern) -> str | None:
        grid = position.own_grid(pattern)
        if grid is None:
            return None
        if self._skews(pattern.rule):
            difference = "this one is a honeycomb"
        elif grid != Topology(self.edges, self.width, self.height):
            difference = f"this one is {self.width}x{self.height} with {self.edges} edges"
        elif position.is_outside(pattern, grid):
            return "The file puts cells outside its own grid, so the pattern is centred instead."
        else:
            return None
        return f"The pattern is for the {grid}, but {difference}, so it may run differently."

    def place(self, pattern: CellPattern) -> CellPattern:
        """Return the pattern where it will appear, in a frame of the panel's size. It must fit."""
        centre = honeycomb.centred if self.is_honeycomb else place
        return centre(self.frame(pattern), self.width, self.height)

    def picture(self, rows: list[str], rule: str, fmt: str) -> CellPattern:
        """Return what the panel shows as a pattern, to be written in this format.

        A format that names the rule must mean by it what Golly does, so there a honeycomb is
        skewed. Two-state plaintext names none, and stays ball for ball.
        """
        pattern = from_rows(rows, rule)
        names_rule = fmt != "cells" or rules.has_many_states(rule)
        return honeycomb.skewed(pattern) if self._skews(rule) and names_rule else pattern

    def world(self, states: dict[Cell, int], rule: str) -> CellPattern:
        """Return all the cells, counted from the panel's top left, as a pattern to write as RLE.

        Its frame is the panel's if they are all in view, and otherwise just holds them.
        """
        kept = rules.kept_states(states, rule)
        pattern = CellPattern(self.width, self.height, frozenset(states), rule, kept)
        if self._skews(rule):
            pattern = honeycomb.skewed(pattern)
        in_view = all(0 <= x < self.width and 0 <= y < self.height for x, y in states)
        return pattern if in_view else crop(pattern)

    def _keeps_position(self, pattern: CellPattern, grid: Topology) -> bool:
        """Whether the pattern goes where its file puts it on `grid`, and not in the middle."""
        if grid.size != (self.width, self.height) or self._skews(pattern.rule):
            return False
        return not position.is_outside(pattern, grid)

    def _skews(self, rule: str | None) -> bool:
        """Whether this is a honeycomb under a hexagonal rule, whose grid Golly holds skewed."""
        if not (self.is_honeycomb and rule):
            return False
        return rules.split(rule)[0].neighbourhood == "H"

    def _checked_rule(self, pattern: CellPattern) -> str | None:
        """Return the pattern's rule without its grid suffix, or refuse one that cannot run here.

        A suffix for this panel's size with other edges is refused, as one setting would mend it.
        """
        if pattern.rule is None:
            return None
        rule, grid = rules.split(pattern.rule)
        if grid and self._skews(rule.name):
            raise LifeboardError(
                f"The pattern is for Golly's grid {grid.suffix}, a rhombus, and a honeycomb's "
                f"edges differ. Remove {grid.suffix} from the file to run it anyway."
            )
        if grid and grid.size == (self.width, self.height) and grid.edges != self.edges:
            raise LifeboardError(
                f"The pattern is for the {grid}, but this one is {self.width}x{self.height} with "
                f"{self.edges} edges. Set edges={grid.edges}, or remove {grid.suffix} from the "
                "file to run it anyway."
            )
        if reason := objection(rule, self.edges, self.height, self.is_honeycomb):
            raise LifeboardError(f"The pattern's rule is {rule.name}, and {reason}")
        return rule.name
