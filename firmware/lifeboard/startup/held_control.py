"""Tell a person who holds a control at power-up from a contact that is jammed or chattering.

The top left ball lights. A person then lets go, once. A jammed contact stays closed, and a
chattering one closes again.
"""

from time import sleep_ms

from micropython import const

from lifeboard.startup.marker import marker_ball
from lifeboard.switches.opening import open_switches
from lifeboard.system import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board
    from lifeboard.leds.output import Output
    from lifeboard.system.watchdog import Watchdog

_SCAN_MS = const(10)
_LET_GO_WITHIN_MS = const(5000)
_STAY_OPEN_MS = const(300)


def is_let_go(control: str, board: "Board", output: "Output", watchdog: "Watchdog") -> bool:
    """Wait up to five seconds for the control to open, and to stay open."""
    moves: list[bool] = []  # True for each closing, and False for each opening

    def on_control(name: str, closed: bool) -> None:
        if name == control:
            moves.append(closed)

    matrix = open_switches(board.bank, board.buttons, lambda x, y, closed: None, on_control)
    assert matrix
    memory.if_room(memory.LINK_BYTES, matrix.watch_for_chatter)
    matrix.settle()
    light = marker_ball(board.leds, output)
    light(True)
    held_ms = open_ms = 0
    while held_ms < _LET_GO_WITHIN_MS and open_ms < _STAY_OPEN_MS:
        sleep_ms(_SCAN_MS)
        watchdog.feed()
        matrix.poll(_SCAN_MS)
        if moves == [True]:
            held_ms += _SCAN_MS
        elif moves == [True, False]:
            open_ms += _SCAN_MS
        else:
            break
    light(False)
    # A chattering contact that has been muted reads as open.
    return open_ms >= _STAY_OPEN_MS and control not in matrix.chattering()
