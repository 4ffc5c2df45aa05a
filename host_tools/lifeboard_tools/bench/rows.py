"""The rows of the speed table, for the emulator and for an attached board."""

from typing import NamedTuple

from lifeboard_tools.bench import Figures


class Row(NamedTuple):
    """One line of the table: a figure's key, its description, its value and its budget."""

    key: str
    what: str
    value: float | None  # None if it was not measured
    sign: str = ""  # "≤" or "≥", if it has a budget
    budget: float | None = None


def step_rows(step: Figures) -> list[Row]:
    """Return the rows for the kernels and the LED pipeline.

    The budget of a large size is the cost of the small one, since a cell must not get dearer.
    """

    def row(key: str, what: str, budget: float | None = None) -> Row:
        return Row(key, what, step.get(key), "" if budget is None else "≤", budget)

    rows = [
        row("thumb 64", "Thumb step, 64×64 torus, cycles a cell", 3),
        row("bytewise 64", "Byte-wise step, the same", 60),
        row("thumb highlife", "Thumb step of HighLife, the same", 8),
        row("viper", "Baseline: viper, a byte a cell"),
        row("plain", "Baseline: plain Python"),
    ]
    for what, name, least, most in (
        ("Thumb, cycles a cell, side", "thumb", 12, 256),
        ("Byte-wise, cycles a cell, side", "bytewise", 12, 256),
        ("Starting a fade, cycles an LED, chain of", "picture", 144, 1920),
        ("Fade and colour, cycles an LED, chain of", "leds", 144, 1920),
        ("The same while limiting current, chain of", "limited leds", 144, 1920),
    ):
        first = row(f"{name} {least}", f"{what} {least}")
        rows += [first, row(f"{name} {most}", f"{what} {most}", first.value)]
    rows += [
        row("generation", "A 48×40 soup, step to LED bytes, cycles a cell", 190),
        row("limited generation", "That generation while limiting current", 190),
    ]
    return rows


def panel_rows(name: str, panel: Figures, budgets: dict[str, float]) -> list[Row]:
    """Return the rows for a running panel, with the `budgets` that it has, by key."""
    rows = []
    for key, what, sign in (
        ("fps", "frames a second", "≥"),
        ("steps_per_s", "generations a second", "≥"),
        ("busy_percent", "CPU busy, %", "≤"),
        ("latency_ms", "switch to light, worst, ms", "≤"),
        ("allocated", f"bytes allocated in {panel['frames']:,} frames", "≤"),
        ("free_kb", "heap free, KB", "≥"),
        ("boot_ms", "power-up to first frame, ms", "≤"),
    ):
        budget = budgets.get(key)
        rows.append(
            Row(key, f"{name}: {what}", panel.get(key), "" if budget is None else sign, budget)
        )
    return rows
