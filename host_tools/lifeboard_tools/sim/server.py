"""Serve a simulated board's USB serial port on loopback, in real time."""

import select
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from lifeboard_tools.sim.cable import Cable
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.mode_output import MOST_LINES
from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.sim.simulator import Simulator

_STEP_MS = 2
_MAX_LAG_S = 0.1  # a slow engine falls behind, and does not race to catch up
_RATIO_S = 2
_MISFITS_A_SECOND = 10  # the firmware sends more frames than this, and `setup` fewer guesses


class Server:
    """Runs the simulator in a thread. Like a real port, it takes one client at a time."""

    def __init__(
        self, sim: Simulator, port: int | None = 0, warn: Callable[[str], None] = lambda text: None
    ) -> None:
        """Port 0 takes any that is free. With None, the board runs with no cable.

        `warn` is given each warning, and each line that an own mode prints.
        """
        self.cable = Cable(port, lambda: sim.time_ms)
        self.url = self.cable.url
        self.warnings: list[str] = []
        # The latest lines of an own mode's prints and tracebacks. Read it within `paused`.
        self.printed: deque[str] = deque(maxlen=MOST_LINES)
        self.ratio = 1.0  # simulated seconds in a real one, lately
        self.watchers: list[Callable[[list[Frame]], None]] = []  # get each step's frames
        self._measured = (time.monotonic(), sim.time_ms)
        self._sim, self._warn = sim, warn
        sim.raise_crashes = False  # tracebacks are everyday traffic at a REPL
        sim.internals.panel.on_misfit = self._note_misfit
        self._misfits_ns: deque[int] = deque(maxlen=_MISFITS_A_SECOND)
        self._lock, self._queue = threading.RLock(), threading.Lock()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._thread.join()
        self.cable.close()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Hold the simulator still. Other threads may touch it only within this block."""
        with self._queue:  # or the server would take the lock straight back
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _run(self) -> None:
        """Pass simulated time in small steps, in pace with the clock, until told to stop."""
        due, usb = time.monotonic(), self._sim.internals.usb
        while not self._stopping:
            sockets = self.cable.sockets(len(usb.to_board))
            wait_s = max(0, due - time.monotonic())
            if sockets:
                ready = select.select(sockets, [], [], wait_s)[0]
            else:
                ready = []
                time.sleep(wait_s)
            with self.paused():
                self._sim.usb_write(self.cable.receive(ready))
                self._step()
                self.cable.send(self._sim.usb_read())
                usb.reading = self.cable.is_keeping_up
                printed = self._sim.mode_output.take()
                self.printed += printed
            for line in printed:
                self._warn(line)
            self._measure()
            due = max(due, time.monotonic() - _MAX_LAG_S)
            if not ready:  # traffic is served at once, ahead of the clock
                due += _STEP_MS / 1000

    def _step(self) -> None:
        frames = []
        try:
            frames = self._sim.advance(_STEP_MS)
        except FirmwareError as error:
            self._warn_once(str(error))
        for watcher in self.watchers:
            watcher(frames)

    def _note_misfit(self, now_ns: int, misfit: str) -> None:
        """Warn of a stream of LED data from a description that is not this panel's."""
        times = self._misfits_ns
        times.append(now_ns)
        if len(times) == times.maxlen and times[-1] - times[0] < 1e9:
            self._warn_once(misfit)

    def _warn_once(self, fault: str) -> None:
        if fault not in self.warnings:
            self.warnings.append(fault)
            self._warn(f"{fault} After a flash, give `sim` the same --board that `flash` had.")

    def _measure(self) -> None:
        """Update `ratio`, every few seconds."""
        (then_s, then_ms), now_s = self._measured, time.monotonic()
        if now_s - then_s >= _RATIO_S:
            self.ratio = (self._sim.time_ms - then_ms) / 1000 / (now_s - then_s)
            self._measured = (now_s, self._sim.time_ms)
