"""What each request does. All are generators, so that long ones share their frames."""

import gc
from binascii import b2a_base64, hexlify

from lifeboard import VERSION, settings
from lifeboard.link import edits
from lifeboard.link.dialogue import USAGE
from lifeboard.link.errands import Errand, adopt, send
from lifeboard.link.upload import Upload
from lifeboard.values import Choice, MistakeError, Number, suggest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.app import App
    from lifeboard.board import Board
    from lifeboard.life.pattern import Pattern
    from lifeboard.link.dialogue import Reply
    from lifeboard.store import Store

_PIECE = 120  # characters of a long text on each data line


class Requests:
    def __init__(
        self, slot: str, state: str, store: "Store", board: "Board | None", app: "App | None"
    ) -> None:
        self._slot, self._state, self._store = slot, state, store
        self._maybe_board, self._maybe_app = board, app
        self._upload: Upload | None = None

    def answer(self, request: str, words: list[str]) -> "Reply":
        request = request.lower()
        usage = USAGE[request].split()
        least = len([word for word in usage if word[0] != "[" and word[-1] != "]"])
        if len(words) < least or (len(words) > len(usage) and "...]" not in usage):
            raise MistakeError(request, f"write it as: {request} {USAGE[request]}")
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
        for request in sorted(USAGE):
            yield f"{request} {USAGE[request]}".strip()
        yield {}

    def _do_status(self) -> "Reply":
        heap_free = gc.mem_free()  # collecting first would cost more than a frame
        yield None
        app = self._maybe_app
        status = app.status() if app else {}  # first, so that a mode cannot replace the rest
        status.update({"version": VERSION, "slot": self._slot, "state": self._state})
        status.update({"heap_free": heap_free, "last_fault": self._store.fault})
        status["notices"] = self._store.notices + self._unplayable()
        if app and app.stage.trouble:
            status["notices"].append("A mode was passed over. " + app.stage.trouble)
        if board := self._maybe_board:
            status.update({"name": board.name, "chip": board.chip, "width": board.width})
            status.update({"height": board.height, "budget_ma": board.leds.budget_ma})
            status["shape"] = "honeycomb" if board.honeycomb else "square"
        yield None
        yield status

    def _unplayable(self) -> list[str]:
        life = self._maybe_app and self._maybe_app.stage.as_life()
        patterns = self._store.patterns
        return [
            f"The saved pattern {name} is not in the show: {life.objection(patterns[name])}"
            for name in sorted(patterns)
            if life and not life.plays(patterns[name]) and life.objection(patterns[name])
        ]

    def _do_get(self) -> "Reply":
        board, life = self._board(), self._app().stage.as_life()
        if not life:
            raise MistakeError("get", "this mode has no Life grid. Try: set mode=life")
        cells, rule, generation = life.snapshot()
        marks = ".o" if rule.states == 2 else "0123456789"
        for y in range(board.height):
            yield "".join([marks[min(cells.get(x, y), 9)] for x in range(board.width)])
        yield {
            "width": board.width,
            "height": board.height,
            "rule": rule.name,
            "generation": generation,
        }

    def _do_set(self, *pairs: str) -> "Reply":
        board, in_force = self._board(), self._store.settings
        values = dict(settings.parse(pair, board.max_speed) for pair in pairs)
        before = {name: self._store.stored.get(name) for name in values}
        edits.change(self._store, board, values)
        try:
            yield from self._adopt(values)
        except (MistakeError, MemoryError):  # it would stay stored, and fail at every boot
            edits.change(self._store, board, before)
            yield from self._adopt(before)
            raise
        yield {name: in_force[name] for name in values or in_force}

    def _adopt(self, values: "dict[str, Any]") -> "Reply":
        if self._maybe_app:
            yield from Errand(adopt, values).through(self._maybe_app)
        gc.collect()  # writing has held the panel up already

    def _objection(self, pattern: "Pattern") -> str | None:
        """Only Life can tell whether the infinite plane has room, so others take it on trust."""
        app, board = self._maybe_app, self._maybe_board
        life = app.stage.as_life() if app and app.stage.name == "life" else None
        if life:
            return life.objection(pattern)
        return pattern.objection(board, self._store.settings["edges"]) if board else None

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
        yield None
        if reason := self._objection(pattern):
            raise MistakeError("pattern", reason)
        if upload.name is None:
            yield from Errand(send, pattern).through(self._app())
            while (life := self._app().stage.as_life()) and life.planting():
                yield None
        else:
            edits.save(self._store, upload.name, pattern)
            yield from self._adopt({})
        yield {}

    def _do_patterns(self) -> "Reply":
        for name in sorted(self._store.patterns):
            pattern = self._store.patterns[name]
            rule = pattern.rule.name if pattern.rule else "-"
            yield f"{name} {pattern.width}x{pattern.height} {rule}"
        yield {}

    def _do_pattern(self, name: str) -> "Reply":
        pattern = self._saved(name)
        for at in range(0, len(pattern.rle), _PIECE):
            yield pattern.rle[at : at + _PIECE].decode()
        yield {
            "width": pattern.width,
            "height": pattern.height,
            "rule": pattern.rule and pattern.rule.name,
        }

    def _do_delete(self, name: str) -> "Reply":
        self._saved(name)
        edits.delete(self._store, name)
        yield from self._adopt({})
        yield {}

    def _do_description(self) -> "Reply":
        with open(self._slot + "/board.json") as file:
            while piece := file.read(_PIECE):
                yield piece.replace(" ", "\\u0020")  # so that none can begin "error "
        yield {}

    def _do_picture(self) -> "Reply":
        canvas, palette, fade_ms = self._app().stage.picture()
        for at in range(0, len(canvas), _PIECE):
            yield b2a_base64(canvas[at : at + _PIECE]).decode().strip()
        yield {"palette": hexlify(palette).decode(), "fade_ms": fade_ms}

    def _do_switches(self) -> "Reply":
        switches = self._app().context.switches
        for y in range(switches.height):
            yield "".join([".o"[switches.get(x, y)] for x in range(switches.width)])
        yield {}

    def _do_flip(self, *place: str) -> "Reply":
        board = self._board()
        across, down = Number(0, board.width - 1), Number(0, board.height - 1)
        self._app().flip(
            across.check("x", across.read(place[0])), down.check("y", down.read(place[1]))
        )
        yield {}

    def _do_press(self, name: str) -> "Reply":
        name = Choice(settings.CONTROLS).check("control", name)
        if name in self._store.settings["locked"]:
            raise MistakeError(name, "that control is locked. See the setting `locked`.")
        self._app().press(name)
        yield {}

    def _do_selftest(self) -> "Reply":
        self._app().stopping = True
        yield {}

    def _do_raw(self, *_: str) -> "Reply":
        raise MistakeError(self._state, "that works only in the self-test. First send: selftest")

    _do_light = _do_leave = _do_raw
