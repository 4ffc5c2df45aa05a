"""Only the chip can show that every mode fits, and that it gives its machine code back."""

import re

from lifeboard.config.settings import MODES
from lifeboard_tools.bench.heap import heap_free
from support import answer, longest_gap_ms

NOISE_BYTES = 512  # the collector is conservative. The smallest mode's code is 1 KB.
GENERATION_BYTES = 48 * 40 // 8
# The one thing that gives way on this wall, as docs/boards.md says.
SHORT_HISTORY = re.compile(r"Memory is short, so the back control keeps ([1-9]\d*) generations\.")


def press_mode(sim):
    """By frames, since nothing is scanned while a mode loads."""
    frames = []
    for held in (True, False):
        sim.hold("mode", held)
        frames += [sim.next_frame() for _ in range(5)]
    return frames


def test_every_mode_fits_the_wall_beside_the_link_and_leaves_nothing_behind(chip):
    sim = chip("wall1920")
    free = []
    for _ in range(3):
        for name in (*MODES[1:], "life"):
            frames = [sim.leds, *press_mode(sim)]
            assert answer(sim, "status")["mode"] == name
            print(f"{name}: the panel stood still for {longest_gap_ms(frames):.0f} ms")
        answer(sim, "set fade=default")  # which collects garbage
        unused = heap_free(sim)
        history = SHORT_HISTORY.fullmatch(answer(sim, "status")["notices"][0])
        free.append(unused + GENERATION_BYTES * int(history[1]))  # which takes what there is
    print(free)
    status = answer(sim, "status")
    print(status["notices"])
    assert status["mode"] == "life"
    assert all(SHORT_HISTORY.fullmatch(notice) for notice in status["notices"])
    assert free[1] - free[2] < NOISE_BYTES
