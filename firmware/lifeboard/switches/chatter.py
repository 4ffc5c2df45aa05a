"""Mute a switch that changes faster than a hand can move it, until it has been steady for 10 s.

Each switch has a leaky bucket. Every change of its raw level adds one, and every tick drains a
few. The leak is above what a child manages with bounce included, and below what a failing contact
does. When the bucket overflows, the switch is muted and its byte becomes a countdown:

    0 to _BUCKET_SIZE   the switch is heard, and this is how full its bucket is
    _MUTED + n          the switch is muted, and must stay steady for n more ticks

`buckets` has one such byte for each switch. Every other array here has a bit for each switch, laid
out as a Scanner's `levels`: switch n is bit n % 8 of byte n // 8.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8

TICK_MS = 250

_BUCKET_SIZE = const(24)
_LEVER_LEAK = const(4)  # changes a tick
_BUTTON_LEAK = const(7)  # more, since ten presses a second are twenty changes

_MUTED = const(0x80)
_MUTE_TICKS = const(41)  # 10 s, and the tick that is under way
_LAST_MUTED_TICK = const(_MUTED + 1)

# These split a switch's number into its byte and its bit.
_BYTE_SHIFT = const(3)
_BIT_MASK = const(7)


@micropython.viper
def filter_scan(  # type: ignore[no-untyped-def]
    levels: ptr8,
    inverted: ptr8,
    earlier: ptr8,
    buckets: ptr8,
    muted: ptr8,
    start: int,
    end: int,
    watch: int,
):
    """Count the changes in a scan, and rewrite its `levels` so that `muted` switches read open.

    It does the bytes from `start` until `end`. The levers marked in `inverted` are turned the right
    way up first. `earlier` holds the last counted scan's levels, before muting, and is brought up
    to date. A change in a switch that is already muted overflows its bucket again, which restarts
    the countdown. Unless told to `watch`, it counts nothing, and `buckets` may be empty.
    """
    for at in range(start, end):
        level = levels[at] ^ inverted[at]
        changes = 0
        if watch:
            changes = level ^ earlier[at]
            earlier[at] = level & 0xFF
        bit = 0
        while changes >> bit:
            if (changes >> bit) & 1:
                bucket = buckets[8 * at + bit] + 1
                if bucket > _BUCKET_SIZE:
                    bucket = _MUTED + _MUTE_TICKS
                    muted[at] = (muted[at] | (1 << bit)) & 0xFF
                buckets[8 * at + bit] = bucket & 0xFF
            bit += 1
        levels[at] = (level | muted[at]) & 0xFF


@micropython.viper
def tick(buckets: ptr8, muted: ptr8, buttons: ptr8, count: int):  # type: ignore[no-untyped-def]
    """Let TICK_MS pass: drain every bucket, and clear the `muted` bit of a countdown that ends.

    `buttons` marks the switches that are push buttons, whose buckets drain faster.
    """
    for switch in range(8 * count):
        bucket = buckets[switch]
        if bucket > _LAST_MUTED_TICK:
            buckets[switch] = (bucket - 1) & 0xFF
        elif bucket == _LAST_MUTED_TICK:
            buckets[switch] = 0
            muted[switch >> _BYTE_SHIFT] = (
                muted[switch >> _BYTE_SHIFT] ^ (1 << (switch & _BIT_MASK))
            ) & 0xFF
        elif bucket:
            leak = (
                _BUTTON_LEAK
                if (buttons[switch >> _BYTE_SHIFT] >> (switch & _BIT_MASK)) & 1
                else _LEVER_LEAK
            )
            buckets[switch] = (bucket - leak if bucket > leak else 0) & 0xFF
