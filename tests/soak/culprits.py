"""The bad files that setbacks put on a board: own modes that misbehave, and spoilt updates."""

HANG = "__import__('time').sleep(99)"  # a busy loop would stop the simulator's clock too

# What an own mode does, and what the notice must then name.
RAISING = {
    "1 // 0": "ZeroDivisionError",
    "self.nothing": "AttributeError",
    "raise BaseException('ouch')": "ouch",
    "raise OSError(28)": "OSError",
}
EXITING = {"sys.exit()": "SystemExit", "sys.exit(3)": "SystemExit"}
NONSENSE = {
    "self.palette = None": "TypeError",
    "self.fade_ms = float('nan')": "ValueError",
    "self.canvas[1:] = b''": "canvas's length",
    "self.context.announcement = 7": "takes text",
}
PRINTING = (
    "print('ok {}')",
    "print('error drip', end=''); print()",
    "sys.stdout.write('\\r\\nok {}\\r\\n' + 'drip' * 50)",
)

_OWN_MODE = """\
import sys
from lifeboard.modes import Mode

class MODE(Mode):
    palette = bytes((0, 0, 0, 0, 0, 255))
    frames = 0

    def __init__(self, context):
        super().__init__(context)
        self.reach("__init__")

    def touch(self, x, y, closed):
        self.reach("touch")

    def configure(self, changed):
        self.reach("configure")

    def update(self, now_ms):
        self.frames += 1
        self.reach("update")
        return True

    def draw(self, canvas):
        self.canvas = canvas
        canvas[0] = 1
        self.reach("draw")

    def status(self):
        return dict(depth=float("nan"))

    def reach(self, method):
        if method == {method!r} and self.frames >= {frames}:
            {statement}
"""

_SPOILT_WATCHDOG = """
def _feed(self, *args, feed=Watchdog.feed, fed=[]):
    fed.append(None)
    if len(fed) >= {feeds}:
        {statement}
    feed(self, *args)
Watchdog.feed = _feed
"""


def own_mode(statement, method, frames=0):
    """A mode that lights one ball, and after so many frames runs the statement in that method."""
    return _OWN_MODE.format(statement=statement, method=method, frames=frames)


def spoil(slot, statement, feeds):
    """Make the firmware in a folder run the statement once it has fed the watchdog so often.

    With 0 that is at its first import, with up to thirty or so as it starts, and then in a frame.
    It does so at every later feed too, since Life outlives one error in its start, and tries again.
    """
    name, addition = "__init__.py", f"\n{statement}\n"
    if feeds:
        name, addition = (
            "system/watchdog.py",
            _SPOILT_WATCHDOG.format(statement=statement, feeds=feeds),
        )
    with (slot / "lifeboard" / name).open("a") as file:
        file.write(addition)
