import random
import sys
import time
from contextlib import suppress
from functools import partial

import click

from lifeboard_tools import boards, patterns
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.panel import Panel
from lifeboard_tools.sim import Simulator, headless, terminal
from lifeboard_tools.sim.server import Server
from lifeboard_tools.sim.simulator import ENGINES


def _panel(description: boards.Description) -> Panel:
    board = description.board
    return Panel(board.width, board.height, board.defaults["edges"], board.honeycomb)


def _under_rule(description: boards.Description, rule: str | None) -> boards.Description:
    if rule is None:
        return description
    defaults = description.values.get("defaults", {}) | {"rule": rule}
    if rule != rules.LIFE:
        defaults["mode"] = "life"  # the teaching mode has its own rule
    return boards.Description.of(description.values | {"defaults": defaults}, "--switches")


def _for_switches(source: str, panel: Panel) -> patterns.Pattern:
    pattern = panel.place(patterns.load(source))
    if pattern.states:
        raise LifeboardError(
            "The pattern has dying cells, and a switch can only make a live one. "
            "Use `lifeboard send` or `lifeboard evolve`."
        )
    return pattern


@click.command()
@click.option("--board", default=boards.DEFAULT, show_default=True, help="A preset or a TOML file.")
@click.option("--engine", type=click.Choice(ENGINES), default=ENGINES[0], show_default=True)
@click.option("--uf2", metavar="FILE", help="MicroPython for the rp2040 engine.")
@click.option("--seed", type=click.IntRange(0), help="Repeat a run exactly.")
@click.option("--terminal", "in_terminal", is_flag=True, help="Watch in colour, in the terminal.")
@click.option("--headless", "is_headless", is_flag=True, help="Print the grid that the LEDs show.")
@click.option("--switches", metavar="PATTERN", help="Set these switches after power-up.")
@click.option("--generations", type=click.IntRange(0, 1_000_000), help="For --headless.")
@click.option("--format", "style", type=click.Choice(patterns.FORMATS), help="For --headless.")
@click.option("--serial", type=click.IntRange(0, 65535), metavar="PORT", help="Serve USB here.")
@click.option("--blank", is_flag=True, help="Start with MicroPython alone, to be flashed.")
def sim(
    board: str,
    engine: str,
    uf2: str | None,
    seed: int | None,
    in_terminal: bool,
    is_headless: bool,
    switches: str | None,
    generations: int | None,
    style: str | None,
    serial: int | None,
    blank: bool,
) -> None:
    """Run the real firmware on a simulated board."""
    if is_headless and in_terminal:
        raise click.UsageError("Choose --headless or --terminal, not both.")
    if is_headless and switches is None and serial is None:
        raise click.UsageError("--headless needs a pattern: add --switches FILE.")
    if not is_headless and (generations is not None or style):
        raise click.UsageError("--generations and --format go with --headless.")
    if is_headless and serial is not None:
        if switches is not None or generations is not None or style:
            raise click.UsageError("A --headless run ends by itself, so it cannot serve --serial.")
        is_headless = False
    if blank and (serial is None or switches is not None):
        raise click.UsageError("--blank goes with --serial, and without --switches.")
    description = boards.load(board)
    panel, cells = _panel(description), None
    if switches is not None:
        pattern = _for_switches(switches, panel)
        description, cells = _under_rule(description, pattern.rule), pattern.cells
    generations = generations or 0
    values = headless.hurried(description, generations) if is_headless else description.values
    seed = random.getrandbits(30) if seed is None else seed
    with Simulator(values, engine=engine, seed=seed, uf2=uf2, blank=blank) as simulator:
        if cells is not None:
            headless.set_switches(simulator, cells)
        if is_headless:
            rows = headless.run_until_paused(simulator, description, generations)
            style = style or "cells"
            picture = panel.picture(rows, description.board.defaults["rule"], style)
            click.echo(patterns.write(picture, style, generation=generations))
        else:
            _run_live(simulator, serial, in_terminal or serial is None)


def _run_live(simulator: Simulator, port: int | None, in_terminal: bool) -> None:
    warn = partial(click.echo, err=True)
    with suppress(KeyboardInterrupt), Server(simulator, port, warn) as server:
        if server.url:
            click.echo(server.url)
            warn(f"The board is on that port. Try: lifeboard status --port {server.url}")
        if not in_terminal:
            while True:
                time.sleep(1)
        if not sys.stdout.isatty():
            warn("The output is not a terminal, so Ctrl-C prints only the last frame.")
        terminal.watch(server, simulator)
