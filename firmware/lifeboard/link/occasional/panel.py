"""The requests that look at the panel and work it, as a person in front of it would."""

from binascii import b2a_base64, hexlify

from micropython import const

from lifeboard.config import settings
from lifeboard.config.values import Choice, Number
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_PIECE = const(120)  # cells of the picture on each data line


def do_picture(requests: "Requests") -> "Reply":
    canvas, palette, fade_ms = requests.app().stage.picture()
    colours = hexlify(palette[: 3 * 256]).decode()
    # The copy is in pieces, for which even a broken-up heap has room.
    for piece in [bytes(canvas[at : at + _PIECE]) for at in range(0, len(canvas), _PIECE)]:
        yield b2a_base64(piece).decode().strip()
    yield {"palette": colours, "fade_ms": fade_ms}


def do_switches(requests: "Requests") -> "Reply":
    switches = requests.app().context.switches
    for y in range(switches.height):
        yield "".join([".o"[switches.get(x, y)] for x in range(switches.width)])
    yield {}


def do_flip(requests: "Requests", *place: str) -> "Reply":
    board = requests.board()
    across, down = Number(0, board.width - 1), Number(0, board.height - 1)
    requests.app().flip(
        across.check("x", across.read(place[0])), down.check("y", down.read(place[1]))
    )
    yield {}


def do_press(requests: "Requests", name: str) -> "Reply":
    name = Choice(settings.CONTROLS).check("control", name)
    if name in requests.store.settings["locked"]:
        raise MistakeError(name, "that control is locked. See the setting `locked`.")
    requests.app().press(name)
    yield {}
