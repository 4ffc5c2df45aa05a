"""`lifeboard set`."""

import re

import click

from lifeboard_tools.cli.port import open_panel, port_option
from lifeboard_tools.device import typed
from lifeboard_tools.device.link import assignment

_CHANGE = re.compile(r" *(?P<name>[A-Za-z0-9_]+) *=(?P<value>[^=\x00-\x1f]*)")


def _for_the_link(change: str) -> str:
    """Turn KEY=VALUE, as typed, into the form that the link takes."""
    if not (match := _CHANGE.fullmatch(change)):
        raise click.UsageError(
            f"{change[:60]!r} is not KEY=VALUE. Write it with no spaces, as in speed=2 or "
            'locked=run,clear, or else in quotes, as in "rule=Star Wars". '
            "To list the settings, type only: lifeboard set"
        )
    return typed.change(match["name"], match["value"])


@click.command("set")
@click.argument("changes", metavar="[KEY=VALUE]...", nargs=-1)
@port_option
def set_settings(changes: tuple[str, ...], port: str | None) -> None:
    """Store settings on the panel, or list them all.

    Write a list with commas, as in locked=run,clear. The value `default` forgets a setting.
    """
    assignments = [_for_the_link(change) for change in changes]
    with open_panel(port) as panel:
        values = panel.change_settings(assignments) if assignments else panel.settings()
    for key, value in sorted(values.items()):
        click.echo(assignment(key, value))
