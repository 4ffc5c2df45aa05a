"""Rules and edges on the chip's own integers, and what they cost there."""

import json
from pathlib import Path

from firmware.modes.life.test_classroom import colours
from firmware.modes.life.test_teaching_rules import CURRENT, fates
from lifeboard_tools.sim.repl import empty_heap, execute
from support import DATA, board, flip, hensel, oracle

ON_BOARD = Path(__file__).parents[1] / "firmware/life/on_board.py"
CYCLES_PER_US = 125

# The REPL is slow here, so only the functions that this test calls go to the board.
HELPERS = ON_BOARD.read_text().split("def story(")[0]
TIMING = """
import gc, time
def cost(rule, width, height, edges, steps):
    world, rule = World(width, height, edges), rules.parse(rule)
    world.reserve(rule)
    world.set_rule(rule)
    bits = world.cells.live.bits
    for at in range(len(bits)):
        bits[at] = at**3 % 251 & at**2 % 241  # a soup
    world.begin()
    world.step()  # the first under a new rule prepares the kernel
    used, start = gc.mem_alloc(), time.ticks_us()
    for _ in range(steps):
        world.period = 0
        world.step()
    took = time.ticks_diff(time.ticks_us(), start)
    used = gc.mem_alloc() - used
    return took // steps, used, world.steps_per_frame
"""

# The most cycles that a cell of a 48x40 torus may take.
BUDGETS = {"B3/S23": 22, "B36/S23": 36, "/2/3": 85, "/2/256": 230, "B3/S2-i34q": 135}


def test_rules_are_right_and_cost_what_the_world_expects(chip):
    sim = chip("panel16")
    empty_heap(sim)
    execute(sim, HELPERS + TIMING)

    def call(name, *arguments):
        return json.loads(execute(sim, f"print(json.dumps({name}(*{arguments!r})))"))

    lines = (DATA / "life.jsonl").read_text() + (DATA / "families.jsonl").read_text()
    cases = sorted(map(json.loads, lines.splitlines()), key=work, reverse=True)
    # The quickest case of each family, and of Life on each kind of edge.
    sample = {family(case): case for case in cases if work(case) < 150}
    assert len(sample) >= 8
    for case in sample.values():
        start = oracle.states_of(case["start"])
        grid, _ = call("run", start, case["rule"], case["edges"], case["generations"])
        assert grid == oracle.states_of(case["end"]), case["name"]

    start = oracle.mixture(1, 9, 4, 256)
    grid, _ = call("run", start, "12/2/256H", "torus", 1, True)
    assert grid == oracle.advance(start, "12/2/256H", "torus", True)

    for rule in ("B3/S2-i34q", "2-ak3n4w/02e3-j/5"):
        start = oracle.mixture(2, 19, 4, 2)
        grid, _ = call("run", start, rule, "klein", 1)
        assert grid == hensel.advance(start, rule, "klein")

    for rule, budget in BUDGETS.items():
        for width, height, edges in [(12, 12, "cross"), (48, 40, "torus")]:
            steps = 8 if rule == "B3/S23" else 1
            step_us, allocated, per_frame = call("cost", rule, width, height, edges, steps)
            cycles = step_us * CYCLES_PER_US / (width * height)
            print(f"{rule} on {width}x{height} {edges}: {step_us} us, {cycles:.1f} cycles a cell")
            assert allocated == 0
            assert width == 12 or cycles <= budget
            if per_frame > 1:
                assert 600 <= per_frame * step_us <= 1250
            else:
                assert 450 <= step_us <= 4500 if per_frame else step_us > 3500


def work(case):
    return case["width"] * case["height"] + 5 * case["generations"]


def family(case):
    birth, _, states, suffix = oracle.read_rule(case["rule"])
    return case["edges"] if case["rule"] == "B3/S23" else (0 in birth, states > 2, suffix)


def test_the_teaching_mode_predicts_on_a_honeycomb(chip):
    panel, rule, cells = board(grid={"shape": "honeycomb"}), "B2/S34H", oracle.soup(7)
    sim = chip(panel, mode="teach", rule=rule, **CURRENT)
    flip(sim, cells)
    sim.press("step")
    assert colours(sim.leds) == fates(cells, rule, "torus", True)
