import re

import click

from lifeboard_tools.cli.port import connect, port_option
from lifeboard_tools.device.link import assignment


def _squeezed(change: str) -> str:
    """The board knows a rule by its letters alone, so `Day & Night` can go as one word."""
    return re.sub("[ \u2019]", "", change) if re.match("rules?=", change) else change


@click.command("set")
@click.argument("changes", metavar="[KEY=VALUE]...", nargs=-1)
@port_option
def set_settings(changes: tuple[str, ...], port: str | None) -> None:
    """Store settings on the panel, or list them all.

    Write a list with commas, as in locked=run,clear. The value `default` forgets a setting.
    """
    changes = tuple(map(_squeezed, changes))
    for change in changes:
        # The board judges keys and values. A space, though, would make two changes of one.
        if not re.fullmatch(r"\w+=[!-~]*", change, re.ASCII):
            raise click.UsageError(
                f"{change[:60]!r} is not KEY=VALUE. Write it in ASCII with no spaces, "
                "as in speed=2 or locked=run,clear."
            )
    with connect(port) as link:
        values = link.request(" ".join(["set", *changes])).values
    for key, value in sorted(values.items()):
        click.echo(assignment(key, value))
