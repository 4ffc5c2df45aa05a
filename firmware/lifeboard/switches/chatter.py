"""Mute a switch that changes faster than a hand can move it, until it has been steady for 10 s.

Each switch has a leaky bucket, which every change of its raw level adds to. The leak is
above what a child manages with bounce included, and below what a failing contact does.
A byte holds the bucket or, with its top bit set, the ticks of silence still to serve.
"""

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8

TICK_MS = 250


@micropython.viper
def sift(levels: ptr8, inverted: ptr8, earlier: ptr8, buckets: ptr8, muted: ptr8, count: int):  # type: ignore[no-untyped-def]
    """Turn upside-down levers the right way, note changes, and make muted switches read open."""
    for at in range(count):
        level = levels[at] ^ inverted[at]
        changes = level ^ earlier[at]
        earlier[at] = level & 0xFF
        bit = 0
        while changes >> bit:
            if changes >> bit & 1:
                bucket = buckets[8 * at + bit] + 1
                if bucket > 24:
                    bucket = 0x80 + 41  # 10 s, and the tick that is under way
                    muted[at] = (muted[at] | 1 << bit) & 0xFF
                buckets[8 * at + bit] = bucket & 0xFF
            bit += 1
        levels[at] = (level | muted[at]) & 0xFF


@micropython.viper
def tick(buckets: ptr8, muted: ptr8, buttons: ptr8, count: int):  # type: ignore[no-untyped-def]
    for at in range(8 * count):
        bucket = buckets[at]
        if bucket > 0x81:
            buckets[at] = (bucket - 1) & 0xFF
        elif bucket == 0x81:
            buckets[at] = 0
            muted[at >> 3] = (muted[at >> 3] ^ 1 << (at & 7)) & 0xFF
        elif bucket:
            # Ten presses of a button a second are twenty changes.
            leak = 7 if buttons[at >> 3] >> (at & 7) & 1 else 4
            buckets[at] = (bucket - leak if bucket > leak else 0) & 0xFF
