"""The requests that change what the panel runs or stores. Each is tried before it is stored.

So whatever the board cannot run is refused, whatever the exception, and leaves things as they were.
"""

from lifeboard.system.mistakes import MistakeError, explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.app import App
    from lifeboard.config.store import Store
    from lifeboard.life.pattern import Pattern
    from lifeboard.link.upload import Upload


def _refusal(key: str, error: Exception) -> MistakeError:
    """The error to reply with. It begins with `key`, by which hosts know what was refused."""
    if isinstance(error, MistakeError) and str(error).startswith(key + ": "):
        return error
    return MistakeError(key, explain(error))


def change_settings(store: "Store", app: "App | None", values: "dict[str, Any]") -> None:
    """Store checked settings. None forgets one, which is never refused for want of memory."""
    names = ", ".join(sorted(values))
    if app:
        try:
            app.modes.check_may_ask(values)
        except MemoryError as error:
            raise _refusal(names, error)
    store.propose(values)
    running = app.modes.name if app else ""
    try:
        if app:
            app.speed_and_brightness.adopt(values)
            app.make_way_for_edges()
            try:
                app.modes.adopt(values)
            except Exception as error:
                if any(value is not None for value in values.values()):
                    raise _refusal(names, error)
                app.modes.recover(running, values)
        store.commit()
    except Exception:
        store.withdraw()
        if app:
            app.speed_and_brightness.adopt(values)
            app.modes.recover(running, values)
        raise


def send_pattern(app: "App", pattern: "Pattern") -> None:
    """Start Life from a pattern. If it is refused, the mode that was running has the panel."""
    running = app.modes.name
    try:
        app.modes.send(pattern)
    except Exception as error:
        app.modes.recover(running, ())
        raise _refusal("pattern", error)
    app.stage.hand_to_visitor()


def save_pattern(store: "Store", app: "App | None", upload: "Upload", pattern: "Pattern") -> None:
    """Add a pattern to the store and to the show, if Life could play it."""
    assert upload.name
    store.check_room_for(upload.name, pattern)
    if app:
        running = app.modes.name
        try:
            app.modes.try_life(pattern)
        except Exception as error:
            app.modes.recover(running, ())
            raise _refusal("pattern", error)
    store.save(upload.name, pattern, upload.title)
    _adopt_saved(app)


def delete_pattern(store: "Store", app: "App | None", name: str) -> None:
    store.delete(name)
    _adopt_saved(app)


def _adopt_saved(app: "App | None") -> None:
    """Tell the mode that the saved patterns have changed. If it cannot cope, it starts afresh."""
    if app and app.modes.cells:
        running = app.modes.name
        try:
            app.modes.cells.adopt_saved()
        except Exception:
            app.modes.recover(running, ())
