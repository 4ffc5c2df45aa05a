from pathlib import Path

import click

from lifeboard_tools.cli.flash import show_power
from lifeboard_tools.cli.port import connect, port_option
from lifeboard_tools.device import backup as backups
from lifeboard_tools.device.flash import flash
from lifeboard_tools.device.link import Link


@click.command()
@click.argument("file", type=Path)
@port_option
def backup(file: Path, port: str | None) -> None:
    """Write the panel's description, settings and patterns to a file."""
    with connect(port) as link:
        taken = backups.take(link)
    backups.write(taken, file)
    counts = f"stored settings: {len(taken.settings)}, patterns: {len(taken.patterns)}"
    click.echo(f"Backed up {taken.description.board.name} to {file} ({counts}).")


@click.command()
@click.argument("file", type=Path)
@port_option
def restore(file: Path, port: str | None) -> None:
    """Flash a spare board, and give it all that a backup holds."""
    saved = backups.read(file)
    flashed = flash(port, saved.description, on_description=show_power)
    click.echo("Restoring settings and patterns", err=True)
    with Link(flashed.port) as link:
        for reason in backups.apply(saved, link):
            click.echo(f"Left out {reason}", err=True)
    click.echo(f"Restored {saved.description.board.name}, which is running on {flashed.port}.")
