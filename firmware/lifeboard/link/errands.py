"""What requests do that may import or build a mode.

The frame loop makes these calls, since a request is already deep in the RP2040's 8 KB of stack.
"""

from lifeboard import MistakeError
from lifeboard.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

    from lifeboard.app import App
    from lifeboard.life.pattern import Pattern
    from lifeboard.link.dialogue import Reply


class Errand:
    def __init__(self, work: "Callable[[App, Any], None]", argument: object) -> None:
        self._work, self._argument = work, argument
        self._error: Exception | None = None

    def __call__(self, app: "App") -> None:
        try:
            self._work(app, self._argument)
        except (MistakeError, MemoryError) as error:
            self._error = error

    def through(self, app: "App") -> "Reply":
        """It is done before the next frame."""
        app.errand = self
        yield None
        if self._error:
            raise self._error


def adopt(app: "App", changed: "Collection[str]") -> None:
    """The owner has set these."""
    stage = app.stage
    app.dials.adopt(changed)
    try:
        stage.mode.configure(changed)
    except MemoryError:  # it is half changed. Adopting the old settings will start a new one.
        stage.name, stage.mode = "", Mode(app.context)
        raise
    if "mode" in changed or not stage.name:
        stage.trouble, app.context.untouched_ms = "", 0
        if not stage.enter(app.context.settings["mode"]):
            raise MistakeError("mode", stage.trouble)


def send(app: "App", pattern: "Pattern") -> None:
    before, life = app.stage.name, app.stage.life()
    try:
        life.send(pattern)
    except MistakeError:
        app.stage.enter(before)
        raise
    app.context.untouched_ms = 0
