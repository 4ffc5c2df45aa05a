"""Play the playlist's items in turn, and stand aside while a person uses the panel.

An item is played as the idle show of its mode. Starting one may allocate, as any change of mode
does. The frames in between do not.

The context's `cue` is the item that has the panel. A switch, a control or a change of mode takes
that away. The playlist then waits until the visitor has gone, and goes on with its next item.
"""

from micropython import const

from lifeboard.playlist.cue import Cue, Entry, from_library
from lifeboard.system import loading
from lifeboard.system.mistakes import explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.config.store import Store
    from lifeboard.mode_manager import ModeManager
    from lifeboard.modes import Context
    from lifeboard.playlist.item import Item

_GAVE_WAY_MS = const(1000)  # any less after a touch, and it was the person who started the show
_NONE = const(-1)
_SPACE = const(32)
_LETTER_BALLS = const(4)  # the width of the smallest letter, with the gap after it
_NOT_SAVED = ": no such saved pattern."


class Player:
    """In each frame that the mode is on show, ask `is_due`, and if so call `start_next`."""

    def __init__(
        self, items: "list[Item]", context: "Context", modes: "ModeManager", store: "Store"
    ) -> None:
        self._context, self._modes, self._store = context, modes, store
        self._items = [Entry(item) for item in items]
        for module in ("lifeboard.playlist.stored", "lifeboard.playlist.item"):
            loading.unload(module)
        self._library = from_library([item.name for item in items])
        self._passed_over = bytearray(len(items))  # 1 for each, until the store next changes
        self._troubles = [""] * len(items)  # why each could not be played when it was last tried
        self._revision = _NONE  # the store's, when it was last looked at
        self._order = list(range(len(items)))
        self._turns_left = 0  # of this round
        self._latest = _NONE  # the place of the item that was last started
        self._left_ms = 0  # of its time
        self._words: list[bytes] = []  # of its caption, that are still to be spelt
        self._overdue = True  # whether to start an item whoever is there
        self._persons_mode = _NONE  # which of the manager's `starts` last ran a person's world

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
        self._overdue = not all(self._passed_over)
        return self._overdue

    def note_failure(self) -> None:
        """The item's mode has failed as it ran."""
        self._pass_over(self._latest, self._modes.trouble)
        self._overdue = True

    def is_due(self) -> bool:
        """Let a frame's time pass, and return whether an item should start."""
        context = self._context
        if self._revision != self._store.revision:
            self._reconsider()
        if context.cue:
            self._left_ms -= min(context.frame_ms, self._left_ms)
            self._spell_next_word()
        due = not self._left_ms if context.cue else self._has_visitor_gone()
        return (due or self._overdue) and self.skip()

    def start_next(self) -> None:
        """Start the next item. If it cannot be played, the one after is due in the next frame."""
        place = self._next_place()
        item, modes = self._items[place], self._modes
        self._context.cue = None
        try:
            cue = self._cue(item)
            if not modes.enter(item.name if item.kind == "mode" else "life"):
                self._pass_over(place, modes.trouble)
                return
            self._admit(cue)
        except Exception as error:
            self._pass_over(place, explain(error))
            modes.recover(modes.name, ())
            return
        self._latest, self._troubles[place] = place, ""
        self._begin(cue)

    def _has_visitor_gone(self) -> bool:
        """Whether their world has just given way, or they have left the panel for `give_way_s`."""
        modes = self._modes
        if modes.mode.showing is False:  # the mode knows when a person's world may give way
            self._persons_mode = modes.starts
            return False
        was_a_persons, self._persons_mode = self._persons_mode == modes.starts, _NONE
        gave_way = was_a_persons and self._context.untouched_ms >= _GAVE_WAY_MS
        return gave_way or self._context.is_left_for("give_way_s")

    def _pass_over(self, place: int, trouble: str) -> None:
        self._passed_over[place], self._troubles[place] = 1, trouble.split("\n")[0]

    def _cue(self, item: Entry) -> Cue:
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
        self._left_ms = 1000 * cue.item.seconds
        self._overdue, self._persons_mode = False, _NONE
        self._words = self._pages_of(cue.item.caption)
        self._spell_next_word()

    def _pages_of(self, caption: str) -> list[bytes]:
        """A caption's words, last first, if each fits the panel. If not, it is one run of letters.

        Those are shown one at a time, so a blank parts two that are the same, and two part words.
        """
        words = caption.encode().split()
        if not words or _LETTER_BALLS * max(map(len, words)) - 1 <= self._context.width:
            return list(reversed(words))
        letters = bytearray()
        for letter in b"  ".join(words):
            if letter != _SPACE and letters and letters[-1] == letter:
                letters.append(_SPACE)
            letters.append(letter)
        return [bytes(letters)]

    def _spell_next_word(self) -> None:
        if self._words:
            self._context.announcement = self._words.pop()

    def _next_place(self) -> int:
        """The next item of this round that is not passed over, or else of a new round."""
        while True:
            if not self._turns_left:
                self._turns_left = len(self._order)
                self._arrange_round()
            self._turns_left -= 1
            place = self._order[-1 - self._turns_left]
            if not self._passed_over[place]:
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
        saved = self._store.pattern_names()
        for place, item in enumerate(self._items):
            self._passed_over[place] = 0
            if item.kind == "saved" and item.name not in saved:
                self._pass_over(place, item.name + _NOT_SAVED)
            elif self._troubles[place].endswith(_NOT_SAVED):
                self._troubles[place] = ""
        if cue := self._context.cue:
            try:
                self._context.cue = cue = self._cue(cue.item)
                self._admit(cue)
            except Exception:
                self._context.cue, self._overdue = None, True
                self._modes.recover(self._modes.name, ())
