"""The cpython and micropython engines: the firmware runs in a child process, on stand-ins.

The child waits whenever it needs an answer, and the host answers only when its own clock
has got that far. So the two move in lockstep, and a run repeats exactly.
"""

import json
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lifeboard.board import Board
from lifeboard_tools.boards import Description
from lifeboard_tools.sim.child_process import (
    USB_BUFFER_BYTES,
    ChildProcess,
    Event,
    cpython_command,
    micropython_command,
)
from lifeboard_tools.sim.engine import Engine
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.panel import SimulatedPanel
from lifeboard_tools.sim.panel.spi import Spi
from lifeboard_tools.sim.pio_program import Machine
from lifeboard_tools.sim.pio_scan import PioScan
from lifeboard_tools.sim.standins import events
from lifeboard_tools.slot import Files, build_loose_slot

_RESET_NS = 1_000_000


@cache
def _unpack_spi(word: int) -> Spi:
    """Decode the word that describes an SPI bus, whose layout is in standins/events.py."""
    sck, mosi, miso, flags, half_period_ns = struct.unpack("<4BI", word.to_bytes(8, "little"))
    polarity, phase = bool(flags & events.SPI_POLARITY), bool(flags & events.SPI_PHASE)
    return Spi(sck, mosi, miso, polarity, phase, half_period_ns, bool(flags & events.SPI_SOFTWARE))


