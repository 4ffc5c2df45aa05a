"""The `census` command."""

import json
from collections.abc import Iterator

import click

from lifeboard_tools import patterns
from lifeboard_tools.census import Findings, on_own_grid, take_census
from lifeboard_tools.outcome_words import object_in_words


def _readable(found: Findings, has_settled: bool) -> Iterator[str]:
    """Yield a heading, and a line for each kind of object."""
    total = sum(kind["count"] for kind in found.objects)
    things = f"{total:,} object{'' if total == 1 else 's'}"
    if not has_settled:
        what = f"it has {things}:" if total else "nothing is alive."
        yield f"At generation {found.generation:,}, {what}"
    elif not total:
        yield "It dies out, and leaves nothing."
    else:
        yield f"It settles into {things}:" if found.generation else f"It is made of {things}:"
    for kind in found.objects:
        yield f"  {object_in_words(kind)}"


@click.command()
@click.argument("source", metavar="PATTERN")
@click.option(
    "--generations",
    type=click.IntRange(0, 10**18),
    metavar="N",
    help="Count after exactly N.  [default: once it has settled]",
)
@click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True
)
def census(source: str, generations: int | None, style: str) -> None:
    """Run a pattern until it settles, and name the objects that it leaves.

    PATTERN is a file, - for standard input, or a name from the library.
    """
    pattern = patterns.load(source)
    if pattern.caveat:
        click.echo(pattern.caveat, err=True)
    found = take_census(*on_own_grid(pattern), generations)
    if style == "json":
        click.echo(json.dumps({"objects": found.objects, "generation": found.generation}))
    else:
        click.echo("\n".join(_readable(found, generations is None)))
