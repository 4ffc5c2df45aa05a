"""The fader's loops in ARMv6-M assembly. It is imported only if HAS_THUMB.

    assign(table, counts, canvas, arrived) -> 1, or 0 if the shades are too few
    cut(table, counts, canvas) -> 0
    mix(table, counts, ink_levels, progress) -> 0
    apply_curve(table, counts, curve, gain) -> the sum of every cell's lights
    copy_to_wire(table, counts, wire, positions) -> 0

Each leaves the very bytes that its twin in shades.py does, so read that first. There is at least
one cell. `table` and `ink_levels` start on a word, as all that is on the heap does, and so a
pointer has passed a colour's last channel when its low two bits are zero again. On LEDs with three
channels the fourth is always dark, and working it out does no harm.

MicroPython saves r4 to r7 and lr for us, and r12 needs no saving. It takes r0 for the result,
where a leftover address could be too big for a small integer, and allocate.
"""

# Instructions, registers and labels are names that only MicroPython's assembler knows.
# ruff: noqa: F821
# mypy: ignore-errors

import micropython
from micropython import const

# The arrays' layout, and the scales, as in shades.py.
_SHADE_MASK = const(255)
_HASH_FACTOR = const(23)
_NOW = const(0)
_START = const(4)
_INK = const(8)
_BECOMES = const(10)
_NEXT = const(11)
_RECORD_BYTES = const(12)
_CELL_SHADES = const(3072)
_CELLS = const(0)
_CHANNELS = const(1)
_USED = const(2)
_LATEST = const(3)
_CELL_COUNTS = const(4)
_PROGRESS_BITS = const(8)
_COLOUR_SHIFT = const(2)
_COLOUR_BYTES = const(4)
_GAIN_BITS = const(12)

_WORD = const(4)  # bytes in a slot of `counts`


@micropython.asm_thumb
def assign(r0, r1, r2, r3) -> int:
    # Start each cell on the journey from the levels that it has now to its ink on the canvas.
    # r0: table, r1: counts, r2: canvas, r3: arrived.

    # ---- Free the shades, and note the origin that each becomes -------------------------
    # r4  shades left to do        r5  the shade        r6  its record
    ldr(r4, [r1, _WORD * _USED])
    ldr(r5, [r1, _WORD * _LATEST])
    b(next_shade)

    label(free_shade)
    lsl(r6, r5, 2)
    add(r6, r6, r1)
    mov(r7, 0)
    str(r7, [r6, _WORD * _CELL_COUNTS])
    mov(r6, _RECORD_BYTES)
    mul(r6, r5)
    add(r6, r6, r0)
    cmp(r3, 0)
    beq(note_origin)
    ldrb(r5, [r6, _INK])
    label(note_origin)
    mov(r7, _HASH_FACTOR)
    mul(r5, r7)
    strb(r5, [r6, _BECOMES])
    ldrb(r5, [r6, _NEXT])

    label(next_shade)
    sub(r4, 1)
    bpl(free_shade)
    mov(r4, 0)
    str(r4, [r1, _WORD * _USED])

    # ---- Find each cell's journey in the hash table -------------------------------------
    # r2  the cell's ink, on the canvas        r4  its journey: (origin << 8) | ink
    # r3  its shade, in the table              r5  the shade being tried
    # lr  r2 after the last cell               r7  counts + 4 * r5, once it is matched
    mov(r3, _CELL_SHADES >> 8)
    lsl(r3, r3, 8)
    add(r3, r3, r0)
    ldr(r4, [r1, _WORD * _CELLS])
    add(r4, r4, r2)
    mov(lr, r4)

    label(cell)
    ldrb(r4, [r3, 0])
    mov(r7, _RECORD_BYTES)
    mul(r4, r7)
    add(r4, r4, r0)
    ldrb(r4, [r4, _BECOMES])  # r4: the origin
    ldrb(r6, [r2, 0])  # r6: the ink
    add(r5, r4, r6)
    lsl(r4, r4, 8)
    orr(r4, r6)

    label(probe)  # with _RECORD_BYTES in r7
    mov(r6, _SHADE_MASK)
    and_(r5, r6)
    mul(r7, r5)
    add(r7, r7, r0)
    ldrh(r6, [r7, _INK])  # and the origin, which is the next byte
    cmp(r6, r4)
    bne(other_journey)
    lsl(r7, r5, 2)
    add(r7, r7, r1)
    ldr(r6, [r7, _WORD * _CELL_COUNTS])
    cmp(r6, 0)
    beq(new_journey)  # the match was left from an earlier fade

    label(join)  # with the shade's count in r6
    add(r6, 1)
    str(r6, [r7, _WORD * _CELL_COUNTS])
    strb(r5, [r3, 0])
    add(r2, 1)
    add(r3, 1)
    mov(r6, lr)
    cmp(r2, r6)
    bne(cell)
    mov(r0, 1)
    b(done)

    # If the shade is taken, try the next, unless that is the one that was tried first.
    label(other_journey)
    lsl(r7, r5, 2)
    add(r7, r7, r1)
    ldr(r6, [r7, _WORD * _CELL_COUNTS])
    cmp(r6, 0)
    beq(new_journey)
    add(r5, 1)
    mov(r7, _RECORD_BYTES)
    lsr(r6, r4, 8)
    add(r6, r6, r4)  # origin + ink, in the low byte
    eor(r6, r5)
    lsl(r6, r6, 24)
    bne(probe)
    mov(r0, 0)
    b(done)

    # The shade is free. Fill in its record, and put it at the head of the list.
    label(new_journey)
    mov(r12, r7)
    mov(r7, _RECORD_BYTES)
    mov(r6, r5)
    mul(r6, r7)
    add(r6, r6, r0)  # r6: its record
    strh(r4, [r6, _INK])
    ldrb(r4, [r3, 0])
    mul(r4, r7)
    add(r4, r4, r0)  # r4: the record of the cell's old shade
    ldr(r4, [r4, _NOW])
    str(r4, [r6, _START])
    ldr(r4, [r1, _WORD * _LATEST])
    strb(r4, [r6, _NEXT])
    str(r5, [r1, _WORD * _LATEST])
    ldr(r4, [r1, _WORD * _USED])
    add(r4, 1)
    str(r4, [r1, _WORD * _USED])
    mov(r7, r12)
    mov(r6, 0)
    b(join)

    label(done)


