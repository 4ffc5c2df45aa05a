"""The requests that list what the board holds."""

from micropython import const

from lifeboard.config import files
from lifeboard.link.usage import USAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_PIECE = const(120)  # characters of a long text on each data line


def do_help(requests: "Requests") -> "Reply":
    for request in sorted(USAGE):
        yield f"{request} {USAGE[request]}".strip()
    yield {}


def do_patterns(requests: "Requests") -> "Reply":
    for name in requests.store.pattern_names():
        pattern = requests.store.pattern(name)
        rule = pattern.rule.name if pattern.rule else "-"
        yield f"{name} {pattern.width}x{pattern.height} {rule}"
    yield {}


def do_pattern(requests: "Requests", name: str) -> "Reply":
    pattern = requests.saved(name)
    for piece in pattern.pieces():
        for at in range(0, len(piece), _PIECE):
            yield piece[at : at + _PIECE].decode()
    yield {
        "width": pattern.width,
        "height": pattern.height,
        "rule": pattern.rule and pattern.rule.name,
    }


def do_playlist(requests: "Requests") -> "Reply":
    if files.PLAYLIST in files.names():
        yield from files.read(files.PLAYLIST)["items"]
    yield {}


def do_description(requests: "Requests") -> "Reply":
    with open(requests.slot + "/board.json") as file:
        while piece := file.read(_PIECE):
            yield piece.replace(" ", "\\u0020")  # so that none can begin "error "
    yield {}
