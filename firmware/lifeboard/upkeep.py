"""What an owner can be told of how the panel has been doing. None of it is written to flash."""

from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.switches.stuck import StuckFinder


class Upkeep:
    """Counts frames, seconds and touches."""

    def __init__(self) -> None:
        self.stuck_finder: StuckFinder | None = None  # if there are switches, and room for it
        self.restarts = self.touches = self.fps = 0
        self._uptime_s = self._uptime_ms = self._counted_frames = self._counted_ms = 0

    def count_frame(self, frame_ms: int) -> None:
        """Measure the frame rate over each second, and first over a tenth of one."""
        self._counted_frames += frame_ms > 0
        self._counted_ms = count_up(self._counted_ms, frame_ms)
        if self._counted_ms >= 1000 or (self._counted_ms >= 100 and not self.fps):
            self.fps = (self._counted_frames * 1000 + self._counted_ms // 2) // self._counted_ms
            self._pass_time(self._counted_ms)
            self._counted_frames = self._counted_ms = 0

    def status(self) -> "dict[str, Any]":
        return {
            "uptime_s": self._uptime_s,
            "restarts": self.restarts,
            "touches": self.touches,
            "stuck": self.stuck_finder.stuck() if self.stuck_finder else [],
        }

    def _pass_time(self, ms: int) -> None:
        self._uptime_ms = count_up(self._uptime_ms, ms)
        self._uptime_s += self._uptime_ms // 1000
        self._uptime_ms %= 1000
        if self.stuck_finder:
            self.stuck_finder.pass_time(ms)