@micropython.asm_thumb
def cut(r0, r1, r2) -> int:
    # Give each cell its ink on the canvas as its shade, for a picture with no fade.
    # r0: table, r1: counts, r2: canvas.

    # ---- Free the shades ----------------------------------------------------------------
    # r4  shades left to do        r5  the shade        r7  zero
    ldr(r4, [r1, _WORD * _USED])
    ldr(r5, [r1, _WORD * _LATEST])
    mov(r7, 0)
    str(r7, [r1, _WORD * _USED])
    b(next_shade)

    label(free_shade)
    lsl(r6, r5, 2)
    add(r6, r6, r1)
    str(r7, [r6, _WORD * _CELL_COUNTS])
    mov(r6, _RECORD_BYTES)
    mul(r6, r5)
    add(r6, r6, r0)
    ldrb(r5, [r6, _NEXT])

    label(next_shade)
    sub(r4, 1)
    bpl(free_shade)

    # ---- Count the cells of each ink ----------------------------------------------------
    # r2  the cell's ink, on the canvas        r4  r2 after the last cell
    # r3  its shade, in the table              r5  that ink, and so that shade
    mov(r3, _CELL_SHADES >> 8)
    lsl(r3, r3, 8)
    add(r3, r3, r0)
    ldr(r4, [r1, _WORD * _CELLS])
    add(r4, r4, r2)

    label(cell)
    ldrb(r5, [r2, 0])
    strb(r5, [r3, 0])
    lsl(r7, r5, 2)
    add(r7, r7, r1)
    ldr(r6, [r7, _WORD * _CELL_COUNTS])
    add(r6, 1)
    str(r6, [r7, _WORD * _CELL_COUNTS])
    cmp(r6, 1)
    bne(next_cell)

    # It is the first. Fill in the record, and put the shade at the head of the list.
    mov(r6, _RECORD_BYTES)
    mul(r6, r5)
    add(r6, r6, r0)
    strb(r5, [r6, _INK])
    ldr(r7, [r1, _WORD * _LATEST])
    strb(r7, [r6, _NEXT])
    str(r5, [r1, _WORD * _LATEST])
    ldr(r7, [r1, _WORD * _USED])
    add(r7, 1)
    str(r7, [r1, _WORD * _USED])

    label(next_cell)
    add(r2, 1)
    add(r3, 1)
    cmp(r2, r4)
    bne(cell)
    mov(r0, 0)


