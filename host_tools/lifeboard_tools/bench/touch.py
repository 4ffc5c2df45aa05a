"""How soon the emulated panel answers a hand, and how brief a touch it notices.

Each trial is a lone, clean touch while a soup runs at 30 generations a second. The trials are
spread over every phase of a frame, on the switch that is scanned first and on the last.
"""

from collections.abc import Iterator

from lifeboard_tools.bench import rig
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim import Simulator

_TRIALS = 40
_TRIALS_PER_CHECK = 10
_SPREAD_MS = 33  # a generation, and so several frames and scans
_HOLD_MS = 20
_RUNNING_MS = 60  # from one trial until the world runs again
_PRESSES_MS = range(17, 60, 2)  # a wall's scan and the debounce take 16
_GIVE_UP_MS = 200


def _start(preset: str, kind: str) -> Simulator:
    """Start a preset whose switches are of this type and do not bounce."""
    sim = rig.start(preset, {"speed": 30, "hold_ms": _HOLD_MS}, switches={"type": kind})
    sim.faults.bounce(0)
    return sim


def _trials(sim: Simulator) -> Iterator[tuple[int, int]]:
    """Let time pass until each trial is due, and yield its switch."""
    for trial in range(_TRIALS):
        sim.advance(_RUNNING_MS)
        sim.next_frame()
        sim.advance(_SPREAD_MS * trial / _TRIALS)
        yield (sim.width - 1, sim.height - 1) if trial % 2 else (0, 0)


def _time_to_light_ms(sim: Simulator, levers: list[list[bool]], x: int, y: int) -> float:
    """Flip a lever, and return the time until the LEDs latch a picture of all the `levers`."""
    levers[y][x] ^= True
    picture = ["".join("o" if closed else "." for closed in row) for row in levers]
    flipped_ms = sim.time_ms
    sim.flip(x, y)
    while (frame := sim.next_frame()).cells != picture:
        if sim.time_ms - flipped_ms > _GIVE_UP_MS:
            raise LifeboardError("A flip did not show.")
    return frame.time_ms - flipped_ms


def latency_ms(preset: str) -> float:
    """Measure switch to light at worst, with a soup on a preset's levers."""
    with _start(preset, "latching") as sim:
        levers = rig.set_soup(sim)
        sim.advance(sum(map(sum, levers)))  # so many flips at once make a long frame
        return max(_time_to_light_ms(sim, levers, x, y) for x, y in _trials(sim))


def _always_counts(sim: Simulator, press_ms: int) -> bool:
    """Whether a press of this length is a touch at every trial. It stops soon after a miss."""
    touches = sim.request("status").values["touches"]
    for presses, (x, y) in enumerate(_trials(sim), 1):
        sim.flip(x, y, True)
        sim.advance(press_ms)
        sim.flip(x, y, False)
        is_check = presses % _TRIALS_PER_CHECK == 0
        if is_check and sim.request("status").values["touches"] < touches + presses:
            return False
    return True


def shortest_press_ms() -> float:
    """Measure the shortest press that always counts, with buttons in place of the wall's levers."""
    with _start("wall1920", "momentary") as sim:
        sim.press("random")
        for press_ms in _PRESSES_MS:
            if _always_counts(sim, press_ms):
                return press_ms
    raise LifeboardError("Even a long press did not always count.")
