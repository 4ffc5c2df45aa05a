"""`Wall`, which joins the parts of this package."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Self

from lifeboard.board import Board
from lifeboard_tools.boards import Description
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import unix_port
from lifeboard_tools.sim.child_process import cpython_command, micropython_command
from lifeboard_tools.wall.disk import note_port, open_disk
from lifeboard_tools.wall.firmware import RealTimeFirmware
from lifeboard_tools.wall.health import Health
from lifeboard_tools.wall.inputs import Inputs
from lifeboard_tools.wall.pacer import Pacer

USUAL_SERIAL_PORT = 8324

_START_LIMIT_S = 120
_WINDOW_S = 5  # over which the frame rate is judged


def fastest_engine(board: Board, report: Callable[[str], None]) -> list[str]:
    """The command that runs the firmware: MicroPython if it can be had, or else this Python."""
    try:
        return micropython_command(board)
    except unix_port.Unavailable as error:
        report(f"Running on CPython, which is too slow for a large wall. {error.cause}")
        return cpython_command()


class Wall:
    """Runs the firmware for as long as it is entered. Its frames go nowhere until `sending_to`.

    With no `serial_port`, other commands reach it at the usual one, or at any if that is busy.
    """

    def __init__(
        self,
        description: Description,
        engine: list[str],
        folder: Path,
        serial_port: int | None,
        report: Callable[[str], None],
    ) -> None:
        self.description, self.inputs = description, Inputs(description.board)
        self._engine, self._folder, self._serial_port = engine, folder, serial_port
        self._report, self._pacer = report, Pacer()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            disk = stack.enter_context(open_disk(self._folder, self.description))
            self.firmware = stack.enter_context(self._make_firmware(disk, self._serial_port))
            note_port(self._folder, self.firmware.cable.url)
            if not self.firmware.has_started.wait(_START_LIMIT_S):
                said = self.firmware.cable.unclaimed[-1000:].decode(errors="replace")
                raise LifeboardError(f"The firmware made no frame in two minutes.\n{said}".strip())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def sending_to(self, send: Callable[[bytes], None]) -> AbstractContextManager[None]:
        """Within this block, `send` is called with each frame as it falls due."""
        return self._pacer.sending_to(send)

    def play(self, seconds: float, health: Health) -> None:
        """Wait for so long, which may be for ever, and keep `health` informed."""
        end_s = time.monotonic() + seconds
        health.check(self.firmware.starts, 0)
        while (left_s := end_s - time.monotonic()) > _WINDOW_S:
            sent = self._pacer.sent
            time.sleep(_WINDOW_S)
            health.check(self.firmware.starts, (self._pacer.sent - sent) / _WINDOW_S)
        time.sleep(max(left_s, 0))

    def _make_firmware(self, disk: Path, port: int | None) -> RealTimeFirmware:
        board, wanted = self.description.board, USUAL_SERIAL_PORT if port is None else port
        try:
            return RealTimeFirmware(
                self._engine, board, disk, self.inputs, wanted, self._pacer.post, self._report
            )
        except LifeboardError:
            if port is None:
                return self._make_firmware(disk, 0)
            raise
