"""Any rule that counts neighbours, 32 cells at a time, in ARMv6-M assembly. It needs HAS_THUMB.

    step(source, target, shape, terms) -> 0

`source` and `target` are the bits of two grids of this `shape`, and `terms` is the rule, as
any_rule.py describes it. `source` needs its ghosts. What this leaves beyond `target`'s cells is
junk.

Each word of cells is worked out afresh, since the corners that count may differ from row to row:

    north     n n n  ->  twos ones
    middle    w M e                       M is not counted, so the total is 0 to 8
    south     s s s  ->  twos ones
              ----------------------
              eights fours twos ones  ->  the polynomial, in these four and M

"Add x, y, z" is the five instructions that thumb.py explains. "Add x, y" is these two. Both leave
the sum in x and the carry in y:

    x ^= y    y &= ~x

As in thumb.py, a pointer stays one word before the word that it means.
"""

# Instructions, registers and labels are names that only MicroPython's assembler knows.
# ruff: noqa: F821
# mypy: ignore-errors

import micropython
from micropython import const

# The bits of `terms`, as in life/kernels/any_rule.py.
_TERMS = const(0)
_FLIPS = const(9)
_NORTH_WEST = const(18)
_NORTH_EAST = const(19)
_SOUTH_WEST = const(20)
_SOUTH_EAST = const(21)
_ALTERNATE = const(22)
_SLOTS = const(23)

# The slots of a Grid's shape, as in life/grid.py.
_STRIDE = const(1)
_WIDTH = const(2)
_HEIGHT = const(3)


