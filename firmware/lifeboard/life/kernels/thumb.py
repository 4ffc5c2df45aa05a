"""Conway's rule, 32 cells at a time, in ARMv6-M assembly. It is imported only if HAS_THUMB.

    step(source, target, (height << 12) | width, edges) -> 0

`source` and `target` are two grids' bits, and `source`'s ghosts are read as they are.
`edges` is DEAD, TORUS or UNFILLED, from this package's __init__.py. If `source` is `target`, the
cells stay as they are, and only the ghosts are filled.

Each bit position is its own adder. Walking down a column of words, each row is summed
once and used three times. The total takes in the cell itself:

    above     a a a  ->  twos ones
    middle    m M m  ->  twos ones        M lives if the total is 3,
    below     b b b  ->  twos ones        or 4 and it is alive
                   ---------------
                   fours twos ones        (8 and 9 wrap to 0 and 1, and die all the same)

"Add x, y, z" is always these five instructions, which need no spare register. They leave
the sum in x and the carry in y:

    x ^= y    y ^= z    y |= x      y: the three differ, so one or two are set
    x ^= z                          x: an odd number are set
    y ^= x                          y: two or three are set

A load takes no negative offset, so a pointer stays one word before the word that it means:

    [p, 0]            [p, 4]            [p, 8]
    . . . . . . . w | 0 1 2 . . . 31 | e . . . . . . .
"""

# Instructions, registers and labels are names that only MicroPython's assembler knows.
# ruff: noqa: F821
# mypy: ignore-errors

import micropython
from micropython import const

_WIDTH_BITS = const(12)  # the low bits of the third argument
_ABOVE_WIDTH = const(32 - _WIDTH_BITS)

# The values of `edges`, as in life/kernels/__init__.py.
_DEAD = const(0)
_UNFILLED = const(2)


