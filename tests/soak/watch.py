"""A simulator that checks every frame, counts flash writes and remembers what was done to it."""

from collections import Counter, deque
from contextlib import contextmanager

from lifeboard_tools import boards
from lifeboard_tools.sim import Simulator
from support import board

TICKS_PERIOD_MS = 1 << 30
FRAME_MS = 10
LONGEST_GAP_MS = 450  # a write that waits for a stalled host takes 500
CHIP_GAP_MS = 2000  # there, loading a mode takes time too
BUDGET_MA_PER_BALL = 4  # the presets' own budgets are seldom reached


class Broken(Exception):
    def __init__(self, invariant, evidence):
        super().__init__(f"{invariant}: {evidence}")


class Watched(Simulator):
    def __init__(self, preset, engine, seed):
        described = boards.load(preset).board
        self.budget_ma = min(described.leds.budget_ma, BUDGET_MA_PER_BALL * described.leds.count)
        tight = board(preset, power={"budget_ma": self.budget_ma})
        super().__init__(tight, engine=engine, seed=seed, powered=False)
        self.seed, self.defaults = seed, described.defaults
        self.frees_code = described.port != "esp32"  # or else it has no room for all of it
        self.frames = self.peak_ma = self.skipped_ms = 0
        self.recent, self.tally = deque(maxlen=25), Counter()
        self.powered = self.storing = False
        self.asked_writes = self.recovery_writes = self.other_writes = 0
        self._in_outage = False
        self.writes_until_cut = 0
        self._shown_ms = None
        self._gap_ms = CHIP_GAP_MS if engine == "rp2040" else LONGEST_GAP_MS
        if engine != "rp2040":  # the emulator does not report its writes
            self.internals.before_flash_write(self._count_write)

    def note(self, kind, *details):
        self.tally[kind] += 1
        self.recent.append(f"{self.frames:>9}  {kind} {' '.join(map(str, details))}"[:150])

    def story(self):
        return "\n".join([f"Seed {self.seed}, frame {self.frames}. Last actions:", *self.recent])

    def advance(self, ms):
        frames = super().advance(ms)
        for frame in frames:
            self.frames += 1
            self._expect_frame_by(frame.time_ms)
            self._shown_ms = max(frame.time_ms, self._shown_ms or 0)  # a skip may overtake it
            self.peak_ma = max(self.peak_ma, frame.current_ma)
            if self.peak_ma > self.budget_ma:
                raise Broken("overdraw", f"{self.peak_ma:.1f} mA, of {self.budget_ma}")
        self._expect_frame_by(self.time_ms)
        return frames

    def run(self, frames):
        """By frames, since nothing is scanned while a mode loads. Returns the last."""
        end = self.frames + frames
        while self.frames < end:
            self.advance(FRAME_MS * (end - self.frames))
        return self.leds

    def skip(self, ms):
        super().skip(ms)
        self.skipped_ms += ms
        self._shown_ms += ms

    def ms_to_wrap(self):
        return TICKS_PERIOD_MS - (self.time_ms - self._powered_ms) % TICKS_PERIOD_MS

    def power_on(self):
        self._powered_ms = self.time_ms
        frame = super().power_on()
        self.powered = True
        return frame

    def switch_on(self):
        """Cut the power and apply it again, without waiting for a frame that may never come."""
        self.power_off()
        self._powered_ms, self.powered = self.time_ms, True
        self.internals.apply_power()

    @contextmanager
    def outage(self, may_crash=True):
        """Frames may stop. If the firmware may crash, it may also write its records of that."""
        self._in_outage, self.raise_crashes = True, not may_crash
        yield
        self.usb_read()
        self._in_outage, self.raise_crashes = False, True

    def power_off(self):
        super().power_off()
        self.powered, self._shown_ms = False, None

    def _expect_frame_by(self, now_ms):
        if self._in_outage or self._shown_ms is None:
            return
        if now_ms - self._shown_ms > self._gap_ms:
            raise Broken("stall", f"no frame for {now_ms - self._shown_ms:.0f} ms")

    def _count_write(self):
        self.writes_until_cut -= 1
        if self.writes_until_cut == 0:
            self.note("power cut in a write")
            self.power_off()
        elif self.storing:
            self.asked_writes += 1
        elif not self.raise_crashes:
            self.recovery_writes += 1
        else:
            self.other_writes += 1
