"""Making requests of a panel, and reading its status, description and settings."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from lifeboard.config import settings
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools.boards import Description
from lifeboard_tools.device.link import GarbledError, RefusedError, Reply
from lifeboard_tools.errors import LifeboardError

_TRIES = 6  # at a request that changes nothing
_GARBLED = (
    "The panel's replies keep coming garbled. If it runs a mode of your own that prints, change "
    "to another mode, or update the firmware with `lifeboard flash`, which keeps the settings and "
    "patterns. Otherwise, close any other program that has the port open."
)
# How firmware refuses a setting, a value or a rule that it has never heard of.
_UNHEARD_OF = re.compile(r'(\w+): (?:no such setting|"(.*?)"? is (?:unknown|not a rule))')


class OldFirmwareError(LifeboardError):
    """The board's firmware is from before a request, a setting or a value was added."""


class ShortOfMemoryError(RefusedError):
    """The board had no room to answer. It loads the code of its rarer requests on demand."""


def _what_firmware_lacks(request: str, refusal: str) -> str | None:
    """Say what a refusal shows the firmware to lack. None if this version would refuse it too."""
    verb, _, words = request.partition(" ")
    if refusal.startswith("unknown request"):
        return f"it has no `{verb}` request"
    found = _UNHEARD_OF.match(refusal)
    if not found or not _is_known_here(verb, words):
        return None
    key, value = found.groups()
    return f"it does not know `{value}`" if value else f"it has no setting `{key}`"


def _is_known_here(verb: str, words: str) -> bool:
    """Whether this version knows every name in a request."""
    if verb == "press":
        return words.lower() in settings.CONTROLS
    if verb != "set":
        return verb in ("send", "save")  # whose rule has been read here already
    try:
        for pair in words.split():
            settings.parse(pair, settings.MAX_SPEED)
    except MistakeError:
        return False
    return True


class BasicCalls:
    """Makes requests through a function that sends one and returns its reply.

    It works with the first release's firmware too. That has no `cells` request, and what an own
    mode prints there can land in the middle of a reply's line.
    """

    def __init__(self, request: Callable[[str], Reply]) -> None:
        self._exchange = request
        self._keeps_prints_apart = False  # until the firmware is known to

    # Requests

    def _request(self, line: str) -> Reply:
        """Make a request once."""
        try:
            return self._exchange(line)
        except RefusedError as error:
            if "too little memory" in str(error):
                raise ShortOfMemoryError(str(error)) from None
            if not (lacked := _what_firmware_lacks(line, str(error))):
                raise
            raise OldFirmwareError(
                f"The panel's firmware is too old for this: {lacked}. "
                "Update it with `lifeboard flash`, which keeps the settings and patterns."
            ) from None

    def knows(self, request: str) -> bool:
        """Whether the firmware has this request."""
        return any(line.partition(" ")[0] == request for line in self.read("help").lines)

    def read(self, request: str, twice: bool = False) -> Reply:
        """Make a request that changes nothing, and make it again if the reply is in doubt.

        With `twice`, two replies running must agree. That is for what the board stores, where
        one wrong character could pass unnoticed.
        """
        previous = None
        for _ in range(_TRIES):
            reply = self._whole_reply(request)
            if reply and (not twice or reply == previous):
                return reply
            previous = reply
        raise GarbledError(_GARBLED)

    def _whole_reply(self, request: str) -> Reply | None:
        """The reply, or None if the board said `ok` but other text may have got into it."""
        with suppress(GarbledError):
            reply = self._request(request)
            if reply.interrupted and not self._keeps_prints_apart:
                # The firmware that has `cells` is the one that prints only between lines.
                self._keeps_prints_apart = "cells" in self._request("help").lines
            if self._keeps_prints_apart or not reply.interrupted:
                return reply
        return None

    # The board and its settings

    def status(self) -> dict[str, Any]:
        return self.read("status").values

    def running_status(self) -> dict[str, Any]:
        """The status of a panel that must be running a mode, and not in safe mode or the like."""
        status = self.status()
        if status["state"] != "running":
            raise LifeboardError(
                f"The panel is not running ({status['state']}). `lifeboard status` says why."
            )
        return status

    def description(self) -> Description:
        text = "".join(self.read("description", twice=True).lines)
        try:
            return Description.of(dict(json.loads(text)), "the board's description")
        except (ValueError, TypeError):
            raise LifeboardError(
                "The board's description is damaged. Replace it with `lifeboard flash --board "
                "NAME`, which keeps the settings and patterns, and try again."
            ) from None

    def settings(self) -> dict[str, Any]:
        """Every setting, with the value that is in force."""
        return self.read("set").values

    def stored_settings(self) -> dict[str, Any]:
        """Only what `set` has stored, whether or not it still suits the board."""
        return self.read("stored", twice=True).values

    def change_settings(self, assignments: Sequence[str]) -> dict[str, Any]:
        """Store all of these `KEY=VALUE` words or none, and return the new values."""
        if reply := self._whole_reply(" ".join(["set", *assignments])):
            return reply.values
        try:
            in_force = self.settings()
        except GarbledError as error:
            raise GarbledError(f"The change is stored, but cannot be shown. {error}") from None
        keys = (assignment.partition("=")[0] for assignment in assignments)
        return {key: in_force[key] for key in keys}
