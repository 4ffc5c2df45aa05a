"""A short run on a Pico 2: another core, clock, DMA and watchdog than the RP2040's."""

from lifeboard_tools.sim.repl import execute
from support import GLIDER, answer, flip, oracle, pictures

# A 74HC165's longest delay is 33 ns at 4.5 V and 165 ns at 2 V (NXP's datasheet), and so under this
# at 3.3 V.
LEAST_MARGIN_NS = 100

# One generation of a soup on a torus that is wider than a word, by the Thumb kernel.
THUMB_STEP = """
import machine, os
from lifeboard.life import kernels
from lifeboard.life.edges import fill_edges
from lifeboard.life.grid import Grid
source, target = Grid(40, 6), Grid(40, 6)
for x, y in {cells}:
    source.set(x, y, True)
fill_edges(source, True)
kernels.step_thumb(source, target, kernels.TORUS)
print(os.uname().machine, machine.freq(), kernels.HAS_THUMB)
print([(x, y) for x in range(40) for y in range(6) if target.get(x, y)])
"""
# Mounted afresh, so that what is read comes from the flash.
WRITE_AND_READ = """
import rp2, vfs
with open("/note", "w") as file:
    file.write("kept" * 500)
print(vfs.VfsLfs2(rp2.Flash(), progsize=256).open("/note", "r").read().count("kept"))
"""


def test_it_boots_flies_a_glider_answers_status_and_steps_in_thumb(pico2):
    sim = pico2(speed=20, hold_ms=150, fade=0)
    boot_ms = sim.time_ms
    flip(sim, GLIDER)
    assert pictures(sim.advance(300))[:4] == [oracle.evolve(GLIDER, n) for n in range(4)]
    assert min(sim.internals.panel.registers.margins) >= LEAST_MARGIN_NS

    status = answer(sim, "status")
    print(f"{boot_ms} ms to the first frame, {sim.internals.panel.registers.margins}, {status}")
    assert (status["chip"], status["population"], status["notices"]) == ("pico2", 5, [])
    assert status["scan"] == "background"

    soup = oracle.soup(4, 40, 6)
    machine, stepped = execute(sim, THUMB_STEP.format(cells=sorted(soup))).splitlines()
    assert machine == "Raspberry Pi Pico2 with RP2350 150000000 True"
    assert stepped == str(sorted(oracle.evolve(soup, 1, 40, 6)))
    assert execute(sim, WRITE_AND_READ) == "500\n"
