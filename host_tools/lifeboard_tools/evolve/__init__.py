"""Runs a pattern on the firmware's own World or InfiniteWorld: exactly, or not at all. Internal."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lifeboard.life.rules import Rule, objection
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.evolve import engines
from lifeboard_tools.patterns import CellPattern, crop, place, rules
from lifeboard_tools.patterns.topology import Topology

MIN_SIDE, MAX_SIDE = 3, 2048
MAX_TILES = 16_384
MAX_PLANE_POPULATION = 1_000_000
# Steps of a block of 32x32 cells: some minutes' worth on each engine.
MAX_WORK = {"cpython": 1_000_000, "micropython": 30_000_000, "rp2040": 25_000}

_RUNNER = Path(__file__).parent / "on_board" / "runner.py"
_RUNS_PER_STATEMENT = 200
_COLOURING_MARGIN = 20  # cells, so that no small pattern fills its frame as a soup would


def evolve(
    pattern: CellPattern,
    rule: Rule,
    grid: Topology | None,
    generations: int,
    engine: str = "cpython",
    uf2: str | None = None,
) -> CellPattern:
    """Return the whole grid, or with none, the infinite plane cropped to its cells."""
    population = MAX_SIDE**2 if grid else MAX_PLANE_POPULATION
    finish = f"run.finish({generations}, {MAX_WORK[engine]}, {population})"
    needs_colours = rule.families and not pattern.states
    if needs_colours and grid is None:
        pattern, needs_colours = _coloured(pattern, rule, engine, uf2), False
    colouring = ["run.colour()"] if needs_colours else []
    printed = engines.run([*loading(pattern, rule, grid, engine), *colouring, finish], engine, uf2)
    if printed.startswith("!"):
        raise LifeboardError(_refusal(printed[1:].strip(), generations, engine))
    numbers = (int(word) for line in printed.splitlines() for word in line.split())
    found = {(x, y): state for x, y, state in zip(numbers, numbers, numbers, strict=True)}
    result = CellPattern(0, 0, frozenset(found), rule.name, rules.kept_states(found, rule.name))
    if grid is None:
        return crop(result)
    if grid.twists_sides:
        result = _transposed(result)
    return replace(result, width=grid.width, height=grid.height)


def loading(pattern: CellPattern, rule: Rule, grid: Topology | None, engine: str) -> list[str]:
    """Return statements that leave a pattern in an engine's `run`, an Evolution of runner.py.

    On a grid that is twisted at the sides, its x and y are swapped.
    """
    if rules.has_families(pattern.rule):  # every colour stays alive, as it does on a board
        colours = rule.families or 1
        states = {cell: (state - 1) % colours + 1 for cell, state in pattern.states.items()}
        pattern = replace(pattern, states=states)
    _check(pattern, rule, grid)
    if grid:
        pattern = place(pattern, grid.width, grid.height)
    if grid and grid.twists_sides:
        # Swapping x and y moves the twist to the top and bottom, where the firmware has it.
        # No neighbourhood is changed by that, not even the hexagonal one.
        pattern = _transposed(pattern)
    if grid:
        world = f"Bounded({rule.name!r}, {pattern.width}, {pattern.height}, {grid.edges!r})"
    else:
        world = f"Unbounded({rule.name!r}, {0 if engine == 'rp2040' else MAX_TILES})"
    runs = list(_runs(pattern))
    statements = [_RUNNER.read_text("utf-8"), f"run = {world}"]
    for at in range(0, len(runs), _RUNS_PER_STATEMENT):
        statements.append(f"run.put('{' '.join(runs[at : at + _RUNS_PER_STATEMENT])}')")
    return statements


def _coloured(pattern: CellPattern, rule: Rule, engine: str, uf2: str | None) -> CellPattern:
    """Give each group of a pattern its colour, which the firmware does only within a grid."""
    tight = crop(pattern)
    width, height = tight.width + _COLOURING_MARGIN, tight.height + _COLOURING_MARGIN
    if max(width, height) > MAX_SIDE:
        raise LifeboardError(
            f"The pattern is {tight.width}x{tight.height}, and {rule.name} can colour the groups "
            f"of one that is up to {MAX_SIDE - _COLOURING_MARGIN} cells each way. Give it colours "
            "of its own, as A and B in RLE that names the rule."
        )
    return crop(evolve(tight, rule, Topology("plane", width, height), 0, engine, uf2))


def _transposed(pattern: CellPattern) -> CellPattern:
    return pattern.moved(lambda x, y: (y, x), pattern.height, pattern.width)


def _check(pattern: CellPattern, rule: Rule, grid: Topology | None) -> None:
    """Refuse a grid outside the limits, a rule that cannot run on it, or unknown cell states."""
    if grid and not all(MIN_SIDE <= side <= MAX_SIDE for side in (grid.width, grid.height)):
        raise LifeboardError(
            f"A grid of {grid.width}x{grid.height} is outside the limits. "
            f"Give --size from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}, or --edges infinite."
        )
    edges, height = (grid.edges, grid.height) if grid else ("infinite", 0)
    if reason := objection(rule, edges, height, False):
        raise LifeboardError(f"Cannot run {rule.name}: {reason}")
    if rule.families and pattern.states and not rules.has_families(pattern.rule):
        raise LifeboardError(
            f"The pattern has dying cells, which {rule.name} lacks. Choose a Generations rule."
        )
    if (highest := max(pattern.states.values(), default=1)) >= rule.states:
        raise LifeboardError(
            f"The pattern has cells in state {highest}, which {rule.name} lacks. "
            f"Choose a rule with at least {highest + 1} states."
        )


def _runs(pattern: CellPattern) -> Iterator[str]:
    """Yield each run of like cells along a row, as `x y count state`."""
    left = top = count = state = 0
    for y, x in sorted((y, x) for x, y in pattern.cells):
        here = pattern.states.get((x, y), 1)
        if (x, y, here) != (left + count, top, state):
            if count:
                yield f"{left} {top} {count} {state}"
            left, top, count, state = x, y, 0, here
        count += 1
    if count:
        yield f"{left} {top} {count} {state}"


def _refusal(limit: str, generations: int, engine: str) -> str:
    """Return the message for the limit at which the runner stopped."""
    if limit == "work":
        faster = "" if engine == "micropython" else ", or try the faster --engine micropython"
        return (
            f"{generations:,} generations of this would pass the {engine} engine's limit of "
            f"{MAX_WORK[engine]:,} steps of a 32x32 block. Ask for fewer{faster}."
        )
    if limit == "population":
        bound = f"{MAX_PLANE_POPULATION:,} cells"
    else:
        bound = "a Pico's pool of" if engine == "rp2040" else f"{MAX_TILES:,}"
        bound += " 32x32 tiles"
    return (
        f"The pattern outgrows the infinite plane's limit of {bound}. "
        "Choose fewer generations, a smaller pattern, or a bounded grid with --size."
    )
