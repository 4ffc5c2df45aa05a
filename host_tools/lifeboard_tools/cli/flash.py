"""`lifeboard flash`, and the options that `restore` shares with it."""

from pathlib import Path

import click

from lifeboard.board.chips import CHIPS
from lifeboard_tools import boards
from lifeboard_tools.cli.extra_words import USE_BOARD, AdvisingCommand
from lifeboard_tools.device import flash as flashing


def known_chip(context: click.Context, option: click.Parameter, chip: str | None) -> str | None:
    """Check the value of --chip."""
    if chip is not None and chip.lower() not in CHIPS:
        raise click.BadParameter(f"{chip} is not supported. Choose from {', '.join(CHIPS)}.")
    return chip and chip.lower()


chip_option = click.option(
    "--chip",
    metavar="CHIP",
    callback=known_chip,
    help=f"The board's chip, not the description's: {', '.join(CHIPS)}.",
)
uf2_option = click.option(
    "--uf2", type=Path, metavar="FILE", help="MicroPython for a Pico in BOOTSEL, not a download."
)
erase_option = click.option(
    "--allow-erase", is_flag=True, help="If an ESP32 needs MicroPython, erase it without asking."
)


def show_warnings(description: boards.Description) -> None:
    """Pass on what the check of a description allowed, but had doubts about."""
    for warning in description.board.warnings:
        click.echo(f"Warning: {warning}", err=True)


def show_power(description: boards.Description) -> None:
    """Say what is about to be flashed, and what it assumes of the supply."""
    show_warnings(description)
    board = description.board
    volts, supply_ma = board.leds.volts, board.leds.supply_ma
    supply = f"a {volts} V supply of {supply_ma} mA" if supply_ma else "USB power alone (500 mA)"
    click.echo(f"{board.name}: {board.width}x{board.height} on chip {board.chip}")
    click.echo(f"The LEDs' current budget is {board.leds.budget_ma} mA, which assumes {supply}.")


@click.command(cls=AdvisingCommand, advice=USE_BOARD)
@click.option("--board", help="A preset or a TOML file. Without it, the board keeps its own.")
@click.option("--port", help="Any port that mpremote takes. Without it, the board is searched for.")
@chip_option
@uf2_option
@erase_option
def flash(
    board: str | None, port: str | None, chip: str | None, uf2: Path | None, allow_erase: bool
) -> None:
    """Install or update Lifeboard on a board. Settings and saved patterns are kept."""
    description = None if board is None else boards.load(board)
    done = flashing.flash(port, description, uf2, show_power, chip, allow_erase)
    if done.plan.backup:
        click.echo(f"The main.py that was on the board is kept there as {done.plan.backup}.")
    for notice in done.status["notices"]:
        click.echo(f"Notice: {notice}", err=True)
    outcome = "is installed" if done.plan.renames else "was up to date"
    click.echo(f"Lifeboard {done.status['version']} {outcome}, and is running on {done.port}.")
