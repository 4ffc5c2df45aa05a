import re

from rich.console import Console

from lifeboard_tools.bench import attached, figures_in, script
from lifeboard_tools.sim.repl import execute


def cells(text):
    return dict(re.findall(r"^\W (\w.*?) +[│|] (.*?) +\W$", text, re.MULTILINE))


def test_a_virtual_clock_gives_only_the_frame_rate_and_the_panel_runs_on(panel):
    shown = panel.output("bench")
    rows = cells(shown)
    assert "Clock: simulated" in shown
    assert 99 <= float(rows.pop("This panel: frames a second")) <= 101
    assert rows.pop("This panel: generations a second") == "0"  # it is holding its first pattern
    assert rows["This panel: switch to light, worst, ms"] == "needs the emulator"
    assert set(rows.values()) == {"needs a chip", "needs the emulator"}
    status = panel.ask("status").values
    assert (status["state"], status["last_fault"]) == ("running", None)


def test_a_small_chip_without_thumb_gives_the_rows_that_it_can(simulate, micropython):
    small_heap = """
import machine
machine.freq = lambda: 160_000_000
def Grid(width, height, real=Grid):
    if width > 64:
        raise MemoryError
    return real(width, height)
main()
"""
    source = script("kernels").removesuffix("main(*())\n") + small_heap
    figures = figures_in(execute(simulate(engine="micropython"), source))
    console = Console(width=100)
    with console.capture() as capture:
        console.print(attached.table(figures | {"hz": 160e6, "has_thumb": False, "frames": 1}))
    rows = cells(capture.get())
    assert rows["Thumb step, 64×64 torus, cycles a cell"] == "no Thumb on this chip"
    assert rows["Byte-wise, cycles a cell, side 256"] == "too little memory"
    assert rows["Fade and colour, cycles an LED, chain of 1920"] == "0"
    assert rows["A 48×40 soup, step to LED bytes, cycles a cell"] == "0"
