"""The `backup` and `restore` commands."""

from pathlib import Path

import click

from lifeboard.board.chips import PC
from lifeboard_tools.cli.flash import chip_option, erase_option, show_power, uf2_option
from lifeboard_tools.cli.port import open_panel, port_option
from lifeboard_tools.device import backup as backups
from lifeboard_tools.device import mode_files, progress
from lifeboard_tools.device.backup_format import Backup
from lifeboard_tools.device.flash import flash
from lifeboard_tools.device.ports import find_port
from lifeboard_tools.device.restore import apply
from lifeboard_tools.device.walls import is_a_wall
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.wall import own_modes


@click.command()
@click.argument("file", type=Path)
@port_option
def backup(file: Path, port: str | None) -> None:
    """Write the panel's description, settings, patterns, playlist and own modes to a file."""
    with open_panel(port) as panel:
        taken, notices = backups.take(panel)
        if not panel.knows("modes"):
            progress.say(
                "This firmware cannot send modes of your own, so any that the board has are not "
                "in the backup. To include them, run `lifeboard flash` and back up again."
            )
    for notice in notices:
        click.echo(f"Notice: {notice}", err=True)
    if kept := backups.write(taken, file, keep_previous=bool(notices)):
        click.echo(f"This backup may hold less than the previous one, which is kept as {kept}.")
    click.echo(f"Backed up {taken.description.board.name} to {file} ({_counts(taken)}).")


def _counts(taken: Backup) -> str:
    counts = [f"stored settings: {len(taken.settings)}", f"patterns: {len(taken.patterns)}"]
    if taken.playlist:
        counts.append(f"playlist items: {len(taken.playlist)}")
    if taken.own_modes:
        counts.append(f"files of own modes: {len(taken.own_modes)}")
    return ", ".join(counts)


@click.command()
@click.argument("file", type=Path)
@port_option
@chip_option
@uf2_option
@erase_option
@click.option(
    "--data",
    type=Path,
    metavar="DIR",
    help="The data folder of a `lifeboard run` wall that is to get the backup's own modes.",
)
def restore(
    file: Path,
    port: str | None,
    chip: str | None,
    uf2: Path | None,
    allow_erase: bool,
    data: Path | None,
) -> None:
    """Flash a spare board, and give it all that a backup holds."""
    saved = backups.read(file)
    if port and is_a_wall(port):  # which keeps its own description
        if saved.own_modes:
            with open_panel(port) as wall:
                own_modes.restore(saved.own_modes, wall, port, data, progress.say)
    elif data:
        raise LifeboardError(
            "--data is for a wall of `lifeboard run`, and none answers. Give its address with "
            "--port, or leave out --data to restore a board."
        )
    elif saved.description.board.chip == PC:
        if chip or uf2 or allow_erase:
            raise LifeboardError(
                "A wall's backup says nothing of wiring, so it cannot flash a board. Run "
                "`lifeboard flash` first, and then restore with no --chip, --uf2 or --allow-erase."
            )
        port = find_port(port)
        _say_what_a_board_keeps(saved, port)
    else:
        modes = mode_files.on_disk(saved.own_modes)
        port = flash(port, saved.description, uf2, show_power, chip, allow_erase, modes).port
    progress.say("Restoring settings and patterns")
    with open_panel(port) as panel:
        apply(saved, panel, progress.say)
    name = saved.description.board.name
    click.echo(f"Restored the backup of {name}. The panel is running on {port}.")


def _say_what_a_board_keeps(of_a_wall: Backup, port: str) -> None:
    with open_panel(port) as panel:
        panel.status()  # which refuses a blank board
    progress.say("This is a wall's backup, so the board keeps its firmware and description.")
    if of_a_wall.own_modes:
        progress.say(
            "Left out your own modes. To add them, go to `board` in the wall's data folder, type "
            "`mpremote cp -r modes : + reset`, and restore again."
        )
