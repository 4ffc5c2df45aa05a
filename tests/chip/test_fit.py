"""The largest grids that the host accepts, on the chips' own heaps, with the store full.

Every mode, rule family and edge either runs or is refused with a reason, and `status` answers.
The self-test and the relay then fit in what Life gives back.
"""

import json

import pytest

from chip.unlit import unlit
from lifeboard.config.settings import MODES
from lifeboard_tools.bench.heap import free_stretches
from support import answer, ask, board
from support.relay import Listener

LANES = 7  # so that frames, and so replies, come quickly
RESTART_MS = 5000
CHOICES = [("mode", mode) for mode in (*MODES[1:], "life")]
CHOICES += [("rule", rule) for rule in ("B2/S34H", "345/2/4", "/2/256", "B3/S23")]
CHOICES += [("edges", edges) for edges in ("klein", "infinite")]
SAVED_RLE = ("ob" * 4 + "$") * 8 + "0" * 426 + "o!"  # 500 characters that fit any of these grids


def largest(width, height):
    """With a button for every cell."""
    lengths = [(width * height + lane) // LANES for lane in range(LANES)]
    return board(
        "wall1920",
        grid={"width": width, "height": height},
        leds={"pins": list(range(LANES)), "lane_lengths": lengths},
        switches={"type": "momentary"},
    )


def start_with(sim, files):
    """Put files on the disk of a board that is off, and then start it."""
    sim.internals.put_files(files)
    sim.power_on()
    return unlit(sim)


def start_with_a_full_store(sim):
    pattern = {"format": 1, "width": 8, "height": 9, "rule": None, "rle": SAVED_RLE}
    files = {
        f"lifeboard.data/pattern-{number}.pattern": json.dumps(pattern).encode()
        for number in range(32)
    }
    return start_with(sim, files)


def try_everything(sim):
    print(f"started in {sim.time_ms:.0f} ms")
    for key, value in CHOICES:
        reply = answer(sim, f"set {key}={value}")
        status = answer(sim, "status")
        print(key, value, reply, status["heap_free"], status.get("pool"), status["notices"])
        assert (status["state"], status["last_fault"]) == ("running", None)
        if isinstance(reply, dict):
            assert status[key] == value
        else:
            assert "too little memory" in reply or "no room" in reply
            assert answer(sim, "stored").get(key) != value
    assert "".join(ask(sim, "pattern pattern-31")[0]) == SAVED_RLE
    assert len(ask(sim, "patterns")[0]) == 32
    # A backup needs these too, and their code must be loaded.
    assert "playlist [new|save]" in ask(sim, "help")[0]
    for listing in ("titles", "playlist", "modes"):
        assert ask(sim, listing) == ([], {})
    assert answer(sim, "send 3x3 bo$2bo$3o!") == {}
    assert answer(sim, "status")["population"] == 5
    try_the_self_test(sim)
    assert Listener(sim).begin()[-1] == "ready"


def try_the_self_test(sim):
    assert answer(sim, "selftest") == {}
    assert answer(sim, "light 0-99=1") == {}
    status = answer(sim, "status")
    assert (status["state"], len(ask(sim, "raw")[0])) == ("self-test", status["height"])
    assert answer(sim, "leave") == {}
    sim.advance(RESTART_MS)


def test_the_picos_largest_grid(chip):
    try_everything(start_with_a_full_store(chip(largest(73, 73), powered=False)))


@pytest.mark.parametrize(("width", "height"), [(49, 50), (9, 256)])
def test_the_pico_ws_largest_grids(pico_w, width, height):
    try_everything(start_with_a_full_store(pico_w(largest(width, height), powered=False)))


def test_the_fullest_heap_keeps_one_stretch_for_a_requests_code_and_its_reply(pico_w):
    """Without one, whether a request is answered depends on where the last one left its garbage."""
    sim = start_with_a_full_store(pico_w(largest(9, 256), powered=False))
    assert max(free_stretches(sim)) >= 2048


def test_the_wall_on_the_infinite_plane_with_patterns_of_many_runs(chip):
    rle = ("ob" * 20 + "$") * 12 + "ob" * 3 + "o!"
    pattern = {"format": 1, "width": 4000, "height": 13, "rule": None, "rle": rle}
    files = {f"lifeboard.data/p{n}.pattern": json.dumps(pattern).encode() for n in range(32)}
    sim = start_with(chip("wall1920", edges="infinite", powered=False), files)
    boot_ms, status = sim.time_ms, answer(sim, "status")
    print(f"started in {boot_ms:.0f} ms", status)
    assert (status["edges"], status["last_fault"]) == ("infinite", None)


def test_the_running_wall_can_be_given_infinite_edges(chip):
    sim = start_with(chip("wall1920", powered=False), {})
    assert answer(sim, "set edges=infinite") == {"edges": "infinite"}
    status = answer(sim, "status")
    print(status)
    assert (status["edges"], status["last_fault"]) == ("infinite", None)
    assert not any("would not start" in notice for notice in status["notices"])
