"""`make bench`: measure the speed table on the emulated RP2040, and hold it to its budgets."""

import sys
from concurrent.futures import ProcessPoolExecutor

from rich.console import Console
from rich.table import Table

from lifeboard_tools.bench import emulated
from lifeboard_tools.bench.rows import panel_rows, step_rows
from lifeboard_tools.errors import LifeboardError

_SMALL = {
    "fps": 100.0,
    "busy_percent": 50,
    "latency_ms": 30,
    "allocated": 0,
    "free_kb": 130,
    "boot_ms": 1000,
}
_WALL = {"fps": 60.0, "steps_per_s": 30, "allocated": 0, "free_kb": 50, "boot_ms": 1000}


def main() -> None:
    print("Emulating. This takes several minutes.", file=sys.stderr)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(job) for job in (emulated.pingpong, emulated.wall, emulated.kernels)]
        try:
            small, wall, step = (job.result() for job in jobs)
        except LifeboardError as error:
            sys.exit(str(error))
    table = Table("Emulated RP2040 at 125 MHz", "Measured", "Budget", "")
    missed = False
    # The loop is paced to whole milliseconds, so the last decimal is noise.
    small["fps"] = round(small["fps"], 1)
    for _, what, value, sign, budget in (
        *step_rows(step),
        *panel_rows("pingpong12", small, _SMALL),
        *panel_rows("wall1920", wall, _WALL),
    ):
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