class ProcessEngine(Engine):
    """Runs the firmware in a child process, and serves its events from the panel.

    The board's disk is a temporary folder. A reset ends the child and starts another.
    """

    def __init__(self, command: list[str], board: Board, panel: SimulatedPanel, seed: int):
        super().__init__()
        self.check_pointers = False
        self._command = command
        self._board, self._panel, self._seed = board, panel, seed
        self._folder = TemporaryDirectory(prefix="lifeboard-")
        self.flash = Path(self._folder.name, "flash")
        self.flash.mkdir()
        self._child: ChildProcess | None = None
        self._event: Event | None = None  # read, but not yet due
        self._scan: PioScan | None = None
        self._booted_ns = 0  # when the chip's own clock was at 0
        self._resume_ns = 0  # the end of the last skip, to which the child's clock jumps
        self._flags = 0  # to go with the next reply
        self._kept = 0  # the word that outlasts a reset
        self._unread = 0  # bytes that the board has sent since the host stopped reading
        self._watchdog_due_ns: int | None = None  # when it resets the chip, unless it is fed
        self._heap_bytes = self._hard_starts = 0
        self.hung = self.disk_full = False
        self.on_flash_write: Callable[[], object] | None = None

    @property
    def is_powered(self) -> bool:
        return self._child is not None

    def slot_for(self, description: Description) -> Files:
        return build_loose_slot(description)

    def put_files(self, files: Files) -> None:
        for name, data in files.items():
            (self.flash / name).parent.mkdir(parents=True, exist_ok=True)
            (self.flash / name).write_bytes(data)

    def power_on(self) -> None:
        self._kept = self._hard_starts = 0
        self._start(events.HARD, self.now_ns)

    def crash(self) -> None:
        """Make the firmware's next call to the hardware raise an exception."""
        self._flags |= events.CRASH

    def power_off(self) -> None:
        self._watchdog_due_ns = None
        self._end_child()

    def _end_child(self) -> None:
        if self._child:
            self._child.close()
        self._child = self._event = self._scan = None

    def close(self) -> None:
        self.power_off()
        self._folder.cleanup()

    def skip(self, ns: int) -> None:
        """Move the clock on without running the firmware."""
        self.now_ns += ns
        self._resume_ns = self.now_ns
        if self._watchdog_due_ns:  # the firmware is not to blame for this gap
            self._watchdog_due_ns += ns

    def run_until(self, end_ns: int) -> None:
        while self._child:
            time_ns, kind, pin, value, data = self._event = self._event or self._read_event()
            later = time_ns > end_ns or self.hung or (kind == events.IDLE and not self.usb.to_board)
            if self._watchdog_due_ns and self._watchdog_due_ns < (end_ns if later else time_ns):
                self._start(events.HARD, self._watchdog_due_ns)
            elif later:
                break
            else:
                self._event = None
                self._serve(time_ns, kind, pin, value, data)
        self.now_ns = end_ns

    def _start(self, reset: int, now_ns: int) -> None:
        """Start a new child, as after a reset of this kind: HARD, SOFT or SOFT_RAW."""
        self._end_child()
        if reset == events.HARD:
            self._booted_ns = now_ns = now_ns + _RESET_NS
            self._watchdog_due_ns, self.hung = None, False
            self._hard_starts += 1
        self._child = ChildProcess(
            self._command,
            self._board,
            self.flash,
            kept=self._kept,
            was_reset=self._hard_starts > 1,
            seed=self._seed,
            reset=reset,
            now_ns=now_ns,
            booted_ns=self._booted_ns,
            check_pointers=self.check_pointers,
        )

    def _read_event(self) -> Event:
        assert self._child
        try:
            return self._child.next_event()
        except FirmwareError:
            self.power_off()
            raise

    def _serve(self, time_ns: int, kind: int, pin: int, value: int, data: bytes) -> None:
        """Do what one event from the child asks, and reply if it waits for that."""
        panel = self._panel
        match kind:
            case events.PIO_RUN if self._scan:
                self._scan.start(time_ns, data)
            case events.PIO_READ if self._scan:
                received = self._scan.received(time_ns, pin)
                self._reply(time_ns, len(received), received.ljust(pin, b"\0"))
            case events.WAKE:
                self._reply(time_ns)
            case events.DRIVE:
                panel.drive(time_ns, pin, None if value == events.RELEASED else bool(value))
            case events.SPI:
                self._reply(time_ns, data=panel.transfer(time_ns, _unpack_spi(pin), data))
            case events.SPI_WRITE:
                panel.transfer(time_ns, _unpack_spi(pin), value.to_bytes())
            case events.READ:
                self._reply(time_ns, panel.read(time_ns, pin))
            case events.ANALOG:
                self._reply(time_ns, panel.analog(pin))
            case events.LEDS:
                panel.light(time_ns, time_ns + len(data) * 8 * value, pin, data)
            case events.IDLE:
                self._reply(max(time_ns, self.now_ns))
            case events.PULL_UP:
                panel.pull_up(pin, bool(value))
            case events.USB_READ:
                data = bytes(self.usb.to_board[:value])
                del self.usb.to_board[:value]
                self._reply(time_ns, data=data)
            case events.USB_WRITE:
                self.usb.from_board += data
                self._unread += len(data)
            case events.WATCHDOG:
                self._watchdog_due_ns = (
                    max(time_ns, self._resume_ns) + value * 1_000_000 if value else None
                )
            case events.KEEP:
                self._kept = value
            case events.HEAP:
                self._heap_bytes = value
            case events.FLASH_WRITE:
                if self.on_flash_write and not value:
                    self.on_flash_write()
                if self._child:  # the power may have gone
                    self._reply(time_ns, self.disk_full)
            case events.PIO_LOAD:
                fields = json.loads(data)
                self._scan = PioScan(panel, Machine(tuple(fields.pop("words")), **fields))
            case events.PIO_STOP if self._scan:
                self._scan.stop(time_ns)
            case events.RESET:
                self._start(value, time_ns)

    def _reply(self, time_ns: int, value: int = 0, data: bytes = b"") -> None:
        """Let the child go on, with an answer, the time, the state of USB and any flags."""
        now_ns = max(time_ns, self._resume_ns)
        if self.usb.reading:
            self._unread = 0
        room = max(USB_BUFFER_BYTES - self._unread, 0)
        flags, self._flags = self._flags, 0
        assert self._child
        self._child.reply(now_ns, value, data, len(self.usb.to_board), room, flags)


class CPythonEngine(ProcessEngine):
    """Runs the firmware on this same Python, with viper functions as plain Python."""

    def __init__(self, board: Board, panel: SimulatedPanel, seed: int) -> None:
        super().__init__(cpython_command(), board, panel, seed)


class MicroPythonEngine(ProcessEngine):
    """Runs the firmware on MicroPython's unix port, with a heap in proportion to the chip's."""

    def __init__(self, board: Board, panel: SimulatedPanel, seed: int) -> None:
        super().__init__(micropython_command(board), board, panel, seed)

    def lock_heap(self) -> None:
        """Make any allocation fail, from the next reply on."""
        self._flags |= events.LOCK_HEAP

    def heap_in_use(self) -> int:
        """Return the bytes in use after a collection. Up to a frame's time passes."""
        self._flags |= events.WEIGH_HEAP
        self._heap_bytes = 0
        while self._child and not self._heap_bytes:
            self.run_until(self.now_ns + _RESET_NS)
        return self._heap_bytes
