"""Families on the chip's own integers and stack, and what they cost there."""

import json

from chip.test_rules import CYCLES_PER_US, TIMING
from lifeboard_tools.sim.repl import execute
from support import answer, ask, flip, longest_gap_ms
from support import family_oracle as oracle

GLIDERS = {(2, 1), (3, 2), (1, 3), (2, 3), (3, 3), (7, 7), (8, 7), (9, 7), (7, 8), (8, 9)}
IMPORTS = """
import json
from lifeboard.life import rules
from lifeboard.life.families.world import FamilyWorld as World
"""
CYCLES_A_CELL = 165  # the most, on a 48x40 torus


def test_families_are_right_and_cost_what_the_world_expects(chip):
    sim = chip("pingpong12")
    assert answer(sim, "set rule=QuadLife hold_ms=0 fade=0")["rule"] == "QuadLife"
    sim.advance(50)
    print(f"longest frame at a flip: {longest_gap_ms(flip(sim, GLIDERS)):.1f} ms")
    assert oracle.from_rows(ask(sim, "get")[0]) == oracle.in_turn(GLIDERS, (12, 12, "torus"), 4)

    start = oracle.scattered(1, 12, 12, 4)
    answer(sim, "send 12x12 QuadLife " + oracle.to_rle(start, 12, 12))
    for _ in range(3):
        answer(sim, "press step")
    expected = oracle.evolve(start, (12, 12, "torus"), 3)
    assert oracle.from_rows(ask(sim, "get")[0]) == expected
    pixels = sim.advance(50)[-1].pixels
    looks = {(state, pixels[y][x]) for (x, y), state in expected.items()}
    assert len(looks) == len({colour for _, colour in looks}) == 4
    status = answer(sim, "status")
    assert (status["notices"], status["last_fault"]) == ([], None)

    execute(sim, IMPORTS + TIMING)
    for rule in oracle.FAMILIES:
        for width, height, edges in [(12, 12, "cross"), (48, 40, "torus")]:
            call = f"print(json.dumps(cost({rule!r}, {width}, {height}, {edges!r}, 1)))"
            step_us, allocated, per_frame = json.loads(execute(sim, call))
            cycles = step_us * CYCLES_PER_US / (width * height)
            print(f"{rule} on {width}x{height} {edges}: {step_us} us, {cycles:.1f} cycles a cell")
            assert allocated == 0
            assert width == 12 or cycles <= CYCLES_A_CELL
            assert per_frame == 1 and 450 <= step_us <= 4500
