"""Notice hangs, count crashes across restarts, and keep a record of the last one."""

import sys

import machine

from lifeboard import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TOO_MANY = 3  # crashes, for safe mode

_TIMEOUT_MS = 8000  # nearly the longest that an RP2040 can count
_FORGIVEN_MS = 600_000
_FAULT_CHARACTERS = 600

# The watchdog's registers. Its scratch registers outlast a reset, but not a power cut.
_SCRATCH = 0x0C
_CLEAR_CTRL = 0x3000  # writing here clears those bits of CTRL
_ENABLE = 1 << 30

# What is kept there: _MARK | _RUNNING | the number of crashes.
_MARK = 0x1B0A00
_RUNNING = 0x80
# An ESP32 keeps it in its clock's memory, as bytes that a frame must not have to make.
_ESP32_KEPT = [(_MARK | crashes).to_bytes(4, "little") for crashes in range(TOO_MANY + 1)]


def record(text: str) -> None:
    """Keep a fault. One that repeats costs no more flash."""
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


class Guard:
    def __init__(self) -> None:
        self._watchdog: Any = None
        self._healthy_ms = 0
        self._base = self._scratch = 0
        if sys.platform == "rp2":
            rp2350 = "RP2350" in sys.implementation._machine
            self._base = 0x400D8000 if rp2350 else 0x40058000
            self._scratch = self._base + _SCRATCH
        kept = self._recall()
        if kept & ~0xFF != _MARK:
            kept = 0
        self.crashes = kept & 0x7F
        if kept & _RUNNING:
            self.crashes = min(self.crashes + 1, TOO_MANY)
            record("The firmware hung, and the watchdog restarted it.")
        self._keep()

    def arm(self) -> None:
        # The ESP32's watchdog cannot be stopped, and would reset it under mpremote.
        if self._base:
            self._watchdog = machine.WDT(timeout=_TIMEOUT_MS)
            self._keep()

    def feed(self, frame_ms: int) -> None:
        if self._watchdog:
            self._watchdog.feed()
        if 0 < self.crashes < TOO_MANY:
            self._healthy_ms += min(frame_ms, _FORGIVEN_MS)
            if self._healthy_ms >= _FORGIVEN_MS:
                self.crashes = 0
                self._keep()

    def stop(self, crashes: int) -> None:
        """Stop the watchdog, and leave this count for the next start."""
        if self._base:
            machine.mem32[self._base + _CLEAR_CTRL] = _ENABLE
        self._watchdog = None
        self.crashes = crashes
        self._keep()

    def _recall(self) -> int:
        if self._base:
            return int(machine.mem32[self._scratch])
        if machine.reset_cause() == machine.PWRON_RESET:  # its memory may outlast the EN button
            return 0
        rtc: Any = machine.RTC()
        return int.from_bytes(rtc.memory()[:4], "little")

    def _keep(self) -> None:
        if self._base:
            machine.mem32[self._scratch] = (
                _MARK | (_RUNNING if self._watchdog else 0) | self.crashes
            )
        else:
            rtc: Any = machine.RTC()
            rtc.memory(_ESP32_KEPT[self.crashes])
