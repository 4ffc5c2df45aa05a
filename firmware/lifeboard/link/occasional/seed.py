"""The request `seed`, which replies as `cells` does, but with what the present run began from.

Under a rule with families, cells that have no colours until they are planted are spelt `o`.
"""

from micropython import const

from lifeboard.life.snapshot import Patch, Snapshot, patch_of
from lifeboard.link.occasional.cells import about, row_as_rle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from lifeboard.life.pattern import Pattern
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
    population, many_states = grid.population(), rule.states > 2 and not rule.families
    universe: Any = requests.cells("seed").universe()
    if rule.families and (coloured := universe.colouring.cells_of(grid, rule.families)):
        copy, many_states = patch_of(coloured, rule), True
    for y, states in copy.rows():
        yield f"0 {y} {row_as_rle(states, many_states)}"
    yield from about(requests, Snapshot([], rule, 0, population))


def _of_pattern(requests: "Requests", seed: "Seed", rule: "Rule") -> "Reply":
    """Its rows may be far too wide to hold, so each line is put together run by run."""
    pattern = seed.pattern
    assert pattern
    runs, many_states = pattern.runs(seed.left_of(pattern), seed.top_of(pattern)), rule.states > 2
    if requests.cells("seed").universe().largest.families:
        from lifeboard.life.families.seed import has_colours

        runs = _suited(runs, pattern, rule)
        many_states = has_colours(pattern) if rule.families else many_states
    dead, line = "." if many_states else "b", ""
    population = line_y = end_x = 0
    for x, y, count, state in runs:
        if state >= rule.states:  # as when it is planted
            continue
        if line and (y != line_y or len(line) > _LINE_CHARACTERS):
            yield line
            line = ""
        if not line:
            line, line_y = f"{x} {y} ", y
        elif x > end_x:
            line += f"{x - end_x}{dead}"
        line += f"{count}{row_as_rle(bytearray((state,)), many_states)}"
        end_x = x + count
        population += count
    if line:
        yield line
    yield from about(requests, Snapshot([], rule, 0, population))


def _suited(
    runs: "Iterator[tuple[int, int, int, int]]", pattern: "Pattern", rule: "Rule"
) -> "Iterator[tuple[int, int, int, int]]":
    """The runs as they are planted, where either the pattern or the rule may have families."""
    from lifeboard.life.families.seed import state_under

    for x, y, count, own in runs:
        if state := state_under(rule, pattern, own):
            yield x, y, count, state
