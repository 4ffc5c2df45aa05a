import click

from lifeboard.life.library import PATTERNS
from lifeboard_tools import patterns
from lifeboard_tools.patterns import rules


@click.command()
@click.argument("source", metavar="PATTERN", required=False)
@click.option(
    "--format", "style", type=click.Choice(patterns.FORMATS), default="cells", show_default=True
)
@click.option("--list", "listing", is_flag=True, help="List the library's patterns instead.")
def convert(source: str | None, style: str, listing: bool) -> None:
    """Print a pattern, cropped: a file, - for standard input, or a name from the library."""
    if listing == (source is not None):
        raise click.UsageError("Give a PATTERN, or --list to see the library's.")
    if source is None:
        for name, width, height, _ in PATTERNS:
            click.echo(f"{name} {width}x{height}")
        return
    pattern = patterns.crop(patterns.load(source))
    click.echo(patterns.write(pattern, style))
    is_plain = style == "cells" and not rules.has_many_states(pattern.rule)
    if is_plain and pattern.rule not in (None, rules.LIFE):
        click.echo(f"This format drops the rule, {pattern.rule}. --format rle keeps it.", err=True)
