"""Finish a step of a Generations rule, whose cells pass through dying states, eight at a time."""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.cells import Cells
    from lifeboard.viper import ptr8, ptr32

# The slots of a Grid's shape, as in life/grid.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)


@micropython.viper
def _age(was: ptr8, live: ptr8, old: ptr8, new: ptr8, shape: ptr32, oldest: int):  # type: ignore[no-untyped-def]
    """Undo births on dying cells, and age those cells.

    `was` and `live` are the live layers before and after the step. `old` and `new` are the
    layers of ages before and after, end to end. `oldest` is the last age before death.
    """
    stride = shape[_STRIDE]
    layer_bytes = 2 * shape[_FIRST] + shape[_HEIGHT] * stride  # the rows, and a margin at each end
    for column in range((shape[_WIDTH] + 7) >> 3):
        # The bits of this column that are cells, and not ghosts or padding.
        inside = 0xFF if column < (shape[_WIDTH] >> 3) else (1 << (shape[_WIDTH] & 7)) - 1
        at = shape[_FIRST] + column
        end = at + shape[_HEIGHT] * stride
        while at < end:
            # Ages never pass `oldest`, so one that has all of its set bits is equal to it.
            dying = 0
            expired = 0xFF
            in_layer = at
            bits = oldest
            while bits:
                age = old[in_layer]
                dying |= age
                if bits & 1:
                    expired &= age
                in_layer += layer_bytes
                bits >>= 1

            lives = live[at] & ~dying
            live[at] = lives & 0xFF
            carry = dying | (was[at] & ~lives)  # these grow one older: add 1, a layer at a time
            keep = inside & ~expired
            last = in_layer
            in_layer = at
            while in_layer < last:
                age = old[in_layer]
                new[in_layer] = (age ^ carry) & keep & 0xFF
                carry &= age
                in_layer += layer_bytes
            at += stride


def step(source: "Cells", target: "Cells", oldest: int) -> None:
    """Give `target` its dying cells, once its live layer has those that are born or survive."""
    if oldest >> len(source.ages) or oldest >> len(target.ages):
        raise ValueError("reserve the rule's states first")  # viper would not notice
    _age(
        source.live.bits,
        target.live.bits,
        source.age_bits,
        target.age_bits,
        target.live.shape,
        oldest,
    )
