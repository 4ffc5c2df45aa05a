"""The checks that the kernels pass can fail."""

import pytest

from bare_metal import mpy
from bare_metal.cores import Fault, StrictCore, TimedCore


def assemble(*instructions):
    body = "".join(f"    {instruction}\n" for instruction in instructions)
    return mpy.machine_code(f"@micropython.asm_thumb\ndef probe(r0):\n{body}")


@pytest.mark.parametrize("access, offset", [("ldr", 1), ("ldr", 2), ("str", 2), ("ldrh", 1)])
def test_an_unaligned_access_faults(access, offset):
    probe = assemble(f"{access}(r1, [r0, 0])")
    core = StrictCore(16)
    core.call(probe, core.buffers[0] + 4)
    with pytest.raises(Fault, match="CPU exception"):
        core.call(probe, core.buffers[0] + 4 + offset)


@pytest.mark.parametrize("access", ["ldrb", "strb"])
@pytest.mark.parametrize("inside, outside", [(0, -1), (15, 16)])
def test_one_byte_outside_a_buffer_faults(access, inside, outside):
    probe = assemble(f"{access}(r1, [r0, 0])")
    for which in (0, 1):
        core = StrictCore(16, 16)
        core.call(probe, core.buffers[which] + inside)
        with pytest.raises(Fault, match="outside the buffers"):
            core.call(probe, core.buffers[which] + outside)


def test_losing_a_high_register_faults():
    with pytest.raises(Fault, match="register"):
        StrictCore().call(assemble("mov(r9, r0)"), 0)


def test_cycles_are_those_of_the_datasheet():
    # A load takes 2, a subtraction 1 and a branch that is taken 2.
    loop = assemble("mov(r2, sp)", "label(top)", "ldr(r1, [r2, 0])", "sub(r0, 1)", "bne(top)")
    short, long = TimedCore(), TimedCore()
    short.call(loop, 1)
    long.call(loop, 101)
    assert long.cycles - short.cycles == 100 * 5
