"""Assembles PIO programs made of `out` and `mov`, to the RP2040 datasheet's encoding."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_OPERANDS = {"pins": 0, "x": 1, "y": 2, "null": 3}
_INVERT = 0x08


class Program:
    def __init__(self, options: "dict[str, Any]") -> None:
        self.options = options
        self.words: list[int] = []

    def out(self, destination: int, bits: int) -> "Program":
        self.words.append(0x6000 | destination << 5 | bits & 31)
        return self

    def mov(self, destination: int, source: int) -> "Program":
        self.words.append(0xA000 | destination << 5 | source)
        return self

    def __getitem__(self, delay: int) -> "Program":
        if not 0 <= delay <= 31:
            raise ValueError("delay out of range")
        self.words[-1] |= delay << 8
        return self

    def cycles(self) -> int:
        """Once round the program, which has no branches."""
        return sum(1 + (word >> 8 & 31) for word in self.words)


def asm_pio(**options: "Any") -> "Callable[[Any], Program]":
    def assemble(function: "Any") -> Program:
        program = Program(options)
        # As on the chip, the module's own globals are hidden meanwhile.
        scope = function.__globals__
        hidden = scope.copy()
        scope.clear()
        scope.update(_OPERANDS)
        scope.update(out=program.out, mov=program.mov, invert=lambda source: source | _INVERT)
        try:
            function()
        finally:
            scope.clear()
            scope.update(hidden)
        return program

    return assemble
