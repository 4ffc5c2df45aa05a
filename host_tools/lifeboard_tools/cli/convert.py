"""The `convert` command."""

from dataclasses import replace

import click

from lifeboard_tools import census, patterns
from lifeboard_tools.patterns import library, position, rules

FORMATS = (*patterns.FORMATS, "apgcode")


def _with_board_in_rule(pattern: patterns.CellPattern) -> patterns.CellPattern:
    """RLE has no place for MCell's board but the rule's suffix."""
    if pattern.board is None:
        return pattern
    rule, _ = rules.split(pattern.rule or rules.LIFE)
    return replace(pattern, rule=rule.name + pattern.board.suffix)


def _loss(pattern: patterns.CellPattern, style: str) -> str | None:
    """What `cells` or `json` cannot hold of this pattern."""
    is_plain = style == "cells" and not rules.has_many_states(pattern.rule)
    if is_plain and pattern.rule not in (None, rules.LIFE):
        return f"the rule, {pattern.rule}"
    if pattern.board:
        return f"the {pattern.board}"
    if pattern.origin and position.own_grid(pattern):
        return "the pattern's position on its grid"
    return None


@click.command()
@click.argument("source", metavar="PATTERN", required=False)
@click.option("--format", "style", type=click.Choice(FORMATS), default="cells", show_default=True)
@click.option("--list", "listing", is_flag=True, help="List the library's patterns instead.")
def convert(source: str | None, style: str, listing: bool) -> None:
    """Print a pattern, cropped: a file, - for standard input, or a name from the library."""
    if listing == (source is not None):
        raise click.UsageError("Give a PATTERN, or --list to see the library's.")
    if source is None:
        for name in library.NAMES:
            if known := library.find(name):
                click.echo(f"{name} {known.width}x{known.height}")
        return
    pattern = patterns.load(source)
    if pattern.caveat:
        click.echo(pattern.caveat, err=True)
    if style == "apgcode":
        click.echo(census.apgcode_of(*census.on_own_grid(pattern)))
        return
    pattern = patterns.crop(pattern)
    if style == "rle":
        click.echo(patterns.write(_with_board_in_rule(pattern), style))
        return
    click.echo(patterns.write(pattern, style))
    if loss := _loss(pattern, style):
        click.echo(f"This format drops {loss}. --format rle keeps it.", err=True)
