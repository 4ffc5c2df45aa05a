"""The loop that draws Life, in ARMv6-M assembly. It is imported only if HAS_THUMB.

    paint(canvas, now, before, layout) -> 0

It leaves the very bytes that `paint` in ages.py does. A grid's rows start on words, so it takes
32 cells at a time, and shifts each in turn into the carry flag.
"""

# Instructions, registers and labels are names that only MicroPython's assembler knows.
# ruff: noqa: F821
# mypy: ignore-errors

import micropython
from micropython import const

# The slots of `layout`, and the shifts that choose from its inks, as in ages.py.
_FIRST = const(0)
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)
_INKS = const(4)
_IS_ALIVE = const(8)
_WAS_ALIVE = const(16)

_WORD = const(4)  # bytes in a slot


@micropython.asm_thumb
def paint(r0, r1, r2, r3) -> int:
    # Give each cell of the canvas its ink, by its bits now and before.
    # r0  the cell, on the canvas        r2  before - now        r12  r0 at the end of the row
    # r1  its word of `now`              r3  layout
    sub(r2, r2, r1)
    ldr(r4, [r3, _WORD * _FIRST])
    add(r1, r1, r4)
    ldr(r4, [r3, _WORD * _HEIGHT])

    label(row)
    push({r1, r4})  # the row's first word, and the rows left to do
    ldr(r4, [r3, _WORD * _WIDTH])
    add(r4, r4, r0)
    mov(r12, r4)

    label(word)
    ldr(r4, [r1, 0])  # r4: the cells now
    add(r5, r1, r2)
    ldr(r5, [r5, 0])  # r5: the cells before
    mov(r6, r0)
    add(r6, 32)  # r6: r0 at the end of the word, or of the row if that comes first
    mov(r7, r12)
    cmp(r6, r7)
    bls(cell)
    mov(r6, r7)

    label(cell)
    ldr(r7, [r3, _WORD * _INKS])
    lsr(r4, r4, 1)
    bcc(past)
    lsr(r7, r7, _IS_ALIVE)
    label(past)
    lsr(r5, r5, 1)
    bcc(chosen)
    lsr(r7, r7, _WAS_ALIVE)
    label(chosen)
    strb(r7, [r0, 0])
    add(r0, 1)
    cmp(r0, r6)
    bne(cell)

    add(r1, 4)
    mov(r7, r12)
    cmp(r0, r7)
    bne(word)

    pop({r1, r4})
    ldr(r5, [r3, _WORD * _STRIDE])
    add(r1, r1, r5)
    sub(r4, 1)
    bne(row)
    mov(r0, 0)  # a leftover address could be too big for a small integer, and allocate
