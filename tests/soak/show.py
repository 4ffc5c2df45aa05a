"""Whether the idle show is getting anywhere, judged from the LEDs alone.

Time is counted in beats, each a generation at the owner's speed, so that a time-lapse of a
frame a beat is judged like any other stretch.
"""

from soak.watch import Broken

MEMORY_BEATS = 16  # a picture that comes back within this is no news: a blinker is stuck too
PATIENCE_BEATS = 100  # to notice such a cycle, linger on it, and fade the next item in
LONGEST_STEP_MS = 4000  # the most of a jump that the firmware makes up for
LONGEST_GAME_STEP_MS = 160  # and in the games, where one long frame must not end a gesture


class Audience:
    def __init__(self, sim, speed, mode):
        self._sim = sim
        self.beat_ms = (8 if mode == "teach" else 1) * 1000 / speed
        games = ("nim", "domineering")
        self._step_ms = LONGEST_GAME_STEP_MS if mode in games else LONGEST_STEP_MS
        self.beats = self._news_at = 0
        self._seen_at = {}

    def watch(self, frames):
        end = self._sim.frames + frames
        while self._sim.frames < end:
            self._look(self._sim.time_ms, self._sim.run(10))

    def time_lapse(self, beats):
        end = self.beats + beats
        while self.beats < end:
            since_ms = self._sim.time_ms
            self._sim.skip(min(self.beat_ms, self._step_ms))
            self._look(since_ms, self._sim.run(1))

    def _look(self, since_ms, frame):
        self.beats += (frame.time_ms - since_ms) / self.beat_ms
        picture = "/".join(frame.cells)
        if self.beats - self._seen_at.get(picture, -MEMORY_BEATS) >= MEMORY_BEATS:
            self._news_at = self.beats
        self._seen_at[picture] = self.beats
        if self.beats - self._news_at > PATIENCE_BEATS:
            raise Broken("stuck show", f"nothing new for {PATIENCE_BEATS} generations: {picture}")
