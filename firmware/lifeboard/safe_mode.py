"""When the panel cannot run: blink, answer on USB, and wait to be flashed or to try again."""

import sys
from time import sleep_ms, ticks_ms

from machine import Pin

from lifeboard.clock import count_up, elapsed
from lifeboard.guard import TOO_MANY, Guard
from lifeboard.link import Link
from lifeboard.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard.board import Board
    from lifeboard.board.leds import Leds
    from lifeboard.leds.output import Output

_RETRY_MS = 3_600_000

_BLINK_MS = 500
_REMINDER_MS = 5000
_AMBER = {"R": 16, "G": 6}  # under the smallest budget that a description may have


def _ball_blinker(leds: "Leds", output: "Output") -> "Callable[[bool], None]":
    def blink(lit: bool) -> None:
        for channel, colour in enumerate(leds.order):
            output.wire[leds.positions[0] * len(leds.order) + channel] = _AMBER.get(colour, 0) * lit
        output.show()

    return blink


def _board_blinker() -> "Callable[[bool], None]":
    """With no description, the controller's own LED is the only one that we know of."""
    try:
        return Pin("LED" if sys.platform == "rp2" else 2, Pin.OUT).value
    except ValueError:
        return lambda lit: None


def run(
    slot: str, board: "Board | None", mistake: str, output: "Output | None", guard: Guard
) -> None:
    """Return when it is time to try again. With no `board`, `mistake` says why."""
    state = "safe mode" if board else "bad description"
    if not board:
        reason = f"The board description is bad. {mistake} Flash again, with --board."
    elif guard.crashes >= TOO_MANY:
        reason = "Safe mode: the firmware keeps crashing. See the last fault in `status`."
    else:
        reason = "Safe mode: the clear control was held at power-up."
    store = Store(board)
    store.notices.append(reason)
    blink = _ball_blinker(board.leds, output) if board and output else _board_blinker()
    link = Link(slot, state, store, board, None)
    waited_ms, then = 0, ticks_ms()
    blinks = reminders = -1
    while waited_ms < _RETRY_MS:
        if waited_ms // _BLINK_MS != blinks:
            blinks = waited_ms // _BLINK_MS
            blink(blinks % 2 == 0)
        if waited_ms // _REMINDER_MS != reminders:
            reminders = waited_ms // _REMINDER_MS
            link.announce(reason)
        sleep_ms(10)
        now = ticks_ms()
        frame_ms, then = elapsed(now, then), now
        waited_ms = count_up(waited_ms, frame_ms)
        guard.feed(frame_ms)
        link.poll(frame_ms)
