"""Notice switches that seem stuck, for `status`. Nothing that the panel does depends on it.

A switch is suspected if it does not move for a whole round, and cleared as soon as it moves. There
are two kinds of round:

    half a minute                        for buttons and controls that were closed as it began
    so many touches for each switch      for every switch over a cell, open or closed

Switches are numbered in rows across the bank, and then come the controls. Each array has a bit for
each: switch n is bit n % 8 of byte n // 8.
"""

from micropython import const

from lifeboard.life.grid import copy_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.switches.bank import Bank

_HELD_ROUND_MS = const(30_000)
_TOUCHES_PER_SWITCH = const(30)
_MOST_UNUSED = const(64)  # any more, or over a quarter, and they are only out of people's reach


class _Suspects:
    """Those of the `candidates` that did not move in the last round, and have not since."""

    def __init__(self, candidates: bytearray, round_length: int) -> None:
        self._candidates, self._round_length = candidates, round_length
        self._unmoved = bytearray(candidates)  # in this round
        self._found = bytearray(len(candidates))
        self._progress = 0

    def clear(self, at: int, bit: int) -> None:
        """Clear the switch that is this `bit` of byte `at`."""
        self._unmoved[at] &= ~bit
        self._found[at] &= ~bit

    def advance(self, amount: int) -> None:
        """Go on through the round, and perhaps begin the next."""
        if amount < self._round_length - self._progress:
            self._progress += amount
        else:
            self._progress = 0
            copy_bytes(self._found, self._unmoved, len(self._found))
            copy_bytes(self._unmoved, self._candidates, len(self._found))

    def numbers(self, most: int) -> list[int]:
        """Their numbers, stopping soon after there are more than `most`."""
        numbers: list[int] = []
        for at, byte in enumerate(self._found if any(self._found) else b""):
            if byte and len(numbers) <= most:
                numbers += [8 * at + bit for bit in range(8) if (byte >> bit) & 1]
        return numbers


class StuckFinder:
    """Is told of every move, and of time passing."""

    def __init__(self, bank: "Bank | None", controls: list[str]) -> None:
        self._bank, self._controls = bank, controls
        cells = self._cells = bank.width * bank.height if bank else 0
        self._pressed = bytearray((cells + len(controls)) // 8 + 1)
        every_cell = bytearray(b"\xff" * (cells // 8) + bytes(len(self._pressed) - cells // 8))
        every_cell[cells // 8] = (1 << (cells % 8)) - 1
        self._held = _Suspects(self._pressed, _HELD_ROUND_MS)
        self._unused = _Suspects(every_cell, _TOUCHES_PER_SWITCH * cells)

    def pass_time(self, ms: int) -> None:
        self._held.advance(ms)

    def switch_moved(self, x: int, y: int, closed: bool) -> None:
        bank = self._bank
        if bank and 0 <= x - bank.left < bank.width and 0 <= y - bank.top < bank.height:
            self._moved((y - bank.top) * bank.width + x - bank.left, closed and bank.momentary)
            self._unused.advance(closed or not bank.momentary)

    def control_moved(self, name: str, closed: bool) -> None:
        if name in self._controls:
            self._moved(self._cells + self._controls.index(name), closed)

    def stuck(self) -> list[list[int] | str]:
        """Return the suspects: a cell's switch as [x, y], and a control by its name."""
        most = min(_MOST_UNUSED, self._cells // 4)
        unused = self._unused.numbers(most)
        numbers = set(self._held.numbers(_MOST_UNUSED) + (unused if len(unused) <= most else []))
        return [self._name(switch) for switch in sorted(numbers)]

    def _moved(self, switch: int, pressed: bool) -> None:
        """A flip's light waits for this, so it makes few calls."""
        at, bit = switch >> 3, 1 << (switch & 7)
        self._unused.clear(at, bit)
        if pressed:
            self._pressed[at] |= bit
        elif self._pressed[at] & bit:
            self._pressed[at] ^= bit
            self._held.clear(at, bit)

    def _name(self, switch: int) -> list[int] | str:
        bank = self._bank
        if bank and switch < self._cells:
            return [bank.left + switch % bank.width, bank.top + switch // bank.width]
        return self._controls[switch - self._cells]
