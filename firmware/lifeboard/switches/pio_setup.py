"""Set PIO and DMA up to scan shift registers, on the RP2040 and RP2350. This code is not kept.

    script --DMA--> state machine --DMA--> levels

The signals are those of scanners.py's ShiftScanner, at the same speed, except that a select goes
out on the very clocks that bring a line in.
"""

import sys

import rp2
from machine import Pin
from micropython import const

from lifeboard.switches.background import PioScanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rp2.asm_pio import in_, jmp, label, out, pins, set, x, x_dec  # noqa: A004

    from lifeboard.switches.bank import Bank

# The program's times follow from its clock.
_PIO_HZ = const(2_000_000)
_BYTE_US = const(16)
_SETTLE_STEP_US = const(4)
_LOAD_US = const(2)  # from the start of the load pulse to that of the latch pulse
_LATCH_US = const(5)  # from there to the next load pulse, besides the bytes and the settling steps

_MOST_BESIDE_RADIO = const(7)  # state machines, on a Pico W
_MOST_SET_PINS = const(5)
_SELECT = const(2)  # where that begins, in a line of the script

# The layout of the hardware, as in leds/pio.py.
_MOST_MACHINES = const(12)
_MACHINES_PER_BLOCK = const(4)
_DREQS_PER_BLOCK = const(8)
_BYTE_TRANSFERS = const(0)


def _assemble(set_init: list[int], latch: int, load: int) -> "Any":
    """Return the PIO program, which reads one line for each line of the script.

    SCK is side-set, MOSI is the `out` pin and MISO the `in` pin. `latch` and `load` are the bits of
    those two among the `set` pins, the rest of which are left high.

        load    ^^^^^^^^__^^^^^^^^^^^^^^^^^^^^^^^^^^^^^    the 165s take this line
        latch   ____________^^_________________________    the 595s drive the next
        SCK     ^^^^^^^^^^^^^^^^^__^^__^^ ... __^^^^^^^    both shift as it rises
        MOSI     settling        x   x        x            the select of the line after that
        MISO                      ^   ^        ^
    """
    idle = (1 << len(set_init)) - 1 - latch

    @rp2.asm_pio(
        sideset_init=rp2.PIO.OUT_HIGH,
        out_init=rp2.PIO.OUT_HIGH,
        set_init=set_init,
        autopull=True,
        pull_thresh=8,
        autopush=True,
        push_thresh=8,
    )
    def program() -> None:
        out(x, 8).side(1)  # waits here when the script runs out
        label("settle")
        jmp(x_dec, "settle").side(1)[7]
        for levels in (idle - load, idle, idle + latch, idle):
            set(pins, levels).side(1)[1]

        out(x, 8).side(1)
        label("read")
        out(pins, 1).side(0)
        in_(pins, 1).side(0)
        jmp(x_dec, "read").side(1)[1]

        out(x, 8).side(1)
        jmp("count").side(1)
        label("write")
        out(pins, 1).side(0)[1]
        label("count")
        jmp(x_dec, "write").side(1)[1]

    return program


def _free_machine() -> int:
    """Return the number of a state machine that neither the LEDs nor a radio need."""
    # The radio claims its machine only when it is first used, as it is to blink the board's LED.
    left = _MOST_BESIDE_RADIO if "Pico W" in sys.implementation._machine else _MOST_MACHINES
    for number in range(_MOST_MACHINES):
        try:
            if left > 0 and not rp2.StateMachine(number).active():
                return number
            left -= 1
        except ValueError:  # the radio has it, or this is an RP2040, which has eight
            pass
    raise OSError


def _set_pins(wires: dict[str, int]) -> range:
    """Return the GPIOs from latch to load, or raise OSError if they cannot be driven as one group.

    A machine has three groups of outputs, and the scan has four signals. A group's pins are
    consecutive, so only the scan's own may lie between these two.
    """
    ends = wires["latch"], wires["load"]
    group = range(min(ends), max(ends) + 1)
    if len(group) > _MOST_SET_PINS or any(pin not in wires.values() for pin in group):
        raise OSError
    return group


def _write_script(bank: "Bank", read: int) -> tuple[bytearray, int]:
    """Return the bytes that the program takes in one scan, and how many us that lasts.

    A line has `read` bytes of switches, and these of script:

    | settling steps - 1 | bits to read - 1 | select ... | further bits | ... rest of select |

    The last byte of a select stops in the nearest 595.
    """
    lines = bank.drive_count
    written = max(read, (lines + 7) // 8)
    shifting_us = _LATCH_US + written * _BYTE_US
    steps = max(1, (bank.settle_us - shifting_us + _SETTLE_STEP_US - 1) // _SETTLE_STEP_US)
    row = bytes([steps - 1, 8 * read - 1] + [0xFF] * read)
    row += bytes([8 * (written - read)] + [0xFF] * (written - read))
    script = bytearray(row * lines)
    for line in range(lines):
        selected = (line + 2) % lines
        byte = written - 1 - selected // 8
        script[line * len(row) + _SELECT + byte + (byte >= read)] ^= 1 << (selected % 8)
    return script, lines * (_LOAD_US + shifting_us + steps * _SETTLE_STEP_US)


def _start_machine(scanner: PioScanner, number: int, wires: dict[str, int], group: range) -> None:
    """Give the pins to state machine `number`. `group` are those from latch to load."""
    starts_as = {wires["miso"]: rp2.PIO.IN_LOW, wires["latch"]: rp2.PIO.OUT_LOW}
    program = _assemble(
        [starts_as.get(pin, rp2.PIO.OUT_HIGH) for pin in group],
        1 << (wires["latch"] - group[0]),
        1 << (wires["load"] - group[0]),
    )
    machine = rp2.StateMachine(
        number,
        program,
        freq=_PIO_HZ,
        sideset_base=Pin(wires["sck"]),
        out_base=Pin(wires["mosi"]),
        set_base=Pin(group[0]),
        # With no registers fitted yet, every switch must read open, or `clear` would seem held.
        in_base=Pin(wires["miso"], Pin.IN, Pin.PULL_UP),
    )
    scanner.machine, scanner.program = machine, program
    scanner.block = rp2.PIO(number // _MACHINES_PER_BLOCK)
    machine.active(1)


def open_scanner(bank: "Bank") -> PioScanner:
    """Return a scanner for a bank.

    Raise OSError if its pins do not suit, or if no state machine or DMA channels are left.
    What had been taken by then is for `background.close` to give back.
    """
    line_bytes = (bank.sense_count + 7) // 8
    scanner = PioScanner(bank.drive_count, line_bytes, *_write_script(bank, line_bytes))
    group, number = _set_pins(bank.shift_pins), _free_machine()
    reader = scanner.reader = rp2.DMA()
    writer = scanner.writer = rp2.DMA()
    _start_machine(scanner, number, bank.shift_pins, group)

    dreq = _DREQS_PER_BLOCK * (number // _MACHINES_PER_BLOCK) + number % _MACHINES_PER_BLOCK
    ctrl = writer.pack_ctrl(size=_BYTE_TRANSFERS, inc_write=False, treq_sel=dreq)
    writer.config(write=scanner.machine, count=len(scanner.script), ctrl=ctrl)
    dreq += _MACHINES_PER_BLOCK
    ctrl = reader.pack_ctrl(size=_BYTE_TRANSFERS, inc_read=False, treq_sel=dreq)
    reader.config(read=scanner.machine, count=len(scanner.levels), ctrl=ctrl)
    scanner.scan()  # which leaves the first line driven, whatever the 595s woke up holding
    return scanner
