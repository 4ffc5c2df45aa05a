"""Assembles the PIO instructions that the firmware uses, to the RP2040 datasheet's encoding."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_OPERANDS = {"pins": 0, "x": 1, "y": 2, "null": 3, "x_dec": 2}
_INVERT = 0x08
# An instruction is 3 bits of opcode, 5 of side-set and delay, 3 of operand, and 5 of another.
_JMP, _IN, _OUT, _MOV, _SET = 0x0000, 0x4000, 0x6000, 0xA000, 0xE000
_SIDE_SHIFT, _DELAY_SHIFT, _OPERAND_SHIFT = 12, 8, 5
_FIVE_BITS = 31


class Program:
    """An assembled program. Each instruction returns it, so that `side` and `[delay]` can follow.

    It has at most one side-set pin, which every instruction must then set.
    """

    def __init__(self, options: "dict[str, Any]") -> None:
        self.options = options
        self.words: list[int] = []
        self._labels: dict[str, int] = {}
        self._jumps: dict[int, str] = {}
        self._sides = 0

    def label(self, name: str) -> None:
        self._labels[name] = len(self.words)

    def jmp(self, *condition_and_label: "Any") -> "Program":
        self._jumps[len(self.words)] = condition_and_label[-1]
        return self._add(_JMP, sum(condition_and_label[:-1]), 0)

    def in_(self, source: int, bits: int) -> "Program":
        return self._add(_IN, source, bits & _FIVE_BITS)

    def out(self, destination: int, bits: int) -> "Program":
        return self._add(_OUT, destination, bits & _FIVE_BITS)

    def mov(self, destination: int, source: int) -> "Program":
        return self._add(_MOV, destination, source)

    def set(self, destination: int, value: int) -> "Program":
        return self._add(_SET, destination, value)

    def side(self, level: int) -> "Program":
        if "sideset_init" not in self.options or level not in (0, 1):
            raise ValueError("no sideset, or too large a one")
        self.words[-1] |= level << _SIDE_SHIFT
        self._sides += 1
        return self

    def __getitem__(self, delay: int) -> "Program":
        if not 0 <= delay <= _FIVE_BITS >> ("sideset_init" in self.options):
            raise ValueError("delay out of range")
        self.words[-1] |= delay << _DELAY_SHIFT
        return self

    def finish(self) -> None:
        """Point each jump at its label."""
        if "sideset_init" in self.options and self._sides != len(self.words):
            raise NotImplementedError("a side-set that is optional")
        for at, name in self._jumps.items():
            self.words[at] |= self._labels[name]

    def cycles(self) -> int:
        """Count the cycles of one pass through a program that has no branches and no side-set."""
        return sum(1 + ((word >> _DELAY_SHIFT) & _FIVE_BITS) for word in self.words)

    def _add(self, opcode: int, operand: int, value: int) -> "Program":
        if not 0 <= value <= _FIVE_BITS:
            raise ValueError("operand out of range")
        self.words.append(opcode | (operand << _OPERAND_SHIFT) | value)
        return self


def asm_pio(**options: "Any") -> "Callable[[Any], Program]":
    """Stands in for the decorator `rp2.asm_pio`."""

    def assemble(function: "Any") -> Program:
        program = Program(options)
        # As on the chip, the module's own globals are hidden meanwhile.
        scope = function.__globals__
        hidden = scope.copy()
        scope.clear()
        scope.update(_OPERANDS, invert=lambda source: source | _INVERT)
        for name in ("label", "jmp", "in_", "out", "mov", "set"):
            scope[name] = getattr(program, name)
        try:
            function()
        finally:
            scope.clear()
            scope.update(hidden)
        program.finish()
        return program

    return assemble
