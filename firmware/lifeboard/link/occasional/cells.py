"""The requests that read the world's cells."""

from micropython import const

from lifeboard.life.snapshot import Snapshot
from lifeboard.system.mistakes import MistakeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_STATES_PER_PREFIX = const(24)


def _snapshot(requests: "Requests", request: str, whole: bool) -> Snapshot:
    try:
        return requests.cells(request).snapshot(whole)
    except MemoryError:
        raise MistakeError(request, "this board has too little memory to copy so many cells.")


def about(requests: "Requests", snapshot: Snapshot) -> "Reply":
    """The last line of a reply that gave cells."""
    yield {
        "width": requests.board().width,
        "height": requests.board().height,
        "rule": snapshot.rule.name,
        "generation": snapshot.generation,
        "population": snapshot.population,
    }


def do_get(requests: "Requests") -> "Reply":
    snapshot = _snapshot(requests, "get", whole=False)
    window = snapshot.patches[0]
    marks = ".o" if snapshot.rule.states == 2 else "0123456789"
    for y in range(window.height):
        yield "".join([marks[min(state, 9)] for state in window.row(y)])
    yield from about(requests, snapshot)


def do_cells(requests: "Requests") -> "Reply":
    snapshot = _snapshot(requests, "cells", whole=True)
    for patch in snapshot.patches:
        for y, states in patch.rows():
            yield f"{patch.left} {y} {row_as_rle(states, snapshot.rule.states > 2)}"
    yield from about(requests, snapshot)


def row_as_rle(states: bytearray, many_states: bool) -> str:
    """A row of cells as runs, less the dead ones at its end."""
    runs, start = [], 0
    for x in range(1, len(states) + 1):
        state = states[start]
        if x < len(states) and states[x] == state:
            continue
        if state or x < len(states):
            count = str(x - start) if x - start > 1 else ""
            runs.append(count + (_letters(state) if many_states else "bo"[state]))
        start = x
    return "".join(runs)


def _letters(state: int) -> str:
    """How RLE spells a state of a rule that has many: `.`, then A to X, then pA and onwards."""
    if not state:
        return "."
    prefix, letter = divmod(state - 1, _STATES_PER_PREFIX)
    return (chr(ord("p") + prefix - 1) if prefix else "") + chr(ord("A") + letter)
