"""The self-test, which runs in place of the app, to check a newly built panel.

By itself it shows red, green and blue, fills the chain in order, and then tests the switches. A PC
can take over the LEDs and read the switches, through the requests in requests.py.

Unlike a mode, it addresses LEDs by their place in the chain, so it is of use even when the
description has their layout wrong.
"""

from time import sleep_ms, ticks_ms

import micropython
from micropython import const

from lifeboard.leds import FULL_GAIN, NO_LED
from lifeboard.leds.limiter import Limiter
from lifeboard.switches.opening import open_switches
from lifeboard.system import memory
from lifeboard.system.clock import count_up, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board
    from lifeboard.leds.output import Output
    from lifeboard.link.link import Link
    from lifeboard.system.watchdog import Watchdog
    from lifeboard.viper import ptr8

# The flags that are kept for each switch.
CLOSED = 1
MOVED = 2  # since a PC last asked
_PROVED = const(4)  # it has moved at some time

_DARK = const(0)  # in `chain`, an LED with no channel lit

# The slots of `_colours`, which holds each colour's channel.
_RED = const(0)
_GREEN = const(1)
_BLUE = const(2)

_LEVEL = const(64)  # the byte sent for a lit channel, if the current budget allows
_COLOUR_MS = const(1000)  # how long each colour stays, and then the full chain
_WALK_MS = const(6000)  # how long the chain takes to fill
_GIVE_UP_MS = const(600_000)
_REST_MS = const(8)  # between frames


@micropython.viper
def _paint(wire: ptr8, chain: ptr8, count: int, channels: int, level: int) -> int:
    """Write `count` LEDs to the output buffer, `wire`, and return how many of them are lit.

    An LED has `channels` bytes there. `chain[led]` says which one is set to `level`, counting from
    1, or is _DARK. The others are set to 0.
    """
    lit = 0
    for led in range(count):
        for channel in range(channels):
            wire[led * channels + channel] = (level if chain[led] == channel + 1 else 0) & 0xFF
        if chain[led]:
            lit += 1
    return lit


@micropython.viper
def _fill(chain: ptr8, start: int, stop: int, channel: int):  # type: ignore[no-untyped-def]
    """Set the LEDs in `chain` to `channel`, from `start` until just before `stop`."""
    for led in range(start, stop):
        chain[led] = channel & 0xFF


