"""Play the playlist's items in turn, and stand aside while a person uses the panel.

An item is played as the idle show of its mode. Starting one may allocate, as any change of mode
does. The frames in between do not.
"""

from micropython import const

from lifeboard.config import files
from lifeboard.playlist import stored
from lifeboard.playlist.cue import Cue, from_library
from lifeboard.system.clock import count_up
from lifeboard.system.mistakes import explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.config.store import Store
    from lifeboard.mode_manager import ModeManager
    from lifeboard.modes import Context
    from lifeboard.playlist.item import Item

# How long the panel must have been untouched before the playlist moves on.
_QUIET_MS = const(10_000)  # after a touch that left the item playing, such as a turn of a knob
_GAVE_WAY_MS = const(1000)  # when a person's world has just given way to the show
_USUAL_WAIT_S = const(120)  # otherwise `give_way_s`, or this if that is 0

_NONE = const(-1)


def read_playlist(notices: list[str]) -> "list[Item]":
    """Return the stored items. A damaged file is set aside, and a notice is added."""
    try:
        return stored.read()
    except MemoryError:  # no fault of the file's
        raise
    except Exception:  # damage can take any shape
        notices.append(files.set_aside(files.PLAYLIST))
        return []


class Player:
    """In each frame that the mode is on show, ask `is_due`, and if so call `start_next`."""

    def __init__(
        self, items: "list[Item]", context: "Context", modes: "ModeManager", store: "Store"
    ) -> None:
        self._items, self._context, self._modes, self._store = items, context, modes, store
        self._library = from_library([item.name for item in items])
        self._troubles = [""] * len(items)  # why each is passed over, if it is
        self._revision = store.revision  # that those were found at
        self._order = list(range(len(items)))
        self._turns_left = 0  # of this round
        self._latest = _NONE  # the place of the item that was last started
        self._played_ms = 0
        self._words: list[bytes] = []  # of its caption, that are still to be spelt
        self._modes_trouble = ""  # as it was when that item started
        self._overdue = True  # whether to start an item whoever is there
        self._person_had_it = False  # in the last frame

    def playing(self) -> int | None:
        """The place in the list of the item that has the panel, if one has."""
        return self._latest if self._context.cue else None

    def notices(self) -> list[str]:
        return [
            f"Item {place + 1} of the playlist is passed over. {trouble}"
            for place, trouble in enumerate(self._troubles)
            if trouble
        ]

    def skip(self) -> bool:
        """Have the next item start now. Return False if there is none that can be played."""
        self._overdue = "" in self._troubles
        return self._overdue

    def is_due(self) -> bool:
        """Let a frame's time pass, and return whether an item should start."""
        context = self._context
        if self._revision != self._store.revision:
            self._reconsider()
        if self._modes.trouble is not self._modes_trouble:
            self._note_failure()
        person_had_it = self._person_had_it
        self._person_had_it = self._modes.mode.showing is False
        if self._person_had_it:
            context.cue = None
        elif context.cue:
            self._played_ms = count_up(self._played_ms, context.frame_ms)
            self._spell_next_word()
        if not self._overdue and not self._person_had_it:
            self._overdue = self._is_time(person_had_it)
        return self._overdue and self.skip()

    def start_next(self) -> None:
        """Start the next item. If it cannot be played, the one after is due in the next frame."""
        place = self._next_place()
        item, modes = self._items[place], self._modes
        self._context.cue = None
        try:
            cue = self._cue(item)
            if not modes.enter(item.name if item.kind == "mode" else "life"):
                self._troubles[place] = modes.trouble.split("\n")[0]
                return
            self._admit(cue)
        except Exception as error:
            self._troubles[place] = explain(error)
            modes.recover("life", ())
            return
        finally:
            self._modes_trouble = modes.trouble
        self._latest = place
        self._begin(cue)

    def _is_time(self, person_had_it: bool) -> bool:
        """Whether the item, if there is one, has had its time, and everyone has gone."""
        cue, untouched_ms = self._context.cue, self._context.untouched_ms
        wait_ms = 1000 * (self._context.settings["give_way_s"] or _USUAL_WAIT_S)
        if not cue:
            return untouched_ms >= (_GAVE_WAY_MS if person_had_it else wait_ms)
        if self._played_ms < 1000 * cue.item.seconds:
            return False
        if self._modes.mode.showing:  # which would be False if a person had taken it over
            wait_ms = min(wait_ms, _QUIET_MS)
        return untouched_ms >= min(wait_ms, self._played_ms)

    def _cue(self, item: "Item") -> Cue:
        settings = self._context.settings
        cue = Cue(item, self._library, settings["rule"])
        cue.check_suits(self._context, settings["edges"])
        return cue

    def _admit(self, cue: Cue) -> None:
        if pattern := cue.to_admit():
            assert self._modes.cells
            self._modes.cells.admit(pattern)

    def _begin(self, cue: Cue) -> None:
        """Undo what visitors chose, and start the mode's show, which now follows the cue."""
        self._context.cue, mode = cue, self._modes.mode
        if cue.item.name == "life3d" and not cue.rule:
            mode.configure(("life3d_rule",))
        mode.control("idle")
        if mode.showing is not None:
            mode.control("next")
        self._played_ms, self._overdue, self._person_had_it = 0, False, False
        self._words = self._pages_of(cue.item.caption.encode())
        self._spell_next_word()

    def _pages_of(self, caption: bytes) -> list[bytes]:
        """A word at a time if each fits the panel. If not, the banner spells out the letters."""
        words = caption.split()
        if not words or 4 * max(map(len, words)) - 1 <= self._context.width:
            return list(reversed(words))
        return [caption]

    def _spell_next_word(self) -> None:
        """A touch since the item began cuts its caption short."""
        if self._words and self._context.untouched_ms < self._played_ms:
            self._words.clear()
        elif self._words:
            self._context.announcement = self._words.pop()

    def _next_place(self) -> int:
        """The next item of this round that is not passed over, or else of a new round."""
        while True:
            if not self._turns_left:
                self._turns_left = len(self._order)
                self._arrange_round()
            self._turns_left -= 1
            place = self._order[-1 - self._turns_left]
            if not self._troubles[place]:
                return place

    def _arrange_round(self) -> None:
        """A shuffled round has each item once, and does not begin with the last one played."""
        order = self._order
        order.sort()
        if self._context.settings["playlist_order"] == "shuffled":
            for at in range(1, len(order)):
                other = self._context.chance.below(at + 1)
                order[at], order[other] = order[other], order[at]
            if order[0] == self._latest:
                order.reverse()

    def _reconsider(self) -> None:
        """The settings or the saved patterns have changed, and with them what can be played."""
        self._revision = self._store.revision
        self._troubles = [""] * len(self._items)
        if cue := self._context.cue:
            try:
                self._context.cue = cue = self._cue(cue.item)
                self._admit(cue)
            except Exception:
                self._context.cue, self._overdue = None, True
                self._modes.recover(self._modes.name, ())

    def _note_failure(self) -> None:
        """A mode has been passed over. If it is the item's own, pass that over from now on."""
        trouble = self._modes_trouble = self._modes.trouble
        if self._latest != _NONE and trouble.startswith(self._items[self._latest].name + ": "):
            self._troubles[self._latest] = trouble.split("\n")[0]
            self._overdue = True
