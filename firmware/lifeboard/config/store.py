"""What the owner has stored (settings and patterns), the last fault, and what of it is in force.

What is stored is never dropped because it does not suit the board. It is left unused, and a
notice says so.
"""

from lifeboard.config import files, saved_pattern, settings
from lifeboard.config.saved_pattern import SavedPattern
from lifeboard.life.pattern_limits import MAX_ALL_RLE, MAX_PATTERNS
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from lifeboard.life.pattern import GridFacts, Pattern

    class BoardFacts(GridFacts, Protocol):
        """What the store needs to know of a board."""

        max_speed: float
        defaults: dict[str, Any]


ANY_STATES = 256


class Store:
    """What is in flash, as it was read at start-up and has been changed since."""

    def __init__(self, board: "BoardFacts | None") -> None:
        self._board = board
        self.notices: list[str] = []
        self.fault: str | None = None
        self.stored: dict[str, Any] = {}  # what `set` changed
        self._opened: dict[str, SavedPattern] = {}  # the saved patterns that there is room to know
        # What is in force. The modes hold these two, so they are changed in place.
        self.settings: dict[str, Any] = {}
        self.saved: list[SavedPattern] = []  # those that the show may play
        self.revision = 0  # grows whenever either may have changed
        self.playlist_waits = False  # whether there is a playlist that the app has yet to open
        # What is passed over until the next start, because Life could not run with it.
        self.substitutes: dict[str, Any] = {}  # in force in place of the owner's settings
        self.most_states = ANY_STATES  # of a saved pattern in the show. 0 leaves all out.
        self.why_passed_over = ""
        self._unsuited: list[str] = []

        for name in files.names():
            self._load(name)
        self.apply()

    def apply(self) -> None:
        """Put in force what suits this board."""
        if not self._board:
            return
        if not self.most_states:
            self._opened = {}
        self.revision += 1
        self.saved[:] = [
            pattern for _, pattern in sorted(self._opened.items()) if self._is_played(pattern)
        ]
        self._unsuited = []
        self.settings.update(self._wanted(self._board, self._unsuited))
        self.settings.update(self.substitutes)

    def all_notices(self) -> list[str]:
        """`notices`, and a sentence for whatever is stored but not in force."""
        notices = self.notices + self._unsuited
        passed_over = [f"the setting {name}" for name in sorted(self.substitutes)]
        if not self.most_states:
            passed_over.append("the saved patterns")
        elif len(self.saved) < len(self._opened):
            passed_over.append("the saved patterns of Generations rules")
        if passed_over and self.why_passed_over:
            names = ", ".join(passed_over)
            notices.append(
                f"Life would not start, so it runs without {names}. {self.why_passed_over}"
            )
        return notices

    def pattern_names(self) -> list[str]:
        """Every saved pattern, whether or not it is played."""
        ending = saved_pattern.ENDING
        return sorted([name[: -len(ending)] for name in files.names() if name.endswith(ending)])

    def pattern(self, name: str) -> SavedPattern:
        """Raises OSError if there is no such pattern."""
        return self._opened.get(name) or SavedPattern(name)

    # Changing settings

    def propose(self, values: "dict[str, Any]") -> None:
        """Put checked settings in force, but do not store them yet. None forgets one."""
        assert self._board
        proposed = self._wanted(self._board, [])
        stored = dict(self.stored)
        for name, value in values.items():
            stored[name] = value
            proposed[name] = self._board.defaults[name] if value is None else value
        settings.check_together(proposed, self._board)
        substitutes = {
            name: value for name, value in self.substitutes.items() if name not in values
        }
        self._before = (self.stored, self.substitutes)
        self.stored = {name: value for name, value in stored.items() if value is not None}
        self.substitutes = substitutes
        self.apply()

    def commit(self) -> None:
        """Store what was proposed."""
        if self.stored != self._before[0]:
            files.write("settings", {"settings": self.stored})

    def withdraw(self) -> None:
        """Go back to the settings as they were before the proposal."""
        self.stored, self.substitutes = self._before
        self.apply()

    # Changing patterns. Each writes the file first, so a failed write changes nothing.

    def check_room_for(self, name: str, pattern: "Pattern") -> None:
        """Raise MistakeError if saving a pattern under this name would overfill the store."""
        others = [self.pattern(other).length for other in self.pattern_names() if other != name]
        if len(others) >= MAX_PATTERNS or sum(others) + pattern.length > MAX_ALL_RLE:
            raise MistakeError(
                name,
                f"the board keeps {MAX_PATTERNS} patterns, with {MAX_ALL_RLE} characters "
                "of RLE between them. Delete one first.",
            )

    def save(self, name: str, pattern: "Pattern", title: str) -> None:
        saved_pattern.write(name, pattern, title)
        self._opened[name] = SavedPattern(name)
        self.apply()

    def delete(self, name: str) -> None:
        files.remove(name + saved_pattern.ENDING)
        self._opened.pop(name, None)
        self.apply()

    def _load(self, name: str) -> None:
        """Read one file, or set it aside if it is damaged."""
        try:
            if name == "settings":
                self.stored = dict(files.read(name)["settings"].items())
            elif name == "fault":
                self.fault = str(files.read(name)["text"])
            elif name == files.PLAYLIST:
                self.playlist_waits = True
            elif name.endswith(files.DAMAGED):
                self.notices.append(files.notice_of(name))
            elif name.endswith(saved_pattern.ENDING):
                pattern = SavedPattern(name[: -len(saved_pattern.ENDING)])
                pattern.hold()
                pattern.check()
                pattern.release()
                self._opened[pattern.name] = pattern
        except MemoryError:  # no fault of the file's
            self.notices.append(f"There was no memory to load the stored file {name}.")
        except Exception:  # damage can take any shape
            self.notices.append(files.set_aside(name))

    def _is_played(self, pattern: "Pattern") -> bool:
        return (pattern.rule.states if pattern.rule else 2) <= self.most_states

    def _wanted(self, board: "BoardFacts", notices: list[str]) -> "dict[str, Any]":
        """The defaults, with the stored settings that suit the board. The others get notices."""
        wanted = dict(board.defaults)
        for name in sorted(self.stored):
            try:
                wanted[name] = settings.check(name, self.stored[name], board.max_speed)
            except MistakeError as mistake:
                notices.append(f"A stored setting is not in use. {mistake}")
        try:
            settings.check_together(wanted, board)
        except MistakeError as mistake:
            wanted["rule"], wanted["edges"] = board.defaults["rule"], board.defaults["edges"]
            notices.append(f"A stored setting is not in use. {mistake}")
        return wanted
