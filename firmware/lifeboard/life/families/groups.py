"""Give each separate group of cells a colour of its own, a few cells in each frame.

Two cells are in one group if at most one dead cell lies between them, across any joined edge too.
That is how near two cells must be to share a child, and it holds a spaceship's pieces together.

A group is flooded from its first cell. It takes the colour that fewest groups have so far, and of
those the next from that cell's present one. Groups that had a colour before go first, and keep it
if they can, so that one visitor's pattern does not change colour as another's is drawn.

A soup is all one group, which would leave nothing to watch. It is cut into territories instead.

Here a cell's `place` is the number of its bit in a Grid's bytes. No grid has ghosts.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life.cells import Cells
from lifeboard.life.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

MOST_FAMILIES = const(4)

_REACH = const(2)  # cells

# A frame's share is counted in cells flooded. A larger panel has a faster chip, or slower frames.
_LEAST_SHARE = const(40)
_PANEL_PER_SHARE = const(64)  # each so many cells of the panel add one
_COST_OF_A_START = const(8)

# A soup is a group that has nearly all the cells, and too many to be a common object.
_STRAYS_SHIFT = const(4)  # a 16th of the cells may lie outside it
_SOUP_DIVISOR = const(5)  # it covers over a fifth of the panel,
_LARGEST_SHIP = const(13)  # but on a small one has more cells than this,
_LARGEST_OBJECT = const(80)  # and on a large one need only have more than this

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)

# The further slots of `flood`, which begins with a shape.
_EDGES = const(4)
_COLOUR = const(5)
_WAITING = const(6)  # how many cells the frontier has
_LOWEST = const(7)  # no byte of the frontier before this one has any
_SIZE = const(8)  # of the group, so far

# The values of EDGES. Each has the joins and twists of those before it.
_EDGE_KINDS = {"torus": 1, "klein": 2, "cross": 3}
_TORUS = const(1)
_KLEIN = const(2)
_CROSS = const(3)


@micropython.viper
def take_next(bits: ptr8, mask: ptr8, place: int, size: int) -> int:
    """Clear the next of `bits` that `mask` has too, and return its place, or 0 if there is none.

    It looks from the byte of `place` on.
    """
    for at in range(place >> 3, size):
        byte = bits[at] & mask[at]
        if byte:
            bits[at] = byte & (byte - 1) & 0xFF
            place = at << 3
            while not (byte >> (place & 7)) & 1:
                place += 1
            return place
    return 0


@micropython.viper
def _colours_outside(made: ptr8, live: ptr8, colours: ptr8, size: int) -> int:
    """Return a bit for each colour that a `live` cell has, of those that are not in `made`."""
    found = 0
    for at in range(size):
        cells = live[at] & ~made[at]
        if cells:
            for colour in range(MOST_FAMILIES):
                low = colours[at] if colour & 1 else ~colours[at]
                high = colours[at + size] if colour & 2 else ~colours[at + size]
                if cells & low & high:
                    found |= 1 << colour
    return found


@micropython.viper
def _flood(frontier: ptr8, left: ptr8, colours: ptr8, flood: ptr32, share: int) -> int:
    """Colour up to `share` cells of the `frontier`, and return what is left of the share.

    Each cell brings those near it from `left` into the frontier.
    """
    width = flood[_WIDTH]
    height = flood[_HEIGHT]
    size = 2 * flood[_FIRST] + height * flood[_STRIDE]  # of a layer
    while flood[_WAITING] != 0 and share > 0:
        at = flood[_LOWEST]
        while not frontier[at]:
            at += 1
        flood[_LOWEST] = at
        y = (at - flood[_FIRST]) // flood[_STRIDE]
        x = (at - flood[_FIRST] - y * flood[_STRIDE]) << 3
        while not (frontier[at] >> (x & 7)) & 1:
            x += 1
        bit = 1 << (x & 7)
        frontier[at] = (frontier[at] ^ bit) & 0xFF
        colours[at] = ((colours[at] | bit) ^ (0 if flood[_COLOUR] & 1 else bit)) & 0xFF
        at += size
        colours[at] = ((colours[at] | bit) ^ (0 if flood[_COLOUR] & 2 else bit)) & 0xFF
        flood[_WAITING] = flood[_WAITING] - 1
        flood[_SIZE] = flood[_SIZE] + 1
        share -= 1

        for down in range(2 * _REACH + 1):
            for across in range(2 * _REACH + 1):
                near_x = x + across - _REACH
                near_y = y + down - _REACH
                if near_x < 0 or near_x >= width:
                    if flood[_EDGES] < _TORUS:
                        continue
                    near_x += width if near_x < 0 else 0 - width
                    if flood[_EDGES] >= _CROSS:
                        near_y = height - 1 - near_y
                if near_y < 0 or near_y >= height:
                    if flood[_EDGES] < _TORUS:
                        continue
                    near_y += height if near_y < 0 else 0 - height
                    if flood[_EDGES] >= _KLEIN:
                        near_x = width - 1 - near_x
                at = flood[_FIRST] + near_y * flood[_STRIDE] + (near_x >> 3)
                bit = left[at] & (1 << (near_x & 7))
                if bit:
                    left[at] = (left[at] ^ bit) & 0xFF
                    frontier[at] = (frontier[at] | bit) & 0xFF
                    flood[_WAITING] = flood[_WAITING] + 1
                    if at < flood[_LOWEST]:
                        flood[_LOWEST] = at
    return share


@micropython.viper
def _divide(made: ptr8, colours: ptr8, shape: ptr32, families: int):  # type: ignore[no-untyped-def]
    """Colour the cells of `made` by the half of the panel that they are in, or by the quarter."""
    size = 2 * shape[_FIRST] + shape[_HEIGHT] * shape[_STRIDE]  # of a layer
    middle = shape[_WIDTH] >> 1
    for y in range(shape[_HEIGHT]):
        south = 0xFF if families > 2 and y >= (shape[_HEIGHT] >> 1) else 0
        for column in range((shape[_WIDTH] + 7) >> 3):
            east = 0 if column < (middle >> 3) else 0xFF
            if column == middle >> 3:
                east <<= middle & 7
            at = shape[_FIRST] + y * shape[_STRIDE] + column
            colours[at] = ((colours[at] & ~made[at]) | (east & made[at])) & 0xFF
            colours[at + size] = ((colours[at + size] & ~made[at]) | (south & made[at])) & 0xFF


class Groups:
    """Colours those of its `cells` that are in `made`, by their groups. Others keep their colours.

    Fill in those two, and `known`, which has the cells of `made` that have had a colour before.
    Then call `start`, and `work` in each frame. Only the constructor allocates.
    """

    def __init__(self, width: int, height: int, edges: str) -> None:
        self.cells = Cells(width, height, MOST_FAMILIES + 1)
        self.made = Grid(width, height)
        self.known = Grid(width, height)
        self._left = Grid(width, height)  # the cells that no flood has reached
        self._frontier = Grid(width, height)  # those that one has reached, and not yet coloured
        self._size = len(self.made.bits)
        self._flood = array("i", list(self.made.shape) + [_EDGE_KINDS.get(edges, 0), 0, 0, 0, 0])
        self._uses = array("i", [0] * MOST_FAMILIES)  # how many groups have each colour
        self._starts = self.known  # where the next group's first cell is looked for
        self._place = 0  # how far that search has come
        self._families = self._largest = 0
        self._share = _LEAST_SHARE + width * height // _PANEL_PER_SHARE
        self._soup_size = min(max(width * height // _SOUP_DIVISOR, _LARGEST_SHIP), _LARGEST_OBJECT)

    def start(self, families: int) -> None:
        """Begin to share out so many colours. One that other cells have counts as used once."""
        self._families, self._starts = families, self.known
        self._left.copy_from(self.made)
        self._frontier.clear()
        self._place = self._largest = self._flood[_WAITING] = self._flood[_SIZE] = 0
        taken = self._colours_taken()
        for colour in range(MOST_FAMILIES):
            self._uses[colour] = (taken >> colour) & 1

    def work(self) -> bool:
        """Do one frame's share. Return whether there is more to do."""
        share = self._share
        while share > 0:
            if self._flood[_WAITING]:
                share = self._spread(share)
            elif self._start_group():
                share -= _COST_OF_A_START
            else:
                self._divide_soup()
                return False
        return True

    def _colours_taken(self) -> int:
        cells = self.cells
        return _colours_outside(self.made.bits, cells.live.bits, cells.age_bits, self._size)

    def _spread(self, share: int) -> int:
        share = _flood(
            self._frontier.bits, self._left.bits, self.cells.age_bits, self._flood, share
        )
        self._largest = max(self._largest, self._flood[_SIZE])
        return share

    def _start_group(self) -> bool:
        """Try the next cell as the first of a group. Return False if no cell is left."""
        self._place = take_next(self._starts.bits, self._left.bits, self._place, self._size)
        if not self._place:
            was_first_round, self._starts = self._starts is self.known, self._left
            return was_first_round
        present = self._colour_at(self._place)
        colour = self._least_used(present)
        if colour == present or self._starts is self._left:
            self._flood_from(self._place >> 3, 1 << (self._place & 7), colour)
        return True

    def _colour_at(self, place: int) -> int:
        low = self.cells.age_bits[place >> 3] >> (place & 7)
        high = self.cells.age_bits[self._size + (place >> 3)] >> (place & 7)
        return (low & 1) | ((high & 1) << 1)

    def _least_used(self, first: int) -> int:
        """Return the colour that fewest groups have. In a tie, it is the next from `first`."""
        best = colour = first
        while (colour := (colour + 1) % self._families) != first:
            if self._uses[colour] < self._uses[best]:
                best = colour
        return best

    def _flood_from(self, at: int, bit: int, colour: int) -> None:
        self._left.bits[at] &= ~bit
        self._frontier.bits[at] = bit
        self._uses[colour] += 1
        flood = self._flood
        flood[_COLOUR], flood[_LOWEST] = colour, at
        flood[_WAITING], flood[_SIZE] = 1, 0

    def _divide_soup(self) -> None:
        """Cut the cells into territories, if they have turned out to be a soup."""
        if self._largest > self._soup_size:
            count = self.made.population()
            if count - self._largest <= count >> _STRAYS_SHIFT:
                _divide(self.made.bits, self.cells.age_bits, self.made.shape, self._families)
