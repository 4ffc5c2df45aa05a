"""What each request does. docs/link.md gives the replies.

A request NAME has a line in usage.py. It is the method `_do_NAME`, or else the function `do_NAME`
in a module of occasional/. It is a generator, so that a long one shares its frames with the panel.
It may yield:

    a string   a line of data, which is sent
    None       to rest until the next frame
    a Job      to be run from the top of the frame loop before it goes on
    a dict     the result, which ends the reply
    a tuple    the same, as several dicts with no key in common, each of which needs less room
"""

import gc

from micropython import const

from lifeboard import VERSION
from lifeboard.config import settings
from lifeboard.link import changes, occasional
from lifeboard.link.job import Job
from lifeboard.link.upload import Upload
from lifeboard.link.usage import USAGE
from lifeboard.system import packs
from lifeboard.system.file_room import open_file
from lifeboard.system.mistakes import MistakeError, suggest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.app import App
    from lifeboard.board import Board
    from lifeboard.config.store import Store
    from lifeboard.life.pattern import Pattern
    from lifeboard.link.dialogue import Reply
    from lifeboard.modes.common.cell_mode import CellMode
    from lifeboard.playlist.item import Item

_PIECE = const(120)  # characters of a long text on each data line


class Requests:
    """Answers requests. In safe mode there is no `app`, and with a bad description no `board`."""

    def __init__(
        self, slot: str, state: str, store: "Store", board: "Board | None", app: "App | None"
    ) -> None:
        self._slot, self._state, self.store = slot, state, store
        self._maybe_board, self.maybe_app = board, app
        self.upload: Upload | None = None
        self.draft: list[Item] | None = None  # of a playlist

    def answer(self, request: str, words: list[str]) -> "Reply":
        """Check the number of a known request's arguments, and carry it out."""
        request = request.lower()
        usage = USAGE[request].split()
        # Indexing a str would add to MicroPython's table of names, which may have no room to grow.
        least = len([word for word in usage if "[" not in word and "]" not in word])
        if len(words) < least or (len(words) > len(usage) and "...]" not in usage):
            raise MistakeError(request, f"write it as: {request} {USAGE[request]}")
        if request in occasional.MODULES:
            yield from occasional.answer(request, self, words)
        else:
            # A request with words may change something, which takes memory. On a cramped board,
            # even a plain reply needs all that can be freed.
            if words or (self._maybe_board and self._maybe_board.cramped):
                occasional.unload()
                packs.listings.clear()
            yield from getattr(self, "_do_" + request)(*words)

    def free_memory(self) -> None:
        """Let go of what may have filled the heap: half a pattern, naming, or an owner's mode."""
        self.upload = self.draft = None
        if self.maybe_app:
            self.maybe_app.modes.close_namer(False)
            self.maybe_app.modes.fail_own_mode()

    def board(self) -> "Board":
        """The board, for a request that cannot do without it."""
        if not self._maybe_board:
            raise MistakeError(self._state, "flash a good one first. See: status")
        return self._maybe_board

    def app(self) -> "App":
        """The running panel, for a request that cannot do without it."""
        if not self.maybe_app:
            raise MistakeError(self._state, "Life is not running. See: status")
        return self.maybe_app

    def _saved(self, name: str) -> "Pattern":
        """The saved pattern of this name, which must exist."""
        try:
            if "/" not in name:
                return self.store.pattern(name)
        except OSError:
            pass
        names = self.store.pattern_names()
        remedy = suggest(name, names) if names else "There are none."
        raise MistakeError(name, "no such saved pattern. " + remedy)

    def _do_status(self) -> "Reply":
        heap_free = gc.mem_free()  # collecting first would cost more than a frame
        yield None
        app = self.maybe_app
        of_app = app.status() if app else {}
        status: dict[str, Any] = {"version": VERSION, "slot": self._slot, "state": self._state}
        status.update({"heap_free": heap_free, "last_fault": self.store.fault})
        status["notices"] = self.store.all_notices() + (app.notices() if app else [])
        if board := self._maybe_board:
            status.update({"name": board.name, "chip": board.chip, "width": board.width})
            status.update({"height": board.height, "budget_ma": board.leds.budget_ma})
            status["shape"] = "honeycomb" if board.honeycomb else "square"
        for key in status:
            of_app.pop(key, None)  # so that a mode cannot replace any of these
        yield None
        yield of_app, status

    def cells(self, request: str) -> "CellMode":
        """The running mode, for a request that needs a Life grid."""
        cells = self.app().modes.cells
        if not cells:
            raise MistakeError(request, "this mode has no Life grid. Try: set mode=life")
        return cells

    def _do_set(self, *pairs: str) -> "Reply":
        board, in_force = self.board(), self.store.settings
        values = dict(settings.parse(pair, board.max_speed) for pair in pairs)
        if values:
            yield from Job(changes.change_settings, self.store, self.maybe_app, values).wait()
            gc.collect()  # writing has held the panel up already
        yield {name: in_force[name] for name in values or in_force}

    def _do_stored(self) -> "Reply":
        yield self.store.stored

    def _do_send(self, *words: str) -> "Reply":
        self.app()
        return self._begin_upload(None, list(words))

    def _do_save(self, name: str, *words: str) -> "Reply":
        return self._begin_upload(name, list(words))

    def _begin_upload(self, name: str | None, words: list[str]) -> "Reply":
        """Begin to take in a pattern, to be saved under `name`, or else to be played."""
        self.upload = None
        self.upload = Upload(name, words)
        return self._do_more(words[-1])

    def _do_more(self, piece: str) -> "Reply":
        """Take the next piece of a `send` or a `save`. After the last, play or save the pattern."""
        upload, self.upload = self.upload, None  # a mistake ends it
        if not upload:
            raise MistakeError("more", "begin with send or save.")
        pattern = upload.add(piece)
        if not pattern:
            self.upload = upload
            yield {"more": True}
            return
        yield None
        board = self._maybe_board
        if board and (reason := pattern.objection(board, self.store.settings["edges"])):
            raise MistakeError("pattern", reason)
        if upload.name is None:
            yield from Job(changes.send_pattern, self.app(), pattern).wait()
            while (cells := self.app().modes.cells) and cells.is_planting():
                yield None
        else:
            job = Job(changes.save_pattern, self.store, self.maybe_app, upload, pattern)
            yield from job.wait()
            gc.collect()
        yield {}

    def _do_patterns(self) -> "Reply":
        for name in self.store.pattern_names():
            pattern = self.store.pattern(name)
            rule = pattern.rule.name if pattern.rule else "-"
            yield f"{name} {pattern.width}x{pattern.height} {rule}"
        yield {}

    def _do_pattern(self, name: str) -> "Reply":
        pattern = self._saved(name)
        for piece in pattern.pieces():
            for at in range(0, len(piece), _PIECE):
                yield piece[at : at + _PIECE].decode()
        yield {
            "width": pattern.width,
            "height": pattern.height,
            "rule": pattern.rule and pattern.rule.name,
        }

    def _do_description(self) -> "Reply":
        with open_file(self._slot + "/board.json", "r") as file:
            while piece := file.read(_PIECE):
                yield piece.replace(" ", "\\u0020")  # so that none can begin "error "
        yield {}

    def _do_delete(self, name: str) -> "Reply":
        self._saved(name)
        yield from Job(changes.delete_pattern, self.store, self.maybe_app, name).wait()
        gc.collect()
        yield {}

    def _do_selftest(self) -> "Reply":
        self.app().stopping_for = "selftest"
        yield {}

    def _do_relay(self) -> "Reply":
        self.app().stopping_for = "relay"
        yield {}

    def _do_raw(self, *_: str) -> "Reply":
        raise MistakeError(self._state, "that works only in the self-test. First send: selftest")

    _do_light = _do_leave = _do_raw
