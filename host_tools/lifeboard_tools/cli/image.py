"""`lifeboard image`."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import click

from lifeboard.board.chips import CHIPS
from lifeboard_tools import boards
from lifeboard_tools.cli.extra_words import AdvisingCommand
from lifeboard_tools.cli.flash import known_chip, show_power
from lifeboard_tools.device import backup as backups
from lifeboard_tools.device import progress
from lifeboard_tools.device.advice import ENTER_BOOTSEL
from lifeboard_tools.image import build, output, parts, stored

_CHIPS = [name for name, chip in CHIPS.items() if chip.port == "rp2"]
_USE_OPTIONS = (
    "Give a backup with --backup, a description with --board, and the file to write with "
    "--out, as in: {command} --board mine.toml --out class.uf2"
)


@click.command(cls=AdvisingCommand, advice=_USE_OPTIONS)
@click.option(
    "--board", help=f"A preset or a TOML file. Without it, the backup's, or else {boards.DEFAULT}."
)
@click.option(
    "--chip",
    metavar="CHIP",
    callback=known_chip,
    help=f"Only for this kind of board: {', '.join(_CHIPS)}.",
)
@click.option(
    "--uf2",
    type=Path,
    metavar="FILE",
    multiple=True,
    help="The board's MicroPython, not a download. Give two for both generations of Pico.",
)
@click.option("--backup", type=Path, metavar="FILE", help="Add all that a backup holds.")
@click.option("--out", type=Path, metavar="FILE.uf2", required=True, help="The file to write.")
def image(
    board: str | None, chip: str | None, uf2: tuple[Path, ...], backup: Path | None, out: Path
) -> None:
    """Write one UF2 file that makes any Pico a whole panel. It replaces all the board's files."""
    output.check(out, [Path(given) for given in (board, backup, *uf2) if given])
    saved = backups.read(backup) if backup else None
    if saved and board is None:
        description = saved.description.on_a_chip()
    else:
        description = boards.load(boards.DEFAULT if board is None else board)
    chosen = parts.choose(description, chip, uf2)
    description = chosen[0].description

    _warn_of_own_modes(description, saved.own_modes if saved else {})
    files = stored.files_of(replace(saved, description=description), progress.say) if saved else {}
    output.save(out, build(chosen, files))
    show_power(description)
    click.echo(f"Wrote {out}")
    for part in chosen:
        click.echo(f"  for {part.boards}, with MicroPython {part.micropython.release}")
    if not saved:
        click.echo("To put settings and patterns of your own in it, give --backup too.")
    click.echo(f"{ENTER_BOOTSEL}, and drag the file onto the drive that appears.")
    click.echo("That replaces all the files on the board, and what it had saved is lost.")


def _warn_of_own_modes(description: boards.Description, included: Collection[str]) -> None:
    defaults = description.board.defaults
    for name in sorted({defaults["mode"], *defaults["modes"]}):
        if name.endswith(".py") and name not in included:
            progress.say(f"The image leaves out your own mode {name}. Copy that to each board.")
