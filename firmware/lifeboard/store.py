"""The owner's settings and patterns, and the last fault, as read from their files.

link/edits.py changes them.
"""

from lifeboard import MistakeError, files
from lifeboard.life import rules
from lifeboard.life.pattern import Pattern
from lifeboard.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.board import Board

PATTERN = ".pattern"


class Store:
    def __init__(self, board: "Board | None") -> None:
        self._board = board
        self.notices: list[str] = []
        self.fault: str | None = None
        self.stored: dict[str, Any] = {}  # what `set` changed
        self.patterns: dict[str, Pattern] = {}
        # What is in force. The app holds these two, so they are changed in place.
        self.settings: dict[str, Any] = dict(board.defaults) if board else {}
        self.playlist: list[Pattern] = []
        for name in files.names():
            self._load(name)
        self.notices += [
            f"A stored file was damaged, or from a later version, and is set aside as {name}. "
            f"To forget it: mpremote rm :lifeboard.data/{name} + reset"
            for name in files.names()
            if name.endswith(files.DAMAGED)
        ]
        self.notices += self.apply()

    def _load(self, name: str) -> None:
        try:
            if name == "settings":
                self.stored = dict(files.read(name)["settings"].items())
            elif name == "fault":
                self.fault = str(files.read(name)["text"])
            elif name.endswith(PATTERN):
                values = files.read(name)
                rule = None if values["rule"] is None else rules.parse(values["rule"])
                pattern = Pattern(values["width"], values["height"], rule, values["rle"])
                self.patterns[name[: -len(PATTERN)]] = pattern
        except MemoryError:  # no fault of the file's
            self.notices.append(f"There was no memory to load the stored file {name}.")
        except Exception:  # damage can take any shape
            try:
                files.set_aside(name)
            except OSError:
                self.notices.append(f"The stored file {name} is damaged.")

    def apply(self) -> list[str]:
        """Put in force what suits this board, and return a notice for all else."""
        if not self._board:
            return []
        self.playlist[:] = [self.patterns[name] for name in sorted(self.patterns)]
        self.settings.update(self._board.defaults)
        return self._apply_stored(self._board) if self.stored else []

    def _apply_stored(self, board: "Board") -> list[str]:
        settings, notices = load("lifeboard.settings"), []
        for name in sorted(self.stored):
            try:
                self.settings[name] = settings.check(name, self.stored[name], board.max_speed)
            except MistakeError as mistake:
                notices.append(f"A stored setting is not in use. {mistake}")
        try:
            settings.check_together(self.settings, board)
        except MistakeError as mistake:
            self.settings.update({name: board.defaults[name] for name in ("rule", "edges")})
            notices.append(f"A stored setting is not in use. {mistake}")
        return notices
