import random
import sys
from contextlib import suppress

import click

from lifeboard_tools import boards, patterns
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import Simulator, headless, terminal
from lifeboard_tools.sim.simulator import ENGINES

_LIFE = "B3/S23"


def _switch_cells(source: str, description: boards.Description) -> frozenset[tuple[int, int]]:
    pattern = patterns.load(source)
    board = description.board
    grid = f":{board.defaults['edges'][0].upper()}{board.width},{board.height}"
    if pattern.rule not in (None, _LIFE, _LIFE + grid):
        raise LifeboardError(
            f"{source} is for the rule {pattern.rule}, but this board runs {_LIFE}{grid}. "
            "Remove the rule from the file to run it anyway."
        )
    return patterns.place(pattern, board.width, board.height)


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
) -> None:
    """Run the real firmware on a simulated board."""
    if is_headless and in_terminal:
        raise click.UsageError("Choose --headless or --terminal, not both.")
    if is_headless and switches is None:
        raise click.UsageError("--headless needs a pattern: add --switches FILE.")
    if not is_headless and (generations is not None or style):
        raise click.UsageError("--generations and --format go with --headless.")
    description = boards.load(board)
    cells = _switch_cells(switches, description) if switches is not None else None
    generations = generations or 0
    values = headless.hurried(description, generations) if is_headless else description.values
    if not is_headless and not sys.stdout.isatty():
        click.echo("The output is not a terminal, so Ctrl-C prints only the last frame.", err=True)
    seed = random.getrandbits(30) if seed is None else seed
    with Simulator(values, engine=engine, seed=seed, uf2=uf2) as simulator:
        if cells is not None:
            headless.set_switches(simulator, cells)
        if is_headless:
            rows = headless.run_until_paused(simulator)
            click.echo(patterns.render(rows, style or "cells", rule=_LIFE, generation=generations))
        else:
            with suppress(KeyboardInterrupt):
                terminal.watch(simulator)
