"""`Simulator`, which joins a simulated panel to an engine that runs the firmware."""

import re
from pathlib import Path
from typing import Any, Self

from lifeboard.system.loading import OWN_MODES
from lifeboard_tools import boards
from lifeboard_tools.device.link import Reply
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import conversation
from lifeboard_tools.sim.arguments import require_known, require_pc_engine, switch_at, to_ns
from lifeboard_tools.sim.choose_engine import make_engine
from lifeboard_tools.sim.engine import EngineMaker
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.faults import Faults
from lifeboard_tools.sim.internals import Internals
from lifeboard_tools.sim.mode_output import ModeOutput
from lifeboard_tools.sim.panel import SimulatedPanel
from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.slot import Files, fresh_install

_BOOT_LIMIT_MS = 60_000
_KEPT_BYTES = 2000  # of what has been read from USB, in case it ends in half a traceback
# Each line of an own mode's traceback starts with the name of its file.
_TRACEBACK = re.compile(
    rb"(?P<mode>(?:\w+\.py: )?)Traceback \(most recent call last\):\r\n"
    rb"(?:(?P=mode)  .*\n)*(?P=mode)(?P<error>\w+)\b(?!\.py: ).*\n"
)


def _describe(board: str | Path | dict[str, Any]) -> boards.Description:
    """Load a description from a preset's name, a file, or a dict of its values."""
    return (
        boards.Description.of(board).on_a_chip() if isinstance(board, dict) else boards.load(board)
    )


def _read_mode(path: Path) -> Files:
    """Read an own mode's file. If it is in a folder called `modes`, read those beside it too."""
    others = path.parent.glob("*.py") if path.resolve().parent.name == OWN_MODES else ()
    try:
        return {f"{OWN_MODES}/{file.name}": file.read_bytes() for file in (path, *others)}
    except OSError as error:
        raise LifeboardError(f"Cannot read {path}: {error.strerror}.") from None


