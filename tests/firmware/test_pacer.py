"""When the pacer looks at the background scan, on a clock that only sleeping moves."""

import pytest

PACER = """
import sys

class time:
    now_us = 0
    ticks_us = staticmethod(lambda: time.now_us)
    ticks_add = staticmethod(lambda ticks, more: ticks + more)
    ticks_diff = staticmethod(lambda later, earlier: later - earlier)
    sleep_ms = None

    @staticmethod
    def sleep_us(us):
        time.now_us += us

before = sys.modules.get("time")
sys.modules["time"] = time
from lifeboard.pacer import Pacer
del sys.modules["time"]
if before:
    sys.modules["time"] = before

class Wire:
    blocks_us = busy_us = least_frame_us = 0

    def left_us(self):
        return 0

class Scan:
    moved = in_doubt = False

    def look(self):
        looks_us.append(time.now_us)
        return 3000

looks_us = []
pacer = Pacer(Wire(), Scan())
"""


@pytest.fixture
def board(interpreter):
    interpreter.execute(PACER)
    return interpreter


def test_a_rest_looks_at_once_and_then_as_often_as_the_scan_asks(board):
    board.call("pacer.rest", 1)
    assert board.evaluate("looks_us") == [0, 3000, 6000, 9000, 10_000]


def test_a_look_that_was_made_for_other_work_is_not_made_again(board):
    assert board.call("pacer.has_time", 0)
    board.call("time.sleep_us", 1000)
    board.call("pacer.rest", 1)
    assert board.evaluate("looks_us") == [0, 3000, 6000, 9000, 10_000]


def test_a_look_that_fell_due_during_other_work_is_made_at_once(board):
    assert board.call("pacer.has_time", 0)
    board.call("time.sleep_us", 4000)
    board.call("pacer.rest", 1)
    assert board.evaluate("looks_us") == [0, 4000, 7000, 10_000]
