"""Turn debounced bits into events: a switch over a cell moved, or a control did."""

from time import sleep_ms

from lifeboard.switches.debounce import Debouncer
from lifeboard.switches.scanners import open_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard.board.switches import Bank


class Matrix:
    def __init__(
        self,
        bank: "Bank",
        on_switch: "Callable[[int, int, bool], None]",
        on_control: "Callable[[str, bool], None]",
    ) -> None:
        self._bank = bank
        self._scanner = open_scanner(bank)
        self._debouncer = Debouncer(len(self._scanner.levels))
        self._on_switch = on_switch
        self._on_control = on_control

    def settle(self) -> None:
        """Learn where the switches stand at power-up: two whole scans."""
        for pause_ms in (0, 5):
            sleep_ms(pause_ms)
            while not self._scanner.scan():
                pass
            self._debounce()

    def poll(self) -> None:
        if self._scanner.scan():
            self._debounce()

    def _debounce(self) -> None:
        if self._debouncer.update(self._scanner.levels):
            changed = self._debouncer.changed
            for at in range(len(changed)):
                if changed[at]:
                    self._report_byte(at)

    def _report_byte(self, at: int) -> None:
        line_bytes = self._scanner.line_bytes
        for bit in range(8):
            if self._debouncer.changed[at] >> bit & 1:
                closed = not self._debouncer.levels[at] >> bit & 1
                self._report(at // line_bytes, at % line_bytes * 8 + bit, closed)

    def _report(self, row: int, column: int, closed: bool) -> None:
        bank = self._bank
        if not bank.drives_rows:
            row, column = column, row
        # Anything else is a shift register's spare input.
        if row < bank.height and column < bank.width:
            self._on_switch(bank.left + column, bank.top + row, closed)
        elif row == bank.height and column < len(bank.controls):
            self._on_control(bank.controls[column], closed)
