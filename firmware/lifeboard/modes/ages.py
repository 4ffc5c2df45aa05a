"""Colour cells by age, and fade each generation in over two stages.

                 first stage        second stage
    birth        dark -> half       half -> newborn
    survival     -> surviving       surviving
    death        -> dying           dying -> dark

So a generation that has fully appeared shows its live cells and nothing else.
"""

import micropython

from lifeboard.leds.palettes import GLOW, PALETTES
from lifeboard.life.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

_DARK, _NEWBORN, _SURVIVING, _DYING, _HALF_BORN, _GLOW = range(6)

# Indexed by 2 * (alive before) + (alive now).
FIRST_STAGE = bytearray((_DARK, _HALF_BORN, _DYING, _SURVIVING))
SECOND_STAGE = bytearray((_DARK, _NEWBORN, _DARK, _SURVIVING))
GLOWING = bytearray((_DARK, _GLOW, _DARK, _GLOW))


def palette(name: str) -> bytes:
    newborn, surviving, dying = PALETTES[name]
    half_born = tuple(channel // 2 for channel in newborn)
    return bytes((0, 0, 0) + newborn + surviving + dying + half_born + GLOW)


@micropython.viper
def _paint(canvas: ptr8, now: ptr8, before: ptr8, inks: ptr8, shape: ptr32):  # type: ignore[no-untyped-def]
    cell = 0
    for y in range(shape[3]):
        at = shape[0] + y * shape[1]
        row_end = cell + shape[2]
        while cell < row_end:
            alive = now[at]
            was = before[at] << 1
            byte_end = cell + 8
            if byte_end > row_end:
                byte_end = row_end
            while cell < byte_end:
                canvas[cell] = inks[was & 2 | alive & 1] & 0xFF
                alive >>= 1
                was >>= 1
                cell += 1
            at += 1


def paint(canvas: bytearray, now: Grid, before: Grid, inks: bytearray) -> None:
    _paint(canvas, now.bits, before.bits, inks, now.shape)
