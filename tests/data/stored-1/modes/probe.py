"""An owner's mode that uses the whole interface, and reports what it met."""

from lifeboard.modes import Context, Mode


class Probe(Mode):
    palette = bytes((0, 0, 0, 255, 0, 0))
    fade_ms = 20

    def __init__(self, context: Context):
        super().__init__(context)
        self.heard = []
        self.elapsed_ms = self.now_ms = 0
        self.moved = True

    def touch(self, x, y, closed):
        self.heard.append(["touch", x, y, closed])
        self.moved = True

    def control(self, name):
        self.heard.append(["control", name])
        if name == "rule":
            self.context.announce(b"HI")
        elif name == "random":
            self.context.announce("hi")

    def configure(self, changed):
        self.heard += [["configure", name, self.context.settings[name]] for name in changed]

    def update(self, now_ms):
        self.now_ms = now_ms
        self.elapsed_ms += self.context.frame_ms
        moved, self.moved = self.moved, False
        return moved

    def draw(self, canvas):
        context = self.context
        for y in range(context.height):
            for x in range(context.width):
                canvas[y * context.width + x] = context.switches.get(x, y)

    def status(self):
        context = self.context
        return {
            "heard": self.heard,
            "panel": [context.width, context.height, context.honeycomb, context.momentary],
            "reach": context.reach,
            "dice": [context.chance.below(3) for _ in range(30)],
            "steps_per_100_s": context.steps_per_100_s,
            "clocks_ms": [self.now_ms, self.elapsed_ms, context.untouched_ms],
        }


MODE = Probe
