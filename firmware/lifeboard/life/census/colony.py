"""Live cells as a list, in which each carries its group from one generation to the next.

A cell's *place* is (y << 15) | x on an open plane. A world whose edges wrap is that plane cut into
sheets and stacked, and a cell's *key* is its position in the stack. Neighbours are found by key,
but a group keeps its places together, so an object that straddles an edge is still in one piece:

    sheet 0     sheet 1             the world
    . . . . o | o . . . .           o . . . o
    . . . . o | o . . . .           o . . . o

To a cell, a *stranger* is one of another group, or of its own group on another sheet. They *meet*
if they touch, share a child, or if the stranger stops a birth. Groups that never meet do just what
each would do alone on the open plane.

`places` and `groups` hold three lists end to end: the first generation, the present and the next.
A group's number is the index of one of its cells in the first.
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr16, ptr32

_Y_SHIFT = const(15)
_X_MASK = const(0x7FFF)
_PLANE_SIDE = const(0x8000)
_MIDDLE = const(0x4000)
_HASH_ROW = const(37)
_FARTHEST_SPARK = const(8)  # from the object that gave it off

# A cell sees the 5x5 square round it, as bits or as slots, in reading order.
_REACH = const(2)
_SIDE = const(5)
_SQUARE = const(25)
_CORNER_NINE = const(0b00111_00111_00111)  # the 3x3 at its top left
_CORNER_CENTRE = const(_SIDE + 1)  # and the middle of that

# The slots of `state`. First comes the surface that the cells are on.
_WIDTH = const(0)  # of a sheet
_HEIGHT = const(1)
_MIRRORS_X = const(2)  # 1 if crossing the top or bottom edge mirrors x
_MIRRORS_Y = const(3)  # 1 if crossing a side mirrors y
_LEFT = const(4)  # no cell may be born beyond these four
_TOP = const(5)
_RIGHT = const(6)
_BOTTOM = const(7)
_SURFACE_SLOTS = const(8)
# Then the lists.
_MOST = const(8)  # the room in each
_FIRST = const(9)  # where each starts
_NOW = const(10)
_NEXT = const(11)
_LISTS = const(3)
_FIRST_COUNT = const(_FIRST + _LISTS)  # how many cells each has
_NOW_COUNT = const(_NOW + _LISTS)
_NEXT_COUNT = const(_NEXT + _LISTS)
_BUCKET_MASK = const(15)
# Then the cell that is being stepped.
_CELL = const(16)  # its index in the present generation
_LIVE = const(17)  # the live cells of its square
_STRANGERS = const(18)  # those of them that are strangers
_EARLIER = const(19)  # and those that come before it in the list
_PARTNERS = const(20)  # the strangers that must be part of the same object
_SLOTS = const(21)

# What a step can run into, as bits.
MET = const(1)  # a stranger
BLOCKED = const(2)  # an edge, the end of the list, or a group's own far side

EVERY_GROUP = const(0xFFFF)

# The fates of a group.
_DIED = const(0)
_SURVIVED = const(1)
_WHOLE = const(2)  # it survived, and needs no spark

_OPEN_PLANE = array("i", [_PLANE_SIDE] * 2 + [0, 0] + [_REACH] * 2 + [_X_MASK - _REACH] * 2)


@micropython.viper
def _copy_first(places: ptr32, groups: ptr16, state: ptr32, surface: ptr32, group: int):  # type: ignore[no-untyped-def]
    """Put one group of the first generation, or EVERY_GROUP, in the list of the next."""
    for slot in range(_SURFACE_SLOTS):
        state[slot] = surface[slot]
    to = state[_NEXT]
    for cell in range(state[_FIRST_COUNT]):
        if group == EVERY_GROUP or groups[cell] == group:
            places[to] = places[cell]
            groups[to] = groups[cell]
            to += 1
    state[_NEXT_COUNT] = to - state[_NEXT]


@micropython.viper
def _turn(places: ptr32, keys: ptr32, chains: ptr16, state: ptr32):  # type: ignore[no-untyped-def]
    """Make the next generation the present one, and file its cells by their keys.

    `chains` has a link for each cell, and then the hash table's buckets. Each holds a cell's index
    plus 1, or else 0.
    """
    now = state[_NEXT]
    count = state[_NEXT_COUNT]
    state[_NEXT] = state[_NOW]
    state[_NOW] = now
    state[_NOW_COUNT] = count
    state[_NEXT_COUNT] = state[_CELL] = 0

    buckets = 1
    while buckets <= count:
        buckets <<= 1
    state[_BUCKET_MASK] = buckets - 1
    for bucket in range(state[_MOST], state[_MOST] + buckets):
        chains[bucket] = 0

    for cell in range(count):
        x = places[now + cell] & _X_MASK
        y = places[now + cell] >> _Y_SHIFT
        mirror_x = (y // state[_HEIGHT]) & state[_MIRRORS_X]
        mirror_y = (x // state[_WIDTH]) & state[_MIRRORS_Y]
        x = (-1 - x if mirror_x else x) % state[_WIDTH]
        y = (-1 - y if mirror_y else y) % state[_HEIGHT]
        keys[cell] = (y << _Y_SHIFT) | x
        bucket = state[_MOST] + ((x + _HASH_ROW * y) & (buckets - 1))
        chains[cell] = chains[bucket]
        chains[bucket] = (cell + 1) & 0xFFFF


@micropython.viper
def _look(places: ptr32, groups: ptr16, keys: ptr32, chains: ptr16, square: ptr16, state: ptr32):  # type: ignore[no-untyped-def]
    """Find the cells round CELL. Set LIVE, STRANGERS and EARLIER, and note each in `square`."""
    width = state[_WIDTH]
    height = state[_HEIGHT]
    cell = state[_CELL]
    place = places[state[_NOW] + cell]
    group = groups[state[_NOW] + cell]
    # On a mirrored sheet, keys run the other way.
    east = -1 if ((place >> _Y_SHIFT) // height) & state[_MIRRORS_X] else 1
    south = -1 if ((place & _X_MASK) // width) & state[_MIRRORS_Y] else 1
    live = strangers = earlier = slot = 0
    for dy in range(-_REACH, _REACH + 1):
        for dx in range(-_REACH, _REACH + 1):
            x = (keys[cell] & _X_MASK) + dx * east
            y = (keys[cell] >> _Y_SHIFT) + dy * south
            while x < 0 or x >= width:
                x += width if x < 0 else 0 - width
                y = height - 1 - y if state[_MIRRORS_Y] else y
            while y < 0 or y >= height:
                y += height if y < 0 else 0 - height
                x = width - 1 - x if state[_MIRRORS_X] else x
            other = chains[state[_MOST] + ((x + _HASH_ROW * y) & state[_BUCKET_MASK])] - 1
            while other >= 0 and keys[other] != (y << _Y_SHIFT) | x:
                other = chains[other] - 1
            if other >= 0:
                live |= 1 << slot
                if other < cell:
                    earlier |= 1 << slot
                other += state[_NOW]
                square[slot] = other & 0xFFFF
                if groups[other] != group or places[other] != place + (dy << _Y_SHIFT) + dx:
                    strangers |= 1 << slot
            slot += 1
    state[_LIVE] = live
    state[_STRANGERS] = strangers
    state[_EARLIER] = earlier


@micropython.viper
def _breed(places: ptr32, groups: ptr16, square: ptr16, transitions: ptr8, state: ptr32) -> int:
    """Decide the fate of CELL and of the eight places round it, and set PARTNERS.

    Of the cells round a place, the earliest adds it to the next generation. Return MET and BLOCKED.
    """
    cell = state[_NOW] + state[_CELL]
    trouble = state[_PARTNERS] = 0
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            shift = _SIDE * (dy + 1) + dx + 1
            nine = _CORNER_NINE << shift
            bits = state[_LIVE] >> shift
            lives = transitions[(bits & 7) | ((bits >> 2) & 0o70) | ((bits >> 4) & 0o700)]

            strangers = state[_STRANGERS] & nine
            bits ^= strangers >> shift
            if strangers and (lives or (state[_LIVE] >> (shift + _CORNER_CENTRE)) & 1):
                trouble |= MET
                state[_PARTNERS] = state[_PARTNERS] | strangers
            elif (
                strangers and transitions[(bits & 7) | ((bits >> 2) & 0o70) | ((bits >> 4) & 0o700)]
            ):
                # They stop a birth. If they are of several groups, any one might be the partner.
                trouble |= MET
                group = EVERY_GROUP
                for slot in range(_SQUARE):
                    if (strangers >> slot) & 1:
                        if group != EVERY_GROUP and group != groups[square[slot]]:
                            strangers = 0
                        group = groups[square[slot]]
                state[_PARTNERS] = state[_PARTNERS] | strangers

            if lives and not (state[_EARLIER] & nine):
                x = (places[cell] & _X_MASK) + dx
                y = (places[cell] >> _Y_SHIFT) + dy
                inside = state[_LEFT] <= x and x <= state[_RIGHT]
                inside = inside and state[_TOP] <= y and y <= state[_BOTTOM]
                if inside and state[_NEXT_COUNT] < state[_MOST]:
                    places[state[_NEXT] + state[_NEXT_COUNT]] = (y << _Y_SHIFT) | x
                    groups[state[_NEXT] + state[_NEXT_COUNT]] = groups[cell]
                    state[_NEXT_COUNT] = state[_NEXT_COUNT] + 1
                else:
                    trouble |= BLOCKED
    return trouble


@micropython.viper
def _join(places: ptr32, groups: ptr16, square: ptr16, state: ptr32) -> int:
    """Bring the groups of PARTNERS into that of CELL, and onto its sheet, in all three lists.

    Return BLOCKED if one is its own group on another sheet, which no move can mend.
    """
    cell = state[_NOW] + state[_CELL]
    for slot in range(_SQUARE):
        if not ((state[_PARTNERS] >> slot) & 1):
            continue
        group = groups[square[slot]]
        from_x = places[square[slot]] & _X_MASK
        from_y = places[square[slot]] >> _Y_SHIFT
        to_x = (places[cell] & _X_MASK) + slot % _SIDE - _REACH
        to_y = (places[cell] >> _Y_SHIFT) + slot // _SIDE - _REACH
        if group == groups[cell]:
            if from_x != to_x or from_y != to_y:
                return BLOCKED
            continue
        east = -1 if (to_y // state[_HEIGHT] ^ from_y // state[_HEIGHT]) & state[_MIRRORS_X] else 1
        south = -1 if (to_x // state[_WIDTH] ^ from_x // state[_WIDTH]) & state[_MIRRORS_Y] else 1
        for start in range(_FIRST, _FIRST + _LISTS):
            for at in range(state[start], state[start] + state[start + _LISTS]):
                if groups[at] == group:
                    x = to_x + east * ((places[at] & _X_MASK) - from_x)
                    y = to_y + south * ((places[at] >> _Y_SHIFT) - from_y)
                    places[at] = (y << _Y_SHIFT) | x
                    groups[at] = groups[cell]
    return 0


@micropython.viper
def _note_survivors(fates: ptr8, groups: ptr16, state: ptr32) -> int:
    """Set each group's fate to DIED or SURVIVED. Return 1 if any died."""
    for group in range(state[_FIRST_COUNT]):
        fates[group] = _DIED
    for cell in range(state[_NOW], state[_NOW] + state[_NOW_COUNT]):
        fates[groups[cell]] = _SURVIVED
    for cell in range(state[_FIRST_COUNT]):
        if fates[groups[cell]] == _DIED:
            return 1
    return 0


