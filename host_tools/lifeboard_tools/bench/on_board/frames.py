"""Runs on the board: start the firmware as main.py does, and watch its frame loop."""

import gc
import json
import sys
from time import sleep_ms, sleep_us, ticks_diff, ticks_us

from lifeboard import boot
from lifeboard.startup import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.app import App

_WARM_UP = 12  # whole frames


def _generation(running: "App") -> int:
    """Return the running mode's generation, without asking for its status, which allocates."""
    if universe := getattr(running.modes.mode, "_universe", None):
        return int(universe.world.generation)
    volume = getattr(running.modes.mode, "_volume", None)
    return volume.generation if volume else 0


class Watch:
    """Wraps the loop's sleep and its count of frames. Its own time counts as busy."""

    def __init__(self, frames: int, on_chip: bool) -> None:
        self._frames, self._on_chip = frames, on_chip
        self._count = -_WARM_UP - 1
        self._asleep_us = self._allocated = self._steps = self._generation = 0
        self._has_namer = False
        self._started = ticks_us()

    def sleep_ms(self, ms: int) -> None:
        before = ticks_us()
        sleep_ms(ms)
        self._asleep_us += ticks_diff(ticks_us(), before)

    def sleep_us(self, us: int) -> None:
        sleep_us(us)
        self._asleep_us += us

    def count(self, running: "App") -> None:
        """Note a frame's start. Start measuring after the warm-up, and stop after the last."""
        generation = _generation(running)
        self._steps += generation > self._generation
        self._generation = generation
        self._count += 1
        if self._count == 0:
            self._start()
        elif self._count == self._frames:
            self._has_namer = running.modes.namer is not None
            self._finish()

    def _start(self) -> None:
        # A simulator's stand-ins allocate freely, and would soon fill a heap that is not collected.
        if self._on_chip:
            gc.collect()
            gc.disable()
            self._allocated = gc.mem_alloc()
        self._asleep_us = self._steps = 0
        self._started = ticks_us()

    def _finish(self) -> None:
        """Print the figures, and stop the firmware."""
        spent_us = ticks_diff(ticks_us(), self._started)
        if self._on_chip:
            allocated, free = gc.mem_alloc() - self._allocated, gc.mem_free()
            gc.enable()
            busy = 100 - 100 * (self._asleep_us / spent_us)
            print(
                json.dumps({"busy_percent": busy, "allocated": allocated, "free_kb": free / 1024})
            )
        print(json.dumps({"has_namer": self._has_namer}))
        print(json.dumps({"steps_per_s": self._steps * 1e6 / spent_us}))
        print(json.dumps({"frames": self._frames, "fps": self._frames * 1e6 / spent_us}))
        # The firmware would take any other exception for a crash, record it and restart.
        raise KeyboardInterrupt


def main(frames: int, on_chip: bool = True) -> None:
    """Start the firmware, and put the watch in place once that has loaded its code as usual.

    Importing the app from here would change the heap's layout, and naming might find no room.
    """
    watch, load_firmware = Watch(frames, on_chip), supervisor._load_firmware
    replaced = []  # each thing's owner, its name and what it was

    def replace(owner: object, name: str, wrapper: object) -> None:
        replaced.append((owner, name, getattr(owner, name)))
        setattr(owner, name, wrapper)

    def load_and_watch(*arguments: "Any") -> None:
        load_firmware(*arguments)
        from lifeboard import app, pacer

        pass_time = app.App._pass_time

        def counted(self: "App", frame_ms: int) -> None:
            watch.count(self)
            pass_time(self, frame_ms)

        replace(app.App, "_pass_time", counted)
        replace(pacer, "sleep_ms", watch.sleep_ms)
        replace(pacer, "sleep_us", watch.sleep_us)

    replace(supervisor, "_load_firmware", load_and_watch)
    try:
        boot.run(sys.path[0])
    except KeyboardInterrupt:
        pass
    finally:
        gc.enable()
        for owner, name, original in replaced:
            setattr(owner, name, original)
