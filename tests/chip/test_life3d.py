"""3D Life on a stock MicroPython image, in one boot."""

from support import GLIDER, board, flip, lit, oracle, pictures
from support.oracle3d import RULE_4555, SEED, doubled, shadow, slices, story


def test_levers_slices_both_rules_and_60_steps_a_second(chip):
    settings = {"mode": "life3d", "speed": 60, "hold_ms": 100, "fade": 0, "pause_at": 12}
    sim = chip(board(grid={"max_speed": 60}), **settings)
    told = story(doubled(SEED), RULE_4555, 12)
    flip(sim, SEED)
    assert pictures(sim.advance(330)) == [shadow(cells) for cells in told]
    for layer in slices(told[12])[:2]:
        assert lit(sim.press("back", 40)[-1]) == layer

    sim.request("set life3d_rule=5766 pause_at=0")
    flip(sim, SEED ^ GLIDER)
    sim.advance(100)  # 64 flips at once, just after a request, would hide a short press
    sim.press("run", 40)
    seen = pictures(sim.advance(500))
    flight = [oracle.evolve(GLIDER, n) for n in range(48)]
    first = flight.index(seen[0])
    assert seen == flight[first : first + len(seen)]
    assert 29 <= len(seen) - 1 <= 31
