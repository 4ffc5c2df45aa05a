"""`lifeboard playlist`, and its subcommands. Items are numbered from 1, as they are listed."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import click

from lifeboard.config.settings import MODES
from lifeboard.playlist.item import Item
from lifeboard.system.mistakes import guess, suggest
from lifeboard_tools import playlists
from lifeboard_tools.cli.extra_words import AdvisingCommand
from lifeboard_tools.cli.port import open_panel, port_option
from lifeboard_tools.device.calls.playlist import UnplayableError
from lifeboard_tools.device.calls.saved import Saved, matching, pick
from lifeboard_tools.device.client import Client
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns import library, wire

_USUAL_SECONDS = 60
_USE_QUOTES = 'Put quotes round a name or a caption that has spaces, as in --caption "A glider".'


def _number(typed: str) -> int:
    """An item's number. Whether the playlist has such an item is not yet known."""
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise click.BadParameter(
            f"{typed[:60]!r} is not a number. `lifeboard playlist` shows each item's."
        )
    return int(typed)


class _Subcommands(click.Group):
    """Answers a guess such as `playlist list` or `playlist delete` with the choices."""

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.commands and not ctx.resilient_parsing:
            ctx.fail(
                f"There is no `playlist {name[:60]}`. {suggest(name, self.commands)} "
                "To list the items, type only: lifeboard playlist"
            )
        return super().get_command(ctx, name)


@click.group(cls=_Subcommands, invoke_without_command=True)
@port_option
@click.pass_context
def playlist(context: click.Context, port: str | None) -> None:
    """List what the panel plays when it is left alone, or change that."""
    if context.invoked_subcommand is None:
        with open_panel(port) as panel:
            _show(panel, panel.playlist())


@playlist.command(cls=AdvisingCommand, advice=_USE_QUOTES)
@click.argument("what")
@click.option("--saved", is_flag=True, help="Look only among the panel's saved patterns.")
@click.option(
    "--seconds",
    metavar="N",
    default=str(_USUAL_SECONDS),
    show_default=True,
    help="Play it this long.",
)
@click.option("--rule", metavar="RULE", help="Play it under this rule.")
@click.option("--caption", metavar="TEXT", help="Spell this on the wall first.")
@click.option("--at", type=_number, metavar="N", help="Make it item N, and not the last.")
@port_option
def add(
    what: str,
    saved: bool,
    seconds: str,
    rule: str | None,
    caption: str | None,
    at: int | None,
    port: str | None,
) -> None:
    """Add an item.

    WHAT is `soup`, a mode, a pattern from the library, or failing those the name or title of a
    saved pattern.
    """
    with _editing(port) as (panel, items):
        kind, name = ("saved", pick(what, panel.saved()).name) if saved else _find(what, panel)
        item = playlists.make_item(kind, name, seconds, rule, caption)
        items.insert(len(items) if at is None else _index(at, len(items) + 1), item)


@playlist.command()
@click.argument("numbers", metavar="N...", type=_number, nargs=-1, required=True)
@port_option
def remove(numbers: tuple[int, ...], port: str | None) -> None:
    """Remove the items with these numbers."""
    with _editing(port) as (_, items):
        gone = {_index(number, len(items)) for number in numbers}
        items[:] = [item for index, item in enumerate(items) if index not in gone]


@playlist.command()
@click.argument("number", metavar="N", type=_number)
@click.argument("to", type=_number)
@port_option
def move(number: int, to: int, port: str | None) -> None:
    """Make item N the item numbered TO."""
    with _editing(port) as (_, items):
        old, new = _index(number, len(items)), _index(to, len(items))
        items.insert(new, items.pop(old))


@playlist.command()
@port_option
def clear(port: str | None) -> None:
    """Remove every item, which brings back the usual idle show."""
    with _open(port) as panel:
        panel.store_playlist([])
        _show(panel, [])


@playlist.command()
@click.argument("order", type=click.Choice(("listed", "shuffled"), case_sensitive=False))
@port_option
def order(order: str, port: str | None) -> None:
    """Play the items as they are listed, or shuffled."""
    with _open(port) as panel:
        items = panel.playlist()
        panel.change_settings([f"playlist_order={order}"])
        _show(panel, items)


def _open(port: str | None) -> AbstractContextManager[Client]:
    """Open the panel, whether --port came after the subcommand or before it."""
    group = click.get_current_context().parent
    return open_panel(port or (group.params["port"] if group else None))


