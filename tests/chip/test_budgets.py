"""The two budgets that every new line of firmware spends: memory, and the time to start."""

import struct

import pytest

from support import answer

KB = 1024
SRAM = 0x2000_0000
BLOCK_BYTES = 16


def heap_free(sim):
    """Read from the chip's memory, since asking would load the code that answers.

    MicroPython's mp_state_mem_area_t holds a table's address and length, another table's
    address, and the heap's two ends. The table has two bits a block, both clear if it is free.
    """
    memory = bytes(sim._engine.emulator.rp2040.sram)
    for at in range(0, len(memory) - 20, 4):
        table, length, _, start, end = struct.unpack_from("<5I", memory, at)
        if SRAM < table < start < end <= SRAM + len(memory) and end - start == 64 * length:
            kinds = memory[table - SRAM :][:length]
            return BLOCK_BYTES * sum(not byte >> bit & 3 for byte in kinds for bit in (0, 2, 4, 6))
    raise AssertionError("this MicroPython describes its heap in some other way")


@pytest.mark.parametrize(("preset", "least_free_kb"), [("pingpong12", 130), ("wall1920", 50)])
def test_it_starts_within_a_second_and_leaves_heap_free(chip, preset, least_free_kb):
    sim = chip(preset)
    boot_ms = sim.time_ms
    sim.advance(50)
    free = heap_free(sim)
    free_with_link = answer(sim, "status")["heap_free"]
    print(f"{preset}: {boot_ms} ms, {free} bytes free, and {free_with_link} after a request")
    assert boot_ms <= 1000
    assert free >= least_free_kb * KB
    assert free - 32 * KB < free_with_link < free, "the two ways of counting disagree"
