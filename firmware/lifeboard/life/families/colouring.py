"""Give a generation 0 its colours, however it came about.

a pattern with colours of its own     keeps them
the seed, brought back                has those that it had
levers, soups and other patterns      are coloured by their groups
the cells at a change of rule         likewise
cells from buttons and drops          likewise, while those that were there keep theirs
"""

import micropython
from micropython import const

from lifeboard.life.families.groups import Groups, take_next
from lifeboard.life.families.seed import has_colours
from lifeboard.life.grid import Grid
from lifeboard.life.kernels import DEAD, fill_edges
from lifeboard.life.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.cells import Cells
    from lifeboard.life.infinite.world import InfiniteWorld
    from lifeboard.life.seed import Seed
    from lifeboard.viper import ptr8

_FILLS_PER_FRAME = const(6)  # on the infinite plane, which is coloured a cell at a time


@micropython.viper
def _keep_only(bits: ptr8, mask: ptr8, size: int):  # type: ignore[no-untyped-def]
    """Clear each bit of `size` bytes that is clear in `mask`."""
    for at in range(size):
        bits[at] = bits[at] & mask[at] & 0xFF


@micropython.viper
def _mark_differences(marks: ptr8, one: ptr8, other: ptr8, size: int):  # type: ignore[no-untyped-def]
    """Set each bit of `marks` where two layers of `size` bytes differ."""
    for at in range(size):
        marks[at] = (marks[at] | (one[at] ^ other[at])) & 0xFF


class Colouring:
    """Colours a world whose rule has families, and remembers the result for a restart.

    On the infinite plane it sees only the window. Only the constructor allocates.
    """

    def __init__(self, width: int, height: int, edges: str) -> None:
        self._groups = Groups(width, height, edges)
        self._cells = self._groups.cells
        self._made = self._groups.made  # the cells that were put there since the last step
        self._size = len(self._made.bits)
        self._unwritten = Grid(width, height)  # the cells whose colour the world has yet to get
        self._families = 0  # how many `_cells` are in, or 0 while they are being coloured
        self._is_grouping = self._is_edited = self._is_pattern = False
        self._turn = 0  # the colour that a new cell starts with, which goes round

    def cells_of(self, grid: Grid, families: int) -> "Cells | None":
        """Return a grid's cells with their colours, if they are the last that it has coloured."""
        is_last = families == self._families and grid.same_as(self._cells.live)
        return self._cells if families and is_last else None

    def edit(self, world: "World | InfiniteWorld", x: int, y: int, inverts: bool) -> None:
        """Bring a dead cell to life and, if it `inverts`, kill a live one. Then call `begin`."""
        if not self._is_edited:
            self._is_edited = True
            if world.generation:
                self._made.clear()
                self._turn = (self._turn + 1) % world.rule.families
            self._groups.known.copy_from(self._made)
        if not world.get(x, y):
            self._make(world, x, y)
        elif inverts:
            world.fill(x, y, 1, 0)

    def begin(self, world: "World | InfiniteWorld", seed: "Seed | None") -> bool:
        """Start on a world that has just begun: from `seed`, if it was planted.

        Return whether there is `work` to do.
        """
        is_edited, self._is_edited = self._is_edited and not seed, False
        was_pattern, self._is_pattern = self._is_pattern, bool(seed and seed.pattern)
        if seed and not seed.pattern:
            self._take_grid(world, was_pattern)
        elif is_edited:
            self._take(world)
        elif seed and seed.pattern and has_colours(seed.pattern):
            self._made.clear()
            self._take(world)
            self._families = world.rule.families
            return False
        elif world.cells.live.population():
            self._groups.known.clear()
            self._made.copy_from(world.cells.live)
            self._take(world)
        else:  # it has been cleared, and the seed's colours stay for a restart
            return False
        return True

    def work(self, world: "World | InfiniteWorld") -> bool:
        """Do one frame's share. Return True if there is more. If not, begin the world again."""
        if self._is_grouping:
            if self._groups.work():
                return True
            self._finish_grouping(world)
        if isinstance(world, World):  # its layout is the same, so one copy does it all
            world.cells.copy_from(self._cells)
            return False
        return self._write_some(world)

    def _make(self, world: "World | InfiniteWorld", x: int, y: int) -> None:
        state = self._turn % world.rule.families + 1
        world.fill(x, y, 1, state)
        self._made.set(x, y, 1)

    def _take_grid(self, world: "World | InfiniteWorld", was_pattern: bool) -> None:
        """Take the cells of a grid. If it is the last one, redrawn, they keep their colours."""
        if self.cells_of(world.cells.live, world.rule.families):
            self._finish_grouping(world)
            return
        known = self._groups.known
        known.copy_from(self._made)
        _keep_only(known.bits, world.cells.live.bits, self._size)
        if was_pattern or not self._is_redrawn(world.rule.families):
            known.clear()
        _keep_only(self._cells.ages[0].bits, known.bits, self._size)
        _keep_only(self._cells.ages[1].bits, known.bits, self._size)
        self._cells.live.copy_from(world.cells.live)
        self._made.copy_from(world.cells.live)
        self._start_grouping(world)

    def _is_redrawn(self, families: int) -> bool:
        """Whether most of the last grid is still there, and so is no mere overlap with a soup."""
        kept = self._groups.known.population()
        return families == self._families and 2 * kept >= self._made.population()

    def _take(self, world: "World | InfiniteWorld") -> None:
        """Take the world's cells, in the colours that they have."""
        self._cells.copy_from(world.cells)
        fill_edges(self._cells.ages[0], DEAD)
        fill_edges(self._cells.ages[1], DEAD)
        self._start_grouping(world)

    def _start_grouping(self, world: "World | InfiniteWorld") -> None:
        fill_edges(self._cells.live, DEAD)
        _keep_only(self._made.bits, self._cells.live.bits, self._size)
        self._groups.start(world.rule.families)
        self._families, self._is_grouping = 0, True

    def _finish_grouping(self, world: "World | InfiniteWorld") -> None:
        self._families, self._is_grouping = world.rule.families, False
        if not isinstance(world, World):
            self._unwritten.clear()
            self._mark_unwritten(world.cells, 0)
            self._mark_unwritten(world.cells, (self._families >> 1) - 1)  # the last layer

    def _mark_unwritten(self, shown: "Cells", layer: int) -> None:
        _mark_differences(
            self._unwritten.bits, shown.ages[layer].bits, self._cells.ages[layer].bits, self._size
        )

    def _write_some(self, world: "InfiniteWorld") -> bool:
        """Give a few cells of the infinite plane their colours. Return False once all have them."""
        fills = 0
        while bit := self._take_unwritten():
            self._write(world, bit - 8 * self._made.first)
            fills += 1
            if fills == _FILLS_PER_FRAME:
                return True
        return False

    def _take_unwritten(self) -> int:
        return take_next(self._unwritten.bits, self._unwritten.bits, 0, self._size)

    def _write(self, world: "InfiniteWorld", bit: int) -> None:
        """Copy the cell that is so many bits on from the first."""
        self._copy_cell(world, bit % (8 * self._made.stride), bit // (8 * self._made.stride))

    def _copy_cell(self, world: "InfiniteWorld", x: int, y: int) -> None:
        state = self._cells.get(x, y)
        world.fill(x, y, 1, state)
