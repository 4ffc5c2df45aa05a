"""The requests that replace the playlist. A new one is drafted, and then stored whole."""

import gc

from lifeboard.config.values import Choice
from lifeboard.link.job import Job
from lifeboard.playlist import item, stored
from lifeboard.playlist.cue import Cue, Entry, from_library
from lifeboard.system import memory
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lifeboard.app import App
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_OWN_CODE_BYTES = 3072  # this module's, and what it imports. The link will have that back.


def do_playlist(requests: "Requests", action: str) -> "Reply":
    if Choice(("new", "save")).check("playlist", action) == "new":
        requests.draft = []
    else:
        items, requests.draft = _draft(requests, "playlist"), None
        yield from Job(_replace, requests.maybe_app, items).wait()
        gc.collect()  # writing has held the panel up already
    yield {}


def do_item(requests: "Requests", *words: str) -> "Reply":
    """An item that is refused leaves the draft as it was."""
    draft = _draft(requests, "item")
    if len(draft) >= item.MAX_ITEMS:
        raise MistakeError("item", f"a playlist has at most {item.MAX_ITEMS}.")
    new = item.parse(words)
    yield from Job(_with_room, requests.maybe_app, lambda: _check(requests, new)).wait()
    draft.append(new)
    yield {}


def _with_room(app: "App | None", work: "Callable[[], None]") -> None:
    """Do some work. If it must, Life gives up its optional things, and then stops meanwhile."""
    while True:
        try:
            with memory.Packing():
                work()
            return
        except MemoryError:
            if not app:
                raise
            if not app.modes.give_way():
                if not app.modes.life_makes_way:
                    raise
                break
    running = app.modes.name
    app.modes.release()
    try:
        with memory.Packing():
            work()
    finally:
        app.modes.enter(running)


def _open_and_store(app: "App", items: list[item.Item]) -> None:
    app.open_playlist(items)
    if items:
        memory.require(memory.LINK_BYTES - _OWN_CODE_BYTES)
    stored.write(items)


def _draft(requests: "Requests", request: str) -> list[item.Item]:
    if requests.draft is None:
        raise MistakeError(request, "begin with: playlist new")
    return requests.draft


def _check(requests: "Requests", new: item.Item) -> None:
    """Raise MistakeError unless what the item names is on the board, and suits its panel."""
    board, settings = requests.board(), requests.store.settings
    library = from_library([new.name]) if new.kind == "library" else {}
    Cue(Entry(new), library, settings["rule"]).check_suits(board, settings["edges"])


def _replace(app: "App | None", items: list[item.Item]) -> None:
    """Store the items only once the panel has found room to play them."""
    if not app:
        stored.write(items)
        return
    before, was_playing = app.stage.player, app.context.cue
    try:
        _with_room(app, lambda: _open_and_store(app, items))
    except Exception:
        app.stage.player, app.context.cue = before, was_playing
        raise
    if was_playing and not items:
        if app.modes.name == "life3d":  # whose item may have had a rule
            app.modes.mode.configure(("life3d_rule",))
        app.stage.go_idle()