@micropython.viper
def _adopt(places: ptr32, groups: ptr16, keys: ptr32, fates: ptr8, state: ptr32, spark: int):  # type: ignore[no-untyped-def]
    """Move a cell of the first generation to the nearest group that SURVIVED, if one is near.

    The present generation must be a copy of the first, so it has the groups as they were.
    """
    width = state[_WIDTH]
    height = state[_HEIGHT]
    nearest = _FARTHEST_SPARK * _FARTHEST_SPARK + 1
    for cell in range(state[_FIRST_COUNT]):
        x = places[cell] & _X_MASK
        y = places[cell] >> _Y_SHIFT
        # Try the spark on that cell's sheet, and on each of the eight round it.
        for sheet in range(9 if fates[groups[state[_NOW] + cell]] == _SURVIVED else 0):
            across = x // width + sheet % 3 - 1
            down = y // height + sheet // 3 - 1
            dx = keys[spark] & _X_MASK
            dy = keys[spark] >> _Y_SHIFT
            dx = across * width + (width - 1 - dx if down & state[_MIRRORS_X] else dx) - x
            dy = down * height + (height - 1 - dy if across & state[_MIRRORS_Y] else dy) - y
            is_near = dx < nearest and 0 - dx < nearest and dy < nearest and 0 - dy < nearest
            if is_near and dx * dx + dy * dy < nearest:  # which might otherwise overflow
                nearest = dx * dx + dy * dy
                places[spark] = places[cell] + (dy << _Y_SHIFT) + dx
                groups[spark] = groups[cell]


