"""Count crashes and hangs across restarts, and keep a record of the last one.

The count is in one word of memory that outlasts a reset but not a power cut, so it costs no flash:
a scratch register of an RP2's watchdog, or the memory of an ESP32's clock.

    bits 29-21  restarts since power-up, for whatever reason
    bits 20-8   a signature, which tells a count from rubbish, or from the other slot's count
    bit 7       set while the firmware runs, so a start that finds it set follows a hang
    bits 6-0    crashes in a row
"""

import sys

import machine
from micropython import const

from lifeboard.config import files
from lifeboard.system.watchdog import rp2_registers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SIGNATURE = const(0x1B0000)  # with the slot's letter in bits 15-8
_RUNNING = const(0x80)
_COUNT = const(0x7F)
_RESTARTS_SHIFT = const(21)
_MOST_RESTARTS = const(0x1FF)
_SCRATCH_0 = const(0x0C)  # from the watchdog's first register

_FORGIVEN_AFTER_MS = const(600_000)
_FAULT_CHARACTERS = const(600)


def record_fault(text: str) -> None:
    """Store the text for `status`. A fault that repeats costs no more flash."""
    text = text[-_FAULT_CHARACTERS:]
    try:
        if files.read("fault")["text"] == text:
            return
    except Exception:  # there is none, or it is damaged
        pass
    try:
        files.write("fault", {"text": text})
    except OSError:  # a full disk must not stop the restart
        pass


class CrashCount:
    """How many of this slot's runs in a row have ended badly.

    Making one marks the firmware as running, so any restart before `stop` counts as a crash.
    """

    def __init__(self, slot: str) -> None:
        self._signature = _SIGNATURE | (ord(slot[-1]) << 8)
        self._healthy_ms = 0
        # An ESP32's clock takes bytes, which a frame must not have to allocate.
        self._bytes = bytearray(4)
        self._clock: Any = None if sys.platform == "rp2" else machine.RTC()

        word = self._read()
        if word & ~(_RUNNING | _COUNT | (_MOST_RESTARTS << _RESTARTS_SHIFT)) != self._signature:
            word = 0
        # On an RP2, a soft reset leaves the cause as it was.
        self.powered_up = not word and machine.reset_cause() == machine.PWRON_RESET
        self.restarts = min((word >> _RESTARTS_SHIFT) + 1, _MOST_RESTARTS) if word else 0
        self.after_hang = bool(word & _RUNNING)
        self.in_a_row = (word & _COUNT) + self.after_hang
        self._write(_RUNNING)

    def ran_well(self, frame_ms: int) -> None:
        """Ten minutes of running forgive the crashes before them."""
        if self.in_a_row:
            self._healthy_ms += min(frame_ms, _FORGIVEN_AFTER_MS)
            if self._healthy_ms >= _FORGIVEN_AFTER_MS:
                self.in_a_row = 0
                self._write(_RUNNING)

    def stop(self, crashed: bool) -> None:
        """The firmware is stopping. Unless it crashed, the next start has a clean slate."""
        self.in_a_row = self.in_a_row + 1 if crashed else 0
        self._write(0)

    def _read(self) -> int:
        if not self._clock:
            return int(machine.mem32[rp2_registers() + _SCRATCH_0])
        if machine.reset_cause() == machine.PWRON_RESET:  # the memory may outlast the EN button
            return 0
        return int.from_bytes(self._clock.memory()[:4], "little")

    def _write(self, running: int) -> None:
        word = self._signature | running | min(self.in_a_row, _COUNT)
        word |= self.restarts << _RESTARTS_SHIFT
        if self._clock:
            for at in range(4):
                self._bytes[at] = (word >> (8 * at)) & 0xFF
            self._clock.memory(self._bytes)
        else:
            machine.mem32[rp2_registers() + _SCRATCH_0] = word
