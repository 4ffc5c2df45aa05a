"""Speak docs/link.md to a simulated board, in virtual time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lifeboard_tools.device.link import Reply, check_request, gather
from lifeboard_tools.errors import LifeboardError

if TYPE_CHECKING:
    from lifeboard_tools.sim.simulator import Simulator

_TAG = "#sim "
_POLL_MS = 10
_SILENCE_MS = 10_000


def _listen(sim: "Simulator") -> Iterator[str]:
    received, heard_ms = b"", sim.time_ms
    while sim.time_ms - heard_ms < _SILENCE_MS:
        sim.advance(_POLL_MS)
        *whole, received = (received + sim.usb_read()).split(b"\r\n")
        for text in (raw.decode(errors="replace") for raw in whole):
            if text.startswith(_TAG):
                heard_ms = sim.time_ms
                yield text.removeprefix(_TAG)


def request(sim: "Simulator", line: str) -> Reply:
    check_request(line)
    sim.usb_read()
    sim.usb_write(f"\r{_TAG}{line}\r".encode())
    reply = gather(_listen(sim), "the simulator")
    if reply is None:
        raise LifeboardError(f"The board did not answer {line!r}. Is the firmware running?")
    return reply
