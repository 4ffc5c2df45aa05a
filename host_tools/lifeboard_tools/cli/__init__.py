"""The `lifeboard` command."""

from typing import Any

import click

from lifeboard import VERSION
from lifeboard_tools.cli.boards import boards
from lifeboard_tools.cli.sim import sim
from lifeboard_tools.errors import LifeboardError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LifeboardError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="lifeboard")
def main() -> None:
    """Conway's Life on a wall of switches and LEDs."""


main.add_command(boards)
main.add_command(sim)
