"""From power-up to the frame loop or safe mode, and from there to the REPL or a restart."""

import gc
import io
import json
import random
import sys
from time import sleep_ms

import machine
import micropython

from lifeboard import guard, packs
from lifeboard.leds import open_output
from lifeboard.link import Link
from lifeboard.modules import SET_UP, load, unload
from lifeboard.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board
    from lifeboard.leds.output import Output

_CTRL_C = 3


def read_description(slot: str) -> "Board":
    with open(slot + "/board.json") as file:
        description = json.load(file)
    if not isinstance(description, dict):
        raise ValueError("board.json does not hold a description.")
    board: Board = load("lifeboard.board").validate(description)
    unload("lifeboard.board")
    if board.port != sys.platform:
        raise ValueError(f"chip: this board is not the {board.chip} that it names.")
    return board


def _tidy_up() -> None:
    """Give back what only starting needed."""
    for name in SET_UP:
        unload(name)
    packs.listings.clear()
    gc.collect()


class _Run:
    """One life of the firmware, from boot until it stops."""

    def __init__(self, slot: str) -> None:
        self._slot = slot
        self.guard = guard.Guard()
        self.output: Output | None = None

    def start(self) -> int:
        """Returns only to be restarted, with the count of crashes to start from."""
        board = None
        try:
            board = read_description(self._slot)
        except (OSError, ValueError) as error:
            mistake = str(error)
        if not board:
            return self._wait_in_safety(None, mistake)
        self.guard.arm()
        self.output = open_output(board)
        if self.guard.crashes < guard.TOO_MANY:
            store = Store(board)
            app = load("lifeboard.app").App(board, store, self.output, random.getrandbits(30))
            if not app.held.get("clear"):
                link = Link(self._slot, "running", store, board, app)
                _tidy_up()
                if not app.held.get("mode"):
                    app.run(link, self.guard)
                del app
                test = load("lifeboard.selftest").SelfTest(board, self.output)
                load("lifeboard.selftest.requests").run(self._slot, store, test, link, self.guard)
                return 0
            del app, store
        return self._wait_in_safety(board, "")

    def _wait_in_safety(self, board: "Board | None", mistake: str) -> int:
        load("lifeboard.safe_mode").run(self._slot, board, mistake, self.output, self.guard)
        return guard.TOO_MANY - 1  # one more try


def _report(error: Exception) -> None:
    gc.collect()
    trace = io.StringIO()
    sys.print_exception(error, trace)
    guard.record(trace.getvalue())
    print(trace.getvalue())


def run(slot: str) -> None:
    life = _Run(slot)
    crashes = 0  # after Ctrl-C, which is how flashing begins, the slate is clean
    crash = None
    try:
        crashes = life.start()
    except Exception as error:
        crashes, crash = life.guard.crashes + 1, error
    finally:
        # A second Ctrl-C must not leave the watchdog armed, the panel lit or DMA running.
        micropython.kbd_intr(-1)
        life.guard.stop(min(crashes, guard.TOO_MANY))
        try:
            if life.output:
                life.output.close()
        except Exception as error:
            crash = crash or error
        micropython.kbd_intr(_CTRL_C)
    try:
        if crash:
            _report(crash)
        if crashes > guard.TOO_MANY:  # safe mode itself failed: keep still, so as to be flashed
            life.guard.stop(0)
            sleep_ms(3_600_000)
    except Exception:  # out of memory, most likely. The restart matters more than the report.
        pass
    machine.reset()
