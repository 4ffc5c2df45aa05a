"""The free heap of the firmware as shipped: with no script of ours loaded beside it."""

import struct
from itertools import groupby

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import Simulator

_SRAM = 0x2000_0000
_BLOCK_BYTES = 16


def heap_free(sim: Simulator) -> int:
    """Return how many bytes are free in all."""
    return sum(free_stretches(sim))


def free_stretches(sim: Simulator) -> list[int]:
    """Return the bytes in each free stretch of the heap.

    They are read from the emulated chip's memory, since asking would load the code that answers.
    MicroPython's mp_state_mem_area_t holds a table's address and length, another table's
    address, and the heap's two ends. The table has two bits a block, both clear if it is free.
    """
    memory = bytes(sim.internals.emulator.rp2040.sram)
    for at in range(0, len(memory) - 20, 4):
        table, length, _, start, end = struct.unpack_from("<5I", memory, at)
        if _SRAM < table < start < end <= _SRAM + len(memory) and end - start == 64 * length:
            kinds = memory[table - _SRAM :][:length]
            used = (bool(byte >> bit & 3) for byte in kinds for bit in (0, 2, 4, 6))
            return [_BLOCK_BYTES * len(list(run)) for is_used, run in groupby(used) if not is_used]
    raise LifeboardError("This MicroPython describes its heap in a way that we cannot read.")
