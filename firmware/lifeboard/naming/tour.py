"""Take a visitor round what they have made: pick out each kind of object, and spell its name.

While a kind is picked out the world runs on, so a blinker is seen to blink. While its name is
spelt the world waits.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life.census.kinds import NOT_FOUND
from lifeboard.life.census.names import NAMES
from lifeboard.life.grid import zero_bytes
from lifeboard.modes.common.banner import Banner, fits_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.census.census import Census
    from lifeboard.modes import Context
    from lifeboard.modes.common.cell_mode import CellMode
    from lifeboard.viper import ptr8, ptr16, ptr32

# The packing of a key, as in life/census/colony.py.
_Y_SHIFT = const(15)
_X_MASK = const(0x7FFF)

# The inks. What is picked out has the colour of the letters, and the rest is a dim blue.
_OTHERS = const(1)
_PICKED = const(2)

_PICKED_MS = const(1500)
_SAFE_FLASH_MS = const(340)  # three flashes a second, and a frame

# The slots of `view`.
_WIDTH = const(0)
_HEIGHT = const(1)
_LEFT = const(2)  # the key of the panel's top left cell
_TOP = const(3)
_START = const(4)  # the cells, in the colony's groups
_COUNT = const(5)
_KIND = const(6)  # the one to pick out

# What is spelt for an object with no name of its own. Each ends as a line of NAMES does.
_STILL_LIFE, _OSCILLATOR, _SPACESHIP = b"still life\n", b"oscillator\n", b"spaceship\n"
_NO_NAME = b"\n"
_END_OF_NAME = const(10)
_SPACE = const(32)
_LOWER_CASE_A = const(0x61)
_CASE_BIT = const(0x20)
_MOST_LETTERS = const(20)  # of a word, with the blanks that part double letters


@micropython.viper
def _paint(canvas: ptr8, keys: ptr32, groups: ptr16, kind_of: ptr16, view: ptr32) -> int:
    """Draw the cells that are on the panel, and return how many of them are picked out."""
    picked = 0
    for cell in range(view[_COUNT]):
        x = (keys[cell] & _X_MASK) - view[_LEFT]
        y = (keys[cell] >> _Y_SHIFT) - view[_TOP]
        if x >= 0 and y >= 0 and x < view[_WIDTH] and y < view[_HEIGHT]:
            canvas[y * view[_WIDTH] + x] = _OTHERS
            if kind_of[groups[view[_START] + cell]] == view[_KIND]:
                canvas[y * view[_WIDTH] + x] = _PICKED
                picked += 1
    return picked


class Tour:
    """Covers the mode's picture while it is `showing`."""

    palette = bytes((0, 0, 0, 10, 30, 110)) + Banner.palette[3:]

    def __init__(self, context: "Context", mode: "CellMode", census: "Census") -> None:
        self.showing = False
        self._context, self._mode, self._census = context, mode, census
        self._view = array("i", (context.width, context.height, 0, 0, 0, 0, 0))
        self._has_moved = False  # since it was last drawn
        self._picked_ms = self._drawn_ms = 0  # since the kind was picked out, and last drawn
        self._name, self._at = _NO_NAME, 0  # the text that has its name, and how far it is spelt
        self._letters = bytearray(_MOST_LETTERS)
        # A word of each length, since a slice would allocate.
        self._words = [memoryview(self._letters)[:n] for n in range(_MOST_LETTERS + 1)]

    def begin(self) -> None:
        self._name, self._at = _NO_NAME, 0  # so that `update` picks the first kind
        self._view[_KIND], self.showing = -1, True

    def move_to(self, left: int, top: int) -> None:
        """The census's colony has reached the world's generation. Here is the panel's corner."""
        self._view[_LEFT], self._view[_TOP] = max(left, 0), max(top, 0)
        self._has_moved = True

    def update(self, canvas: bytearray) -> bool:
        """Let a frame's time pass, and return whether it has drawn a new picture.

        So that no ball flashes too fast, letters begin in place of a step or well after one, and
        the next step comes well after them.
        """
        self._picked_ms += self._context.frame_ms
        self._drawn_ms += self._context.frame_ms
        if self._name[self._at] == _END_OF_NAME:
            self._pick_next(canvas)
            return self.showing
        if self._picked_ms >= _PICKED_MS and (self._has_moved or self._drawn_ms >= _SAFE_FLASH_MS):
            self._spell_word()
            self._mode.put_off(_SAFE_FLASH_MS)
            self._drawn_ms = _SAFE_FLASH_MS
        elif self._has_moved:
            self._draw(canvas)
            return True
        return False

    def _draw(self, canvas: bytearray) -> int:
        """Return how many cells are picked out."""
        colony = self._census.colony
        self._view[_START], self._view[_COUNT] = colony.start, colony.count
        self._has_moved, self._drawn_ms = False, 0
        zero_bytes(canvas, len(canvas))
        return _paint(canvas, colony.keys, colony.groups, self._census.kind_of, self._view)

    def _pick_next(self, canvas: bytearray) -> None:
        """Go on to the next kind that can be seen, or else end."""
        view, kinds = self._view, self._census.kinds
        view[_KIND] += 1
        while view[_KIND] < kinds.used and not self._draw(canvas):
            view[_KIND] += 1
        if view[_KIND] == kinds.used:
            self.showing = False
            return
        kind = kinds.all[view[_KIND]]
        self._picked_ms, self._name, self._at = 0, NAMES, kind.name_at
        if kind.name_at == NOT_FOUND:
            self._name = _SPACESHIP if kind.far else _OSCILLATOR if kind.period > 1 else _STILL_LIFE
            self._at = 0

    def _spell_word(self) -> None:
        """Announce the name's next word. If it is not shown whole, blanks part its letters."""
        follows = self._name[self._at] == _SPACE
        end = self._at = self._at + follows
        while self._name[end] > _SPACE:
            end += 1
        whole = fits_whole(end - self._at, self._context.width)
        length = self._put(0, _SPACE) if follows and not whole else 0
        while self._at < end:
            if length and not whole and self._name[self._at] == self._name[self._at - 1]:
                length = self._put(length, _SPACE)
            length = self._put(length, self._name[self._at])
            self._at += 1
        self._context.announcement = self._words[length]  # type: ignore[assignment]

    def _put(self, length: int, letter: int) -> int:
        """Add a letter, as a capital, to a word of this length. Return the new length."""
        self._letters[length] = letter ^ _CASE_BIT if letter >= _LOWER_CASE_A else letter
        return length + 1
