"""The scanner for a matrix that is wired straight to the chip. Other boards do not load it."""

from time import sleep_us

from machine import Pin

from lifeboard.switches.scanners import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.switches.bank import Bank


class GpioScanner(Scanner):
    """Scans a matrix in which each line has a pin of its own."""

    def __init__(self, bank: "Bank") -> None:
        super().__init__(bank, (bank.sense_count + 7) // 8)
        # Open drain: two drive lines can never fight, even through a missing diode.
        self._drive = [Pin(pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for pin in bank.drive_pins]
        sense = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in bank.sense_pins]
        self._sense = [sense[at : at + 8] for at in range(0, len(sense), 8)]

    def _read(self, line: int) -> None:
        self._drive[line].value(0)
        sleep_us(self._settle_us)
        self._sense_line(line)
        self._drive[line].value(1)

    def _sense_line(self, line: int) -> None:
        for byte in range(self.line_bytes):
            self.levels[line * self.line_bytes + byte] = self._read_byte(self._sense[byte])

    def _read_byte(self, pins: list[Pin]) -> int:
        """Return the levels of up to eight pins as a byte, whose spare bits read open."""
        levels = 0xFF
        for bit in range(len(pins)):
            if not pins[bit].value():
                levels ^= 1 << bit
        return levels
