"""Turn debounced bits into events: a switch over a cell moved, or a control did."""

from time import sleep_ms

from micropython import const

from lifeboard.switches import chatter
from lifeboard.switches.debounce import Debouncer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard.switches.background import BackgroundMatrix, PioScanner
    from lifeboard.switches.bank import Bank
    from lifeboard.switches.scanners import Scanner

# A place in the bank is (row << _ROW_SHIFT) | column, since a tuple would need the heap.
_ROW_SHIFT = const(8)
_COLUMN_MASK = const(0xFF)
_NOWHERE = const(-1)  # the place of a bit that no switch is wired to


class Matrix:
    """Scans a bank of switches, and calls back for each one that has really moved.

    `on_switch` receives the x and y of a cell, and `on_control` the name of a control. Each is also
    told whether the switch is now closed.

    Inside, a switch goes by its number, which is that of its bit in the scanner's `levels`.
    """

    def __init__(
        self,
        bank: "Bank",
        scanner: "Scanner | PioScanner",
        on_switch: "Callable[[int, int, bool], None]",
        on_control: "Callable[[str, bool], None]",
    ) -> None:
        self._bank = bank
        self._scanner = scanner
        count = len(self._scanner.levels)
        self._debouncer = Debouncer(count)
        self._inverted = bytearray(count)
        for at in bank.inverted:
            self._mark(self._inverted, at // bank.width, at % bank.width)
        # The chatter filter's arrays, which chatter.py explains. Until `watch_for_chatter`, nothing
        # reads `_earlier` or writes `_muted`, so each borrows an array to save memory.
        self._earlier = scanner.levels
        self._muted = bytearray(count) if bank.inverted else self._inverted
        self._buckets = self._buttons = bytearray()
        self.watches_for_chatter = False
        self._tick_ms = 0
        # The bytes of a scan that `_debounce` takes, and whether the chatter filter counts it.
        self._start, self._end, self._counts = 0, count, True
        self.moved = False  # set at each report, for the caller to clear
        self.background: BackgroundMatrix | None = None  # what needs looks between frames
        self._on_switch = on_switch
        self._on_control = on_control

    def watch_for_chatter(self) -> None:
        """Turn the chatter filter on. It takes a byte for each switch."""
        bank, count = self._bank, len(self._muted)
        buttons = bytearray((b"\xff" if bank.momentary else b"\0") * count)
        for column in range(len(bank.controls)):
            self._mark(buttons, bank.height, column)
        arrays = buttons, bytearray(self._earlier), bytearray(count), bytearray(8 * count)
        self._buttons, self._earlier, self._muted, self._buckets = arrays  # all, or none
        self.watches_for_chatter = True

    def settle(self) -> None:
        """Scan twice at power-up, which reports every switch that is already closed."""
        for pause_ms in (0, 5):
            sleep_ms(pause_ms)
            while not self._scanner.scan():
                pass
            self._debounce()
        self.moved = False

    def poll(self, since_ms: int) -> None:
        """Do one frame's scanning, `since_ms` after the last, and report what has moved."""
        self._pass_time(since_ms)
        if self._scanner.scan():
            self._debounce()

    def chattering(self) -> list[list[int] | str]:
        """Return the muted switches: a cell's as [x, y], and a control by its name."""
        found: list[list[int] | str] = []
        bank = self._bank
        for at, byte in enumerate(self._muted):
            for bit in range(8 if byte else 0):
                place = self._place(8 * at + bit)
                if (byte >> bit) & 1 and place != _NOWHERE:
                    row, column = place >> _ROW_SHIFT, place & _COLUMN_MASK
                    on_grid = [bank.left + column, bank.top + row]
                    found.append(on_grid if row < bank.height else bank.controls[column])
        return found

    def _mark(self, bits: bytearray, row: int, column: int) -> None:
        """Set one switch's bit, in an array that is laid out as the scanner's `levels`."""
        line, sense = (row, column) if self._bank.drives_rows else (column, row)
        bits[line * self._scanner.line_bytes + sense // 8] |= 1 << (sense % 8)

    def _pass_time(self, ms: int) -> None:
        self._tick_ms += min(ms, chatter.TICK_MS)
        if self._tick_ms >= chatter.TICK_MS:
            self._tick_ms -= chatter.TICK_MS
            chatter.tick(self._buckets, self._muted, self._buttons, len(self._buckets) // 8)

    def _debounce(self) -> bool:
        """Pass a scan through the chatter filter and the debouncer, and report changes.

        Return whether it differed from what was believed.
        """
        self._filter()
        end = self._debouncer.update(self._scanner.levels, self._start, self._end)
        for at in range(self._start, end):
            if self._debouncer.changed[at]:
                self._report_byte(at)
        return end > 0

    def _filter(self) -> None:
        chatter.filter_scan(
            self._scanner.levels,
            self._inverted,
            self._earlier,
            self._buckets,
            self._muted,
            self._start,
            self._end,
            self.watches_for_chatter and self._counts,
        )

    def _report_byte(self, at: int) -> None:
        """Call back for each switch that has moved, of the eight in one byte."""
        self.moved = True
        bits, switch = self._debouncer.changed[at], 8 * at
        while bits:
            if bits & 1:
                self._report(switch)
            bits >>= 1
            switch += 1

    def _report(self, switch: int) -> None:
        """Call back for the switch with this number."""
        place, bank = self._place(switch), self._bank
        closed = not (self._debouncer.levels[switch // 8] >> (switch % 8)) & 1
        if (place >> _ROW_SHIFT) == bank.height:
            self._on_control(bank.controls[place & _COLUMN_MASK], closed)
        elif place != _NOWHERE:
            self._on_switch(
                bank.left + (place & _COLUMN_MASK), bank.top + (place >> _ROW_SHIFT), closed
            )

    def _place(self, switch: int) -> int:
        """Return where in the bank the switch with this number is, or _NOWHERE."""
        bank = self._bank
        row = switch // (8 * self._scanner.line_bytes)
        column = switch % (8 * self._scanner.line_bytes)
        if not bank.drives_rows:
            row, column = column, row
        if row < bank.height and column < bank.width:
            return (row << _ROW_SHIFT) | column
        if row == bank.height and column < len(bank.controls):
            return (row << _ROW_SHIFT) | column
        return _NOWHERE
