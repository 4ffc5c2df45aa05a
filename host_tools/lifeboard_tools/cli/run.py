"""`lifeboard run`: the firmware on this computer, and its frames on pixel controllers."""

import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from lifeboard_tools import boards, controllers, patterns, switch_boards
from lifeboard_tools.cli.extra_words import AdvisingCommand
from lifeboard_tools.cli.page import Page, http_port_option, listen_option, no_browser_option
from lifeboard_tools.cli.stopping import until_stopped
from lifeboard_tools.device.client import Client
from lifeboard_tools.wall import description as descriptions
from lifeboard_tools.wall.disk import usual_folder
from lifeboard_tools.wall.health import Health
from lifeboard_tools.wall.wall import USUAL_SERIAL_PORT, Wall, fastest_engine
from lifeboard_tools.web.streamed import StreamedSource
from lifeboard_tools.wled import menus

_USE_OPTIONS = (
    "Give each controller with --to, and any description with --board, "
    "as in: {command} --to wled://192.168.1.50"
)


def _report(sentence: str) -> None:
    """Tell the user, if that can be done. A full disk or a lost log must not stop the wall."""
    with suppress(OSError):
        click.echo(sentence, err=True)


@click.command(cls=AdvisingCommand, advice=_USE_OPTIONS)
@click.option("--board", help="A preset or a TOML file. WLED needs none.")
@click.option(
    "--to",
    "urls",
    metavar="URL",
    multiple=True,
    required=True,
    help="A controller: wled://HOST, ddp://HOST[:PORT] or sacn://HOST[:PORT]. Give one or more.",
)
@click.option(
    "--switches-from",
    metavar="PORT[@X,Y]",
    multiple=True,
    help="Take the switches of the board on this port, with its top left cell at X,Y.",
)
@click.option("--pattern", metavar="PATTERN", help="Begin with this pattern, not the idle show.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=math.inf,
    metavar="N",
    help="Stop after this long.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep settings and patterns here.  [default: your data folder]",
)
@listen_option
@no_browser_option
@http_port_option
@click.option(
    "--serial",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=f"Serve other commands here.  [default: {USUAL_SERIAL_PORT}, or any if that is busy]",
)
def run(
    board: str | None,
    urls: Sequence[str],
    switches_from: Sequence[str],
    pattern: str | None,
    seconds: float,
    data: Path | None,
    listen: bool,
    no_browser: bool,
    http_port: int | None,
    serial: int | None,
) -> None:
    """Run a wall from this computer, on WLED or other pixel controllers."""
    if math.isnan(seconds):
        raise click.BadParameter("give a number.", param_hint="--seconds")
    addresses, placements = controllers.parse(urls), switch_boards.parse(switches_from)
    first_pattern = None if pattern is None else patterns.load(pattern)
    page = Page(http_port, listen, no_browser)
    with until_stopped() as stack:
        plan = controllers.plan(addresses, None if board is None else boards.read_values(board))
        description = descriptions.for_this_computer(plan.values, board or urls[0])
        width, height = description.board.width, description.board.height
        if switch_boards.survey(placements, width, height):
            description = descriptions.with_buttons(description)
        engine, folder = fastest_engine(description.board, _report), data or usual_folder()

        lights = controllers.Controllers(plan, description.board.leds, _report)
        wall = stack.enter_context(Wall(description, engine, folder, serial, _report))
        momentary = bool(description.board.bank and description.board.bank.momentary)
        stack.enter_context(
            switch_boards.SwitchBoards(placements, width, height, momentary, wall.inputs, _report)
        )
        source = StreamedSource(description, wall.firmware, wall.inputs)
        for warning in source.send(first_pattern) if first_pattern else ():
            _report(warning)
        # Only now, since leaving darkens the LEDs, on which another wall may be running.
        stack.enter_context(lights)
        stack.enter_context(wall.sending_to(lights.send))
        _say_what_runs(wall, plan, folder)
        stack.enter_context(page.showing(source))
        wall.play(seconds, Health(Client(source.request).status, _report))


def _say_what_runs(wall: Wall, plan: controllers.Plan, folder: Path) -> None:
    board, url = wall.description.board, wall.firmware.cable.url
    source = f"WLED's limit, {menus.LEDS}" if plan.has_wled_budget else "the description's [power]"
    _report(f"{board.name} is running, on a grid of {board.width}x{board.height}.")
    _report(f"The LEDs' current budget is {board.leds.budget_ma} mA. That is set by {source}.")
    _report(f"Settings and patterns are kept in {folder}.")
    click.echo(url)
    _report(f"Other commands reach it on that port. Try: lifeboard status --port {url}")
