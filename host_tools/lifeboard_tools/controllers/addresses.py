"""Reads the addresses that follow --to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import SplitResult, parse_qsl, urlsplit

from lifeboard.board.layout import MAX_POSITION
from lifeboard.system.mistakes import shown, suggest
from lifeboard_tools.controllers import ddp, e131
from lifeboard_tools.controllers.lookup import refuse_shared
from lifeboard_tools.errors import LifeboardError

_LAST_PORT = 65_535
_DEFAULT_PORTS = {"wled": 80, "ddp": ddp.PORT, "sacn": e131.PORT}
# The keys that may follow each scheme's "?", with the largest value of each.
_KEYS = {
    "wled": {"ddp_port": _LAST_PORT},
    "ddp": {"leds": MAX_POSITION + 1},
    "sacn": {"leds": MAX_POSITION + 1, "universe": e131.LAST_UNIVERSE},
}
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


@dataclass(frozen=True)
class Address:
    """Where one controller is, and what it speaks."""

    url: str  # as it was typed
    scheme: str  # "wled", "ddp" or "sacn"
    host: str
    port: int  # for WLED, that of its web page
    leds: int | None = None  # the length of its stretch, if that was given
    universe: int = 1  # its first, for sACN
    ddp_port: int = ddp.PORT  # for WLED

    @property
    def pixel_port(self) -> int:
        """The UDP port that frames go to."""
        return self.ddp_port if self.scheme == "wled" else self.port


def _is_ip_address(host: str) -> bool:
    with suppress(ValueError):
        ip_address(host)
        return True
    return False


def _meant_host(url: str) -> str:
    """Return the host and port within something that is not quite an address."""
    found = re.match(r"(?:(?:wled|ddp|sacn|https?):/*)*([^/#]*)", url, re.IGNORECASE)
    return found[1] if found and found[1] else "HOST"


def _split(url: str) -> SplitResult:
    """Take an address apart, having checked its scheme."""
    scheme, separator, rest = url.partition("://")
    if not separator or scheme.lower() in ("http", "https"):
        raise ValueError(
            f"it must say what the controller speaks. Write wled://{_meant_host(url)} for WLED, "
            "or else begin with ddp:// or sacn://."
        )
    if scheme.lower() not in _KEYS:
        remedy = "E1.31 is written sacn://." if "31" in scheme else suggest(scheme, _KEYS)
        raise ValueError(f"Lifeboard does not speak {shown(scheme)}. {remedy}")
    if "://" in rest:
        raise ValueError(f"it has more than one ://. Write {scheme}://{_meant_host(url)}.")
    if ":" in rest and _is_ip_address(bare := rest.rstrip("/")):
        raise ValueError(f"an IPv6 address goes in brackets: {scheme}://[{bare}].")
    try:
        return urlsplit(url)
    except ValueError:
        raise ValueError("only a whole IPv6 address goes in brackets, as in [fd00::5].") from None


def _host(parts: SplitResult) -> str:
    host = parts.hostname or ""
    if "@" in parts.netloc:
        raise ValueError("controllers take no user name or password. Leave out all up to the @.")
    if _is_ip_address(host):
        return host
    # A resolver would read 192.168.1 as 192.168.0.1, and 010 as 8.
    if not _HOST_NAME.fullmatch(host) or re.fullmatch(r"[0-9.]+", host):
        raise ValueError(
            f"{shown(host)} is neither a host's name nor an IP address. "
            "Write one such as wled.local or 192.168.1.50."
        )
    return host


def _port(parts: SplitResult) -> int:
    with suppress(ValueError):
        if parts.port != 0:
            return parts.port or _DEFAULT_PORTS[parts.scheme]
    raise ValueError(f"its port must be a number from 1 to {_LAST_PORT}, or be left out.")


def _options(parts: SplitResult) -> dict[str, int]:
    """Read what follows the "?"."""
    largest = _KEYS[parts.scheme]
    options: dict[str, int] = {}
    for key, value in parse_qsl(parts.query.lower(), keep_blank_values=True):
        if key not in largest:
            raise ValueError(f"{parts.scheme}:// takes no {shown(key)}. {suggest(key, largest)}")
        if key in options:
            raise ValueError(f"it gives {key} twice. Remove one.")
        if not re.fullmatch(r"[0-9]{1,9}", value) or not 1 <= int(value) <= largest[key]:
            raise ValueError(
                f"{key} must be a whole number from 1 to {largest[key]}. "
                "Write ?KEY=N, and &KEY=N for a second key."
            )
        options[key] = int(value)
    return options


def _parse_one(url: str) -> Address:
    try:
        parts = _split(url)
        if parts.path.strip("/"):
            raise ValueError(f"an address has no path. Leave out {shown(parts.path)}.")
        address = Address(url, parts.scheme, _host(parts), _port(parts), **_options(parts))
    except ValueError as problem:
        raise LifeboardError(f"--to {url}: {problem}") from None
    if _is_ip_address(address.host):
        refuse_shared(url, address.host)
    return address


def parse(urls: Sequence[str]) -> list[Address]:
    """Read addresses, without using the network."""
    return [_parse_one(url.strip()) for url in urls]
