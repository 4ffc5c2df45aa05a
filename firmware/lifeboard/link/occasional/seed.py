"""The request `seed`, which replies as `cells` does, but with what the present run began from."""

from micropython import const

from lifeboard.life.snapshot import Patch, Snapshot
from lifeboard.link.occasional.cells import about, row_as_rle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.life.rules import Rule
    from lifeboard.life.seed import Seed
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests

_LINE_CHARACTERS = const(100)  # after which a row goes on in another line


def do_seed(requests: "Requests") -> "Reply":
    seed, rule = requests.cells("seed").seed()
    return _of_pattern(requests, seed, rule) if seed.pattern else _of_grid(requests, seed, rule)


def _of_grid(requests: "Requests", seed: "Seed", rule: "Rule") -> "Reply":
    grid = seed.grid
    copy = Patch([bytes(grid.bits)], grid.first, grid.stride, grid.width, grid.height)
    population = grid.population()
    for y, states in copy.rows():
        yield f"0 {y} {row_as_rle(states, rule.states > 2)}"
    yield from about(requests, Snapshot([], rule, 0, population))


def _of_pattern(requests: "Requests", seed: "Seed", rule: "Rule") -> "Reply":
    """Its rows may be far too wide to hold, so each line is put together run by run."""
    pattern = seed.pattern
    assert pattern
    dead, line = "." if rule.states > 2 else "b", ""
    population = line_y = end_x = 0
    for x, y, count, state in pattern.runs(seed.left_of(pattern), seed.top_of(pattern)):
        if state >= rule.states:  # as when it is planted
            continue
        if line and (y != line_y or len(line) > _LINE_CHARACTERS):
            yield line
            line = ""
        if not line:
            line, line_y = f"{x} {y} ", y
        elif x > end_x:
            line += f"{x - end_x}{dead}"
        line += f"{count}{row_as_rle(bytearray((state,)), rule.states > 2)}"
        end_x = x + count
        population += count
    if line:
        yield line
    yield from about(requests, Snapshot([], rule, 0, population))
