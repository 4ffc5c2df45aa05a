"""`make bench`: measure the speed table on the emulated RP2040, and hold it to its budgets."""

import sys
from concurrent.futures import ProcessPoolExecutor

from rich.console import Console
from rich.table import Table

from lifeboard_tools.bench import emulated
from lifeboard_tools.errors import LifeboardError

Row = tuple[str, float, str, float]  # what, measured, "≤" or "≥" or "", budget


def _rows(step: emulated.Figures, small: emulated.Figures, wall: emulated.Figures) -> list[Row]:
    rows: list[Row] = [
        ("Thumb step, 64×64 torus, cycles a cell", step["thumb 64"], "≤", 3),
        ("Byte-wise step, the same", step["bytewise 64"], "≤", 60),
        ("Baseline: viper, a byte a cell", step["viper"], "", 0),
        ("Baseline: plain Python", step["plain"], "", 0),
        # The loop is paced to whole milliseconds, so the last decimal is noise.
        ("pingpong12, frames a second", round(small["fps"], 1), "≥", 100),
        ("pingpong12, CPU busy, %", 100 * small["busy"], "≤", 50),
        ("wall1920 at 30 generations a second, frames a second", wall["fps"], "≥", 60),
        ("Switch to light, pingpong12, worst, ms", small["latency_ms"], "≤", 30),
        ("Bytes allocated: pingpong12, 1,000 frames", small["allocated"], "≤", 0),
        ("Bytes allocated: wall1920, 60 frames", wall["allocated"], "≤", 0),
        ("Heap free, pingpong12, KB", small["free"] / 1024, "≥", 130),
        ("Heap free, wall1920, KB", wall["free"] / 1024, "≥", 50),
        ("Power-up to first frame, pingpong12, ms", small["boot_ms"], "≤", 1000),
        ("Power-up to first frame, wall1920, ms", wall["boot_ms"], "≤", 1000),
    ]
    for what, name, least, most in (
        ("Thumb, cycles a cell, side", "thumb", 12, 256),
        ("Byte-wise, cycles a cell, side", "bytewise", 12, 256),
        ("Starting a fade, cycles an LED, chain of", "picture", 144, 1920),
        ("Fade and colour, cycles an LED, chain of", "leds", 144, 1920),
        ("The same while limiting current, chain of", "limited leds", 144, 1920),
    ):
        first = step[f"{name} {least}"]
        rows += [
            (f"{what} {least}", first, "", 0),
            (f"{what} {most}", step[f"{name} {most}"], "≤", first),
        ]
    return rows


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
    for what, value, sign, budget in _rows(step, small, wall):
        holds = {"≤": value <= budget, "≥": value >= budget, "": True}[sign]
        missed |= not holds
        table.add_row(
            what, f"{value:.4g}", sign and f"{sign} {budget:.4g}", "" if holds else "MISSED"
        )
    Console(width=100).print(table)
    sys.exit(missed)


if __name__ == "__main__":
    main()
