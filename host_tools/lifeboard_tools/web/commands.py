"""What the page's forms ask of a board. Each command is a list: its name, and then its values."""

from typing import Any

from lifeboard.playlist.item import Item
from lifeboard_tools import playlists
from lifeboard_tools.device import typed
from lifeboard_tools.device.calls.playlist import UnplayableError
from lifeboard_tools.device.client import Client
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.wire import Packed
from lifeboard_tools.web import keeping, rule_words

UNKNOWN = "This board cannot do what the page asked. Reload the page."
CHANGE_LISTS = ("save", "delete", "playlist")  # the saved patterns, or the playlist

_NO_SUCH_RULE = "This mode has no such rule. Choose again."
_RULE_LOCKED = "The rule is locked, in Settings."
_BOTH_STORED = "The board has stored this choice, as the setting boids_switches."


def do(client: Client, command: list[Any]) -> dict[str, Any]:
    """Carry out a command. The reply may have something `said`, or what the user must decide."""
    match command:
        case ["set", str(name), str(text)]:
            client.change_settings([typed.change(name, text)])
        case ["choose", "mode", str(name)]:
            client.choose("mode", name)
        case ["choose", "rule", str(name)]:
            return {"said": _choose_rule(client, name)}
        case ["play", str(name)]:
            client.play_saved(name)
            run_if_paused(client)
        case ["save", str(title)]:
            return keeping.save(client, title)
        case ["save", str(title), seed]:
            return {"said": client.save_titled(title, _packed(seed))}
        case ["delete", str(name)]:
            client.delete(name)
        case ["recall", bool(levers)]:
            _recall(client, levers)
        case ["playlist", list(items)]:
            return {"unplayable": _store_playlist(client, list(map(_item, items)))}
        case ["stay"]:
            _stay(client)
        case ["sleep"]:
            client.sleep()
        case ["wake"]:
            client.wake()
        case _:
            raise LifeboardError(UNKNOWN)
    return {}


def run_if_paused(client: Client) -> None:
    if client.status().get("paused") and "run" not in client.settings()["locked"]:
        client.press("run")


def _choose_rule(client: Client, name: str) -> str:
    """Change the running mode's rule, and return a sentence if that had to store a setting."""
    mode, settings = client.running_status()["mode"], client.settings()
    if "rule" in settings["locked"]:
        raise LifeboardError(_RULE_LOCKED)
    if mode == "life":  # the only one that takes a rule by name
        client.choose("rule", name)
        return ""
    options = rule_words.options_of(mode, settings)
    if name not in options:
        raise LifeboardError(_NO_SUCH_RULE)
    if (mode, name) == ("boids", "both") and settings["boids_switches"] != name:
        client.change_settings(["boids_switches=both"])  # or the control never comes to it
        return _BOTH_STORED
    _press_rule_until(client, name, most_presses=len(options))
    return ""


def _press_rule_until(client: Client, name: str, most_presses: int) -> None:
    """Press the rule control until a rule comes. If it does not, stop where it began."""
    first = rule = client.status().get("rule")
    for presses in range(most_presses):
        if rule == name or (presses and rule == first):
            break
        client.press("rule")
        rule = client.status().get("rule")
    if rule != name:
        raise LifeboardError(_NO_SUCH_RULE)


def _recall(client: Client, levers: bool) -> None:
    if client.running_status()["mode"] not in keeping.LIFE_MODES:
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


def _packed(fields: object) -> Packed:
    match fields:
        case {
            "width": int(width),
            "height": int(height),
            "rule": str() | None as rule,
            "rle": str(rle),
        } if rle.endswith("!"):
            return Packed(width, height, rule, rle)
    raise LifeboardError(UNKNOWN)


def _store_playlist(client: Client, items: list[Item]) -> list[tuple[int, str]]:
    """Store a playlist, unless it keeps items that can no longer be played.

    Return the index of each of those, and why. A new item that cannot be played is an error.
    """
    before = [item.line() for item in client.playlist()]
    try:
        client.store_playlist(items)
    except UnplayableError as error:
        if new := {at: why for at, why in error.refusals.items() if items[at].line() not in before}:
            raise UnplayableError(items, new) from None
        return list(error.refusals.items())
    return []
