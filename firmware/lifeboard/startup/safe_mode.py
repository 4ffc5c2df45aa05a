"""When the panel cannot run: blink, answer on USB, and wait to be flashed or to try again."""

from time import sleep_ms, ticks_ms

from micropython import const

from lifeboard.config.store import Store
from lifeboard.link.link import Link
from lifeboard.startup.marker import controller_led, marker_ball
from lifeboard.system.clock import count_up, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board
    from lifeboard.leds.output import Output
    from lifeboard.system.watchdog import Watchdog

_POLL_MS = const(10)
_BLINK_MS = const(500)
_REMINDER_MS = const(5000)


def run(
    slot: str,
    board: "Board | None",
    output: "Output | None",
    watchdog: "Watchdog",
    reason: str,
    wait_ms: int,
) -> None:
    """Give `reason` to whoever listens, and return after `wait_ms`.

    There is no `board`, and so no `output`, if the description is bad.
    """
    store = Store(board)
    store.notices.append(reason)
    link = Link(slot, "safe mode" if board else "bad description", store, board, None)
    light = marker_ball(board.leds, output) if board and output else controller_led()
    waited_ms, then = 0, ticks_ms()
    blinks = reminders = -1
    while waited_ms < wait_ms:
        watchdog.feed()  # with no frame, since time spent here says nothing for the firmware
        if waited_ms // _BLINK_MS != blinks:
            blinks = waited_ms // _BLINK_MS
            light(blinks % 2 == 0)
        if waited_ms // _REMINDER_MS != reminders:
            reminders = waited_ms // _REMINDER_MS
            link.announce(reason)
        sleep_ms(_POLL_MS)
        now = ticks_ms()
        frame_ms, then = elapsed(now, then), now
        waited_ms = count_up(waited_ms, frame_ms)
        link.poll(frame_ms)
