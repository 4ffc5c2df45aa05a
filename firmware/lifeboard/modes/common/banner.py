"""Show a short name on the panel: whole if it fits, and otherwise a letter at a time.

It does not scroll, since passing strokes would flash each ball over three times a second.
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

_LETTER_MS = const(340)
_WHOLE_MS = const(1200)
_LONGEST_FRAME_MS = const(
    100
)  # a change of mode takes longer, and would cut the first letter short

# The slots of `page`, which says what is on the canvas.
_CANVAS_WIDTH = const(0)
_CANVAS_HEIGHT = const(1)
_FIRST_LETTER = const(2)  # an index in the text
_LETTERS = const(3)  # how many
_SCALE = const(4)  # the side of a dot, in balls

# A glyph's size and spacing, in dots.
_GLYPH_WIDTH = const(3)
_GLYPH_HEIGHT = const(5)
_GAP = const(1)
_PITCH = const(_GLYPH_WIDTH + _GAP)
_ASCII_MASK = const(0x7F)

# _FONT has a glyph for each of _GLYPHS. A glyph is a digit for each row, from the top, and the
# digit's low three bits are the row's dots, from the left. So "72222" is a T.
_GLYPHS = b"&/0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ'-!,.:?"
_FONT = bytearray(
    b"25253" b"11244" b"75557" b"26227" b"61247" b"61216" b"55711" b"74616" b"34757" b"71222"
    b"75757" b"75716" b"25755" b"65656" b"34443" b"65556" b"74647" b"74644" b"34553" b"55755"
    b"72227" b"11152" b"55655" b"44447" b"57755" b"65555" b"25552" b"65644" b"25563" b"65655"
    b"34216" b"72222" b"55557" b"55552" b"55775" b"55255" b"55222" b"71247" b"22000" b"00700"
    b"22202" b"00024" b"00002" b"02020" b"61202"
)  # fmt: skip
# The glyph for each ASCII code. They count from 1, since 0 is a blank.
_GLYPH_OF = bytearray(_ASCII_MASK + 1)
for glyph, code in enumerate(_GLYPHS):
    _GLYPH_OF[code] = glyph + 1


@micropython.viper
def _draw(canvas: ptr8, text: ptr8, glyph_of: ptr8, font: ptr8, page: ptr32):  # type: ignore[no-untyped-def]
    """Clear the canvas, and draw in its centre the letters of `text` that `page` chooses.

    `glyph_of` and `font` are _GLYPH_OF and _FONT. Each dot of a glyph becomes a square of balls.
    """
    scale = page[_SCALE]
    left = (page[_CANVAS_WIDTH] - (_PITCH * page[_LETTERS] - _GAP) * scale) >> 1
    top = (page[_CANVAS_HEIGHT] - _GLYPH_HEIGHT * scale) >> 1
    for cell in range(page[_CANVAS_WIDTH] * page[_CANVAS_HEIGHT]):
        canvas[cell] = 0
    for letter in range(page[_LETTERS]):
        glyph = glyph_of[text[page[_FIRST_LETTER] + letter] & _ASCII_MASK]
        for dot in range(_GLYPH_WIDTH * _GLYPH_HEIGHT if glyph else 0):
            row = dot // _GLYPH_WIDTH
            column = dot % _GLYPH_WIDTH
            if (font[_GLYPH_HEIGHT * (glyph - 1) + row] >> (_GLYPH_WIDTH - 1 - column)) & 1:
                at = (top + row * scale) * page[_CANVAS_WIDTH]
                at += left + (_PITCH * letter + column) * scale
                for y in range(scale):
                    for x in range(scale):
                        canvas[at + y * page[_CANVAS_WIDTH] + x] = 1


def fits_whole(letters: int, width: int) -> bool:
    """Whether a name is shown all at once on a panel so wide, and not a letter at a time."""
    return _PITCH * letters - _GAP <= width


class Banner:
    """Draws a name on a canvas of its own, a page at a time: the whole name, or one letter."""

    palette = bytes((0, 0, 0, 255, 190, 90))
    fade_ms = 90

    def __init__(self, width: int, height: int) -> None:
        self.canvas = bytearray(width * height)
        self.showing = False
        self._page = array("i", (width, height, 0, 0, 0))
        self._text = b""
        self._left_ms = 0  # until the next page

    def show(self, text: bytes) -> None:
        """Start to show `text`, as large as fits. A panel under five balls high shows nothing."""
        page = self._page
        self._text, self._left_ms = text, 0
        page[_LETTERS] = len(text) if fits_whole(len(text), page[_CANVAS_WIDTH]) else 1
        page[_FIRST_LETTER] = -page[_LETTERS]  # so that `update` turns to the first page
        page[_SCALE] = max(
            1,
            min(
                (page[_CANVAS_WIDTH] - 1) // max(_PITCH * page[_LETTERS] - _GAP, 1),
                (page[_CANVAS_HEIGHT] - 1) // _GLYPH_HEIGHT,
            ),
        )
        self.showing = page[_CANVAS_HEIGHT] >= _GLYPH_HEIGHT and len(text) > 0

    def update(self, frame_ms: int) -> bool:
        """Turn to the next page if it is time, and return whether the canvas has changed."""
        self._left_ms -= min(frame_ms, _LONGEST_FRAME_MS)
        if self._left_ms > 0:
            return False
        page = self._page
        page[_FIRST_LETTER] += page[_LETTERS]
        self.showing = page[_FIRST_LETTER] < len(self._text)
        if self.showing:
            self._left_ms = _WHOLE_MS if page[_LETTERS] == len(self._text) else _LETTER_MS
            _draw(self.canvas, self._text, _GLYPH_OF, _FONT, page)  # type: ignore[arg-type]
        return self.showing
