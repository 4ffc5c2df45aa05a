"""A pattern as it is sent and saved: the body of an RLE file, and the frame that it fills."""

from array import array

import micropython

from lifeboard.life.grid import Grid
from lifeboard.values import MistakeError, Number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

LIFE = "B3/S23"
MAX_CHARACTERS = 8000

_SIDE = Number(1, 100_000)
_NO_GRID = Grid(0, 0)


@micropython.viper
def _walk(rle: ptr8, size: ptr32, bits: ptr8, shape: ptr32) -> int:
    """Draw the pattern in the middle of a grid, unless that has no width.

    Return where the walk stopped: at the `!`, or at the first thing wrong.
    """
    left = (shape[2] - size[0]) >> 1
    top = (shape[3] - size[1]) >> 1
    at = x = y = count = 0
    while count <= 100_000:
        mark = rle[at]
        if mark >= 48 and mark <= 57:  # a digit
            count = 10 * count + mark - 48
        else:
            if count == 0:
                count = 1
            if mark == 36 and y <= size[1]:  # $
                x = 0
                y += count
            elif (mark == 98 or mark == 111) and x + count <= size[0] and y < size[1]:  # b, o
                if mark == 111 and shape[2] > 0:
                    row = shape[0] + (top + y) * shape[1]
                    for cell in range(left + x, left + x + count):
                        bits[row + (cell >> 3)] = (bits[row + (cell >> 3)] | 1 << (cell & 7)) & 0xFF
                x += count
            else:
                break
            count = 0
        at += 1
    return at


class Pattern:
    def __init__(self, width: int, height: int, rule: str, rle: str) -> None:
        self.width: int = _SIDE.check("width", width)
        self.height: int = _SIDE.check("height", height)
        self.rule = rule.upper()
        if self.rule != LIFE:
            raise MistakeError("rule", f"this board runs only {LIFE}.")
        if len(rle) > MAX_CHARACTERS or not rle.endswith("!"):
            raise MistakeError("rle", f"end it with ! within {MAX_CHARACTERS} characters.")
        self.rle = bytearray(rle.encode())
        self._size = array("i", (self.width, self.height))
        at = _walk(self.rle, self._size, _NO_GRID.bits, _NO_GRID.shape)
        if at != len(self.rle) - 1:
            raise MistakeError(
                "rle",
                f"character {at + 1} is not one of 0-9, b, o and $, "
                f"or runs outside the {width}x{height} frame.",
            )

    def check_fit(self, width: int, height: int) -> None:
        if self.width > width or self.height > height:
            raise MistakeError(
                "pattern", f"{self.width}x{self.height} does not fit this {width}x{height} grid."
            )

    def draw(self, grid: Grid) -> None:
        """It must fit."""
        grid.clear()
        _walk(self.rle, self._size, grid.bits, grid.shape)
