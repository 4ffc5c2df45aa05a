"""What the page's forms ask of a board. Each command is a list: its name, and then its values."""

from typing import Any

from lifeboard.playlist.item import Item
from lifeboard_tools import playlists
from lifeboard_tools.device import typed
from lifeboard_tools.device.client import Client
from lifeboard_tools.errors import LifeboardError

UNKNOWN = "This board cannot do what the page asked. Reload the page."
CHANGE_LISTS = ("save", "delete", "playlist")  # the saved patterns, or the playlist

_MOST_VARIANTS = 4  # that the rule control goes through, in a mode other than Life


def do(client: Client, command: list[Any]) -> str:
    """Carry out a command, and return a sentence for the user if there is anything to say."""
    match command:
        case ["set", str(name), str(text)]:
            client.change_settings([typed.change(name, text)])
        case ["choose", "mode", str(name)]:
            client.choose("mode", name)
        case ["choose", "rule", str(name)]:
            _choose_rule(client, name)
        case ["play", str(name)]:
            client.play_saved(name)
            run_if_paused(client)
        case ["save", str(title)]:
            return client.save_seed(title)
        case ["delete", str(name)]:
            client.delete(name)
        case ["recall", bool(levers)]:
            _recall(client, levers)
        case ["playlist", list(items)]:
            return _store_playlist(client, list(map(_item, items)))
        case ["stay"]:
            _stay(client)
        case ["sleep"]:
            client.sleep()
        case ["wake"]:
            client.wake()
        case _:
            raise LifeboardError(UNKNOWN)
    return ""


def run_if_paused(client: Client) -> None:
    if client.status().get("paused") and "run" not in client.settings()["locked"]:
        client.press("run")


def _choose_rule(client: Client, name: str) -> None:
    """Only Life takes a rule by name. In the other modes, the control is pressed until it comes."""
    if client.running_status()["mode"] == "life":
        client.choose("rule", name)
        return
    for _ in range(_MOST_VARIANTS):
        if client.status().get("rule") == name:
            return
        client.press("rule")
    raise LifeboardError("This mode has no such rule. Choose again.")


def _recall(client: Client, levers: bool) -> None:
    if client.running_status()["mode"] not in ("life", "teach"):
        client.choose("mode", "life")
    client.recall(levers)


def _stay(client: Client) -> None:
    """Tell the board that someone is still there, and change nothing else."""
    client.choose("mode", client.running_status()["mode"])


def _item(fields: object) -> Item:
    match fields:
        case {
            "kind": str(kind),
            "name": str(name),
            "seconds": int(seconds) | str(seconds),
            "rule": str(rule),
            "caption": str(caption),
        }:
            return playlists.make_item(kind, name, seconds, rule, caption)
    raise LifeboardError(UNKNOWN)


def _store_playlist(client: Client, items: list[Item]) -> str:
    """Store a playlist. Removing an item also drops any others that can no longer be played.

    The board refuses a list that has such an item, so two of them could never be removed in turn.
    """
    before = [item.line() for item in client.playlist()]
    if not (len(items) < len(before) and all(item.line() in before for item in items)):
        client.store_playlist(items)
        return ""
    refusals = client.draft_playlist(items)
    client.store_draft()
    return " ".join(
        f"Also removed {playlists.describe(items[at])}, which cannot be played: {refusal}"
        for at, refusal in refusals.items()
    )
