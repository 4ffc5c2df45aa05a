"""Choose how a board's switches are scanned, and start that. This code is then unloaded."""

import sys

from micropython import const

from lifeboard.switches.matrix import Matrix
from lifeboard.system.loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard.switches.background import PioScanner
    from lifeboard.switches.bank import Bank
    from lifeboard.switches.scanners import Scanner
    from lifeboard.switches.uart import UartSwitches

_MOST_LINES_LAID_OUT = const(64)  # all but a TallShiftScanner keep some bytes for each
_MOST_PIO_SENSE_LINES = const(256)  # which a byte of its script counts


def _open_pio_scanner(bank: "Bank") -> "PioScanner | None":
    """Return a scanner that uses PIO, if this chip, these pins and the LEDs leave a way."""
    if sys.platform != "rp2" or not bank.has_shift_registers:
        return None
    if bank.drive_count > _MOST_LINES_LAID_OUT or bank.sense_count > _MOST_PIO_SENSE_LINES:
        return None
    from lifeboard.switches import background, pio_setup

    unload(pio_setup.__name__)
    try:
        return pio_setup.open_scanner(bank)
    except OSError:
        background.close()
        unload(background.__name__)
        return None


def _open_scanner(bank: "Bank") -> "Scanner":
    """Return the scanner that suits a bank's wiring, of those that the CPU runs."""
    if not bank.has_shift_registers:
        from lifeboard.switches.gpio_scanner import GpioScanner

        return GpioScanner(bank)
    if bank.drive_count <= _MOST_LINES_LAID_OUT:
        from lifeboard.switches.scanners import ShiftScanner

        return ShiftScanner(bank)
    from lifeboard.switches.tall_scanner import TallShiftScanner

    return TallShiftScanner(bank)


def open_switches(
    bank: "Bank | None",
    buttons: dict[str, int],
    on_switch: "Callable[[int, int, bool], None]",
    on_control: "Callable[[str, bool], None]",
    background: bool = False,
) -> "Matrix | UartSwitches | None":
    """Return what scans a board's `bank` and its `buttons`, or None if it has neither.

    Any that was opened before is then of no use. A caller that will look at a `background` scan
    says so, and gets one if it can be had.
    """
    unload(__name__)
    if bank and sys.platform == "pc":
        from lifeboard.switches.uart import UartSwitches

        return UartSwitches(bank, on_switch, on_control)
    matrix: Matrix | None = None
    if bank:
        scanner = _open_pio_scanner(bank)
        if scanner and background:
            from lifeboard.switches.background import BackgroundMatrix

            matrix = BackgroundMatrix(bank, scanner, on_switch, on_control)
        else:
            matrix = Matrix(bank, scanner or _open_scanner(bank), on_switch, on_control)
    if not buttons:
        return matrix
    from lifeboard.switches.buttons import Buttons

    return Buttons(buttons, on_control, matrix)
