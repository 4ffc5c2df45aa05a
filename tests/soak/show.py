"""Whether the idle show is getting anywhere, judged from the LEDs alone.

Time is counted in beats, each a generation at the owner's speed, so that a time-lapse of a
frame a beat is judged like any other stretch.
"""

from collections import Counter

from soak.watch import FRAME_MS, Broken
from support import lit

MEMORY_BEATS = 16  # a picture that comes back within this is no news: a blinker is stuck too
PATIENCE_BEATS = 100  # to notice such a cycle, linger on it, and fade the next item in
LONGEST_STEP_MS = 4000  # the most of a jump that the firmware makes up for
LONGEST_GAME_STEP_MS = 160  # and in the games, where one long frame must not end a gesture

GETS_GOING_MS = 10_000  # the first items may be still, and are lingered on
PICTURES_OF_A_SHOW = 4
LAPSE_MS = 150

LAPS = 3  # of a playlist
LONGEST_TURN_MS = 40_000  # of an item with its caption, and the same again if a shuffle repeats it


def await_show(sim, due_ms):
    """Let time pass until the LEDs show a moving picture, which should begin at `due_ms`.

    One ball is no picture: that is how a held control, safe mode and the soak's own modes look.
    Any other frame is part of a time-lapse, to save time.
    """
    pictures = set()
    while len(pictures) < PICTURES_OF_A_SHOW:
        if sim.time_ms > due_ms + GETS_GOING_MS:
            raise Broken("dark", f"no show, {GETS_GOING_MS} ms after it was due")
        for frame in sim.advance(FRAME_MS):
            if len(balls := lit(frame)) != 1:
                pictures.add(frozenset(balls))
                sim.skip(LAPSE_MS)


def lapse(sim, ms):
    """Let time pass in few frames, and return them."""
    end_ms, frames = sim.time_ms + ms, []
    while sim.time_ms < end_ms:
        sim.skip(LAPSE_MS)
        frames.append(sim.run(1))
    return frames


def playlist_turns(sim, owner):
    """Yield each item's place as its turn comes, until all that can be played have had `LAPS`."""
    turns, pictures = Counter(), set()
    latest, began_ms = None, sim.time_ms
    owed = set(range(len(owner.playlist)))
    while owed:
        pictures |= {frozenset(lit(frame)) for frame in lapse(sim, 1000)}
        status = owner.ask("status")
        if status["playing"] not in (latest, None):
            latest, began_ms = status["playing"], sim.time_ms
            turns[latest] += 1
            yield latest
        owed -= {place for place in owed if turns[place] >= LAPS or _is_excused(place, status)}
        if sim.time_ms - began_ms > LONGEST_TURN_MS or turns[latest] > 3 * LAPS:
            raise Broken("stuck show", f"the playlist does not come to {owed}: {status}")
    if len(turns) < 2 or len(pictures) < PICTURES_OF_A_SHOW:
        raise Broken("stuck show", f"{len(pictures)} pictures from the items {dict(turns)}")


def _is_excused(place, status):
    return any(notice.startswith(f"Item {place + 1} of") for notice in status["notices"])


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
