"""The switch matrix as copper: bouncing contacts, diodes, and lines that recover slowly."""

import heapq
from random import Random

Crossing = tuple[int, int]  # the line on the diode's banded side, and the line on the other
CATHODES, ANODES = 0, 1  # the two sides of the matrix


def has_bit(mask: int, bit: int) -> bool:
    return bool((mask >> bit) & 1)


def with_bit(mask: int, bit: int, is_set: bool) -> int:
    return (mask & ~(1 << bit)) | (is_set << bit)


class SimulatedMatrix:
    """A grid of switches with a diode each, as the controller reads it.

    Cathode lines are driven. Anode lines are pulled up, and read. A set of lines is a bit mask.
    """

    def __init__(self, cathodes: int, rise_ns: int, random: Random) -> None:
        self.rise_ns = rise_ns
        self.bounce_ns = 3_000_000
        self._random = random
        self._changes: list[tuple[int, int, Crossing, bool]] = []  # a heap, by time then order
        self._change_count = 0
        self._closed: set[Crossing] = set()
        self._stuck: dict[Crossing, bool] = {}
        self._diodeless: set[Crossing] = set()
        self._reversed: set[Crossing] = set()
        self._inverted: set[Crossing] = set()
        self._chattering: dict[Crossing, int] = {}  # when each next changes
        # For cathode lines and anode lines: where each is really connected, or None if nowhere.
        self._routes: tuple[dict[int, int | None], dict[int, int | None]] = ({}, {})
        # For each cathode line, the anode lines that conduct into it, and out of it.
        self._inward = [0] * cathodes
        self._outward: dict[int, int] = {}
        self.driven_low = self._driven_high = 0
        self._low = 0
        self._changed_ns = 0  # a line that is found released has been rising since then
        self._recovering: list[tuple[int, int]] = []  # when they will read high, and the lines

    def move(self, now_ns: int, crossing: Crossing, closed: bool) -> None:
        """Start a switch moving. It bounces for `bounce_ns` before it settles."""
        self._changes = [c for c in self._changes if c[2] != crossing or c[0] <= now_ns]
        heapq.heapify(self._changes)
        at, state = now_ns, closed
        while at < now_ns + self.bounce_ns:
            self._schedule(at, crossing, state)
            at += self._random.randrange(100_000, 1_500_000)
            state = not state
        self._schedule(now_ns + self.bounce_ns, crossing, closed)

    def stick(self, crossing: Crossing, closed: bool) -> None:
        self._stuck[crossing] = closed
        self._rewire(crossing)

    def remove_diode(self, crossing: Crossing) -> None:
        self._diodeless.add(crossing)
        self._rewire(crossing)

    def reverse_diode(self, crossing: Crossing) -> None:
        self._reversed.add(crossing)
        self._rewire(crossing)

    def repair(self, crossing: Crossing) -> None:
        """Free a stuck switch, and give it a sound diode."""
        cathode, anode = crossing
        self._stuck.pop(crossing, None)
        self._diodeless.discard(crossing)
        self._reversed.discard(crossing)
        if cathode in self._outward:
            self._outward[cathode] = with_bit(self._outward[cathode], anode, False)
        self._rewire(crossing)

    def invert(self, crossing: Crossing) -> None:
        """Mount a switch upside down, so that it conducts when its lever is open."""
        self._inverted ^= {crossing}
        self._rewire(crossing)

    def chatter(self, crossing: Crossing, chattering: bool) -> None:
        self._chattering[crossing] = 0
        if not chattering:
            del self._chattering[crossing]
            self._stuck.pop(crossing, None)
            self._rewire(crossing)

    def reroute(self, side: int, line: int, to: int | None) -> None:
        """Join a line to another's pin, or to none. `side` is CATHODES or ANODES."""
        self._routes[side][line] = to

    def _routed(self, side: int, lines: int) -> int:
        """Map a set of lines to the pins that they are joined to.

        Faults only cut lines or swap them, so this also maps pins to lines.
        """
        routed = lines
        for line, to in self._routes[side].items():
            routed = with_bit(routed, line, to is not None and has_bit(lines, to))
        return routed

    def drive(self, now_ns: int, low: int, high: int) -> None:
        """Drive some cathode lines low and some high. Those in neither mask float."""
        self.driven_low, self._driven_high = (
            self._routed(CATHODES, low),
            self._routed(CATHODES, high),
        )
        self._changed_ns = now_ns
        self._settle(now_ns)

    def low_anodes(self, now_ns: int) -> int:
        """Return the anode lines that read low, with those that are still rising."""
        self._settle(now_ns)
        low = self._low
        for _, lines in self._recovering:
            low |= lines
        return self._routed(ANODES, low)

    def state_at_rest(self, now_ns: int) -> object:
        """Return all that a scan from now on would depend on, or None if some of it is changing."""
        if self._changes or self._chattering or self._changed_ns + self.rise_ns > now_ns:
            return None
        if any(high_ns > now_ns for high_ns, _ in self._recovering):
            return None
        copper = [part.copy() for part in (self._inward, self._outward, *self._routes)]
        return copper, self.rise_ns, self.driven_low, self._driven_high, self._low

    def _schedule(self, at_ns: int, crossing: Crossing, closed: bool) -> None:
        self._change_count += 1
        heapq.heappush(self._changes, (at_ns, self._change_count, crossing, closed))

    def _rewire(self, crossing: Crossing) -> None:
        """Work out again whether a crossing conducts, and in which directions."""
        cathode, anode = crossing
        closed = (crossing in self._closed) != (crossing in self._inverted)
        conducts = self._stuck.get(crossing, closed)
        inward = conducts and crossing not in self._reversed
        self._inward[cathode] = with_bit(self._inward[cathode], anode, inward)
        if crossing in self._diodeless or crossing in self._reversed:
            self._outward[cathode] = with_bit(self._outward.get(cathode, 0), anode, conducts)

    def _settle(self, now_ns: int) -> None:
        """Apply the contact changes that are due, and work out which anode lines are low."""
        while self._changes and self._changes[0][0] <= now_ns:
            at_ns, _, crossing, closed = heapq.heappop(self._changes)
            self._changed_ns = max(self._changed_ns, at_ns)
            (self._closed.add if closed else self._closed.discard)(crossing)
            self._rewire(crossing)
        for crossing, change_ns in self._chattering.items():
            if now_ns >= change_ns:
                self._chattering[crossing] = now_ns + self._random.randrange(8_000_000)
                self.stick(crossing, self._random.random() < 0.5)
        low = self._pulled_low()
        if self._low & ~low:
            self._recovering.append((self._changed_ns + self.rise_ns, self._low & ~low))
        if self._recovering:
            self._recovering = [entry for entry in self._recovering if entry[0] > now_ns]
        self._low = low

    def _pulled_low(self) -> int:
        """Return the anode lines that have a path to a cathode line which is driven low."""
        low = held_high = reached = 0
        fresh = self.driven_low
        while fresh:
            cathode = fresh.bit_length() - 1
            reached |= 1 << cathode
            low |= self._inward[cathode]
            # With no diode in the way, a low anode line drags a floating cathode line
            # down (a ghost), and a cathode line driven high holds it up (a blind spot).
            for other, anodes in self._outward.items():
                if has_bit(self._driven_high, other):
                    held_high |= anodes
                elif anodes & low:
                    fresh |= 1 << other
            fresh &= ~reached
        return low & ~held_high
