"""Watch a simulated board in colour, in real time."""

import time

from rich.color import Color
from rich.console import Console
from rich.live import Live
from rich.style import Style
from rich.text import Text

from lifeboard_tools.sim.panel.leds import Colour, Frame
from lifeboard_tools.sim.server import Server
from lifeboard_tools.sim.simulator import Simulator

_REFRESH_S = 1 / 30
_UNLIT = Style(color="grey23")
_DIMMEST_WHITE = 12  # the eye adapts to a dim panel, but not without limit


def _on_screen(colour: Colour, white: int) -> Color:
    """LED bytes are linear light, and a screen's are not."""
    return Color.from_rgb(*(255 * min(channel / white, 1) ** (1 / 2.2) for channel in colour))


def _picture(frame: Frame, white: int) -> Text:
    text = Text(no_wrap=True, overflow="crop")
    for row in frame.pixels:
        for colour in row:
            if any(colour):
                text.append(" ●", Style(color=_on_screen(colour, white)))
            else:
                text.append(" ·", _UNLIT)
        text.append("\n")
    text.append(f"\n {frame.time_ms / 1000:.0f} s, {frame.current_ma:.0f} mA. Ctrl-C stops.")
    return text


def watch(server: Server, sim: Simulator) -> None:
    """Show what the server is running, until Ctrl-C."""
    white = _DIMMEST_WHITE
    with Live(console=Console(), auto_refresh=False) as live:
        while True:
            with server.paused():
                frame = sim.leds
            white = max(white, *frame.data)
            live.update(_picture(frame, white), refresh=True)
            time.sleep(_REFRESH_S)
