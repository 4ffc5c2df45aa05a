"""The fader's loops in viper, for the chips that cannot run shades_thumb.py.

fader.py explains the words. All that the loops keep is in two arrays, since their twins in
assembly can take only four arguments. `table` has a record for each shade, and then each cell's
shade. A colour takes four bytes, in the wire's channel order.

    | colour now | colour at the start | ink | origin | becomes | next |   256 times
    | shade of cell 0 | shade of cell 1 | ...

`counts` has four numbers, and then how many cells have each shade. A shade with none is free.

The shades in use are on a list, which runs from `counts[_LATEST]` through each record's `next`,
and is `counts[_USED]` long. Life needs a dozen or so, and a frame visits no others.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr16, ptr32

_SHADES = const(256)
_SHADE_MASK = const(_SHADES - 1)
_HASH_FACTOR = const(23)  # spreads origins over the shades. It is odd, so they stay distinct.

# The bytes of a shade's record in `table`.
_NOW = const(0)  # levels after `mix`, lights after `apply_curve`. First, so it needs no offset.
_START = const(4)  # levels
_INK = const(8)
_ORIGIN = const(9)
_BECOMES = const(10)  # the origin that its cells have in the fade that is being assigned
_NEXT = const(11)
_RECORD_BYTES = const(12)
_CELL_SHADES = const(_RECORD_BYTES * _SHADES)  # where the records end

# The slots of `counts`.
_CELLS = const(0)
_CHANNELS = const(1)  # of an LED: 3 or 4
_USED = const(2)
_LATEST = const(3)
_CELL_COUNTS = const(4)  # the first of 256

# A fade's progress runs from 0 to _ARRIVED.
_PROGRESS_BITS = const(8)
_ARRIVED = const(1 << _PROGRESS_BITS)

# The size of a colour in a table, as in leds/colour.py.
_COLOUR_SHIFT = const(2)
_COLOUR_BYTES = const(1 << _COLOUR_SHIFT)

# The scale of the limiter's gain, as in leds/__init__.py.
_GAIN_BITS = const(12)


@micropython.viper
def assign(table: ptr8, counts: ptr32, canvas: ptr8, arrived: int) -> int:
    """Start each cell on the journey from the levels that it has now to its ink on the `canvas`.

    In mid-fade, every shade becomes an origin of its own. Once the fade has `arrived`, all shades
    that went to one ink look alike, so they merge into one.

    The records are a hash table with linear probing, and a journey's place in it is its shade.
    Return 1, or 0 if there are more journeys than shades, which leaves the work half done.
    """
    # Free the shades, and note the origin that each becomes.
    shade = counts[_LATEST]
    for _ in range(counts[_USED]):
        at = _RECORD_BYTES * shade
        origin = table[at + _INK] if arrived else shade
        table[at + _BECOMES] = (origin * _HASH_FACTOR) & 0xFF
        counts[_CELL_COUNTS + shade] = 0
        shade = table[at + _NEXT]
    counts[_USED] = 0

    for cell in range(counts[_CELLS]):
        old_at = _RECORD_BYTES * table[_CELL_SHADES + cell]
        origin = table[old_at + _BECOMES]
        ink = canvas[cell]
        shade = (origin + ink) & _SHADE_MASK
        while count := counts[_CELL_COUNTS + shade]:
            at = _RECORD_BYTES * shade
            if table[at + _INK] == ink and table[at + _ORIGIN] == origin:
                break
            shade = (shade + 1) & _SHADE_MASK
            if shade == (origin + ink) & _SHADE_MASK:
                return 0
        else:  # the journey is new, and takes this free shade
            at = _RECORD_BYTES * shade
            for channel in range(_COLOUR_BYTES):
                table[at + _START + channel] = table[old_at + channel] & 0xFF
            table[at + _INK] = ink & 0xFF
            table[at + _ORIGIN] = origin & 0xFF
            table[at + _NEXT] = counts[_LATEST] & 0xFF
            counts[_LATEST] = shade
            counts[_USED] += 1
        counts[_CELL_COUNTS + shade] = count + 1
        table[_CELL_SHADES + cell] = shade & 0xFF
    return 1


@micropython.viper
def cut(table: ptr8, counts: ptr32, canvas: ptr8):  # type: ignore[no-untyped-def]
    """Give each cell its ink on the `canvas` as its shade, for a picture with no fade.

    The shades' starting levels are left as they are, since a cut has arrived from the first.
    """
    shade = counts[_LATEST]
    for _ in range(counts[_USED]):
        counts[_CELL_COUNTS + shade] = 0
        shade = table[_RECORD_BYTES * shade + _NEXT]
    counts[_USED] = 0

    for cell in range(counts[_CELLS]):
        shade = canvas[cell]
        table[_CELL_SHADES + cell] = shade & 0xFF
        count = counts[_CELL_COUNTS + shade]
        counts[_CELL_COUNTS + shade] = count + 1
        if not count:
            table[_RECORD_BYTES * shade + _INK] = shade & 0xFF
            table[_RECORD_BYTES * shade + _NEXT] = counts[_LATEST] & 0xFF
            counts[_LATEST] = shade
            counts[_USED] += 1


@micropython.viper
def mix(table: ptr8, counts: ptr32, ink_levels: ptr8, progress: int):  # type: ignore[no-untyped-def]
    """Give each shade the levels that are `progress` 256ths along its journey."""
    shade = counts[_LATEST]
    for _ in range(counts[_USED]):
        at = _RECORD_BYTES * shade
        ink_at = table[at + _INK] << _COLOUR_SHIFT
        for now_at in range(at, at + counts[_CHANNELS]):
            start = table[now_at + _START]
            rise = ((ink_levels[ink_at] - start) * progress) >> _PROGRESS_BITS
            table[now_at] = (start + rise) & 0xFF
            ink_at += 1
        shade = table[at + _NEXT]


@micropython.viper
def apply_curve(table: ptr8, counts: ptr32, curve: ptr8, gain: int) -> int:
    """Turn each shade's levels into lights, and return the sum of every cell's lights.

    `curve` applies gamma and brightness, and the limiter's `gain` then dims the result. That is
    rounded down, so as to stay within the current budget.
    """
    total = 0
    shade = counts[_LATEST]
    for _ in range(counts[_USED]):
        at = _RECORD_BYTES * shade
        count = counts[_CELL_COUNTS + shade]
        for now_at in range(at, at + counts[_CHANNELS]):
            light = (curve[table[now_at]] * gain) >> _GAIN_BITS
            table[now_at] = light & 0xFF
            total += light * count
        shade = table[at + _NEXT]
    return total


@micropython.viper
def copy_to_wire(table: ptr8, counts: ptr32, wire: ptr8, positions: ptr16):  # type: ignore[no-untyped-def]
    """Copy each cell's lights to its LED's bytes in the output buffer, `wire`.

    `positions[cell]` is the LED's place in the chain.
    """
    channels = counts[_CHANNELS]
    has_fourth = channels - 3
    for cell in range(counts[_CELLS]):
        source = _RECORD_BYTES * table[_CELL_SHADES + cell]
        target = positions[cell] * channels
        wire[target] = table[source] & 0xFF
        wire[target + 1] = table[source + 1] & 0xFF
        wire[target + 2] = table[source + 2] & 0xFF
        if has_fourth:
            wire[target + 3] = table[source + 3] & 0xFF
