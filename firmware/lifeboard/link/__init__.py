"""Listen on USB. Most panels never hear a byte, so the code that answers is loaded late."""

from lifeboard.link.port import Port
from lifeboard.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.link.dialogue import Dialogue


class Link:
    def __init__(self, *subject: "Any") -> None:
        """`subject` is what `Requests` takes."""
        self._subject = subject
        self._port = Port()
        self._dialogue: Dialogue | None = None

    def announce(self, text: str) -> None:
        """Say something unasked, unless that would interrupt."""
        self.dialogue().announce(text)

    def poll(self, frame_ms: int) -> None:
        self._port.receive()
        if self._dialogue or self._port.inbox:
            self.dialogue().poll(frame_ms)

    def dialogue(self) -> "Dialogue":
        if not self._dialogue:
            self._dialogue = load("lifeboard.link.dialogue").Dialogue(self._port, self._subject)
            self._subject = ()
        return self._dialogue
