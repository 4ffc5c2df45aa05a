"""The frames that a timer makes while the link works, and what the frame loop then has left to do.

A simulator's timer never fires, since work takes no time there. This one fires when it is told to.
"""

import pytest

UNDERSTUDY = """
import sys

class Timer:
    callback = None

    def __init__(self, number):
        Timer.only = self

    def init(self, *, period, callback, hard):
        self.period, self.callback = period, callback

    def deinit(self):
        self.callback = None

class machine:
    Timer = Timer

before = sys.modules.get("machine")
sys.modules["machine"] = machine
from lifeboard.understudy import Understudy
del sys.modules["machine"]
if before:
    sys.modules["machine"] = before

faded = []
understudy = Understudy(faded.append, 12)

def work(ms):
    timer = Timer.only
    for _ in range(ms // timer.period):
        timer.callback(timer)

def cover(ms):
    understudy.cover(work, ms)
"""


@pytest.fixture
def board(interpreter):
    interpreter.execute(UNDERSTUDY)
    return interpreter


def test_the_fade_moves_by_each_millisecond_once(board):
    board.call("cover", 30)
    board.call("cover", 15)
    assert board.evaluate("faded") == [12, 12, 12]
    assert board.call("understudy.uncovered", 55) == 55 - 36
    assert board.call("understudy.uncovered", 10) == 10


def test_a_timer_that_ran_ahead_of_the_loops_clock_never_turns_the_fade_back(board):
    board.call("cover", 24)
    assert [board.call("understudy.uncovered", ms) for ms in (23, 10)] == [0, 10]


def test_the_timer_stops_when_the_work_fails(board):
    board.execute("try:\n    understudy.cover(int, 'x')\nexcept ValueError:\n    failed = True")
    assert board.evaluate("[failed, Timer.only.period, Timer.only.callback]") == [True, 12, None]
