"""The relay, which runs in place of the app, and lends the board's switches to a PC.

    Matrix --> Backlog --> Reporter --> USB
    Knob ------------------^

    backlog.py    which switches are closed, and which moves are still to be reported
    reporter.py   the numbered lines, which docs/link.md describes
    requests.py   what the link answers meanwhile

No mode runs and nothing is stored, so there is little to hold a report up.
"""

import gc
from time import sleep_ms, ticks_ms

from micropython import const

from lifeboard.relay.backlog import Backlog
from lifeboard.relay.reporter import Reporter
from lifeboard.relay.requests import RelayRequests
from lifeboard.switches.opening import open_switches
from lifeboard.system import memory
from lifeboard.system.clock import count_up, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.board import Board
    from lifeboard.config.store import Store
    from lifeboard.leds.output import Output
    from lifeboard.link.link import Link
    from lifeboard.system.watchdog import Watchdog

_SCAN_MS = const(10)  # which the debouncer and the chatter filter expect
_BUSY_REST_MS = const(1)  # between turns, while there is more to send
_GIVE_UP_MS = const(5000)  # with not a byte from the host


class Relay:
    """Scans the switches and reports them, until the host sends `leave` or falls silent."""

    def __init__(self, slot: str, store: "Store", board: "Board", link: "Link") -> None:
        self._link = link
        self._requests = link.dialogue.requests = RelayRequests(slot, store, board)
        gc.collect()  # now, and not while a report waits
        backlog = Backlog(board)
        self._matrix = open_switches(
            board.bank, board.buttons, backlog.on_switch, backlog.on_control
        )
        if self._matrix:
            memory.if_room(memory.LINK_BYTES, self._matrix.watch_for_chatter)
            self._matrix.settle()
        self._reporter = Reporter(board, backlog)
        self._unheard_ms = 0

    def run(self, output: "Output", watchdog: "Watchdog") -> None:
        """Darken the LEDs, and relay. Return when the board should restart."""
        _darken(output)
        scanned_at = ticks_ms()
        while not self._is_over():
            since_ms = elapsed(ticks_ms(), scanned_at)
            if since_ms >= _SCAN_MS:
                scanned_at = ticks_ms()
                self._scan(since_ms)
                watchdog.feed(since_ms)
            self._rest(self._converse(since_ms), scanned_at)

    def _is_over(self) -> bool:
        has_left = self._requests.leaving and self._link.dialogue.idle()
        return has_left or self._unheard_ms >= _GIVE_UP_MS

    def _scan(self, since_ms: int) -> None:
        self._unheard_ms = count_up(self._unheard_ms, since_ms)
        if self._matrix:
            self._matrix.poll(since_ms)
        self._reporter.poll(since_ms)

    def _converse(self, since_ms: int) -> bool:
        """Give the reports and the link a turn each, and return whether either wants another.

        They share the port, so neither may begin a line while the other is in the middle of one.
        """
        link, reporter = self._link, self._reporter
        self._listen()
        if self._requests.wants_state:
            self._requests.wants_state = False
            reporter.begin()
        has_more = link.dialogue.idle() and reporter.send()
        if not reporter.is_within_line():
            link.poll(since_ms)
        return has_more or not link.dialogue.idle()

    def _listen(self) -> None:
        """Take any byte as a sign that the host is there. Unlike a request, it makes no garbage."""
        port = self._link.port
        waiting = len(port.inbox)
        port.receive()
        if len(port.inbox) > waiting:
            self._unheard_ms = 0

    def _rest(self, busy: bool, scanned_at: "Any") -> None:
        """Sleep until the next scan is due, or only briefly if `busy`."""
        spare_ms = max(0, _SCAN_MS - elapsed(ticks_ms(), scanned_at))
        sleep_ms(min(spare_ms, _BUSY_REST_MS) if busy else spare_ms)


def _darken(output: "Output") -> None:
    wire = output.wire
    for at in range(len(wire)):
        wire[at] = 0
    output.show()
