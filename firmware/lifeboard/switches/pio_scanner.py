"""The scanner for shift registers on the RP2040 and RP2350. PIO and DMA scan, and the CPU is free.

    script --DMA--> state machine --DMA--> levels

A scan runs once each time that it is started, and then everything stands still. So a CPU that
stalls, as it does to write flash, can miss nothing and overrun nothing.

The signals are those of scanners.py's ShiftScanner, at the same speed, except that a select goes
out on the very clocks that bring a line in.
"""

from time import sleep_us

import rp2
from machine import Pin
from micropython import const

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

_MOST_SET_PINS = const(5)

# The layout of the hardware, as in leds/pio.py.
_MOST_MACHINES = const(12)
_MACHINES_PER_BLOCK = const(4)
_DREQS_PER_BLOCK = const(8)
_BYTE_TRANSFERS = const(0)

# This keeps a scanner's buffers from the collector for as long as DMA may use them.
_opened: "list[PioScanner]" = []


def _assemble(set_init: "tuple[int, ...]", latch: int, load: int) -> "Any":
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
    """Return the number of a state machine that neither the LEDs nor a radio are using."""
    for number in range(_MOST_MACHINES):
        try:
            if not rp2.StateMachine(number).active():
                return number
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


class PioScanner:
    """Fills `levels`, which are laid out as a Scanner's, in `duration_us`.

    Either call `scan`, or `start` and then follow its `progress`. The constructor raises OSError if
    the pins do not suit, or if the LEDs have left no state machine or DMA channels.
    """

    def __init__(self, bank: "Bank") -> None:
        close()
        self.line_bytes = (bank.sense_count + 7) // 8
        self.levels = bytearray(b"\xff" * (self.line_bytes * bank.drive_count))
        self._write_script(bank)
        self._wires = bank.shift_pins
        self._number = _free_machine()
        self._channels: list[Any] = []
        self._program: Any = None
        _opened.append(self)
        self._start_machine()
        self.scan()  # which leaves the first line driven, whatever the 595s woke up holding

    def start(self) -> None:
        """Start a scan. The last one must have had its `duration_us`."""
        self._channels[0].config(write=self.levels, trigger=True)
        self._channels[1].config(read=self._script, trigger=True)

    def progress(self) -> int:
        """Return how many bytes of `levels` the latest scan has filled."""
        left: int = self._channels[0].count
        return len(self.levels) - left

    def scan(self) -> bool:
        """Make a whole scan, and wait for it."""
        self.start()
        sleep_us(self.duration_us)
        while self.progress() < len(self.levels):
            pass
        return True

    def _write_script(self, bank: "Bank") -> None:
        """Work out the bytes that the program takes in one scan. For each line they are:

        | settling steps - 1 | bits to read - 1 | select ... | further bits | ... rest of select |

        The last byte of a select stops in the nearest 595.
        """
        lines, read = bank.drive_count, self.line_bytes
        written = max(read, (lines + 7) // 8)
        shifting_us = _LATCH_US + written * _BYTE_US
        steps = max(1, (bank.settle_us - shifting_us + _SETTLE_STEP_US - 1) // _SETTLE_STEP_US)
        self.duration_us = lines * (_LOAD_US + shifting_us + steps * _SETTLE_STEP_US)
        row = bytes([steps - 1, 8 * read - 1] + [0xFF] * read)
        row += bytes([8 * (written - read)] + [0xFF] * (written - read))
        self._script = bytearray(row * lines)
        for line in range(lines):
            selected = (line + 2) % lines
            byte = written - 1 - selected // 8
            self._script[line * len(row) + 2 + byte + (byte >= read)] ^= 1 << (selected % 8)

    def _start_machine(self) -> None:
        """Give the pins to the state machine, and join it to memory by two DMA channels."""
        wires = self._wires
        group = _set_pins(wires)
        for _ in range(2):
            self._channels.append(rp2.DMA())
        starts_as = {wires["miso"]: rp2.PIO.IN_LOW, wires["latch"]: rp2.PIO.OUT_LOW}
        program = _assemble(
            tuple(starts_as.get(pin, rp2.PIO.OUT_HIGH) for pin in group),
            1 << (wires["latch"] - group[0]),
            1 << (wires["load"] - group[0]),
        )
        machine = rp2.StateMachine(
            self._number,
            program,
            freq=_PIO_HZ,
            sideset_base=Pin(wires["sck"]),
            out_base=Pin(wires["mosi"]),
            set_base=Pin(group[0]),
            # With no registers fitted yet, every switch must read open, or `clear` would seem held.
            in_base=Pin(wires["miso"], Pin.IN, Pin.PULL_UP),
        )
        self._program = program
        machine.active(1)
        block, index = divmod(self._number, _MACHINES_PER_BLOCK)
        dreq = _DREQS_PER_BLOCK * block + index
        reader, writer = self._channels
        ctrl = reader.pack_ctrl(
            size=_BYTE_TRANSFERS, inc_read=False, treq_sel=dreq + _MACHINES_PER_BLOCK
        )
        reader.config(read=machine, count=len(self.levels), ctrl=ctrl)
        ctrl = writer.pack_ctrl(size=_BYTE_TRANSFERS, inc_write=False, treq_sel=dreq)
        writer.config(write=machine, count=len(self._script), ctrl=ctrl)

    def close(self) -> None:
        """Cut short any scan, and give back whatever the constructor got as far as taking."""
        for channel in self._channels:
            channel.close()
        if self._program:
            rp2.StateMachine(self._number).active(0)
            rp2.PIO(self._number // _MACHINES_PER_BLOCK).remove_program(self._program)
            self._program = None


def close() -> None:
    """Close the scanner that is open, if one is."""
    if _opened:
        _opened[0].close()
        _opened.clear()
