"""Read the matrix: pull one drive line low, let the wires settle, read the sense lines.

Scanning is active-low on pull-ups, which also suits the RP2350, whose pull-downs can stick.
"""

from time import sleep_us

from machine import SPI, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board.switches import Bank

_SPI_HZ = 1_000_000
_LINE_OVERHEAD_US = 100
_SCAN_BUDGET_US = 5000  # a longer scan is spread over two frames


class Scanner:
    """Fills `levels`: `line_bytes` for each drive line, a bit a sense line, 0 where closed."""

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
        raise NotImplementedError


class GpioScanner(Scanner):
    def __init__(self, bank: "Bank") -> None:
        super().__init__(bank, (bank.sense_count + 7) // 8)
        # Open drain: two drive lines can never fight, even through a missing diode.
        self._drive = [Pin(pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for pin in bank.drive_pins]
        sense = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in bank.sense_pins]
        self._sense = [sense[at : at + 8] for at in range(0, len(sense), 8)]

    def _read(self, line: int) -> None:
        self._drive[line].value(0)
        sleep_us(self._settle_us)
        for byte in range(self.line_bytes):
            self.levels[line * self.line_bytes + byte] = self._read_byte(self._sense[byte])
        self._drive[line].value(1)

    def _read_byte(self, pins: list[Pin]) -> int:
        levels = 0xFF
        for bit in range(len(pins)):
            if not pins[bit].value():
                levels ^= 1 << bit
        return levels


class ShiftScanner(Scanner):
    """74HC595s drive and 74HC165s sense. One transfer reads a line and selects the next."""

    def __init__(self, bank: "Bank", bus: int) -> None:
        size = (max(bank.drive_count, bank.sense_count) + 7) // 8
        super().__init__(bank, size)
        pins = bank.shift_pins
        self._latch = Pin(pins["latch"], Pin.OUT, value=0)
        self._load = Pin(pins["load"], Pin.OUT, value=1)
        sck, mosi = Pin(pins["sck"]), Pin(pins["mosi"])
        # With no registers fitted yet, every switch must read open, or `clear` would seem held.
        miso = Pin(pins["miso"], Pin.IN, Pin.PULL_UP)
        self._spi = SPI(bus, _SPI_HZ, polarity=0, phase=0, sck=sck, mosi=mosi, miso=miso)

        # The last byte sent stops in the first 595; the first received is the first 165's.
        selects = [bytearray(b"\xff" * size) for _ in range(bank.drive_count)]
        for line, select in enumerate(selects):
            select[size - 1 - line // 8] ^= 1 << line % 8
        self._spi.write(selects[0])
        self._select_next = selects[1:] + selects[:1]
        levels = memoryview(self.levels)
        self._lines = [levels[at : at + size] for at in range(0, len(levels), size)]

    def _read(self, line: int) -> None:
        self._latch.value(1)
        self._latch.value(0)
        sleep_us(self._settle_us)
        self._load.value(0)
        self._load.value(1)
        self._spi.write_readinto(self._select_next[line], self._lines[line])


def open_scanner(bank: "Bank") -> Scanner:
    return GpioScanner(bank) if bank.spi is None else ShiftScanner(bank, bank.spi)
