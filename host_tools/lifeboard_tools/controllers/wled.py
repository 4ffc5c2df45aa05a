"""Asks a WLED device about itself, over HTTP.

This uses http.client because that knows nothing of proxies or redirects, and so talks only to the
address that it is given.
"""

import json
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException

from lifeboard_tools.controllers.addresses import Address
from lifeboard_tools.controllers.lookup import Unreachable
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.wled import menus
from lifeboard_tools.wled.config import device_name
from lifeboard_tools.wled.documents import Fields

TIMEOUT_S = 3.0
_MOST_BYTES = 1 << 17  # WLED builds its answers in a buffer of 64 KB at most
_BUSY = 503
_DIM = 32  # of 255, on WLED's brightness slider
_SYNC = f"in WLED, {menus.SYNC}"


@dataclass(frozen=True)
class Matrix:
    """What a WLED device drives."""

    name: str  # empty if its owner has not chosen one
    width: int
    height: int
    limit_ma: int  # for the LEDs and the controller together, or 0 if it states none

    @property
    def count(self) -> int:
        return self.width * self.height

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"


def _request(address: Address, ip: str, path: str, body: bytes | None = None) -> bytes:
    """GET a path, or POST `body` to it. The answer is empty if the request is turned down."""
    headers = {"Content-Type": "application/json"} if body else {}
    try:
        with closing(HTTPConnection(ip, address.port, timeout=TIMEOUT_S)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            with connection.getresponse() as response:
                if response.status == _BUSY:
                    raise Unreachable(address.url, "it is too busy to answer")
                return response.read(_MOST_BYTES) if response.status == 200 else b""
    except OSError as error:
        raise Unreachable(address.url, (error.strerror or "it does not answer").lower()) from None
    except HTTPException:
        return b""


def _get(address: Address, ip: str, path: str) -> Fields:
    # WLED cuts a long name short, even within a character.
    text = _request(address, ip, path).decode(errors="replace")
    try:
        return Fields(address.url, json.loads(text, strict=False))
    except (ValueError, RecursionError):
        raise LifeboardError(f"{address.url}{path} is not JSON.") from None


def ask_matrix(address: Address, ip: str) -> Matrix:
    """Ask a device for its matrix. Raise Unreachable if it does not answer."""
    try:
        info = _get(address, ip, "/json/info")
        leds = info.within("leds")
        matrix = leds.within("matrix")
        found = Matrix(
            device_name(info),
            matrix.number("w", 0),
            matrix.number("h", 0),
            leds.number("maxpwr", 0),
        )
        is_wled = "count" in leds or found.count > 0
    except Unreachable:
        raise
    except LifeboardError:
        is_wled = False
    if not is_wled:
        raise LifeboardError(
            f"{address.url} answers, but not as WLED does. Check that a browser shows WLED at "
            "that address. For another kind of controller, use ddp:// or sacn://."
        )
    if not found.count:
        raise LifeboardError(
            f"{address.url} is set up as a strip. Make it a matrix in WLED, {menus.MATRIX}. "
            f"Or describe its wiring with --board, and use ddp://{address.host}."
        )
    return found


def _spoiling_settings(matrix: Matrix, config: Fields, state: Fields) -> list[str]:
    """Say which of a device's settings would spoil the picture, and how to change each."""
    live = config.within("if").within("live")
    problems = []
    if state.number("lor", 0):
        problems.append("is set to override live data. End the override on its page, or restart it")
    if live.flag("mso") and not _main_segment_is_whole(matrix, state):
        problems.append(f'shows live data in one segment. Untick "Use main segment only" {_SYNC}')
    if "rlm" in live and not live.flag("rlm"):
        problems.append(f'ignores its own layout for live data. Tick "Respect LED Maps" {_SYNC}')
    if live.number("offset", 0, least=-255):
        problems.append(f'shifts live data. Set "Realtime LED offset" to 0 {_SYNC}')
    if live.within("dmx").number("addr", 1) >= 3:  # which is a whole LED, even for DDP
        problems.append(f'shifts live data. Set "DMX start address" to 1 {_SYNC}')
    if "no-gc" in live and not live.flag("no-gc"):
        problems.append(f'darkens fades. Tick "Disable realtime gamma correction" {_SYNC}')
    if state.number("bri", 255) < _DIM and not live.flag("maxbri"):
        problems.append("is turned down very low. Raise the brightness on its page")
    return problems


def _main_segment_is_whole(matrix: Matrix, state: Fields) -> bool:
    main = state.number("mainseg", 0)
    return all(
        (segment.number("start", 0), segment.number("stop", matrix.width)) == (0, matrix.width)
        and (segment.number("startY", 0), segment.number("stopY", matrix.height))
        == (0, matrix.height)
        and segment.number("grp", 1) + segment.number("spc", 0) == 1
        and not (segment.flag("mi") or segment.flag("mY"))
        for segment in state.each("seg")
        if segment.number("id", 0) == main
    )


def ask_advice(address: Address, ip: str, matrix: Matrix) -> list[str]:
    """Return a sentence for each setting that would spoil the picture, if the device will tell."""
    with suppress(LifeboardError):
        config, state = _get(address, ip, "/json/cfg"), _get(address, ip, "/json/state")
        return [f"{address.url} {each}." for each in _spoiling_settings(matrix, config, state)]
    return []


def release(address: Address, ip: str) -> None:
    """Send a device back to its own effect, even if it is set to wait for live data for ever."""
    with suppress(Unreachable):
        _request(address, ip, "/json/state", b'{"live":false}')
