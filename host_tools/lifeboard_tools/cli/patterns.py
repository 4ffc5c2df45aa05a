"""Patterns to and from a panel: `send`, `get` and `patterns`."""

import os
from contextlib import ExitStack
from pathlib import Path

import click

from lifeboard.life.pattern_limits import is_pattern_name
from lifeboard_tools import patterns
from lifeboard_tools.cli.convert import FORMATS
from lifeboard_tools.cli.extra_words import AdvisingCommand
from lifeboard_tools.cli.port import open_panel, port_option
from lifeboard_tools.device import titles
from lifeboard_tools.device.calls.basics import ShortOfMemoryError
from lifeboard_tools.device.calls.saved import Saved, matching, pick
from lifeboard_tools.device.client import Client
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import library, wire

_GIVE_A_NAME = (
    'Put quotes round a name that has spaces, as in "Ann Lee". '
    "To save a pattern under a name, give --save --name and then the name."
)
_USE_DELETE = 'To delete a pattern, give --delete and its name, as in --delete "Ann Lee".'


@click.command(cls=AdvisingCommand, advice=_GIVE_A_NAME)
@click.argument("source", metavar="PATTERN")
@click.option("--saved", is_flag=True, help="Look only among the panel's saved patterns.")
@click.option("--save", is_flag=True, help="Also keep it, in the idle show.")
@click.option("--name", metavar="NAME", help="Save it as this.  [default: the file's name]")
@port_option
def send(source: str, saved: bool, save: bool, name: str | None, port: str | None) -> None:
    """Start Life on the panel from a pattern.

    PATTERN is a file, - for standard input, a name from the library, or failing those the name
    or title of a pattern that is saved on the panel.
    """
    if name is not None:
        if not save:
            raise click.UsageError("--name goes with --save.")
        if not is_pattern_name(name):
            titles.check(name)  # before a board is looked for
    if saved:
        with open_panel(port) as panel:
            _send_saved(panel, pick(source, _listed(panel)), save, name)
        return
    if save and name is None and not wire.name_from(Path(source).stem):
        raise click.UsageError("This pattern needs a name to be saved: add --name NAME.")
    try:
        pattern = patterns.load(source)
    except patterns.NoSuchPatternError as no_file:
        with ExitStack() as stack:
            try:
                panel = stack.enter_context(open_panel(port))
                found = pick(source, _listed(panel))
            except LifeboardError as not_saved:
                raise LifeboardError(f"{no_file}\n{not_saved}") from None
            _send_saved(panel, found, save, name)
        return
    with open_panel(port) as panel:
        if namesake := _saved_namesake(source, panel):
            _send_saved(panel, namesake, save, name)
            return
        sent = panel.send(pattern)
        for warning in sent.warnings:
            click.echo(warning, err=True)
        click.echo(f"Sent {len(pattern.cells)} live cells.", err=True)
        if save:
            _save(panel, name or wire.name_from(Path(source).stem), sent.packed)
        if source != "-":
            _mention_hidden(panel, source, sent.packed)


def _listed(panel: Client) -> list[Saved]:
    """The panel's saved patterns, with their titles if it has the memory to give them."""
    try:
        return panel.saved()
    except ShortOfMemoryError:
        click.echo("The board is too short of memory to give titles, so use names.", err=True)
        return panel.saved(with_titles=False)


def _saved_namesake(source: str, panel: Client) -> Saved | None:
    """The saved pattern that comes before the library's of this name, if there is one."""
    if os.path.isfile(source) or not library.yields_to_saved(source):
        return None
    saved = _listed(panel)
    return pick(source, saved) if matching(source, saved) else None


def _send_saved(panel: Client, saved: Saved, save: bool, name: str | None) -> None:
    packed = panel.saved_pattern(saved.name)
    panel.send_packed(packed)
    click.echo(f"Playing the saved pattern {saved.label}.", err=True)
    if name is not None:
        _save(panel, name, packed)
    elif save:
        click.echo("It is saved already. To save a copy, add --name NAME.", err=True)


def _save(panel: Client, name: str, packed: wire.Packed) -> None:
    """A name that a board can use as it stands is just that. Any other is a title."""
    save = panel.save_named if is_pattern_name(name) else panel.save_titled
    click.echo(save(name, packed), err=True)


def _mention_hidden(panel: Client, source: str, sent: wire.Packed) -> None:
    """Say so if a file or the library has hidden a different, saved pattern of the same name."""
    for hidden in matching(source, _listed(panel)):
        if panel.saved_pattern(hidden.name) != sent:
            click.echo(
                f"The panel also has a saved pattern called {hidden.label}. To play that one, "
                f"type: lifeboard send --saved {hidden.name}",
                err=True,
            )


@click.command()
@click.option("--format", "style", type=click.Choice(FORMATS), default="cells", show_default=True)
@click.option("--seed", is_flag=True, help="Give generation 0 of the present run.")
@port_option
def get(style: str, seed: bool, port: str | None) -> None:
    """Print the panel's grid, or as RLE or an apgcode the whole pattern."""
    with open_panel(port) as panel:
        export = panel.export(style, seed)
    for warning in export.warnings:
        click.echo(warning, err=True)
    click.echo(export.text)


@click.command("patterns", cls=AdvisingCommand, advice=_USE_DELETE)
@click.option("--delete", "name", metavar="NAME", help="Delete the one with this name or title.")
@port_option
def saved_patterns(name: str | None, port: str | None) -> None:
    """List the patterns saved on the panel, or delete one."""
    if name is not None:
        _delete(name, port)
        return
    with open_panel(port) as panel:
        listed = _listed(panel)
    for one in listed:
        line = f"{one.name} {one.width}x{one.height} {one.rule or '-'}"
        click.echo(f"{line} {one.title}" if one.title else line)
    if not listed:
        click.echo("No patterns are saved. `lifeboard send PATTERN --save` adds one.", err=True)


def _delete(typed: str, port: str | None) -> None:
    if not is_pattern_name(typed):
        titles.check(typed)  # before a board is looked for
    with open_panel(port) as panel:
        found = pick(typed, _listed(panel))
        if titles.tidy(typed) not in (found.name, found.title):  # a near miss must lose nothing
            raise LifeboardError(
                f"The panel has no saved pattern called {typed!r}. Did you mean {found.label}?"
            )
        try:
            items = panel.playlist() if panel.knows("playlist") else []
        except ShortOfMemoryError:  # delete it all the same, since that may free the memory
            items = []
        panel.delete(found.name)
    click.echo(f"Deleted {found.label}.", err=True)
    numbers = [
        str(number)
        for number, item in enumerate(items, start=1)
        if (item.kind, item.name) == ("saved", found.name)
    ]
    if numbers:
        click.echo(
            "The playlist still names it. To take it out, type: "
            f"lifeboard playlist remove {' '.join(numbers)}",
            err=True,
        )
