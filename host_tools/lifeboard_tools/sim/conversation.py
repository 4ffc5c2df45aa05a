"""Speak docs/link.md to a simulated board, in virtual time."""

import json
from typing import TYPE_CHECKING

from lifeboard_tools.device.link import RefusedError, Reply
from lifeboard_tools.errors import LifeboardError

if TYPE_CHECKING:
    from lifeboard_tools.sim.simulator import Simulator

_TAG = "#sim "
_POLL_MS = 10
_SILENCE_MS = 10_000


def request(sim: "Simulator", line: str) -> Reply:
    if not (line.isascii() and line.isprintable()):
        raise LifeboardError(f"Cannot send {line[:60]!r}. Use plain ASCII, on one line.")
    sim.usb_read()
    sim.usb_write(f"\r{_TAG}{line}\r".encode())
    received, heard_ms = b"", sim.time_ms
    lines: list[str] = []
    while sim.time_ms - heard_ms < _SILENCE_MS:
        sim.advance(_POLL_MS)
        *whole, received = (received + sim.usb_read()).split(b"\r\n")
        for text in (raw.decode(errors="replace") for raw in whole):
            if text.startswith(_TAG + "error "):
                raise RefusedError(text.removeprefix(_TAG + "error "))
            if text.startswith(_TAG + "ok {"):
                return Reply(lines, json.loads(text.removeprefix(_TAG + "ok ")))
            if text.startswith(_TAG):
                lines.append(text.removeprefix(_TAG))
                heard_ms = sim.time_ms
    raise LifeboardError(f"The board did not answer {line!r}. Is the firmware running?")
