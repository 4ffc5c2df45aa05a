"""What each request does. All are generators, so that long ones share their frames."""

import gc

from lifeboard import VERSION, settings
from lifeboard.link.upload import Upload
from lifeboard.values import MistakeError, suggest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.app import App
    from lifeboard.board import Board
    from lifeboard.life.pattern import Pattern
    from lifeboard.link import Reply
    from lifeboard.store import Store

_PIECE = 120  # characters of a long text on each data line

# request: its arguments
_USAGE = {
    "help": "",
    "status": "",
    "get": "",
    "set": "[KEY=VALUE ...]",
    "stored": "",
    "send": "WxH [RULE] RLE",
    "save": "NAME WxH [RULE] RLE",
    "more": "RLE",
    "patterns": "",
    "pattern": "NAME",
    "delete": "NAME",
    "description": "",
}


class Requests:
    def __init__(
        self, slot: str, state: str, store: "Store", board: "Board | None", app: "App | None"
    ) -> None:
        self._slot, self._state, self._store = slot, state, store
        self._maybe_board, self._maybe_app = board, app
        self._upload: Upload | None = None

    def knows(self, request: str) -> bool:
        return request.lower() in _USAGE

    def answer(self, request: str, words: list[str]) -> "Reply":
        request = request.lower()
        usage = _USAGE[request].split()
        least = len([word for word in usage if word[0] != "[" and word[-1] != "]"])
        if len(words) < least or (len(words) > len(usage) and "...]" not in usage):
            raise MistakeError(request, f"write it as: {request} {_USAGE[request]}")
        yield from getattr(self, "_do_" + request)(*words)

    def _board(self) -> "Board":
        if not self._maybe_board:
            raise MistakeError(self._state, "flash a good one first. See: status")
        return self._maybe_board

    def _app(self) -> "App":
        if not self._maybe_app:
            raise MistakeError(self._state, "Life is not running. See: status")
        return self._maybe_app

    def _saved(self, name: str) -> "Pattern":
        patterns = self._store.patterns
        if name not in patterns:
            remedy = suggest(name, patterns) if patterns else "There are none."
            raise MistakeError(name, "no such saved pattern. " + remedy)
        return patterns[name]

    def _do_help(self) -> "Reply":
        for request in sorted(_USAGE):
            yield f"{request} {_USAGE[request]}".strip()
        yield {}

    def _do_status(self) -> "Reply":
        gc.collect()
        yield None
        status: dict[str, Any] = {
            "version": VERSION,
            "slot": self._slot,
            "state": self._state,
            "heap_free": gc.mem_free(),
            "last_fault": self._store.fault,
            "notices": self._store.notices,
        }
        if board := self._maybe_board:
            status.update({"name": board.name, "chip": board.chip, "width": board.width})
            status.update({"height": board.height, "budget_ma": board.leds.budget_ma})
        if self._maybe_app:
            status.update(self._maybe_app.status())
        yield status

    def _do_get(self) -> "Reply":
        cells, facts = self._app().life.snapshot()
        for y in range(cells.height):
            yield "".join([".o"[cells.get(x, y)] for x in range(cells.width)])
        yield facts

    def _do_set(self, *pairs: str) -> "Reply":
        board, in_force = self._board(), self._store.settings
        values = dict(settings.parse(pair, board.max_speed) for pair in pairs)
        self._store.change(values)
        if self._maybe_app:
            self._maybe_app.adopt(values)
        yield {name: in_force[name] for name in values or in_force}

    def _do_stored(self) -> "Reply":
        yield self._store.stored

    def _do_send(self, *words: str) -> "Reply":
        self._app()
        return self._begin(None, list(words))

    def _do_save(self, name: str, *words: str) -> "Reply":
        return self._begin(name, list(words))

    def _begin(self, name: str | None, words: list[str]) -> "Reply":
        self._upload = None
        self._upload = Upload(name, words)
        return self._do_more(words[-1])

    def _do_more(self, piece: str) -> "Reply":
        upload, self._upload = self._upload, None  # a mistake ends it
        if not upload:
            raise MistakeError("more", "begin with send or save.")
        pattern = upload.add(piece)
        if not pattern:
            self._upload = upload
            yield {"more": True}
            return
        pattern.check_fit(self._board().width, self._board().height)
        yield None
        if upload.name is None:
            self._app().send(pattern)
        else:
            self._store.save(upload.name, pattern)
        yield {}

    def _do_patterns(self) -> "Reply":
        for name in sorted(self._store.patterns):
            pattern = self._store.patterns[name]
            yield f"{name} {pattern.width}x{pattern.height} {pattern.rule}"
        yield {}

    def _do_pattern(self, name: str) -> "Reply":
        pattern = self._saved(name)
        for at in range(0, len(pattern.rle), _PIECE):
            yield pattern.rle[at : at + _PIECE].decode()
        yield {"width": pattern.width, "height": pattern.height, "rule": pattern.rule}

    def _do_delete(self, name: str) -> "Reply":
        self._saved(name)
        self._store.delete(name)
        yield {}

    def _do_description(self) -> "Reply":
        with open(self._slot + "/board.json") as file:
            while piece := file.read(_PIECE):
                yield piece.replace(" ", "\\u0020")  # so that none can begin "error "
        yield {}
