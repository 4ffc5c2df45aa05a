"""Read the matrix: pull one drive line low, let the wires settle, read the sense lines.

Scanning is active-low on pull-ups, which also suits the RP2350, whose pull-downs can stick.
"""

from time import sleep_us

from machine import Pin, SoftSPI
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.switches.bank import Bank

_SPI_HZ = const(500_000)  # SoftSPI's fastest: a microsecond for each half of the clock
BYTE_US = const(16)  # the least that a byte takes at that speed
_LINE_OVERHEAD_US = const(100)  # allowed for reading a line, beyond its settling time
_SCAN_BUDGET_US = const(5000)  # a longer scan is spread over two frames


class Scanner:
    """Reads the raw level of every switch into `levels`. A subclass supplies `_read`.

    Each drive line has `line_bytes` bytes there, with a bit for each sense line, least significant
    first. A bit is 0 where the switch is closed.
    """

    def __init__(self, bank: "Bank", line_bytes: int) -> None:
        self.line_bytes = line_bytes
        self.levels = bytearray(b"\xff" * (line_bytes * bank.drive_count))
        self._settle_us = bank.settle_us
        self._count = bank.drive_count
        slow = bank.drive_count * (bank.settle_us + _LINE_OVERHEAD_US) > _SCAN_BUDGET_US
        self._per_frame = (self._count + 1) // 2 if slow else self._count
        self._next = 0

    def scan(self) -> bool:
        """Read this frame's share of the lines, and return whether that ends a scan."""
        end = min(self._next + self._per_frame, self._count)
        for line in range(self._next, end):
            self._read(line)
        self._next = end % self._count
        return end == self._count

    def _read(self, line: int) -> None:
        """Fill in one drive line's bytes of `levels`. The lines are always read in turn."""
        raise NotImplementedError


class ShiftScanner(Scanner):
    """Scans a matrix whose lines are driven by 74HC595s and sensed by 74HC165s, on one clock.

    At a rising edge the 595s take in MOSI, and the 165s change MISO. Every SPI mode either reads
    on that edge or writes on it, so no one mode suits both, and each line takes two transfers:

        SCK   --__--__--   idles high in both modes, so a change of mode makes no edge
        read    ^   ^      mode 2 samples MISO as the clock falls, with MOSI held high
        write   x   x      mode 3 changes MOSI as the clock falls

    The 165's datasheet also asks for a high clock as /PL rises.

    The transfers are SoftSPI, because an ESP32's peripheral can change its mode only by letting go
    of its pins. That is slower, so they run while the next line settles.
    """

    def __init__(self, bank: "Bank") -> None:
        sense_bytes, drive_bytes = (bank.sense_count + 7) // 8, (bank.drive_count + 7) // 8
        super().__init__(bank, sense_bytes)
        pins = bank.shift_pins
        self._latch = Pin(pins["latch"], Pin.OUT, value=0)
        self._load = Pin(pins["load"], Pin.OUT, value=1)
        sck, mosi = Pin(pins["sck"]), Pin(pins["mosi"])
        # With no registers fitted yet, every switch must read open, or `clear` would seem held.
        miso = Pin(pins["miso"], Pin.IN, Pin.PULL_UP)
        self._reader = SoftSPI(_SPI_HZ, polarity=1, phase=0, sck=sck, mosi=mosi, miso=miso)
        self._writer = SoftSPI(_SPI_HZ, polarity=1, phase=1, sck=sck, mosi=mosi, miso=miso)

        first, second = self._lay_out(bank.drive_count, drive_bytes - sense_bytes)

        # Drive the first line, and have the second's select waiting.
        ones = b"\xff" * sense_bytes
        self._writer.write(ones + first)
        self._latch(1)
        self._latch(0)
        self._writer.write(ones + second)
        sleep_us(bank.settle_us)

    def _lay_out(self, lines: int, least_bytes: int) -> tuple[bytes, bytes]:
        """Work out beforehand all that `_read` needs. Return the first two lines' selects."""
        line_bytes = self.line_bytes
        levels = memoryview(self.levels)
        # The first byte received is the nearest 165's.
        self._lines = [levels[at : at + line_bytes] for at in range(0, len(levels), line_bytes)]
        # A read shifts ones into the 595s, which go on to fill those that a select does not reach.
        selects = _selects(lines, least_bytes)
        self._select_after_next = selects[2:] + selects[:2]
        # What remains of the next line's settling time once a line's two transfers are over.
        self._settle_left_us = [
            self._settle_us - (line_bytes + len(select)) * BYTE_US
            for select in self._select_after_next
        ]
        return bytes(selects[0]), bytes(selects[1 % lines])

    def _read(self, line: int) -> None:
        """Read one line, drive the next, and shift in the select for the one after that.

        On entry, this line is driven and has settled, and the next one's select is waiting in the
        595s for the latch. On return, the same is true of the next line.
        """
        load, latch = self._load, self._latch  # calling a Pin is quicker than its `value`
        load(0)
        load(1)
        latch(1)
        latch(0)
        self._reader.readinto(self._lines[line], 0xFF)
        self._writer.write(self._select_after_next[line])
        if self._settle_left_us[line] > 0:
            sleep_us(self._settle_left_us[line])


def _selects(lines: int, least_bytes: int) -> list[memoryview]:
    """Return each line's select: the bytes for the 595s that pull it low and leave the others high.

    The last byte sent stops in the nearest 595. To save memory, the selects are views of eight
    strips of ones, each with another bit clear in its middle byte.
    """
    middle = (lines + 7) // 8
    ones = b"\xff" * middle
    strips = [memoryview(ones + bytes([0xFF ^ (1 << bit)]) + ones) for bit in range(8)]
    selects = []
    for line in range(lines):
        end = middle + 1 + line // 8
        selects.append(strips[line % 8][min(middle, end - least_bytes) : end])
    return selects
