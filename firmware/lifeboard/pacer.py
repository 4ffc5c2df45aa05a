"""When the frame loop's next turn comes, and the rest until then.

In a turn the loop reads the inputs and serves the link. A frame has one, or on a long chain more.
"""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_us

from micropython import const

from lifeboard.system.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.leds.output import Output
    from lifeboard.switches.background import BackgroundMatrix

_TURN_US = const(10_000)  # the shortest, which is as close as debouncing lets scans be
_SLIGHTLY_LATE_US = const(1000)  # a turn that is less late than this leaves the next on time
_MOST_HELD_US = const(12_000)  # a little longer than a flip stays in doubt
_WRAPPED_US = const(100_000)  # no turn is so far off, unless the ticks have wrapped in a stall
# How far the time that is allowed for making a frame may rise, and fall, from one to the next.
_MAKING_RISE_US = const(1000)
_MAKING_FALL_US = const(16)


class Pacer:
    """Suits the turns to an output's wire and, if there is one, to a background scan."""

    def __init__(self, output: "Output", background: "BackgroundMatrix | None") -> None:
        self._output, self._background = output, background
        # A long chain slows the frames, but must not slow the scans and lose short presses.
        fewest = 2 if output.blocks_us > _TURN_US else 1
        self.turns_per_frame = max(fewest, output.busy_us // _TURN_US)
        self.easy_frame_ms = max(_TURN_US, output.busy_us + 2000) // 1000  # with time to spare
        self._turn_us = max(_TURN_US, output.least_frame_us)
        self._clear_us = max(output.busy_us, _TURN_US // 2)  # until a frame is out of the way
        self._making_us = 0  # about the longest that a frame has lately taken to make
        self.start()

    def start(self) -> None:
        """Count the turns from now."""
        self._due_us = self._look_due_us = ticks_us()

    def rest(self, turns: int) -> None:
        """Wait for the next turn. If `turns` is 1 it makes a frame, if 2 the one after does."""
        spare_us = self._plan_turn(turns)
        if self._background:
            self._watch(self._background, turns == 1)
        else:
            sleep_us(spare_us % 1000)
            sleep_ms(spare_us // 1000)

    def has_time(self, wanted_us: int) -> bool:
        """Look at the switches, and return whether other work may be done before the rest.

        It may if no flip is on its way, and either it asks for no time or that much is left.
        """
        if matrix := self._background:
            look_us = matrix.look()
            self._look_due_us = ticks_add(ticks_us(), look_us)
            if matrix.in_doubt or matrix.moved:
                return False
        return not wanted_us or ticks_diff(self._due_us, ticks_us()) + self._turn_us > wanted_us

    def _plan_turn(self, turns: int) -> int:
        """Set when the next turn is due, with so many to go to a frame. Return how soon that is.

        On a long chain the turns stretch, so that a frame is ready just as the wire is free.
        """
        now_us = ticks_us()
        spare_us = ticks_diff(self._due_us, now_us) + self._turn_us
        if not -_SLIGHTLY_LATE_US < spare_us <= 2 * self._turn_us:
            spare_us = 0  # catching up would bunch the scans that debouncing needs apart
        spare_us = max(spare_us, self._wire_wait_us() // turns)
        self._due_us = ticks_add(now_us, spare_us)
        return max(0, spare_us)

    def _wire_wait_us(self) -> int:
        """Return how long it is until a frame can begin that will not have to wait for the wire."""
        return self._output.left_us() - self._making_us

    def _watch(self, matrix: "BackgroundMatrix", frame_is_next: bool) -> None:
        """Rest until the next turn, and look at the background scan meanwhile.

        A frame comes early to show a flip. It is held back if it would otherwise be in the way of
        a flip that is about to be believed.
        """
        look_us = self._time_to_first_look()
        while True:
            if look_us <= 0:
                look_us = matrix.look()
            spare_us = ticks_diff(self._due_us, ticks_us())
            if frame_is_next and matrix.moved:
                spare_us = min(spare_us, self._wire_wait_us())
            elif frame_is_next and matrix.in_doubt and matrix.decides_within(self._clear_us):
                spare_us += _MOST_HELD_US
            if not 0 < spare_us < _WRAPPED_US:
                return
            sleep_us(spare_us if spare_us < look_us else look_us)
            look_us = 0

    def _time_to_first_look(self) -> int:
        """Return how soon a rest's first look is due: now, unless `has_time` has just looked."""
        due_us, self._look_due_us = self._look_due_us, ticks_us()
        return ticks_diff(due_us, self._look_due_us)

    def note_making(self, began_us: "Any") -> None:
        """Adjust the time that is allowed for making a frame. One slow frame moves it little."""
        took_us = elapsed(ticks_us(), began_us) - self._output.waited_us
        took_us = max(took_us, self._making_us - _MAKING_FALL_US)
        self._making_us = min(took_us, self._making_us + _MAKING_RISE_US)
