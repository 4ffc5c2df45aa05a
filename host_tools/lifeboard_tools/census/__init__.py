"""Names the objects in a pattern, with the firmware's own census. Internal.

That is viper code, so it runs in a child process, as `evolve` does, driven by on_board/survey.py.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lifeboard_tools import evolve
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.evolve import engines
from lifeboard_tools.patterns import CellPattern, position, rules
from lifeboard_tools.patterns.topology import Topology
from lifeboard_tools.sim import unix_port

# What the census has room for. The side is that of one object, in all its phases.
MAX_CELLS, MAX_KINDS, MAX_PERIOD, MAX_SIDE = 20_000, 1000, 256, 128
# How long a pattern is given to settle.
MAX_GENERATIONS = 60_000
MAX_WORK = {"cpython": 250_000, "micropython": 1_500_000}  # steps of a block of 32x32 cells

_SURVEY = Path(__file__).parent / "on_board" / "survey.py"
_OR_CHOOSE = "To look at an earlier generation, give it as --generations N."
_OR_SETTLE = "To see whether it settles, leave out --generations."


@dataclass(frozen=True)
class Findings:
    """Each kind of object as the link's `status` has it, commonest first, at some generation."""

    objects: list[dict[str, Any]]
    generation: int


def on_own_grid(pattern: CellPattern) -> tuple[CellPattern, Topology | None]:
    """Return the pattern where Golly puts it on its file's grid, and that grid, if it names one."""
    grid = position.own_grid(pattern)
    if grid is None:
        return pattern, None
    if not all(evolve.MIN_SIDE <= side <= evolve.MAX_SIDE for side in grid.size):
        raise LifeboardError(
            f"The file is for a {grid}. Give it sides from {evolve.MIN_SIDE} to "
            f"{evolve.MAX_SIDE}, or remove the grid from the file."
        )
    if position.is_outside(pattern, grid):
        raise LifeboardError(
            f"The file puts cells outside its {grid}, where Golly would cut them off. "
            "Correct its size or position."
        )
    return position.as_in_golly(pattern, grid), grid


def take_census(pattern: CellPattern, grid: Topology | None, generations: int | None) -> Findings:
    """Count the objects after so many generations or, given None, once it has settled for good."""
    engine = _fastest_engine()
    if generations is None:
        call = f"once_settled({MAX_GENERATIONS}, {MAX_WORK[engine]})"
    else:
        call = f"after({generations}, {MAX_WORK[engine]})"
    report = _survey(pattern, grid, call, engine)
    if report["verdict"] != "known":
        raise LifeboardError(_refusal(report, generations))
    return Findings(report["objects"], report["generation"] if generations is None else generations)


def apgcode_of(pattern: CellPattern, grid: Topology | None) -> str:
    """Return the apgcode of all the cells as one object, with the rule unless that is Life."""
    report = _survey(pattern, grid, "as_one()", _fastest_engine())
    if report["verdict"] == "changing":
        raise LifeboardError(
            "Only a still life, an oscillator or a spaceship has an apgcode. On an open plane, "
            f"this pattern does not come back to the same shape within {MAX_PERIOD} generations. "
            "Use --format rle, or `lifeboard census` for the apgcodes of what it leaves."
        )
    if report["verdict"] != "known":
        raise LifeboardError(f"{_refusal(report, 0)} Use --format rle.")
    code = report["objects"][0]["apgcode"] if report["objects"] else "xs0_0"
    rule = report["rule"]
    return code if rule == rules.LIFE else f"{code}/{rule.replace('/', '').lower()}"


def _fastest_engine() -> str:
    try:
        unix_port.find()
    except unix_port.Unavailable:
        return "cpython"
    return "micropython"


def _survey(pattern: CellPattern, grid: Topology | None, call: str, engine: str) -> dict[str, Any]:
    """Make one call on a Survey of the pattern, and return what it reports, with the `rule`."""
    rule, _ = rules.split(pattern.rule or rules.LIFE)
    if rule.families:  # which is Life, with colours that make no difference to any object
        rule, pattern = rules.split(rules.LIFE)[0], replace(pattern, rule=rules.LIFE, states={})
    if len(pattern.cells) > MAX_CELLS:
        return {"verdict": "too large", "generation": 0}
    edges = grid.edges if grid else "infinite"
    room = MAX_CELLS, MAX_KINDS, MAX_PERIOD, MAX_SIDE
    statements = [
        *evolve.loading(pattern, rule, grid, engine),
        _SURVEY.read_text("utf-8"),
        f"Survey(run, {edges!r}, *{room}).{call}",
    ]
    return {"rule": rule.name, **json.loads(engines.run(statements, engine, None))}


def _refusal(report: dict[str, Any], generations: int | None) -> str:
    """Say why there is no answer. `generations` is what was asked for."""
    generation = f"generation {report['generation']:,}"
    match report["verdict"]:
        case "unsupported":
            return (
                f"Objects cannot be named under {report['rule']}. That takes a rule with no dying "
                "states, eight neighbours and no B0."
            )
        case "too large":
            return (
                f"At {generation} the pattern is too large to name. The limits are {MAX_CELLS:,} "
                f"live cells, {MAX_KINDS:,} kinds of object, and {MAX_SIDE} cells a side for each."
            )
        case "changing":
            remedy = "" if generations is None else f" {_OR_SETTLE}"
            return (
                f"At {generation} the objects cannot be told apart. Some part of the pattern is "
                f"still changing, or takes over {MAX_PERIOD} generations to repeat.{remedy}"
            )
        case "entangled":
            return (
                f"The whole grid repeats by {generation}, but its objects cannot be named. Some "
                f"part of it needs the grid's edges, or takes over {MAX_PERIOD} generations to "
                "repeat. Try a larger grid, or none."
            )
        case "growing":
            return (
                f"The pattern is growing steadily at {generation}, as a gun or a puffer does, "
                "and shows no sign of settling. Only still lifes, oscillators and spaceships can "
                "be named. To see what it makes, use `lifeboard evolve`."
            )
        case "unsettled":
            return (
                f"The pattern has not settled into objects that repeat within {MAX_PERIOD} "
                f"generations and never meet, by the limit of {generation}. {_OR_CHOOSE}"
            )
    goal = "settled" if generations is None else f"reached generation {generations:,}"
    return (
        f"The pattern had not {goal} when the limit on work stopped it, at {generation}. "
        f"{_OR_CHOOSE}"
    )
