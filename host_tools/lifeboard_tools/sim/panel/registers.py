"""A chain of 74HC595s and a chain of 74HC165s on one clock."""

from random import Random

from lifeboard_tools.sim.panel.matrix import Matrix


class ShiftRegisters:
    """Line n is output n % 8 (QA is 0), or input D(n % 8), of chip n // 8 from the controller."""

    def __init__(self, matrix: Matrix, cathodes: int, anodes: int, chance: Random) -> None:
        self._matrix = matrix
        self._cathode_mask = (1 << cathodes) - 1
        self._output_mask = (1 << -(-cathodes // 8) * 8) - 1
        self._input_chips = -(-anodes // 8)
        self._shifted = chance.getrandbits(cathodes)  # 595s wake up holding anything
        self._loaded = b""
        self._latch_high = self._loading = False

    def latch(self, now_ns: int, high: bool) -> None:
        if high and not self._latch_high:
            outputs = self._shifted & self._cathode_mask
            self._matrix.drive(now_ns, outputs ^ self._cathode_mask, outputs)
        self._latch_high = high

    def load(self, now_ns: int, high: bool) -> None:
        if high and self._loading:
            levels = ~self._matrix.low_anodes(now_ns)
            self._loaded = bytes(levels >> 8 * chip & 0xFF for chip in range(self._input_chips))
        self._loading = not high

    def transfer(self, data: bytes) -> bytes:
        """Clock whole bytes through, top bit first. The last 165's serial input is grounded."""
        self._shifted = (self._shifted << 8 * len(data) | int.from_bytes(data)) & self._output_mask
        if self._loading:  # a 165 does not shift while /PL is low
            return b"\xff" * len(data)
        answer, self._loaded = self._loaded[: len(data)], self._loaded[len(data) :]
        return answer.ljust(len(data), b"\0")
