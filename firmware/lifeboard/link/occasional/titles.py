"""The titles of saved patterns, which may be in any script. To a board they are only ASCII."""

from lifeboard.life.pattern_limits import MAX_TITLE
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_PERCENT_ENCODED = "abcdefghijklmnopqrstuvwxyz0123456789-._~%"


def do_title(requests: "Requests", text: str) -> "Reply":
    upload, requests.upload = requests.upload, None  # a mistake ends it
    if not (upload and upload.name):
        raise MistakeError("title", "send it after a save has begun, and before its last piece.")
    if len(text) > MAX_TITLE or text.lower().strip(_PERCENT_ENCODED):
        raise MistakeError("title", f"give up to {MAX_TITLE} characters of percent-encoded UTF-8.")
    # A pattern's file is searched for the key "rle", which no title may pass for.
    upload.title = "%72le" if text == "rle" else text
    requests.upload = upload
    yield {}


def do_titles(requests: "Requests") -> "Reply":
    for name in requests.store.pattern_names():
        title = requests.store.pattern(name).fields().get("title")
        yield f"{name} {title}" if title else None
    yield {}
