"""The longest gap between frames on the emulated panel, while it has long work to spread."""

from itertools import pairwise

from lifeboard.config.settings import MAX_SPEED
from lifeboard_tools.bench import rig
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import Frame, Simulator

_SEED = ((5, 5), (6, 5), (4, 7), (7, 6), (6, 8))  # which, under Seeds, grows in every direction
_FILLING_MS = 6500  # the pool is full after about half of this
_POOLS_LOST = 3  # by the end, it must have dropped at least so many times the tiles that it holds
_REQUESTS = 40  # which queue, as a reply takes longer than a tenth of a second
_FEWEST_REPLIES = 12  # whose garbage fills the free heap twice


def longest_gap_ms(frames: list[Frame]) -> float:
    """Return the longest time from one frame to the next."""
    return max(later.time_ms - earlier.time_ms for earlier, later in pairwise(frames))


def seeds_gap_ms() -> float:
    """Return the longest gap on the 12x12 panel while Seeds fills the infinite plane.

    It runs at the highest speed, from the first flip until long after the pool has run out.
    """
    settings = {"rule": "Seeds", "edges": "infinite", "speed": MAX_SPEED, "hold_ms": 100}
    with rig.start("pingpong12", settings) as sim:
        for x, y in _SEED:
            sim.flip(x, y)
        frames = sim.advance(_FILLING_MS)
        status = sim.request("status").values
    if status["show"] or status["tiles_lost"] < _POOLS_LOST * status["pool"]:
        raise LifeboardError(f"Seeds did not fill the infinite plane. Its status was {status}.")
    return longest_gap_ms(frames)


def status_gap_ms() -> float:
    """Return the longest gap on the 12x12 panel while it is asked for `status` ten times a second.

    That goes on for long enough to fill the heap with garbage twice over.
    """
    frames, heard = [], b""
    with Simulator("pingpong12", engine="rp2040") as sim:
        for _ in range(_REQUESTS):
            sim.usb_write(b"#1 status\n")
            frames += sim.advance(100)
            heard += sim.usb_read()
    if (replies := heard.count(b"#1 ok {")) < _FEWEST_REPLIES:
        raise LifeboardError(f"The panel gave its status only {replies} times.")
    return longest_gap_ms(frames)
