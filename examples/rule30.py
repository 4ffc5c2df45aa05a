"""Rule 30, in which one row of cells makes the next. Time runs down the panel.

A new cell looks at the three cells above it. There are eight ways for those to be lit:

    above     111  110  101  100  011  010  001  000
    new cell   0    0    0    1    1    1    1    0     and 00011110 is 30 in binary

Try it:  lifeboard sim --mode-file examples/rule30.py
"""

from lifeboard.modes import Context, Mode

# The rule control goes through these. Any number from 0 to 255 is a rule.
RULES = (30, 90, 110)
NAMES = [str(rule).encode() for rule in RULES]  # made once, as a frame should make nothing new

# A cell holds the number of its colour in the palette. Past rows are in bands of shades.
DARK, NEWEST, FIRST_SHADE = 0, 1, 2
SHADES = ((0, 110, 255), (0, 160, 220), (0, 200, 150), (0, 160, 220), (0, 110, 255), (110, 70, 255))
COLOURS = ((0, 0, 0), (255, 170, 0)) + SHADES

SHORTEST_WAIT_MS = 170  # under six pictures a second, so no ball flashes over three times
ALONE_MS = 10_000  # untouched for this long, a row that has stopped changing starts afresh


class Rule30(Mode):
    """A row whose ends wrap round, under the rows that came before it."""

    palette = bytes([level for colour in COLOURS for level in colour])
    fade_ms = 150

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.row = bytearray(context.width)  # 1 for a lit cell, and 0 for a dark one
        self.above = bytearray(context.width)
        self.picture = bytearray(context.width * context.height)
        self.empty = bytes(len(self.picture))
        # Copying the picture's lower rows over its upper rows scrolls it.
        self.upper = memoryview(self.picture)[: -context.width]
        self.lower = memoryview(self.picture)[context.width :]
        self.choice = 0  # a place in RULES
        self.paused = False
        self.redraw = True
        self.restart()

    def clear(self) -> None:
        self.picture[:] = self.empty
        for x in range(len(self.row)):
            self.row[x] = 0
        self.generation = self.waited_ms = 0

    def restart(self) -> None:
        """Start from one lit cell."""
        self.clear()
        self.row[len(self.row) // 2] = 1

    def step(self) -> None:
        """Make the next row."""
        self.paint_row(FIRST_SHADE + self.generation // 3 % len(SHADES))
        self.generation += 1
        if self.generation >= self.context.height:
            self.upper[:] = self.lower
        above = self.above
        above[:] = self.row
        for x in range(len(above)):
            # Read the three cells as a number from 0 to 7, and take that binary digit of the rule.
            number = 4 * above[x - 1] + 2 * above[x] + above[(x + 1) % len(above)]
            self.row[x] = (RULES[self.choice] >> number) & 1

    def paint_row(self, colour: int) -> None:
        """Put the newest row into the picture."""
        start = min(self.generation, self.context.height - 1) * len(self.row)
        for x in range(len(self.row)):
            self.picture[start + x] = colour if self.row[x] else DARK

    # The panel calls the methods below.

    def touch(self, x: int, y: int, closed: bool) -> None:
        if closed or not self.context.momentary:  # a button's press, or any move of a lever
            self.row[x] = 1 - self.row[x]
            self.redraw = True

    def control(self, name: str) -> None:
        if name == "run":
            self.paused = not self.paused
        elif name == "step":
            self.paused = True
            self.step()
        elif name == "clear":
            self.clear()
        elif name == "restart":
            self.restart()
        elif name in ("random", "next"):
            self.clear()
            for x in range(len(self.row)):
                self.row[x] = self.context.chance.below(2)
        elif name == "rule":
            self.choice = (self.choice + 1) % len(RULES)
            self.context.announce(NAMES[self.choice])
            self.restart()
        elif name == "idle":  # everyone has gone
            self.paused, self.choice = False, 0
        self.redraw = True

    def update(self, now_ms: int) -> bool:
        context = self.context
        self.waited_ms = 0 if self.paused else self.waited_ms + context.frame_ms
        if self.waited_ms >= max(100_000 // context.steps_per_100_s, SHORTEST_WAIT_MS):
            self.waited_ms, self.redraw = 0, True
            self.step()
            is_stuck = self.row == self.above
            if is_stuck and context.untouched_ms > ALONE_MS and context.settings["give_way_s"]:
                self.restart()
        return self.redraw

    def draw(self, canvas: bytearray) -> None:
        self.paint_row(NEWEST)
        canvas[:] = self.picture
        self.redraw = False

    def status(self) -> dict[str, object]:
        return {
            "title": "Rule 30",
            "rule": f"Rule {RULES[self.choice]}",
            "generation": self.generation,
            "population": sum(self.row),
            "paused": self.paused,
            "hint": "Each new cell depends on the three above it. A switch flips the newest cell "
            "in its column, and the Rule button tries another rule.",
            "buttons": [
                ["step", "Makes one more row."],
                ["restart", "Starts from one lit cell."],
                ["clear", "Darkens every cell."],
                ["random", "Starts from a random row."],
                ["rule", "Goes through rules 30, 90 and 110."],
            ],
            "key": [["Newest row", "#ffaa00"], ["Earlier rows", "#006eff"]],
        }


MODE = Rule30
