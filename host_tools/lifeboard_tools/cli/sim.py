"""`lifeboard sim`: its options, and which way of running they ask for."""

import random
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from lifeboard_tools import boards, patterns
from lifeboard_tools.cli import live
from lifeboard_tools.cli.extra_words import AdvisingCommand
from lifeboard_tools.cli.flash import show_warnings
from lifeboard_tools.cli.page import Page, http_port_option, listen_option, no_browser_option
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import rules
from lifeboard_tools.patterns.panel import PanelGrid
from lifeboard_tools.sim import Simulator, film, headless
from lifeboard_tools.sim.choose_engine import ENGINES
from lifeboard_tools.sim.record import write_gif

_FOR_MIRRORS = ("port", "no_browser", "listen", "http_port")
_QUICK_FRAMES = 100

_USE_OPTIONS = (
    "Give a pattern with --switches, a mode of your own with --mode-file, or a description "
    "with --board, as in: {command} --board mine.toml"
)


def _panel(description: boards.Description) -> PanelGrid:
    board = description.board
    return PanelGrid(board.width, board.height, board.defaults["edges"], board.honeycomb)


def _under_rule(description: boards.Description, rule: str | None) -> boards.Description:
    """The description, changed to start under a pattern's own rule if it names one."""
    if rule is None:
        return description
    defaults = description.values.get("defaults", {}) | {"rule": rule}
    if rule != rules.LIFE:
        defaults["mode"] = "life"  # the teaching mode has its own rule
    return boards.Description.of(description.values | {"defaults": defaults}, "--switches")


def _for_switches(source: str, panel: PanelGrid) -> patterns.CellPattern:
    """Load a pattern and place it on the panel, if switches can make it."""
    loaded = patterns.load(source)
    pattern = panel.place(loaded)
    for warning in panel.warnings(loaded):
        click.echo(warning, err=True)
    if pattern.states and rules.has_families(pattern.rule):
        click.echo("Switches have no colours, so each group of cells is given one.", err=True)
    elif pattern.states:
        raise LifeboardError(
            "The pattern has dying cells, and a switch can only make a live one. "
            "Use `lifeboard send` or `lifeboard evolve`."
        )
    return pattern


def _is_given(context: click.Context, option: str) -> bool:
    return context.get_parameter_source(option) is ParameterSource.COMMANDLINE


def _refuse_simulator_options(context: click.Context) -> None:
    for option in context.command.params:
        if _is_given(context, str(option.name)) and option.name not in _FOR_MIRRORS:
            raise click.UsageError(f"--port shows an attached board. Leave out {option.opts[0]}.")


def _save(shot: film.Film, path: Path, description: boards.Description) -> None:
    """Write the recording as a GIF."""
    part = f"the first {film.LONGEST_S} s to " if shot.cut_short else ""
    click.echo(f"Writing {part}{path}.", err=True)
    if len(shot.frames) > _QUICK_FRAMES:
        click.echo("That takes a while, and Ctrl-C now would lose it.", err=True)
    write_gif(shot.frames, path, description.board.honeycomb)


@click.command(cls=AdvisingCommand, advice=_USE_OPTIONS)
@click.option("--board", default=boards.DEFAULT, show_default=True, help="A preset or a TOML file.")
@click.option("--engine", type=click.Choice(ENGINES), default=ENGINES[0], show_default=True)
@click.option("--uf2", metavar="FILE", help="MicroPython for the rp2040 engine.")
@click.option("--seed", type=click.IntRange(0), help="Repeat a run exactly.")
@click.option("--terminal", "in_terminal", is_flag=True, help="Watch in colour, in the terminal.")
@click.option("--headless", "is_headless", is_flag=True, help="Print the grid that the LEDs show.")
@click.option("--switches", metavar="PATTERN", help="Set these switches after power-up.")
@click.option("--mode-file", type=Path, metavar="FILE.py", help="Start in a mode of your own.")
@click.option("--generations", type=click.IntRange(0, 1_000_000), help="For --headless.")
@click.option("--format", "style", type=click.Choice(patterns.FORMATS), help="For --headless.")
@click.option("--serial", type=click.IntRange(0, 65535), metavar="PORT", help="Serve USB here.")
@click.option("--blank", is_flag=True, help="Start with MicroPython alone, to be flashed.")
@click.option(
    "--record",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="OUT.gif",
    help=f"Film the balls, for the first {film.LONGEST_S} s at most.",
)
@click.option("--port", metavar="PORT", help="Mirror the board on this port, or auto, instead.")
@no_browser_option
@listen_option
@http_port_option
def sim(
    board: str,
    engine: str,
    uf2: str | None,
    seed: int | None,
    in_terminal: bool,
    is_headless: bool,
    switches: str | None,
    mode_file: Path | None,
    generations: int | None,
    style: str | None,
    serial: int | None,
    blank: bool,
    record: Path | None,
    port: str | None,
    no_browser: bool,
    listen: bool,
    http_port: int | None,
) -> None:
    """Run the real firmware on a simulated board, and play it in a browser."""
    context = click.get_current_context()
    if port is not None:
        if port.isdigit():
            raise click.UsageError("--port names an attached board. For the page, use --http-port.")
        _refuse_simulator_options(context)
    has_page = not (is_headless or in_terminal)
    if not has_page and (no_browser or listen or http_port is not None):
        raise click.UsageError(
            "--no-browser, --listen and --http-port are for the page. "
            "Leave out --headless and --terminal."
        )
    if record and not record.parent.is_dir():
        raise LifeboardError(f"There is no folder {record.parent}. Make it, or record elsewhere.")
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
    if mode_file and (blank or is_headless):
        raise click.UsageError("--mode-file goes with neither --blank nor --headless --switches.")
    page = Page(http_port, listen, no_browser) if has_page else None
    if page and port is not None:
        live.mirror(port, page)
        return
    description = boards.load(board)
    show_warnings(description)
    # Only where the page alone shows the LEDs: a program that reads them must not find letters.
    if page and serial is None and not record and not _is_given(context, "board"):
        description = description.with_defaults({"naming": "spell"})
    if mode_file:
        description = description.with_own_mode(mode_file.name)
    panel, cells = _panel(description), None
    if switches is not None:
        pattern = _for_switches(switches, panel)
        description, cells = _under_rule(description, pattern.rule), pattern.cells
    generations = generations or 0
    values = (
        headless.for_headless_run(description, generations) if is_headless else description.values
    )
    seed = random.getrandbits(30) if seed is None else seed
    start = partial(Simulator, engine=engine, seed=seed, uf2=uf2, blank=blank, mode_file=mode_file)
    shot = film.Film()
    with start(values) as simulator:
        if cells is not None:
            headless.set_switches(simulator, cells)
        if is_headless:
            rows = headless.run_until_paused(simulator, description, generations)
            style = style or "cells"
            picture = panel.picture(rows, description.board.defaults["rule"], style)
            click.echo(patterns.write(picture, style, generation=generations))
        else:
            live.run(description, simulator, serial, page, in_terminal, shot if record else None)
    if record:
        if is_headless:  # that run was too fast to watch
            with start(film.for_filming(description, generations)) as simulator:
                headless.set_switches(simulator, cells or ())
                shot = film.film_run(simulator, description.board.defaults["speed"], generations)
        _save(shot, record, description)
