"""The requests that list the requests themselves, and the playlist."""

from lifeboard.config import files
from lifeboard.link.usage import USAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests


def do_help(requests: "Requests") -> "Reply":
    for request in sorted(USAGE):
        yield f"{request} {USAGE[request]}".strip()
    yield {}


def do_playlist(requests: "Requests") -> "Reply":
    if files.PLAYLIST in files.names():
        yield from files.read(files.PLAYLIST)["items"]
    yield {}
