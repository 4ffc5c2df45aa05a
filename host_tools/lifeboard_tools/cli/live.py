"""The forms of `lifeboard sim` that run until Ctrl-C."""

import sys
import time
from contextlib import suppress

import click

from lifeboard_tools.boards import Description
from lifeboard_tools.cli.page import Page
from lifeboard_tools.cli.stopping import until_stopped
from lifeboard_tools.device.ports import find_port
from lifeboard_tools.sim import Simulator, terminal
from lifeboard_tools.sim.film import Film
from lifeboard_tools.sim.server import Server
from lifeboard_tools.web.attached import AttachedSource
from lifeboard_tools.web.simulated import SimulatedSource


def _warn(text: str) -> None:
    """Write to stderr, if it is still there. The board's thread must outlast a closed terminal."""
    with suppress(OSError):
        print(text, file=sys.stderr)  # click.echo would write over the picture of --terminal


def _wait() -> None:
    while True:
        time.sleep(1)


def mirror(port: str, page: Page) -> None:
    """Show an attached board on the page."""
    with until_stopped(), page.showing(AttachedSource(find_port(port))):
        _wait()


def run(
    description: Description,
    simulator: Simulator,
    serial: int | None,
    page: Page | None,
    in_terminal: bool,
    film: Film | None,
) -> None:
    """Run a simulated board in real time: on the page, in the terminal, or only on its port."""
    server = Server(simulator, serial, _warn)
    if film:
        # A board with no power sends no frames, so then the film gets a look at the balls.
        server.watchers.append(lambda frames: film.add(frames or [simulator.leds]))
    with until_stopped(), server:
        if server.url:
            click.echo(server.url)
            _warn(f"The board is on that port. Try: lifeboard status --port {server.url}")
        if page:
            with page.showing(SimulatedSource(description, simulator, server)):
                _wait()
        elif in_terminal:
            if not sys.stdout.isatty():
                _warn("The output is not a terminal, so Ctrl-C prints only the last frame.")
            terminal.watch(server, simulator)
        else:
            _wait()