class SelfTest:
    """Drives the LEDs and watches the switches, until it is left or falls idle.

    `chain` has a byte for each LED: the channel that is lit, from 1, or 0 for none. `switches` and
    `controls` hold the flags above. `remote` means that a PC has taken over the LEDs.
    """

    def __init__(self, board: "Board", output: "Output") -> None:
        self.board, self._output = board, output
        self.chain = bytearray(board.leds.count)
        self.remote = self.finished = self._leaving = False
        self.untouched_ms = self._elapsed_ms = 0
        self._limiter = Limiter(board.leds.count, board.leds.budget_ma, board.leds.channel_ma)
        self._colours = bytes(board.leds.order.index(colour) + 1 for colour in "RGB")
        self._channels = len(board.leds.order)
        self._walking = True
        self.switches = bytearray(board.width * board.height)
        self.controls = {name: 0 for name in board.controls}
        self._settled = False  # until then, a switch that is reported closed has not moved
        self.matrix = open_switches(board.bank, board.buttons, self._on_switch, self._on_control)
        if self.matrix:
            memory.if_room(memory.LINK_BYTES, self.matrix.watch_for_chatter)
            self.matrix.settle()
        self._settled = True

    def run(self, link: "Link", watchdog: "Watchdog") -> None:
        """Run frames until someone ends the test, or ten minutes pass without a touch."""
        then = ticks_ms()
        while self.untouched_ms < _GIVE_UP_MS and not (self.finished and link.dialogue.idle()):
            sleep_ms(_REST_MS)
            now = ticks_ms()
            frame_ms, then = elapsed(now, then), now
            self._frame(frame_ms)
            watchdog.feed(frame_ms)
            link.poll(frame_ms)

    def light(self, first: int, last: int, channel: int) -> None:
        """Light one channel of a stretch of the chain."""
        _fill(self.chain, first, last + 1, channel)

    def darken(self) -> None:
        _fill(self.chain, 0, len(self.chain), _DARK)

    def _light_only_the_first(self, count: int, colour: int) -> None:
        self.darken()
        self.light(0, min(count, len(self.chain)) - 1, self._colours[colour])

    def _frame(self, frame_ms: int) -> None:
        self.untouched_ms = count_up(self.untouched_ms, frame_ms)
        if self.matrix:
            self.matrix.poll(frame_ms)
        if self._walking and not self.remote:
            self._walk(frame_ms)
        self._show()

    def _show(self) -> None:
        wire, chain = self._output.wire, self.chain
        _paint(wire, chain, len(chain), self._channels, self._safe_level())
        self._output.show()

    def _safe_level(self) -> int:
        """Return the brightest that the lit LEDs may be, within the current budget."""
        lit = _paint(self._output.wire, self.chain, len(self.chain), self._channels, 0)
        return _LEVEL * self._limiter.gain_for(lit * _LEVEL) // FULL_GAIN

    def _walk(self, frame_ms: int) -> None:
        """Move the opening display on: all red, all green, all blue, then the chain fills in order.

        After that the switch test begins or, on a panel with no switches, the display repeats.
        """
        self._elapsed_ms += min(frame_ms, 100)
        count, walked_ms = len(self.chain), self._elapsed_ms - 3 * _COLOUR_MS
        if walked_ms < 0:
            self._light_only_the_first(count, self._elapsed_ms // _COLOUR_MS)
        elif walked_ms < _WALK_MS + _COLOUR_MS:
            self._light_only_the_first(walked_ms * count // _WALK_MS + 1, _GREEN)
        elif self.board.bank:
            self._show_switches()
        else:
            self._elapsed_ms = 0

    def _show_switches(self) -> None:
        """End the opening display, and show the state of every switch."""
        self._walking = False
        self.darken()
        for cell in range(len(self.switches)):
            self._show_switch(cell)

    def _show_switch(self, cell: int) -> None:
        """Light a cell for its switch: green if closed, blue if untried, and dark once it has
        passed.
        """
        bank, state = self.board.bank, self.switches[cell]
        x, y = cell % self.board.width, cell // self.board.width
        if bank and 0 <= x - bank.left < bank.width and 0 <= y - bank.top < bank.height:
            colour = _DARK if state & _PROVED else self._colours[_BLUE]
            self._light_cell(cell, self._colours[_GREEN] if state & CLOSED else colour)

    def _light_cell(self, cell: int, channel: int) -> None:
        if self.board.leds.positions[cell] != NO_LED:
            self.chain[self.board.leds.positions[cell]] = channel

    def _state_after_move(self, before: int, closed: bool) -> int:
        """Return a switch's flags after it has moved.

        Only its first move counts as a touch, or a failing contact could keep the test from ending.
        """
        if not before & _PROVED:
            self.untouched_ms = 0
        return closed | ((MOVED | _PROVED) if self._settled else 0)

    def _on_switch(self, x: int, y: int, closed: bool) -> None:
        cell = y * self.board.width + x
        self.switches[cell] = self._state_after_move(self.switches[cell], closed)
        if self._settled and not self.remote:
            if self._walking:
                self._show_switches()
            self._show_switch(cell)

    def _on_control(self, name: str, closed: bool) -> None:
        self.controls[name] = self._state_after_move(self.controls[name], closed)
        if self._settled and not self.remote:
            if name == "mode":  # ends the test when released, or Life would find it held
                self.finished, self._leaving = self._leaving, closed
            elif closed:  # the nth control lights the chain's first n LEDs red
                self._walking = False
                self._light_only_the_first(self._number(name), _RED)
            elif self.board.bank:
                self._show_switches()
            else:
                self._walking, self._elapsed_ms = True, 0

    def _number(self, control: str) -> int:
        """Return a control's place in its row, counting from 1."""
        return self.board.controls.index(control) + 1