def x_and_y(place: int) -> tuple[int, int]:
    """Unpack a place or a key."""
    return place & _X_MASK, place >> _Y_SHIFT


class Colony:
    """Up to `most` live cells. Only the constructor allocates.

    To step, call `work` until it is `ready`, and then `turn`. `trouble` is what the step ran into.
    The present generation is `count` cells, from `start` in `places` and `groups`, and from 0 in
    `keys`.
    """

    def __init__(self, most: int) -> None:
        self.places = array("i", bytearray(4 * _LISTS * most))
        self.groups = array("H", bytearray(2 * _LISTS * most))
        self.keys = array("i", bytearray(4 * most))
        self.transitions = bytearray(512)  # the rule, as life/transitions.py writes it
        self._chains = array("H", bytearray(2 * 3 * most))
        self._square = array("H", bytearray(2 * _SQUARE))
        self._fates = bytearray(most)
        self._surface = array("i", _OPEN_PLANE)
        self._state = array("i", bytearray(4 * _SLOTS))
        self._state[_MOST] = self._state[_NOW] = self.most = most
        self._state[_NEXT] = 2 * most
        self.first_count = self.start = self.count = self.generation = self.trouble = 0
        self.ready = False
        self.left = self.top = 0  # the place of the world's top left cell
        self.corner = 0  # and the x and y of its key

    def clear(self, edges: str, width: int, height: int) -> None:
        """Make it empty, and take the shape of a world."""
        surface = self._surface
        for slot in range(_SURFACE_SLOTS):
            surface[slot] = _OPEN_PLANE[slot]
        self.first_count = 0
        self.left = self.top = self.corner = _MIDDLE
        if edges == "plane":
            surface[_LEFT] = surface[_TOP] = _MIDDLE
            surface[_RIGHT], surface[_BOTTOM] = _MIDDLE + width - 1, _MIDDLE + height - 1
        elif edges != "infinite":
            surface[_WIDTH], surface[_HEIGHT] = width, height
            surface[_MIRRORS_X], surface[_MIRRORS_Y] = edges != "torus", edges == "cross"
            self.left -= _MIDDLE % (2 * width)  # to a sheet that is not mirrored
            self.top -= _MIDDLE % (2 * height)
            self.corner = 0

    def add(self, x: int, y: int) -> bool:
        """Add a cell to the first generation, with no group as yet. Return whether it fitted."""
        cell = self.first_count
        if cell == self.most or max(abs(x), abs(y)) >= _MIDDLE - 2 * _REACH:
            return False
        self.places[cell] = ((self.top + y) << _Y_SHIFT) | (self.left + x)
        self.first_count += 1
        return True

    def restart(self, group: int) -> None:
        """Go back to the first generation: of EVERY_GROUP, or of one, alone on the open plane."""
        self._state[_FIRST_COUNT] = self.first_count
        surface = self._surface if group == EVERY_GROUP else _OPEN_PLANE
        _copy_first(self.places, self.groups, self._state, surface, group)
        self.generation = -1
        self.turn()

    def work(self, joining: bool) -> bool:
        """Step one cell. If `joining`, groups that meet become one: return whether any did."""
        state = self._state
        _look(self.places, self.groups, self.keys, self._chains, self._square, state)
        self.trouble |= _breed(self.places, self.groups, self._square, self.transitions, state)
        joining = joining and state[_PARTNERS] != 0
        if joining:
            self.trouble |= _join(self.places, self.groups, self._square, state)
        state[_CELL] += 1
        self.ready = state[_CELL] == self.count or self.trouble >= BLOCKED
        return joining

    def note_survivors(self) -> bool:
        """Note which groups have died out, for `adopt`. Return whether any has."""
        return bool(_note_survivors(self._fates, self.groups, self._state))

    def refuse_sparks(self, group: int) -> None:
        """Note that a group repeats by itself, and so should adopt nothing."""
        self._fates[group] = _WHOLE

    def adopt(self, cell: int) -> bool:
        """If a cell's group died out, take it for a spark of the nearest. Return whether it did.

        Many objects give off cells that die without meeting anything. This is only a guess at whose
        they are. The colony must be at its first generation, with every group.
        """
        if self._fates[self.groups[cell]] != _DIED:
            return False
        _adopt(self.places, self.groups, self.keys, self._fates, self._state, cell)
        return True

    def turn(self) -> None:
        """Move on to the generation that has been worked out."""
        _turn(self.places, self.keys, self._chains, self._state)
        self.start, self.count = self._state[_NOW], self._state[_NOW_COUNT]
        self.generation += 1
        self.trouble = 0
        self.ready = not self.count
