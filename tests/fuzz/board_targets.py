"""The firmware's link and patterns under CPython, with bounds-checked viper pointers.

Requests reach the real app, store and modes. The port and the LEDs are fakes.
"""

import importlib
import io
import json
import os
import sys
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

ROOT = Path(__file__).parents[2]
# As in the simulator, the stand-ins go in before the firmware is imported.
sys.path.append(str(ROOT / "host_tools/lifeboard_tools/sim/standins"))
sys.modules["micropython"] = SimpleNamespace(
    viper=importlib.import_module("sim_viper").install(check=True),
    native=lambda function: function,
    const=lambda value: value,
)
# Imported, but never called: the board has no switches or knobs, and frames are driven from here.
sys.modules["machine"] = SimpleNamespace(ADC=None, Pin=None, SPI=None, SoftSPI=None, Timer=int)
vars(time).update(dict.fromkeys(["sleep_ms", "sleep_us", "ticks_ms", "ticks_add"]))
vars(time).update(ticks_us=int, ticks_diff=int.__sub__)  # a clock that stands still

from lifeboard import board, mode_manager, naming  # noqa: E402
from lifeboard.app import App  # noqa: E402
from lifeboard.config import files, store  # noqa: E402
from lifeboard.life import rules, universe  # noqa: E402
from lifeboard.life.pattern import Pattern, RunReader  # noqa: E402
from lifeboard.link import link, occasional, requests  # noqa: E402
from lifeboard.system import loading, memory  # noqa: E402
from lifeboard.system.mistakes import MistakeError  # noqa: E402

# The firmware imports these on demand, which is too late for the fuzzer to instrument them.
for late in ("life.infinite.world", "modes.teach"):
    importlib.import_module("lifeboard." + late)
for late in occasional.keep_for_good():
    importlib.import_module(late)

FRAME_MS = 10
MOST_FRAMES = 5000
DESCRIPTION = tomllib.loads((ROOT / "hardware/boards/pingpong12.toml").read_text("utf-8"))
del DESCRIPTION["switches"], DESCRIPTION["knobs"]
BOARD = board.validate(DESCRIPTION)


class FakePort:
    def __init__(self):
        self.inbox, self.outbox, self.sent = bytearray(), b"", b""

    def receive(self):
        pass

    def send(self):
        self.sent, self.outbox = self.sent + self.outbox, b""


link.Port = FakePort
requests.open_file = lambda *_: io.StringIO(json.dumps(DESCRIPTION))
loading.unload = lambda _: None
for module in (memory, mode_manager, naming, requests, universe, occasional.drafts):
    module.gc = SimpleNamespace(
        collect=lambda: None, mem_free=lambda: 100_000, threshold=lambda *_: -1
    )
DISK = TemporaryDirectory(prefix="lifeboard-fuzz-")
files._FOLDER, files._DRAFT = DISK.name, DISK.name + "/draft"
files.os = SimpleNamespace(**vars(os) | {"mkdir": lambda _: None})


def conversation(data):
    for name in files.names():
        files.remove(name)
    stored = store.Store(BOARD)
    output = SimpleNamespace(
        blocks_us=0, busy_us=0, least_frame_us=0, waits_for_want_of_memory=False
    )
    app = App(BOARD, stored, output, SimpleNamespace(feed=lambda: None), seed=1)
    app.understudy = None
    app.press("clear")  # the idle show would spend most of the run looking ahead
    wire = link.Link("slot", "running", stored, BOARD, app)
    port = wire.port
    port.inbox += data + b"\r#last stored\r"
    for frame in range(MOST_FRAMES):
        wire.poll(FRAME_MS)
        app._pass_time(FRAME_MS)
        app.stage.update(frame * FRAME_MS)
        if not port.inbox and wire.dialogue.idle():
            break
    assert port.sent.splitlines()[-1].startswith(b"#last ok {")
    assert b"failed with" not in port.sent
    # What was stored must be taken again at the next boot.
    assert store.Store(BOARD).all_notices() == []


def body(data):
    """In pieces of three characters, so that counts and prefixes are cut."""
    pieces = [data[at : at + 3] for at in range(0, len(data), 3)]
    pattern, reader = Pattern(40, 9, rules.parse("/2/200"), pieces), RunReader()
    try:
        pattern.check()
    except MistakeError:
        return
    reader.start(pattern)
    while state := reader.next_run(0):
        x, y, count = reader.cursor[:3]
        assert 0 <= x < x + count <= 40 and 0 <= y < 9 and 0 < state < 200


TARGETS = {
    "link": (
        conversation,
        [
            b"send 3x3 bo$2bo$3o!\rget\rstatus",
            b"#a save a 3x1 /2/30 AB\r#b more pA!\rpatterns\rpattern a\rdelete a",
            b"set edges=infinite window=follow\rsend 90x40 HighLife 90o39$o!\rstatus\rget\rcells",
            b"set speed=0.5 rule=B2/S34H rules=Seeds,/2/3 locked=run\rset rule=default",
            b"set rules=B2-a/S12,2k/3/4 teach_rule=current mode=teach\rpress rule\rset rule=W30",
            b"set mode=teach edges=klein\rget\rsend 1x1 345/2/4 C!\rget",
            b"flip 3 4\rpress step\rpress back\rpress rule\rswitches\rpicture",
            b"playlist new\ritem soup - 2 B2/S HI\ritem mode nim 2\rplaylist save\rplaylist",
            b"save a 1x1 o\rtitle Zo%C3%AB\rmore !\rtitles\rseed\rrecall\rchoose rule /2/3",
            b"set palette=ff0000,00ff00,0000ff drawing=drop\rflip 0 0\rsleep\rwake\rmodes",
            b"help\rdescription\rseb\x08t\r\x00",
        ],
    ),
    "pattern": (body, [b"bo$2bo$3o!", b"2.A3pB2$39.vX!"]),
}
