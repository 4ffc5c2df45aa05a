"""What the frame loop sees of the link: one call each frame."""

import sys

from lifeboard.link.dialogue import Dialogue
from lifeboard.link.port import Port
from lifeboard.link.requests import Requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.app import App
    from lifeboard.board import Board
    from lifeboard.config.store import Store

# A PC has the time for several turns a frame, and its grids may be too large to send with one.
_TURNS = 12 if sys.platform == "pc" else 1


class Link:
    """Joins the port to the requests. `app` is None when no mode is running."""

    def __init__(
        self, slot: str, state: str, store: "Store", board: "Board | None", app: "App | None"
    ) -> None:
        self.port = Port()
        self.dialogue = Dialogue(self.port, Requests(slot, state, store, board, app))
        self._app = app

    def announce(self, text: str) -> None:
        """Say something unasked, unless that would interrupt."""
        self.dialogue.announce(text)

    def poll(self, frame_ms: int) -> None:
        """Do one frame's share of the work."""
        if self.dialogue.has_answered and not self.port.outbox:
            self.dialogue.has_answered = False
            if understudy := self._app and self._app.understudy:
                understudy.tidy()
                return
        for turn in range(_TURNS):
            self._converse(0 if turn else frame_ms)
            if job := self.dialogue.job:
                self.dialogue.job = None
                job.run()

    def _converse(self, frame_ms: int) -> None:
        try:
            self.port.receive()
            self.dialogue.poll(frame_ms)
        except MemoryError:
            self.dialogue.give_up()
