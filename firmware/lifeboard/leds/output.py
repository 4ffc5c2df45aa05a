"""The base of every LED driver: its buffers, and the pause that ends a frame."""

from time import sleep_us, ticks_us

from micropython import const

from lifeboard.system.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.chain import Chain

_LATCH_US = const(350)  # the slowest LEDs take 280 us of quiet as the end of a frame


def _cut_into_lanes(buffer: bytearray, leds: "Chain") -> list[memoryview]:
    """Cut a frame's buffer into a view for each lane."""
    rest = memoryview(buffer)
    lanes = []
    for count in leds.lane_lengths:
        lanes.append(rest[: count * len(leds.order)])
        rest = rest[count * len(leds.order) :]
    return lanes


class Output:
    """Sends frames to the LEDs. A driver subclasses it and supplies `_send`.

    Fill `wire`, then call `show`. Afterwards `wire` may be another buffer, so ask for it each
    frame. The frame loop paces itself by these figures:

        blocks_us   how long `show` holds the CPU
        busy_us     how long after `show` returns the next frame can be sent
        waited_us   how long the last frame waited for that
    """

    least_frame_us = 0  # a driver that has no wire to slow it sets its own pace here

    def __init__(self, leds: "Chain", bit_ns: int, background: bool) -> None:
        """Make the buffers, for a driver that takes `bit_ns` to send a bit.

        `background` means that its `_send` returns at once, and all lanes go out together.
        """
        size = leds.count * len(leds.order)
        # A second buffer lets the next frame be made while this one goes out.
        self.waits_for_want_of_memory = background and not leds.room_for_two_frames
        double = background and leds.room_for_two_frames
        self._filling = bytearray(size)
        self._sending = bytearray(size) if double else self._filling
        self._filling_lanes = _cut_into_lanes(self._filling, leds)
        self._sending_lanes = _cut_into_lanes(self._sending, leds)
        # An interrupt may swap those in the middle of a collection, which could then miss one.
        self._held = [self._filling, self._sending, self._filling_lanes, self._sending_lanes]
        longest_lane = max(len(lane) for lane in self._filling_lanes)
        self.blocks_us = 0 if background else size * 8 * bit_ns // 1000
        self.busy_us = _LATCH_US + (longest_lane * 8 * bit_ns // 1000 if background else 0)
        self._sent_at = ticks_us()
        self.waited_us = self._waiting_us = 0

    @property
    def wire(self) -> bytearray:
        """The buffer for the next frame. If there is only one, this waits until it is free."""
        if self._filling is self._sending:
            self._wait()
        return self._filling

    def show(self) -> None:
        """Send the frame in `wire`, as soon as the LEDs have taken the last one."""
        self._filling, self._sending = self._sending, self._filling
        self._filling_lanes, self._sending_lanes = self._sending_lanes, self._filling_lanes
        self._wait()  # from here until the frame is sent, the wire stands idle
        self._send(self._sending_lanes)
        self._sent_at = ticks_us()
        self.waited_us, self._waiting_us = self._waiting_us, 0

    def left_us(self) -> int:
        """Return how long it is until the next frame can be sent, or less than 0 if it can be."""
        return self.busy_us - elapsed(ticks_us(), self._sent_at)

    def free_second_buffer(self) -> None:
        """Use one buffer from now on. Keep `_sending`, since the driver may still be reading it."""
        if self._filling is not self._sending:
            self._filling, self._filling_lanes = self._sending, self._sending_lanes
            self._held.clear()
            self.waits_for_want_of_memory = True

    def close(self) -> None:
        """Leave the LEDs dark.

        Ctrl-C may have stopped `show` at any line, so this assumes that a frame has just begun, and
        clears both buffers. It allocates nothing, since the heap may be full.
        """
        self._sent_at = ticks_us()
        self._wait()
        for at in range(len(self._filling)):
            self._filling[at] = self._sending[at] = 0
        self.show()
        self._wait()

    def _wait(self) -> None:
        """Wait until the last frame has gone out and the LEDs have latched it."""
        left_us = self.left_us()
        if left_us > 0:
            sleep_us(left_us)
            self._waiting_us += left_us

    def _send(self, lanes: list[memoryview]) -> None:
        """Send each lane's bytes or, in the background, start to."""
        raise NotImplementedError
