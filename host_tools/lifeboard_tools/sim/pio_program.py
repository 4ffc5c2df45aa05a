"""Works out what a PIO state machine does to its pins, for the PC engines.

It knows the instructions that a scan needs, as the RP2040 datasheet gives them, and refuses the
rest. None of those branches on an input, so one reading of the program serves for every scan.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lifeboard_tools.sim.errors import FirmwareError

_JMP, _IN, _OUT, _SET = 0, 2, 3, 7  # opcodes
_PINS, _X = 0, 1  # sources and destinations
_ALWAYS, _X_DEC = 0, 2  # conditions
_WORD_MASK = 0xFFFF_FFFF
_LONGEST_NS = 10**9


class Machine(NamedTuple):
    """A state machine with one side-set, `out` and `in` pin each, that moves bytes top first."""

    words: tuple[int, ...]
    freq: int
    sideset_base: int
    out_base: int
    in_base: int
    set_base: int
    set_count: int


class PinEvent(NamedTuple):
    """The machine drives a pin to a level or, if that is None, reads it."""

    at_ns: int
    pin: int
    level: bool | None


class Trace(NamedTuple):
    """All that a machine does with some bytes, until it waits for more."""

    events: tuple[PinEvent, ...]
    length_ns: int


@lru_cache(maxsize=16)
def trace(machine: Machine, data: bytes) -> Trace:
    """Run a machine on these bytes. It must begin and end at its first instruction."""
    bits = iter("".join(f"{byte:08b}" for byte in data))
    events: list[PinEvent] = []
    driven: dict[int, bool] = {}
    at_ns = pc = x = 0
    while at_ns < _LONGEST_NS:
        word = machine.words[pc]
        opcode, side, delay = word >> 13, (word >> 12) & 1, (word >> 8) & 15
        operand, value = (word >> 5) & 7, word & 31
        following, levels = (pc + 1) % len(machine.words), {}
        if opcode == _OUT and operand in (_PINS, _X):
            taken = _take(bits, value)
            if taken is None:
                if pc:
                    raise FirmwareError("The state machine ran out of bytes within its program.")
                return Trace(tuple(events), at_ns)
            if operand == _X:
                x = taken
            else:
                levels = {machine.out_base: bool(taken & 1)}
        elif (opcode, operand) == (_SET, _PINS):
            levels = {machine.set_base + n: bool(value >> n & 1) for n in range(machine.set_count)}
        elif (opcode, operand, value) == (_IN, _PINS, 1):
            events.append(PinEvent(at_ns, machine.in_base, None))
        elif (opcode, operand) == (_JMP, _ALWAYS):
            following = value
        elif (opcode, operand) == (_JMP, _X_DEC):
            following, x = value if x else following, (x - 1) & _WORD_MASK
        else:
            raise FirmwareError(f"The PIO instruction {word:#06x} is not simulated.")
        levels[machine.sideset_base] = bool(side)  # which wins over `set` and `out`
        levels.pop(machine.in_base, None)  # an input is not driven, though it be in a group
        events += [PinEvent(at_ns, *pair) for pair in levels.items() if pair not in driven.items()]
        driven |= levels
        pc, at_ns = following, at_ns + (1 + delay) * 10**9 // machine.freq
    raise FirmwareError("The state machine ran for a second without finishing its bytes.")


def _take(bits: Iterator[str], count: int) -> int | None:
    """Return the next bits as a number, or None if there are too few."""
    taken = "".join(next(bits, "") for _ in range(count))
    return int(taken, 2) if len(taken) == count else None
