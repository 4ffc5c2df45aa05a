"""The mode interface, which is public. A mode is what the panel is doing.

A mode may allocate while it is being made, and in `configure` and `status`. Its other
methods run inside the frame, and must not.
"""

from lifeboard.chance import Chance
from lifeboard.life.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.pattern import Pattern


class Context:
    """What a mode may read about the panel. The frame loop keeps it up to date."""

    def __init__(
        self, width: int, height: int, momentary: bool, settings: "dict[str, Any]", seed: int
    ) -> None:
        self.width = width
        self.height = height
        self.momentary = momentary
        self.settings = settings
        self.switches = Grid(width, height)  # get(x, y) is 1 where one is closed
        self.playlist: list[Pattern] = []  # internal: the saved patterns that fit
        self.chance = Chance(seed)
        self.steps_per_100_s = 0  # the speed, which a knob may have changed
        self.frame_ms = 0  # since the previous update
        self.untouched_ms = 0


class Mode:
    palette = b"\0\0\0"  # red, green, blue for each value that the canvas may hold
    fade_ms = 0  # how long the picture just drawn takes to appear

    def __init__(self, context: Context) -> None:
        self.context = context

    def touch(self, x: int, y: int, closed: bool) -> None:
        """The switch at a cell closed or opened."""

    def control(self, name: str) -> None:
        """A control was pressed. "idle" says that the panel has been left alone for long."""

    def configure(self) -> None:
        """The owner has changed a setting. This may allocate."""

    def update(self, now_ms: int) -> bool:
        """Called once a frame. Return whether there is a new picture to draw."""
        return False

    def draw(self, canvas: bytearray) -> None:
        """Write cell (x, y)'s colour at y * width + x. The last picture is still there."""

    def status(self) -> "dict[str, Any]":
        return {}
