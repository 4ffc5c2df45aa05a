"""Wireworld, in which electrons run along wires. People have built whole computers in it.

    An electron's head becomes a tail, and a tail becomes wire again.
    Wire becomes a head if one or two of its eight neighbours are heads.

It starts with a loop along the top, which is a clock, and a random tree of wires below that.

Try it:  lifeboard sim --mode-file examples/wireworld.py
"""

from lifeboard.modes import Context, Mode

# A cell holds the number of its colour in the palette.
EMPTY, WIRE, HEAD, TAIL = 0, 1, 2, 3
COLOURS = ((0, 0, 0), (130, 60, 0), (150, 240, 255), (0, 80, 255))
A_HEAD, A_TAIL = bytes([HEAD]), bytes([TAIL])  # in the form that `find` and `count` take

SHORTEST_WAIT_MS = 170  # under six pictures a second, so no ball flashes over three times
ALONE_MS = 20_000  # untouched for this long, a circuit with no electrons gives way to a new one


class Wireworld(Mode):
    """A circuit, which ends at the panel's edges."""

    palette = bytes([level for colour in COLOURS for level in colour])
    fade_ms = 150

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.width, self.height = context.width, context.height
        self.cells = bytearray(self.width * self.height)  # cell (x, y) is at y * width + x
        self.before = bytearray(len(self.cells))  # the last generation
        self.circuit = bytearray(len(self.cells))  # what restart brings back
        self.empty = bytes(len(self.cells))
        self.paused = False
        self.redraw = True
        self.build()

    def start_from(self, cells: "bytes | bytearray") -> None:
        self.cells[:] = cells
        self.generation = self.waited_ms = 0

    def build(self) -> None:
        """Start from a new circuit."""
        circuit, width = self.circuit, self.width
        circuit[:] = self.empty
        for x in range(1, width - 1):  # the loop's top and bottom
            circuit[x] = circuit[2 * width + x] = WIRE
        circuit[width] = circuit[2 * width - 1] = WIRE  # its ends
        for x in range(1, width - 2, 12):
            circuit[x], circuit[x + 1] = TAIL, HEAD
        for y in range(4, self.height, 2):
            for x in range(1, width - 1, 2):
                self.add_twig(x, y)
        self.start_from(circuit)

    def add_twig(self, x: int, y: int) -> None:
        """Join a cell to the wire on its left or to the one above, as a coin falls."""
        at = y * self.width + x
        self.circuit[at] = WIRE
        self.circuit[at - (1 if x > 1 and self.context.chance.below(2) else self.width)] = WIRE

    def step(self) -> None:
        """Follow the rules once. Only the cells in and around electrons can change."""
        self.before[:] = self.cells
        at = -1
        while (at := self.before.find(A_TAIL, at + 1)) >= 0:
            self.cells[at] = WIRE
        while (at := self.before.find(A_HEAD, at + 1)) >= 0:
            self.cells[at] = TAIL
            self.spark_around(at % self.width, at // self.width)
        self.generation += 1

    def spark_around(self, head_x: int, head_y: int) -> None:
        """Apply the rule for wire to the neighbours of a head."""
        for y in range(max(head_y - 1, 0), min(head_y + 2, self.height)):
            for x in range(max(head_x - 1, 0), min(head_x + 2, self.width)):
                if self.before[y * self.width + x] == WIRE and self.heads_around(x, y) in (1, 2):
                    self.cells[y * self.width + x] = HEAD

    def heads_around(self, x: int, y: int) -> int:
        """Count the heads that were in the three by three cells around this one."""
        left, right, heads = max(x - 1, 0), min(x + 2, self.width), 0
        for row in range(max(y - 1, 0), min(y + 2, self.height)):
            heads += self.before.count(A_HEAD, row * self.width + left, row * self.width + right)
        return heads

    # The panel calls the methods below.

    def touch(self, x: int, y: int, closed: bool) -> None:
        if closed or not self.context.momentary:  # a button's press, or any move of a lever
            at = y * self.width + x
            self.cells[at] = (self.cells[at] + 1) % 4  # empty, wire, head, tail, and round again
            self.redraw = True

    def control(self, name: str) -> None:
        if name == "run":
            self.paused = not self.paused
        elif name == "step":
            self.paused = True
            self.step()
        elif name == "clear":
            self.start_from(self.empty)
        elif name == "restart":
            self.start_from(self.circuit)
        elif name in ("random", "next"):
            self.build()
        elif name == "idle":  # everyone has gone
            self.paused = False
        self.redraw = True

    def update(self, now_ms: int) -> bool:
        context = self.context
        self.waited_ms = 0 if self.paused else self.waited_ms + context.frame_ms
        if self.waited_ms >= max(100_000 // context.steps_per_100_s, SHORTEST_WAIT_MS):
            self.waited_ms, self.redraw = 0, True
            self.step()
            is_dead = self.cells == self.before
            if is_dead and context.untouched_ms > ALONE_MS and context.settings["give_way_s"]:
                self.build()
        return self.redraw

    def draw(self, canvas: bytearray) -> None:
        canvas[:] = self.cells
        self.redraw = False

    def status(self) -> dict[str, object]:
        return {
            "title": "Wireworld",
            "generation": self.generation,
            "population": self.cells.count(A_HEAD),
            "paused": self.paused,
            "hint": "Electrons run along the wires. A switch turns an empty cell into wire, and "
            "wire into an electron. Pause to build a circuit of your own.",
            "buttons": [
                ["step", "Goes forward one generation."],
                ["restart", "Brings back the last circuit that the board built."],
                ["clear", "Takes every wire away."],
                ["random", "Builds a new circuit."],
            ],
            "key": [["Wire", "#823c00"], ["Electron's head", "#96f0ff"], ["Its tail", "#0050ff"]],
        }


MODE = Wireworld
