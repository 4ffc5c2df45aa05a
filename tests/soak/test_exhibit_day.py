"""Ten hours of random visitors, on a wall that is set up as docs/exhibit.md says.

To fit a day into minutes, the clock jumps between frames while nobody is touching the wall. The
jumps are shorter than the longest frame that any mode allows for.
"""

import shlex
from random import Random

import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main
from lifeboard_tools.sim.server import Server
from support import ROOT, answer, board

JUMP_MS = 140
LONGEST_DULL_MS = 30_000
BRIGHT_ENOUGH = 20  # of 255, in a picture's strongest channel. A knob at its dimmest gives 13.
OCTAVES = bytes(level.bit_length() for level in range(256))
CONTROLS = ("run", "step", "back", "restart", "clear", "random", "rule", "mode")
BUTTONS = board(switches={"type": "momentary"})


def follow_the_guide(sim):
    """Type its `set` and `playlist` commands."""
    lines = (ROOT / "docs/exhibit.md").read_text("utf-8").splitlines()
    typed = [line for line in lines if line.startswith(("lifeboard set ", "lifeboard playlist "))]
    assert len(typed) > 5
    with Server(sim) as server:
        for line in typed:
            result = CliRunner().invoke(main, [*shlex.split(line)[1:], "--port", server.url])
            assert result.exit_code == 0, result.output


class Day:
    """Visitors come and go, and the LEDs are watched for the longest dark or still spell."""

    def __init__(self, sim, has_levers, seed):
        self.sim, self.has_levers, self.chance = sim, has_levers, Random(seed)
        self.longest_dark_ms = self.longest_still_ms = self.touches = 0
        self.modes = set()
        self._shape = None
        self._bright_ms = self._moved_ms = sim.time_ms

    def run(self, ms):
        end_ms = self.sim.time_ms + ms
        while self.sim.time_ms < end_ms:
            for _ in range(self.chance.choice((1, 1, 2, 5, 20))):
                self.touch()
                self.wait(self.chance.choice((0, 300, 1500, 5000)))
            self.wait(1000 * self.chance.choice((5, 35, 35, 60, 200)))

    def touch(self):
        sim, chance = self.sim, self.chance
        kind = chance.random()
        if kind < 0.6:
            x, y = chance.randrange(sim.width), chance.randrange(sim.height)
            for _ in range(chance.choice((1, 2, 2, 2)) if self.has_levers else 2):
                sim.flip(x, y)
                sim.advance(50)
        elif kind < 0.7:
            for _ in range(chance.randint(1, 5)):
                sim.press("mode", 50)
            self.modes.add(answer(sim, "status")["mode"])
        elif kind < 0.9:
            sim.press(chance.choice(CONTROLS), chance.choice((50,) * 19 + (1100,)))
        else:
            sim.turn(chance.choice(("speed", "brightness")), chance.choice((0, 0, 0.5, 1)))
            sim.advance(400)
        self.touches += 1
        self._bright_ms = self._moved_ms = sim.time_ms

    def wait(self, ms):
        end_ms = self.sim.time_ms + ms
        while self.sim.time_ms < end_ms:
            self.sim.skip(JUMP_MS)
            self.watch(self.sim.next_frame())

    def watch(self, frame):
        """A picture moves only if a channel goes on or off, or doubles."""
        shape = frame.data.translate(OCTAVES)
        if max(frame.data) >= BRIGHT_ENOUGH:
            self._bright_ms = frame.time_ms
        if shape != self._shape:
            self._shape, self._moved_ms = shape, frame.time_ms
        self.longest_dark_ms = max(self.longest_dark_ms, frame.time_ms - self._bright_ms)
        self.longest_still_ms = max(self.longest_still_ms, frame.time_ms - self._moved_ms)


def spend_a_day(sim, has_levers, ms, seed=1):
    sim.faults.stick(3, 4, True)
    day = Day(sim, has_levers, seed)
    day.run(ms)
    print(day.touches, "touches. Dark and still, ms:", day.longest_dark_ms, day.longest_still_ms)
    return day


@pytest.mark.slow
@pytest.mark.parametrize(
    ("panel", "hours"), [(BUTTONS, 10), ("pingpong12", 1)], ids=["buttons", "levers"]
)
def test_the_wall_is_never_dark_or_still_for_over_30_s(simulate, micropython, panel, hours):
    sim = simulate(panel, engine="micropython")
    follow_the_guide(sim)
    day = spend_a_day(sim, panel is not BUTTONS, hours * 3_600_000)
    assert max(day.longest_dark_ms, day.longest_still_ms) <= LONGEST_DULL_MS
    assert len(day.modes) == 6
    status = answer(sim, "status")
    assert (status["restarts"], status["last_fault"], status["notices"]) == (0, None, [])
    assert ([3, 4] in status["stuck"]) == (panel is BUTTONS)


@pytest.mark.slow
def test_without_the_guides_settings_it_is(simulate, micropython):
    day = spend_a_day(simulate(BUTTONS, engine="micropython"), False, 1_800_000)
    assert min(day.longest_dark_ms, day.longest_still_ms) > LONGEST_DULL_MS
