"""Run Python on a simulated board, through its raw REPL."""

from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.simulator import Simulator

_POLL_MS = 5


def _read_until(sim: Simulator, ending: bytes, limit_ms: float) -> bytes:
    received = b""
    deadline = sim.time_ms + limit_ms
    while not received.endswith(ending):
        if sim.time_ms > deadline:
            raise FirmwareError(f"The REPL stopped answering after {received[-200:]!r}.")
        sim.advance(_POLL_MS)
        received += sim.usb_read()
    return received


def execute(sim: Simulator, source: str, limit_ms: float = 60_000) -> str:
    """Interrupt the firmware if it is running, run `source`, and return what it printed."""
    sim.usb_write(b"\r\x03")
    sim.advance(_POLL_MS)
    sim.usb_write(b"\r\x01")
    _read_until(sim, b"raw REPL; CTRL-B to exit\r\n>", limit_ms)
    sim.usb_write(source.encode() + b"\n\x04")
    printed, trouble, _ = _read_until(sim, b"\x04>", limit_ms).removeprefix(b"OK").split(b"\x04")
    if trouble:
        raise FirmwareError(trouble.decode())
    return printed.decode().replace("\r\n", "\n")
