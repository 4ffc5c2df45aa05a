"""Watch a simulated board in colour, in real time."""

import time

from rich.color import Color
from rich.console import Console
from rich.live import Live
from rich.style import Style
from rich.text import Text

from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.sim.screen import on_screen, white_of
from lifeboard_tools.sim.server import Server
from lifeboard_tools.sim.simulator import Simulator

_REFRESH_S = 1 / 30
_UNLIT = Style(color="grey23")


def _picture(frame: Frame, white: int) -> Text:
    text = Text(no_wrap=True, overflow="crop")
    for row in frame.pixels:
        for colour in row:
            if any(colour):
                text.append(" ●", Style(color=Color.from_rgb(*on_screen(colour, white))))
            else:
                text.append(" ·", _UNLIT)
        text.append("\n")
    text.append(f"\n {frame.time_ms / 1000:.0f} s, {frame.current_ma:.0f} mA. Ctrl-C stops.")
    return text


def watch(server: Server, sim: Simulator) -> None:
    """Show what the server is running, until Ctrl-C."""
    white = 0
    with Live(console=Console(), auto_refresh=False) as live:
        while True:
            with server.paused():
                frame = sim.leds
            white = white_of([frame], white)
            live.update(_picture(frame, white), refresh=True)
            time.sleep(_REFRESH_S)
