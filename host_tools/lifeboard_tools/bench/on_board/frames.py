"""Runs on the board: start the firmware as main.py does, and watch its frame loop."""

import gc
import json
import sys
from time import sleep_ms, ticks_diff, ticks_us

from lifeboard import app, boot

_WARM_UP = 5


class DoneError(Exception):
    pass


class Watch:
    """Takes the place of the loop's sleep, so its own time counts as busy."""

    def __init__(self, frames: int) -> None:
        self._frames = frames
        self._count = -_WARM_UP
        self._asleep_us = self._allocated = 0
        self._started = ticks_us()

    def sleep_ms(self, ms: int) -> None:
        before = ticks_us()
        sleep_ms(ms)
        self._asleep_us += ticks_diff(ticks_us(), before)
        self._count += 1
        if self._count == 0:
            self._start()
        elif self._count == self._frames:
            self._finish()

    def _start(self) -> None:
        gc.collect()
        gc.disable()
        self._asleep_us = 0
        self._allocated = gc.mem_alloc()
        self._started = ticks_us()

    def _finish(self) -> None:
        spent_us = ticks_diff(ticks_us(), self._started)
        allocated, free = gc.mem_alloc() - self._allocated, gc.mem_free()
        gc.enable()
        figures = {
            "fps": self._frames * 1e6 / spent_us,
            "busy": 1 - self._asleep_us / spent_us,
            "allocated": allocated,
            "free": free,
        }
        print(json.dumps(figures))
        raise DoneError


def main(frames: int) -> None:
    app.sleep_ms = Watch(frames).sleep_ms  # type: ignore[attr-defined, assignment]
    try:
        boot.run(sys.path[0])
    except DoneError:
        pass
    finally:
        app.sleep_ms = sleep_ms  # type: ignore[attr-defined]
