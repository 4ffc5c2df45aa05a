"""The switches of a PC, which `lifeboard run` gathers from the page and from other boards.

They arrive on a UART, already debounced, as moves of four bytes each:

    a cell's switch   | 0 | x                     | y | closed |
    a control         | 1 | its place in the bank | 0 | closed |

After a restart, the first moves are those of the levers that are closed.
"""

from machine import UART
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard.switches.bank import Bank

# The bytes of a move.
_IS_CONTROL = const(0)
_X = const(1)
_CONTROL = const(1)
_Y = const(2)
_CLOSED = const(3)
_MOVE_BYTES = const(4)

_MOVES_AT_ONCE = const(64)


class UartSwitches:
    """Calls back for each move, as a Matrix does."""

    watches_for_chatter = True  # the board that scans a switch does that
    background = None

    def __init__(
        self,
        bank: "Bank",
        on_switch: "Callable[[int, int, bool], None]",
        on_control: "Callable[[str, bool], None]",
    ) -> None:
        self._on_switch, self._on_control = on_switch, on_control
        self._controls = bank.controls
        self._uart = UART(0)
        self._moves = bytearray(_MOVE_BYTES * _MOVES_AT_ONCE)

    def watch_for_chatter(self) -> None:
        pass

    def chattering(self) -> list[list[int] | str]:
        return []

    def settle(self) -> None:
        self.poll(0)

    def poll(self, since_ms: int) -> None:
        """Report every move that has come."""
        while size := self._uart.readinto(self._moves):
            for at in range(0, size, _MOVE_BYTES):
                self._report(self._moves, at)

    def _report(self, moves: bytearray, at: int) -> None:
        closed = moves[at + _CLOSED] > 0
        if moves[at + _IS_CONTROL]:
            self._on_control(self._controls[moves[at + _CONTROL]], closed)
        else:
            self._on_switch(moves[at + _X], moves[at + _Y], closed)
