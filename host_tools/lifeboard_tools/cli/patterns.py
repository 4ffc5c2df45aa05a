"""Patterns to and from a panel: `send`, `get` and `patterns`."""

from pathlib import Path

import click

from lifeboard_tools import patterns
from lifeboard_tools.cli.port import connect, port_option, running_status
from lifeboard_tools.device.link import Link
from lifeboard_tools.patterns import rules, wire
from lifeboard_tools.patterns.panel import Panel


def _panel(link: Link) -> Panel:
    status = running_status(link)
    # `send` enters Life, whose edges are the setting's. Another mode may report its own.
    edges = link.request("set").values["edges"]
    return Panel(status["width"], status["height"], edges, status.get("shape") == "honeycomb")


@click.command()
@click.argument("source", metavar="PATTERN")
@click.option("--save", is_flag=True, help="Also keep it, in the idle show.")
@click.option("--name", metavar="NAME", help="Save it as this.  [default: the file's name]")
@port_option
def send(source: str, save: bool, name: str | None, port: str | None) -> None:
    """Start Life on the panel from a file, - for standard input, or a name from the library."""
    if name is not None and not save:
        raise click.UsageError("--name goes with --save.")
    if save:
        if name is None and not (name := wire.name_from(Path(source).stem)):
            raise click.UsageError("This pattern needs a name to be saved: add --name NAME.")
        wire.check_name(name)
    pattern = patterns.load(source)
    with connect(port) as link:
        packed = wire.pack(_panel(link).frame(pattern))
        for request in packed.requests("send"):
            link.request(request)
        click.echo(f"Sent {len(pattern.cells)} live cells.", err=True)
        if save:
            for request in packed.requests(f"save {name}"):
                link.request(request)
            click.echo(f"Saved as {name}.", err=True)


@click.command()
@click.option(
    "--format", "style", type=click.Choice(patterns.FORMATS), default="cells", show_default=True
)
@port_option
def get(style: str, port: str | None) -> None:
    """Print the panel's grid."""
    with connect(port) as link:
        reply = link.request("get")
        panel = _panel(link)
    rule, generation = reply.values["rule"], reply.values["generation"]
    if rules.split(rule)[0].states > 10 and any("9" in row for row in reply.lines):
        click.echo("The panel reports state 9 and all higher ones as 9.", err=True)
    picture = panel.picture(reply.lines, rule, style)
    click.echo(patterns.write(picture, style, generation=generation))


@click.command("patterns")
@click.option("--delete", "name", metavar="NAME", help="Delete this one.")
@port_option
def saved_patterns(name: str | None, port: str | None) -> None:
    """List the patterns saved on the panel, or delete one."""
    request = "patterns" if name is None else f"delete {wire.check_name(name)}"
    with connect(port) as link:
        lines = link.request(request).lines
    if lines:
        click.echo("\n".join(lines))
    elif name is None:
        click.echo("No patterns are saved. `lifeboard send PATTERN --save` adds one.", err=True)
    else:
        click.echo(f"Deleted {name}.", err=True)