@micropython.asm_thumb
def mix(r0, r1, r2, r3) -> int:
    # Give each shade the levels that are `progress` 256ths along its journey.
    # r0: table, r1: counts and then the shades left to do, r2: ink_levels, r3: progress.
    ldr(r5, [r1, _WORD * _LATEST])
    ldr(r1, [r1, _WORD * _USED])
    b(next_shade)

    label(shade)
    mov(r4, _RECORD_BYTES)
    mul(r4, r5)
    add(r4, r4, r0)  # r4: its record, plus the channel
    ldrb(r5, [r4, _INK])
    lsl(r5, r5, _COLOUR_SHIFT)
    add(r5, r5, r2)  # r5: its ink's level in that channel

    label(channel)
    ldrb(r6, [r4, _START])
    ldrb(r7, [r5, 0])
    sub(r7, r7, r6)
    mul(r7, r3)
    asr(r7, r7, _PROGRESS_BITS)
    add(r7, r7, r6)
    strb(r7, [r4, _NOW])
    add(r4, 1)
    add(r5, 1)
    lsl(r6, r4, 32 - _COLOUR_SHIFT)
    bne(channel)
    ldrb(r5, [r4, _NEXT - _COLOUR_BYTES])

    label(next_shade)
    sub(r1, 1)
    bpl(shade)
    mov(r0, 0)


@micropython.asm_thumb
def apply_curve(r0, r1, r2, r3) -> int:
    # Turn each shade's levels into lights, and return the sum of every cell's lights.
    # r0: table and then the sum, r1: counts, r2: curve, r3: gain, r7: the shades left to do.
    mov(r12, r0)
    mov(r0, 0)
    ldr(r5, [r1, _WORD * _LATEST])
    ldr(r7, [r1, _WORD * _USED])
    b(next_shade)

    label(shade)
    mov(r4, _RECORD_BYTES)
    mul(r4, r5)
    mov(r6, r12)
    add(r4, r4, r6)  # r4: its record, plus the channel
    lsl(r5, r5, 2)
    add(r5, r5, r1)
    ldr(r5, [r5, _WORD * _CELL_COUNTS])  # r5: how many cells have it

    label(channel)
    ldrb(r6, [r4, _NOW])
    add(r6, r6, r2)
    ldrb(r6, [r6, 0])
    mul(r6, r3)
    lsr(r6, r6, _GAIN_BITS)  # r6: the light
    strb(r6, [r4, _NOW])
    mul(r6, r5)
    add(r0, r0, r6)
    add(r4, 1)
    lsl(r6, r4, 32 - _COLOUR_SHIFT)
    bne(channel)
    ldrb(r5, [r4, _NEXT - _COLOUR_BYTES])

    label(next_shade)
    sub(r7, 1)
    bpl(shade)


@micropython.asm_thumb
def copy_to_wire(r0, r1, r2, r3) -> int:
    # Copy each cell's lights to its LED's bytes in the output buffer.
    # r0  table        r3  the cell's position        r4  channels        r7  cells left to do
    # r2  wire         r1  its shade, in the table
    ldr(r4, [r1, _WORD * _CHANNELS])
    ldr(r7, [r1, _WORD * _CELLS])
    mov(r1, _CELL_SHADES >> 8)
    lsl(r1, r1, 8)
    add(r1, r1, r0)

    label(cell)
    ldrb(r5, [r1, 0])
    mov(r6, _RECORD_BYTES)
    mul(r5, r6)
    add(r5, r5, r0)
    ldr(r5, [r5, _NOW])  # r5: its lights, the first channel lowest
    ldrh(r6, [r3, 0])
    mul(r6, r4)
    add(r6, r6, r2)  # r6: its LED's bytes, which need not start on a word
    strb(r5, [r6, 0])
    lsr(r5, r5, 8)
    strb(r5, [r6, 1])
    lsr(r5, r5, 8)
    strb(r5, [r6, 2])
    cmp(r4, 3)
    beq(next_cell)
    lsr(r5, r5, 8)
    strb(r5, [r6, 3])

    label(next_cell)
    add(r1, 1)
    add(r3, 2)
    sub(r7, 1)
    bne(cell)
    mov(r0, 0)