@micropython.asm_thumb
def step(r0, r1, r2, r3) -> int:
    # Write the next generation into a second grid. Inline assembly can have no docstring.
    # r0: source, r1: target, r2: the packed size, r3: edges.

    # MicroPython saves r4 to r7 and lr for us, but not these.
    mov(r4, r8)
    mov(r5, r9)
    mov(r6, r10)
    mov(r7, r11)
    push({r4, r5, r6, r7})

    # Unpack the size, and work out the stride as Grid does.
    lsr(r4, r2, _WIDTH_BITS)  # r4: height
    lsl(r5, r2, _ABOVE_WIDTH)
    lsr(r5, r5, _ABOVE_WIDTH)  # r5: width
    add(r2, r5, 2)
    add(r2, 31)
    lsr(r2, r2, 5)
    lsl(r2, r2, 2)  # r2: stride, from here to the end
    mul(r4, r2)  # r4: span, the bytes in `height` rows
    push({r1, r3, r4, r5})
    sub(r1, r1, r0)
    beq(ghosts)

    # ---- The cells ----------------------------------------------------------------------
    # r0  the source's row "below"        r8,  r9   above: ones, twos
    # r1  target - source                 r10, r11  middle: ones, twos
    # r3 to r7  scratch                   r12, lr   r0 at row 0, and at the last ghost row
    label(column)
    push({r0, r4, r5})  # the column's top, the span, the cells left in a row
    add(r6, r0, r2)
    mov(r12, r6)
    add(r6, r6, r4)
    mov(lr, r6)

    label(row)
    ldr(r3, [r0, 4])  # r3: the cells below
    ldr(r4, [r0, 0])
    lsl(r4, r4, 1)  # w, into the carry flag
    mov(r4, r3)
    adc(r4, r4)  # r4: their west neighbours
    ldr(r5, [r0, 8])
    lsl(r5, r5, 31)
    lsr(r6, r3, 1)
    orr(r5, r6)  # r5: their east neighbours

    # Add west, east, centre.
    eor(r4, r5)
    eor(r5, r3)
    orr(r5, r4)
    eor(r4, r3)  # r4: below's ones
    eor(r5, r4)  # r5: below's twos

    # Move the ones up a row, and add all three.
    mov(r6, r8)
    mov(r7, r10)
    mov(r8, r7)
    mov(r10, r4)
    eor(r6, r7)
    eor(r7, r4)
    orr(r7, r6)
    eor(r6, r4)  # r6: the total's ones
    eor(r7, r6)  # r7: worth two

    # The same for the twos.
    mov(r3, r9)
    mov(r4, r11)
    mov(r9, r4)
    mov(r11, r5)
    eor(r3, r4)
    eor(r4, r5)
    orr(r4, r3)
    eor(r3, r5)  # r3: worth two
    eor(r4, r3)  # r4: worth four

    # The first two rounds only fill the pipeline.
    mov(r5, r12)
    cmp(r0, r5)
    bls(next_row)

    mov(r5, r7)
    and_(r5, r3)
    eor(r3, r7)  # r3: the total's twos
    eor(r4, r5)  # r4: the total's fours

    # Only 011 and 100 have fours unlike both other bits, and 100 needs a live cell.
    sub(r7, r0, r2)
    ldr(r5, [r7, 4])  # r5: the middle cells
    orr(r5, r6)
    eor(r6, r4)
    eor(r3, r4)
    and_(r5, r6)
    and_(r5, r3)
    add(r7, r7, r1)
    str(r5, [r7, 4])

    label(next_row)
    add(r0, r0, r2)
    mov(r5, lr)
    cmp(r0, r5)
    bls(row)

    pop({r0, r4, r5})
    add(r0, 4)
    sub(r5, 32)
    bgt(column)

    # ---- The ghost rows: copies of the far rows, or zero --------------------------------
    # r0  target        r3  all ones to wrap, else zero        r5  width
    # r1  each word of the first ghost row in turn             r4  span        r8  edges
    label(ghosts)
    pop({r0, r3, r4, r5})
    cmp(r3, _UNFILLED)
    beq(done)
    mov(r8, r3)
    neg(r3, r3)
    add(r1, r0, r2)

    label(ghost_word)
    sub(r1, 4)
    add(r6, r1, r4)
    ldr(r7, [r6, 4])  # from the last row
    and_(r7, r3)
    str(r7, [r1, 4])

    add(r7, r1, r2)
    ldr(r7, [r7, 4])  # from row 0
    and_(r7, r3)
    add(r6, r6, r2)
    str(r7, [r6, 4])
    cmp(r1, r0)
    bhi(ghost_word)

    # ---- The padding: zero everything that is not in a cell's column --------------------
    # r0  each row, ghost rows too        r3  the cells' bits in r1's word        r7  zero
    # r1  its word that has bit `width`   r4  r0 after the last ghost row
    add(r4, r6, r2)
    mov(r7, 0)
    str(r7, [r0, 0])  # the two spare words
    str(r7, [r4, 4])

    lsr(r1, r5, 5)
    lsl(r1, r1, 2)
    add(r1, r1, r0)
    mov(r6, 31)
    and_(r6, r5)
    mov(r3, 1)
    lsl(r3, r6)
    push({r0, r1, r3})
    sub(r3, 1)

    label(trim_row)
    ldr(r6, [r1, 4])
    and_(r6, r3)
    add(r0, r0, r2)
    str(r7, [r0, 0])  # the row's last word, which is r1's or the one after
    str(r6, [r1, 4])
    add(r1, r1, r2)
    cmp(r0, r4)
    bcc(trim_row)

    # ---- The ghost columns, on a torus --------------------------------------------------
    # r0, r1, r4  as above                r6  the row's byte that has its last cell
    # r3  bit `width` of r1's word        r5  the shift that drops that cell into the carry
    pop({r0, r1, r3})
    mov(r7, r8)
    cmp(r7, _DEAD)
    beq(done)

    sub(r5, 1)
    lsr(r6, r5, 3)
    add(r6, r6, r0)
    mov(r7, 7)
    and_(r5, r7)
    add(r5, 1)

    label(wrap_first_cell)
    ldr(r7, [r0, 4])
    lsr(r7, r7, 1)
    bcc(wrap_last_cell)
    ldr(r7, [r1, 4])
    orr(r7, r3)
    str(r7, [r1, 4])

    label(wrap_last_cell)
    ldrb(r7, [r6, 4])
    lsr(r7, r5)
    bcc(wrapped)
    ldrb(r7, [r0, 3])
    add(r7, 0x80)  # the bit before the row
    strb(r7, [r0, 3])

    label(wrapped)
    add(r0, r0, r2)
    add(r1, r1, r2)
    add(r6, r6, r2)
    cmp(r0, r4)
    bcc(wrap_first_cell)

    label(done)
    pop({r4, r5, r6, r7})
    mov(r8, r4)
    mov(r9, r5)
    mov(r10, r6)
    mov(r11, r7)
    mov(r0, 0)  # a leftover address could be too big for a small integer, and allocate
