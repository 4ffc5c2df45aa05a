"""The mode interface, which is public. A mode is what the panel is doing.

A mode may allocate while it is being made, and in `configure` and `status`. Its other
methods run inside the frame, and must not.
"""

from lifeboard.life.grid import Grid
from lifeboard.system.chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

    from lifeboard.board import Board
    from lifeboard.config.store import Store
    from lifeboard.modes.common.seeded_mode import Handover

    Cue = Any  # of playlist/cue.py, which is a layer above


class Context:
    """What a mode may know of the panel. The frame loop keeps it up to date."""

    def __init__(self, board: "Board", store: "Store", seed: int) -> None:
        self.width = board.width
        self.height = board.height
        self.honeycomb = board.honeycomb
        bank = board.bank
        self.momentary = bank is not None and bank.momentary
        # Where the switches are: left, top, width and height.
        self.reach = (bank.left, bank.top, bank.width, bank.height) if bank else (0, 0, 0, 0)
        self.settings = store.settings
        self.switches = Grid(board.width, board.height)  # get(x, y) is 1 where one is closed
        self.chance = Chance(seed)
        self.steps_per_100_s = 0  # the speed, which a knob may have changed
        self.frame_ms = 0  # since the previous update
        self.untouched_ms = 0
        # The rest is internal.
        self.announcement = b""  # a name that is waiting to be spelt
        self.saved = store.saved  # the saved patterns that the show may play
        self.spare_bytes = board.spare_bytes
        self.handover: Handover | None = None  # from the last mode, while the next is being made
        self.cue: Cue | None = None  # the item of the owner's playlist that has the panel
        self.make_way: Callable[[], bool] = bool  # frees the namer, for a mode that has to grow
        self._board, self._store = board, store

    def announce(self, name: bytes | str) -> None:
        """Show a name while the mode waits. Bytes, which must be capitals, make no garbage."""
        self.announcement = name.upper().encode() if isinstance(name, str) else name

    def is_left_for(self, setting: str) -> bool:
        """Internal: whether nobody has touched the panel for a setting's seconds. 0 is never."""
        seconds: int = self.settings[setting]
        return 0 < seconds * 1000 <= self.untouched_ms

    def copy(self) -> "Context":
        """Internal: a context that a mode can spoil without harm to this one."""
        copy = Context(self._board, self._store, 0)
        copy.chance = self.chance.copy()
        copy.settings = self.copy_of_settings()
        copy.switches.copy_from(self.switches)
        copy.steps_per_100_s, copy.untouched_ms = self.steps_per_100_s, self.untouched_ms
        copy.saved = []
        return copy

    def copy_of_settings(self) -> "dict[str, Any]":
        """Internal: the settings, with no list shared."""
        return {
            name: list(value) if isinstance(value, list) else value
            for name, value in self.settings.items()
        }


class Mode:
    """The base of every mode. Each method may be left as it is."""

    palette = b"\0\0\0"  # red, green, blue for each value that the canvas may hold
    fade_ms = 0  # how long the picture just drawn takes to appear
    showing: bool | None = None  # Internal: whether its idle show is on, or None if it has none.

    def __init__(self, context: Context) -> None:
        self.context = context

    def touch(self, x: int, y: int, closed: bool) -> None:
        """The switch at a cell closed or opened."""

    def control(self, name: str) -> None:
        """A control was pressed. "idle" says that the panel has been left alone for long."""

    def configure(self, changed: "Collection[str]") -> None:
        """The owner has set these settings. This may allocate."""

    def update(self, now_ms: int) -> bool:
        """Called once a frame. Return whether there is a new picture to draw."""
        return False

    def draw(self, canvas: bytearray) -> None:
        """Write cell (x, y)'s colour at y * width + x. The last picture is still there."""

    def status(self) -> "dict[str, Any]":
        """The mode's own keys for the link's `status`. This may allocate."""
        return {}
