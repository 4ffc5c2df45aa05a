"""Control buttons that are each wired from a GPIO to ground, with no matrix.

They are read as a matrix of one row that is always driven, so they are debounced and muted as any
other switch is.
"""

from time import ticks_us

from micropython import const

from lifeboard.switches.bank import Bank
from lifeboard.switches.gpio_scanner import GpioScanner
from lifeboard.switches.matrix import Matrix
from lifeboard.system.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LEAST_GAP_US = const(9000)  # between scans, which are meant to be 10 ms apart


class _ButtonScanner(GpioScanner):
    """Ground is the one drive line, so there is nothing to drive or to wait for."""

    def _read(self, line: int) -> None:
        self._sense_line(line)


def _as_bank(pins: dict[str, int]) -> Bank:
    """Describe the buttons as a bank that has only its row of controls."""
    bank = Bank()
    bank.controls = sorted(pins)
    bank.momentary, bank.inverted = True, ()
    bank.width, bank.height, bank.left, bank.top = len(pins), 0, 0, 0
    bank.drives_rows, bank.drive_count, bank.sense_count = True, 1, len(pins)
    bank.drive_pins, bank.sense_pins = [], [pins[name] for name in bank.controls]
    bank.settle_us = 0
    return bank


class Buttons(Matrix):
    """Scans the buttons on `pins`, which are by name, and with them any `matrix` of switches."""

    def __init__(
        self,
        pins: dict[str, int],
        on_control: "Callable[[str, bool], None]",
        matrix: Matrix | None,
    ) -> None:
        bank = _as_bank(pins)
        super().__init__(bank, _ButtonScanner(bank), lambda x, y, closed: None, on_control)
        self._matrix = matrix
        self.background = matrix.background if matrix else None
        self._scanned_at = ticks_us()

    def watch_for_chatter(self) -> None:
        if self._matrix:
            self._matrix.watch_for_chatter()
        super().watch_for_chatter()

    def settle(self) -> None:
        if self._matrix:
            self._matrix.settle()
        super().settle()

    def poll(self, since_ms: int) -> None:
        if self._matrix:
            self._matrix.poll(since_ms)
        if self.background and elapsed(ticks_us(), self._scanned_at) < _LEAST_GAP_US:
            self._pass_time(since_ms)  # a flip has moved a frame, which must not bunch the scans
        else:
            self._scanned_at = ticks_us()
            Matrix.poll(self, since_ms)  # super() would allocate

    def chattering(self) -> list[list[int] | str]:
        return (self._matrix.chattering() if self._matrix else []) + super().chattering()
