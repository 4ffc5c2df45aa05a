"""`make bench`: measure the speed table on the emulated RP2040, and hold it to its budgets."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.table import Table

from lifeboard_tools.bench import Figures, emulated, gaps, touch
from lifeboard_tools.bench.rows import Row, panel_rows, step_rows
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.micropython_image import INSTALLED_RELEASE, MicroPythonImage

_SMALL = {"fps": 100.0, "busy_percent": 50, "allocated": 0, "boot_ms": 2000}
_SEVEN_LANES = {"fps": 100.0, "steps_per_s": 30, "busy_percent": 80, "allocated": 0}
_WALL = {"fps": 80.0, "steps_per_s": 30, "allocated": 0, "boot_ms": 2000}
# name: what measures it, and its budgets
_PANELS: dict[str, tuple[Callable[[], Figures], dict[str, float]]] = {
    "pingpong12": (emulated.pingpong, _SMALL),
    "wall1920": (emulated.wall, _WALL),
    "wall1920 on seven lanes": (emulated.wall_on_seven_lanes, _SEVEN_LANES),
    "12 boids, pingpong12": (
        partial(emulated.boids, "pingpong12", 200),
        {"fps": 100, "allocated": 0},
    ),
    "40 boids, wall1920": (partial(emulated.boids, "wall1920", 50), {"fps": 50, "allocated": 0}),
    "3D Life, 12×12×12": (emulated.life3d, {"fps": 100, "steps_per_s": 60, "allocated": 0}),
}
# what: what measures it, and the most that it may be, in ms
_TIMES: dict[str, tuple[Callable[[], float], float]] = {
    "Switch to light, worst, pingpong12": (partial(touch.latency_ms, "pingpong12"), 22),
    "Switch to light, worst, wall1920": (partial(touch.latency_ms, "wall1920"), 40),
    "Shortest press that always counts, 48×40 buttons": (touch.shortest_press_ms, 25),
    "Longest gap, pingpong12 asked for status": (gaps.status_gap_ms, 20),
    "Longest gap, pingpong12 filling with Seeds": (gaps.seeds_gap_ms, 20),
}


def _check_image() -> None:
    """Refuse to start without the MicroPython image that the budgets are for."""
    if not (path := os.environ.get("LIFEBOARD_UF2")):
        raise LifeboardError(
            f"Set LIFEBOARD_UF2 to MicroPython {INSTALLED_RELEASE}'s image for RPI_PICO, "
            "from micropython.org/download."
        )
    MicroPythonImage.read(Path(path), "RP2040").require("pico")


def _measure() -> list[Row]:
    """Run every measurement, several at a time, and return the table's rows."""
    with ProcessPoolExecutor() as pool:
        times = {what: pool.submit(job) for what, (job, _) in _TIMES.items()}
        jobs = {name: pool.submit(job) for name, (job, _) in _PANELS.items()}
        rows = step_rows(pool.submit(emulated.kernels).result())
    for name, (_, budgets) in _PANELS.items():
        figures = jobs[name].result()
        # The loop is paced to whole milliseconds, so the last decimals are noise.
        figures |= {key: round(figures[key], 1) for key in ("fps", "steps_per_s")}
        wanted = {"frames", "busy_percent", *budgets}
        if "boot_ms" in budgets:  # only these panels were also measured as shipped
            wanted.add("free_kb")
        rows += panel_rows(name, {key: figures[key] for key in wanted}, budgets)
    for what, (_, most) in _TIMES.items():
        rows.append(Row(what, f"{what}, ms", times[what].result(), "≤", most))
    return rows


def main() -> None:
    try:
        _check_image()
        print("Emulating. This takes an hour or more.", file=sys.stderr)
        rows = _measure()
    except LifeboardError as error:
        sys.exit(str(error))
    table = Table(f"Emulated RP2040, MicroPython {INSTALLED_RELEASE}", "Measured", "Budget", "")
    missed = False
    for _, what, value, sign, budget in rows:
        measured = "none" if value is None else f"{value:.4g}"
        if budget is None:
            if value is not None:
                table.add_row(what, measured)
            continue
        holds = value is not None and (value <= budget if sign == "≤" else value >= budget)
        missed |= not holds
        table.add_row(what, measured, f"{sign} {budget:.4g}", "" if holds else "MISSED")
    Console(width=100).print(table)
    sys.exit(missed)


if __name__ == "__main__":
    main()