class Simulator:
    """The unchanged firmware on a simulated board. (0, 0) is the top left cell.

    Time stands still except in calls that say that it passes.
    """

    def __init__(
        self,
        board: str | Path | dict[str, Any] = boards.DEFAULT,
        *,
        engine: str | EngineMaker = "cpython",
        seed: int = 0,
        settings: dict[str, Any] | None = None,
        powered: bool = True,
        uf2: str | Path | None = None,
        blank: bool = False,
        wiring: str | Path | dict[str, Any] | None = None,
        mode_file: str | Path | None = None,
    ) -> None:
        description = _describe(board)
        own_modes = _read_mode(Path(mode_file)) if mode_file else {}
        if mode_file:
            description = description.with_own_mode(Path(mode_file).name)
        if settings:
            description = description.with_defaults(settings)
        self._panel = SimulatedPanel(
            (description if wiring is None else _describe(wiring)).values, seed
        )
        if callable(engine):
            self._engine = engine(self._panel)
        else:
            self._engine = make_engine(engine, description.board, self._panel, seed, uf2)
        self._blank = blank
        self.raise_crashes = True
        self._tries_own_mode = bool(mode_file)
        self._unchecked = b""  # from before the last usb_read
        self._checked_bytes = 0
        self.width, self.height = self._panel.width, self._panel.height
        self.faults = Faults(self._panel, self._engine)
        self.internals = Internals(self._panel, self._engine)  # not public
        self.mode_output = ModeOutput()  # nor is this
        try:
            if not blank:
                self._engine.put_files(
                    fresh_install(self._engine.slot_for(description)) | own_modes
                )
            if powered:
                self.power_on()
                if mode_file:
                    self._raise_unless_in(Path(mode_file).name)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.close()

    # Time

    @property
    def time_ms(self) -> float:
        return self._engine.now_ns / 1e6

    def advance(self, ms: float) -> list[Frame]:
        """Let time pass, and return the frames that the LEDs showed meanwhile."""
        self._engine.run_until(self._engine.now_ns + to_ns(ms))
        if self.raise_crashes:
            self._raise_any_crash()
        chain = self._panel.chain
        chain.settle(self._engine.now_ns)
        frames, chain.frames = chain.frames, []
        return frames

    def next_frame(self) -> Frame:
        """Let time pass until the LEDs show a frame."""
        for _ in range(_BOOT_LIMIT_MS):
            if frames := self.advance(1):
                return frames[-1]
        raise FirmwareError("The LEDs got no frame for a minute.")

    def skip(self, ms: float) -> None:
        """Move the clock on at once, as if the firmware had stalled for that long."""
        require_pc_engine(self._engine).skip(to_ns(ms))

    def _raise_unless_in(self, mode: str) -> None:
        status = self.request("status").values
        if status.get("mode") != mode:
            raise FirmwareError(" ".join(status["notices"]))

    def _raise_any_crash(self) -> None:
        """Raise FirmwareError if the board has printed a traceback since the last check.

        An own mode that fails is no crash of the firmware's, so it raises only when it came from
        `mode_file`, whose author is trying it out.
        """
        heard = self._unchecked + self._engine.usb.from_board
        for found in _TRACEBACK.finditer(heard, self._checked_bytes):
            self._checked_bytes = found.end()
            trace = found[0].decode(errors="replace").replace("\r", "")
            if found["mode"] and self._tries_own_mode:
                raise FirmwareError(f"The mode failed.\n{trace}")
            if not found["mode"] and found["error"] != b"KeyboardInterrupt":
                raise FirmwareError(f"The firmware crashed.\n{trace}")

    # Switches and knobs

    def flip(self, x: int, y: int, closed: bool | None = None) -> None:
        """Move a lever, or push or let go of a button: to the other position, unless told."""
        crossing = switch_at(self._panel, x, y)
        if closed is None:
            closed = crossing not in self._panel.closed
        self._panel.move(self._engine.now_ns, crossing, closed)

    def hold(self, control: str, held: bool = True) -> None:
        """Push a control and keep it down, or let go of it."""
        controls = self._panel.controls
        self._panel.move(
            self._engine.now_ns, controls[require_known("control", control, controls)], held
        )

    def press(self, control: str, ms: float = 60) -> list[Frame]:
        """Hold a control for `ms`, let go, and wait as long again."""
        self.hold(control)
        frames = self.advance(ms)
        self.hold(control, False)
        return frames + self.advance(ms)

    def turn(self, knob: str, position: float) -> None:
        """Turn a knob to a position from 0 to 1. Speed starts at 0.5, and brightness at 1."""
        if not 0 <= position <= 1:
            raise LifeboardError(f"A knob turns from 0 to 1, not to {position}.")
        self._panel.knobs[require_known("knob", knob, self._panel.knobs)] = position

    # LEDs

    @property
    def leds(self) -> Frame:
        """What the LEDs show now."""
        return self._panel.chain.look(self._engine.now_ns)

    # Power and USB

    def power_on(self) -> Frame:
        """Apply power, and let time pass until the first frame, unless it began blank."""
        self.power_off()
        self.internals.apply_power()
        return self.leds if self._blank else self.next_frame()

    def power_off(self) -> None:
        self._engine.power_off()
        self._panel.power_cycle(self._engine.now_ns)
        self.mode_output.forget_unfinished()

    def request(self, line: str) -> Reply:
        """Send a request of the USB link, and let time pass until its reply has come."""
        return conversation.request(self, line)

    def usb_write(self, data: bytes) -> None:
        self._engine.usb.to_board += data

    def usb_read(self) -> bytes:
        """Return all that the board has sent since the last call."""
        data = bytes(self._engine.usb.from_board)
        self._engine.usb.from_board.clear()
        self.mode_output.hear(data)
        unchecked = (self._unchecked + data)[self._checked_bytes :]
        self._unchecked = unchecked[-_KEPT_BYTES:] if self.raise_crashes else b""
        self._checked_bytes = 0
        return data
