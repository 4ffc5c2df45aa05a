"""Settings and names as people type them, made fit for the link."""

import re

from lifeboard.config import settings
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools.device.link import assignment
from lifeboard_tools.device.printable import printable
from lifeboard_tools.errors import LifeboardError

_PLAIN_VALUE = re.compile(r"[!-~]*")


def change(name: str, text: str) -> str:
    """One KEY=VALUE word for a `set` request.

    The link takes only printable ASCII, and a space there ends the value. A plain value goes as
    it is, for the board to judge, since its firmware may know settings that this host does not.
    Any other, such as `Day & Night` or `10 21 10 21`, goes in the form that the board stores.
    """
    text = ",".join(" ".join(item.split()) for item in text.split(","))
    if _PLAIN_VALUE.fullmatch(text):
        return assignment(name, text)
    try:
        _, stored = settings.parse(assignment(name, text), settings.MAX_SPEED)
    except MistakeError as mistake:
        raise LifeboardError(str(mistake)) from None
    return assignment(name, stored)


def word(key: str, text: str) -> str:
    """One argument of a request, for the board to judge. `key` is what an error calls it."""
    if not (text.strip() and _PLAIN_VALUE.fullmatch(text.strip())):
        raise LifeboardError(f"{key}: {text[:40]!r} will not do. Give one word, in plain letters.")
    return text.strip()


def rule(text: str, in_3d: bool = False) -> str:
    """A rule for Life or for 3D Life, in any spelling, as the one word that a board stores."""
    try:
        return str(settings.TABLE["life3d_rule" if in_3d else "rule"][0].check("rule", text))
    except MistakeError as mistake:
        raise LifeboardError(printable(str(mistake))) from None
