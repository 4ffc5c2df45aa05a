"""After two crashes in a row, start without whatever of the owner's may have caused them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board
    from lifeboard.config.store import Store

# These cannot cause a crash, and a panel in public depends on them.
_NEVER_LEFT_OUT = ("locked", "brightness", "dimmer", "sleep_s")


def leave_out(store: "Store", board: "Board") -> None:
    """Do without an own mode, or else all that is stored, and in either case the playlist."""
    mode = store.settings["mode"]
    if mode.endswith(".py"):
        suspects = f"the mode {mode}"
    else:
        suspects = "the stored settings and saved patterns"
        store.most_states = 0
        for name in store.stored:
            if name in board.defaults and name not in _NEVER_LEFT_OUT:
                store.substitutes[name] = board.defaults[name]
    if store.playlist_waits:
        store.playlist_waits, suspects = False, suspects + ", or the playlist"
    store.substitutes["mode"] = "life"
    store.apply()
    store.notices.append(
        "The panel crashed or hung twice in a row, so it has started in Life, without "
        f"{suspects}. Nothing is lost, and the next power-up tries again."
    )
