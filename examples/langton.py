"""Langton's ant, which makes a tangle out of two tiny rules.

    On a dark cell it turns right, and on a lit cell it turns left.
    Then it flips that cell, and walks forward by one.

Try it:  lifeboard sim --mode-file examples/langton.py
"""

from lifeboard.modes import Context, Mode

# A cell holds the number of its colour in the palette. New trail slowly changes its shade.
DARK, ANT, FIRST_SHADE = 0, 1, 2
SHADES = ((0, 110, 255), (0, 160, 220), (0, 200, 150), (0, 160, 220), (0, 110, 255), (110, 70, 255))
COLOURS = ((0, 0, 0), (255, 170, 0)) + SHADES

# The ant's heading counts right turns from north. These say how each heading changes x and y.
ACROSS = (0, 1, 0, -1)
DOWN = (-1, 0, 1, 0)

SHORTEST_WAIT_MS = 170  # under six pictures a second, so no ball flashes over three times
ALONE_MS = 20_000  # untouched for this long, a panel full of tangle starts afresh


class Langton(Mode):
    """The ant and its world, whose edges wrap round."""

    palette = bytes([level for colour in COLOURS for level in colour])
    fade_ms = 150

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cells = bytearray(context.width * context.height)  # cell (x, y) is at y * width + x
        self.empty = bytes(len(self.cells))
        self.moves_per_picture = max(1, len(self.cells) // 150)  # a large wall needs a quick ant
        self.paused = False
        self.redraw = True
        self.restart()

    def restart(self) -> None:
        """Put the ant in the middle of an empty world, facing north."""
        self.cells[:] = self.empty
        self.x, self.y = self.context.width // 2, self.context.height // 2
        self.heading = self.generation = self.waited_ms = 0

    def move(self) -> None:
        """Follow the rules once. Swap the 1 and the -1, and the picture is mirrored."""
        turn = 1 if self.cells[self.y * self.context.width + self.x] == DARK else -1
        self.heading = (self.heading + turn) % 4
        self.flip(self.x, self.y)
        self.x = (self.x + ACROSS[self.heading]) % self.context.width
        self.y = (self.y + DOWN[self.heading]) % self.context.height
        self.generation += 1

    def flip(self, x: int, y: int) -> None:
        """Light a dark cell, or darken a lit one."""
        at = y * self.context.width + x
        shade = FIRST_SHADE + self.generation * 2 // len(self.cells) % len(SHADES)
        self.cells[at] = shade if self.cells[at] == DARK else DARK

    # The panel calls the methods below.

    def touch(self, x: int, y: int, closed: bool) -> None:
        if closed or not self.context.momentary:  # a button's press, or any move of a lever
            self.flip(x, y)
            self.redraw = True

    def control(self, name: str) -> None:
        if name == "run":
            self.paused = not self.paused
        elif name == "step":
            self.paused = True
            self.move()
        elif name == "clear":  # the ant stays where it is
            self.cells[:] = self.empty
            self.generation = 0
        elif name == "restart":
            self.restart()
        elif name in ("random", "next"):
            self.restart()
            for _ in range(len(self.cells) // 10):
                self.cells[self.context.chance.below(len(self.cells))] = FIRST_SHADE
        elif name == "idle":  # everyone has gone
            self.paused = False
        self.redraw = True

    def update(self, now_ms: int) -> bool:
        context = self.context
        self.waited_ms = 0 if self.paused else self.waited_ms + context.frame_ms
        if self.waited_ms >= max(100_000 // context.steps_per_100_s, SHORTEST_WAIT_MS):
            self.waited_ms, self.redraw = 0, True
            for _ in range(self.moves_per_picture):
                self.move()
            is_tangled = self.generation > 6 * len(self.cells)
            if is_tangled and context.untouched_ms > ALONE_MS and context.settings["give_way_s"]:
                self.restart()
        return self.redraw

    def draw(self, canvas: bytearray) -> None:
        canvas[:] = self.cells
        canvas[self.y * self.context.width + self.x] = ANT
        self.redraw = False

    def status(self) -> dict[str, object]:
        return {
            "title": "Langton's ant",
            "generation": self.generation,
            "population": len(self.cells) - self.cells.count(bytes([DARK])),
            "paused": self.paused,
            "hint": "The ant turns right on a dark cell and left on a lit one, flips it, and walks "
            "on. A switch flips a cell too.",
            "buttons": [
                ["step", "Moves the ant once."],
                ["restart", "Starts again, with an empty world."],
                ["clear", "Darkens every cell."],
                ["random", "Starts from random cells."],
            ],
            "key": [["Ant", "#ffaa00"], ["Lit cell", "#006eff"]],
        }


MODE = Langton
