"""The requests that the link answers only in the self-test."""

from lifeboard.config.values import Number
from lifeboard.link.requests import Requests
from lifeboard.selftest import CLOSED, MOVED, SelfTest
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.config.store import Store
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.link import Link
    from lifeboard.system.watchdog import Watchdog


def _mark(state: int) -> str:
    """Return a switch's character: `.` open or `o` closed, and if it has moved, `*` or `+`."""
    return ".o*+"[state & (CLOSED | MOVED)]


class SelfTestRequests(Requests):
    """The link's requests during the self-test. Any request keeps the test from timing out."""

    def __init__(self, slot: str, store: "Store", test: SelfTest) -> None:
        super().__init__(slot, "self-test", store, test.board, None)
        self._test = test

    def answer(self, request: str, words: list[str]) -> "Reply":
        self._test.untouched_ms = 0
        return super().answer(request, words)

    def _do_selftest(self) -> "Reply":
        """Succeed, since the self-test is already running."""
        yield {}

    def _do_leave(self, *_: str) -> "Reply":
        """End the self-test."""
        self._test.finished = True
        yield {}

    def _do_light(self, *spans: str) -> "Reply":
        """Light the LEDs given as LED=CHANNEL or FIRST-LAST=CHANNEL.

        All others go dark, unless the first word is `+`.
        """
        adding = spans[:1] == ("+",)
        stretches = [self._read_span(span) for span in spans[adding:]]
        if not adding:
            self._test.darken()
        for first, last, channel in stretches:
            self._test.light(first, last, channel)
        self._test.remote = True
        yield {}

    def _read_span(self, span: str) -> tuple[int, int, int]:
        """Return the first LED, the last LED and the channel that one word of `light` names."""
        places, equals, channel = span.partition("=")
        if not equals:
            raise MistakeError("light", "write each as LED=CHANNEL or FIRST-LAST=CHANNEL.")
        leds = self.board().leds
        position, channels = Number(0, leds.count - 1), Number(1, len(leds.order))
        ends = [position.check("led", position.read(end)) for end in places.split("-", 1)]
        return min(ends), max(ends), channels.check("channel", channels.read(channel))

    def _do_raw(self, *_: str) -> "Reply":
        """Reply with a line of marks for each row of cells, then the controls', and forget the
        moves.
        """
        test, width = self._test, self.board().width
        test.remote = True
        for start in range(0, len(test.switches), width):
            row = "".join([_mark(state) for state in test.switches[start : start + width]])
            for cell in range(start, start + width):
                test.switches[cell] &= CLOSED
            yield row
        controls = {name: _mark(state) for name, state in test.controls.items()}
        for name in controls:
            test.controls[name] &= CLOSED
        yield {"controls": controls, "chattering": test.matrix.chattering() if test.matrix else []}


def run(slot: str, store: "Store", test: SelfTest, link: "Link", watchdog: "Watchdog") -> None:
    """Run the self-test, with these requests on the link."""
    link.dialogue.requests = SelfTestRequests(slot, store, test)
    test.run(link, watchdog)
