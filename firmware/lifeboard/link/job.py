"""Work that a request hands to the top of the frame loop."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from lifeboard.link.dialogue import Reply


class Job:
    """A call that may import or build a mode.

    A request is already deep in the RP2040's 8 KB of stack, so it cannot make such a call itself.
    """

    def __init__(self, work: "Callable[..., object]", *arguments: "Any") -> None:
        self._work, self._arguments = work, arguments
        self._error: Exception | None = None

    def run(self) -> None:
        try:
            self._work(*self._arguments)
        except Exception as error:
            self._error = error

    def wait(self) -> "Reply":
        """For a request to `yield from`. The job runs before the next frame, and may raise here."""
        yield self
        if self._error:
            raise self._error
