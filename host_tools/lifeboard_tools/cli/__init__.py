"""The `lifeboard` command. Its command line is public, and these modules are internal."""

from typing import Any

import click

from lifeboard import VERSION
from lifeboard_tools.cli.backup import backup, restore
from lifeboard_tools.cli.bench import bench
from lifeboard_tools.cli.boards import boards
from lifeboard_tools.cli.bringup import calibrate, doctor
from lifeboard_tools.cli.census import census
from lifeboard_tools.cli.controls import press, sleep, wake
from lifeboard_tools.cli.convert import convert
from lifeboard_tools.cli.evolve import evolve
from lifeboard_tools.cli.flash import flash
from lifeboard_tools.cli.game import game
from lifeboard_tools.cli.image import image
from lifeboard_tools.cli.kit import kit
from lifeboard_tools.cli.patterns import get, saved_patterns, send
from lifeboard_tools.cli.playlist import playlist
from lifeboard_tools.cli.run import run
from lifeboard_tools.cli.settings import set_settings
from lifeboard_tools.cli.setup import setup
from lifeboard_tools.cli.sim import sim
from lifeboard_tools.cli.status import status
from lifeboard_tools.errors import LifeboardError


class _Commands(click.Group):
    """The group of subcommands, which shows a user's mistake without a traceback."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows click would expand the star of `game "*"` into file names.
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if error.possibilities:
                raise
            ctx.fail(f"{error.message} Options go after the command: `lifeboard status --port P`.")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LifeboardError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="lifeboard")
def main() -> None:
    """Conway's Life on a wall of switches and LEDs."""


main.add_command(setup)
main.add_command(boards)
main.add_command(flash)
main.add_command(image)
main.add_command(run)
main.add_command(sim)
main.add_command(evolve)
main.add_command(census)
main.add_command(convert)
main.add_command(send)
main.add_command(get)
main.add_command(set_settings)
main.add_command(status)
main.add_command(saved_patterns)
main.add_command(playlist)
main.add_command(press)
main.add_command(sleep)
main.add_command(wake)
main.add_command(backup)
main.add_command(restore)
main.add_command(bench)
main.add_command(kit)
main.add_command(doctor)
main.add_command(calibrate)
main.add_command(game)