@micropython.asm_thumb
def step(r0, r1, r2, r3) -> int:
    # Write the next generation into a second grid. Inline assembly can have no docstring.
    # r0: source, r1: target, r2: shape, r3: terms.

    # MicroPython saves r4 to r7 and lr for us, but not these.
    mov(r4, r8)
    mov(r5, r9)
    mov(r6, r10)
    mov(r7, r11)
    push({r4, r5, r6, r7})

    # ---- The masks: each bit of `terms` becomes a word of zeros or ones, on the stack ---
    mov(r4, _SLOTS)
    lsl(r3, r3, 32 - _SLOTS)
    label(next_mask)
    asr(r5, r3, 31)
    push({r5})  # the highest bit first, so that bit n ends at 4 * n
    lsl(r3, r3, 1)
    sub(r4, 1)
    bne(next_mask)

    # ---- The cells ----------------------------------------------------------------------
    # r0  the source's word               r8  stride               r10, r11, r12  put aside
    # r1  the masks                       r9  target - source      lr  r0 at the end of the row
    # r2 to r7  scratch
    sub(r1, r1, r0)
    mov(r9, r1)
    mov(r1, sp)
    ldr(r3, [r2, 4 * _STRIDE])
    mov(r8, r3)
    add(r0, r0, r3)  # past the ghost row
    ldr(r3, [r2, 4 * _HEIGHT])
    ldr(r2, [r2, 4 * _WIDTH])
    add(r2, 31)
    lsr(r2, r2, 5)
    lsl(r2, r2, 2)

    label(row)
    push({r0, r2, r3})  # the row's start, its bytes that hold cells, the rows left
    add(r2, r2, r0)
    mov(lr, r2)

    # Add north-west, north-east, north.
    label(word)
    mov(r7, r8)
    sub(r7, r0, r7)
    ldr(r4, [r7, 4])  # r4: the cells to the north
    ldr(r2, [r7, 0])
    lsl(r2, r2, 1)  # the cell before them, into the carry flag
    mov(r2, r4)
    adc(r2, r2)  # r2: to the north-west
    ldr(r3, [r7, 8])
    lsl(r3, r3, 31)
    lsr(r7, r4, 1)
    orr(r3, r7)  # r3: to the north-east
    ldr(r7, [r1, 4 * _NORTH_WEST])
    and_(r2, r7)
    ldr(r7, [r1, 4 * _NORTH_EAST])
    and_(r3, r7)
    eor(r2, r3)
    eor(r3, r4)
    orr(r3, r2)
    eor(r2, r4)  # r2: north's ones
    eor(r3, r2)
    mov(r10, r3)  # r10: north's twos

    # The same for the south.
    mov(r7, r8)
    add(r7, r0, r7)
    ldr(r5, [r7, 4])
    ldr(r4, [r7, 0])
    lsl(r4, r4, 1)
    mov(r4, r5)
    adc(r4, r4)
    ldr(r3, [r7, 8])
    lsl(r3, r3, 31)
    lsr(r7, r5, 1)
    orr(r3, r7)
    ldr(r7, [r1, 4 * _SOUTH_WEST])
    and_(r4, r7)
    ldr(r7, [r1, 4 * _SOUTH_EAST])
    and_(r3, r7)
    eor(r4, r3)
    eor(r3, r5)
    orr(r3, r4)
    eor(r4, r5)  # r4: south's ones
    eor(r3, r4)
    mov(r11, r3)  # r11: south's twos

    # The middle row.
    ldr(r5, [r0, 4])  # r5: the cells themselves, from here to the end
    ldr(r3, [r0, 0])
    lsl(r3, r3, 1)
    mov(r3, r5)
    adc(r3, r3)  # r3: to the west
    ldr(r6, [r0, 8])
    lsl(r6, r6, 31)
    lsr(r7, r5, 1)
    orr(r6, r7)  # r6: to the east

    # Add north's ones, south's ones, west. Then add that, east.
    eor(r2, r4)
    eor(r4, r3)
    orr(r4, r2)
    eor(r2, r3)
    eor(r4, r2)  # r4: worth two
    eor(r2, r6)  # r2: the total's ones
    bic(r6, r2)  # r6: worth two

    # The same for the four that are worth two.
    mov(r3, r10)
    mov(r7, r11)
    eor(r3, r4)
    eor(r4, r7)
    orr(r4, r3)
    eor(r3, r7)
    eor(r4, r3)  # r4: worth four
    eor(r3, r6)  # r3: the total's twos
    bic(r6, r3)  # r6: worth four

    # Add those two.
    eor(r4, r6)
    bic(r6, r4)  # r6: the total's eights
    mov(r10, r4)  # r10: the total's fours

    # The polynomial gathers in r6. Each t is (its flip & the cells) ^ its term.
    # It starts as t8 & eights.
    mov(r12, r0)
    ldr(r7, [r1, 4 * (_FLIPS + 8)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 8)])
    eor(r7, r0)
    and_(r6, r7)

    # r4 = ((t7 & ones) ^ t6) & twos
    ldr(r4, [r1, 4 * (_FLIPS + 7)])
    and_(r4, r5)
    ldr(r0, [r1, 4 * (_TERMS + 7)])
    eor(r4, r0)
    and_(r4, r2)
    ldr(r7, [r1, 4 * (_FLIPS + 6)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 6)])
    eor(r7, r0)
    eor(r4, r7)
    and_(r4, r3)

    # r4 ^= (t5 & ones) ^ t4
    ldr(r7, [r1, 4 * (_FLIPS + 5)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 5)])
    eor(r7, r0)
    and_(r7, r2)
    eor(r4, r7)
    ldr(r7, [r1, 4 * (_FLIPS + 4)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 4)])
    eor(r7, r0)
    eor(r4, r7)

    # r6 ^= r4 & fours
    mov(r7, r10)
    and_(r4, r7)
    eor(r6, r4)

    # r6 ^= ((t3 & ones) ^ t2) & twos
    ldr(r4, [r1, 4 * (_FLIPS + 3)])
    and_(r4, r5)
    ldr(r0, [r1, 4 * (_TERMS + 3)])
    eor(r4, r0)
    and_(r4, r2)
    ldr(r7, [r1, 4 * (_FLIPS + 2)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 2)])
    eor(r7, r0)
    eor(r4, r7)
    and_(r4, r3)
    eor(r6, r4)

    # r6 ^= (t1 & ones) ^ t0
    ldr(r7, [r1, 4 * (_FLIPS + 1)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 1)])
    eor(r7, r0)
    and_(r7, r2)
    eor(r6, r7)
    ldr(r7, [r1, 4 * (_FLIPS + 0)])
    and_(r7, r5)
    ldr(r0, [r1, 4 * (_TERMS + 0)])
    eor(r7, r0)
    eor(r6, r7)

    mov(r0, r12)
    mov(r7, r9)
    add(r7, r7, r0)
    str(r6, [r7, 4])

    add(r0, 4)
    mov(r7, lr)
    cmp(r0, r7)
    bcs(next_row)
    b(word)  # which is too far back for a conditional branch

    # A honeycomb's next row has the other corners.
    label(next_row)
    ldr(r7, [r1, 4 * _ALTERNATE])
    cmp(r7, 0)
    beq(same_corners)
    ldr(r2, [r1, 4 * _NORTH_WEST])
    ldr(r3, [r1, 4 * _NORTH_EAST])
    str(r3, [r1, 4 * _NORTH_WEST])
    str(r3, [r1, 4 * _SOUTH_WEST])
    str(r2, [r1, 4 * _NORTH_EAST])
    str(r2, [r1, 4 * _SOUTH_EAST])

    label(same_corners)
    pop({r0, r2, r3})
    mov(r7, r8)
    add(r0, r0, r7)
    sub(r3, 1)
    beq(done)
    b(row)

    label(done)
    add(r1, 4 * _SLOTS)
    mov(sp, r1)  # drops the masks
    pop({r4, r5, r6, r7})
    mov(r8, r4)
    mov(r9, r5)
    mov(r10, r6)
    mov(r11, r7)
    mov(r0, 0)  # a leftover address could be too big for a small integer, and allocate