@contextmanager
def _editing(port: str | None) -> Iterator[tuple[Client, list[Item]]]:
    """Yield the panel and a list of its items, and then store and show what that has become."""
    with _open(port) as panel:
        before = panel.playlist()
        items = list(before)
        yield panel, items
        try:
            panel.store_playlist(items)
        except UnplayableError as error:
            raise _with_remedy(error, before, items) from None
        _show(panel, items)


def _with_remedy(error: UnplayableError, before: list[Item], items: list[Item]) -> LifeboardError:
    """Name the stored items that block a change, by their listed numbers, and say what to type."""
    why_of = {id(items[index]): why for index, why in error.refusals.items()}
    in_way = {index: why_of[id(item)] for index, item in enumerate(before) if id(item) in why_of}
    if len(in_way) < len(why_of):  # the new item is at fault
        return error
    kept = set(map(id, items))
    removed = [index for index, item in enumerate(before) if id(item) not in kept]
    numbers = " ".join(str(index + 1) for index in sorted([*in_way, *removed]))
    return LifeboardError(
        f"{UnplayableError(before, in_way)}\n"
        f"To go on without {'it' if len(in_way) == 1 else 'them'}, "
        f"{'type' if removed else 'first type'}: lifeboard playlist remove {numbers}"
    )


def _index(number: int, places: int) -> int:
    if not 1 <= number <= places:
        remedy = f"Give a number from 1 to {places}." if places else "It is empty."
        raise LifeboardError(f"The playlist has no place {number}. {remedy}")
    return number - 1


def _find(what: str, panel: Client) -> tuple[str, str | None]:
    """The kind and name of the item that a word stands for."""
    saved = panel.saved()
    if library.yields_to_saved(what) and matching(what, saved):
        return "saved", pick(what, saved).name
    if (known := library.name_of(what)) not in (None, *library.ON_BOARD):
        for copy in saved:  # as `lifeboard send --save` names it, however it is typed here
            if copy.name == known:
                return "saved", copy.name
    if built_in := _built_in(what.strip()):
        for hidden in matching(what, saved):
            click.echo(
                f"The panel also has a saved pattern called {hidden.label}. To add that one, "
                f"type: lifeboard playlist add --saved {hidden.name}",
                err=True,
            )
        return built_in
    if not matching(what, saved):
        raise _not_found(what, saved)
    return "saved", pick(what, saved).name


def _not_found(what: str, saved: list[Saved]) -> LifeboardError:
    """Say how to add a file, or else what may have been meant."""
    if os.path.isfile(what) and (name := wire.name_from(Path(what).stem)):
        return LifeboardError(
            f"{what} is a file, and a playlist holds only what is on the panel. Type:\n"
            f'  lifeboard send "{what}" --save\n'
            f"  lifeboard playlist add --saved {name}"
        )
    known = ["soup", *MODES, *library.NAMES, *(one.label for one in saved)]
    return LifeboardError(
        f"The panel has nothing called {what[:60]!r}. {guess(what, known)}Give soup, a mode "
        f"({', '.join(MODES)}), a name from `lifeboard convert --list`, or one from "
        "`lifeboard patterns`."
    )


def _built_in(word: str) -> tuple[str, str | None] | None:
    if word.lower() == "soup":
        return "soup", None
    if word.lower() in MODES or word.endswith(".py"):
        return "mode", word
    return ("library", word) if library.name_of(word) else None


def _show(panel: Client, items: list[Item]) -> None:
    if not items:
        click.echo("There is no playlist. `lifeboard playlist add glider` starts one.", err=True)
        return
    title_of = {one.name: one.title for one in panel.saved()}
    passed_over = playlists.passed_over(panel.status()["notices"])
    for number, item in enumerate(items, start=1):
        title = title_of.get(item.name) if item.kind == "saved" else None
        parts = [playlists.describe(item, title), f"{item.seconds} s"]
        if item.rule:
            parts.append(f"rule {item.rule}")
        if item.caption:
            parts.append(f'"{item.caption}"')
        click.echo(f"{number}. {', '.join(parts)}")
        if why := passed_over.get(number - 1):
            click.echo(f"   It is passed over. {why}")
    if panel.settings().get("playlist_order") == "shuffled":
        click.echo("The order is shuffled.")
