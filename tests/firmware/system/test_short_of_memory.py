"""What the board cannot run is refused, or passed over with a notice. The link always answers."""

import pytest

from lifeboard.config.settings import MODES
from support import BLINKER, answer, ask, board, flip, lit, oracle

# Run as the last of the firmware is imported: it fills the heap, and gives a little back.
# First it has MicroPython's table of names grow, as a Pico's has by then. Or else the table might
# by chance be full, and everything would be refused for that alone.
SQUEEZE = """
import gc
for _count in range(10_000):
    _free = gc.mem_free()
    hasattr(gc, str(_count))
    if _free - gc.mem_free() > 10_000:
        break
_TAKEN = [None] * 1000
try:
    for _count in range(1000):
        _TAKEN[_count] = bytearray(1024)
except MemoryError:
    for _at in range(_count - {free_kb}, _count):
        _TAKEN[_at] = None
"""
RULES = ("B36/S23", "B2/S34H", "345/2/4", "/2/256")


def bare(width, height, chip="pico"):
    grid = {"width": width, "height": height}
    return board(
        chip=chip,
        grid=grid,
        switches=None,
        knobs=None,
        power={"supply_ma": 20_000, "budget_ma": None},
    )


def append_to(sim, module, source):
    path = sim.internals.disk / "slot_a/lifeboard" / module
    path.write_text(path.read_text() + source)


def store(sim, name, text):
    folder = sim.internals.disk / "lifeboard.data"
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text)


def fill_store(sim):
    rle = ("ob" * 10 + "$") * 23 + "o" * 16 + "!"
    for number in range(32):
        text = f'{{"format": 1, "width": 20, "height": 24, "rule": null, "rle": "{rle}"}}'
        store(sim, f"p{number}.pattern", text)
    return rle


def test_a_setting_that_a_saved_pattern_has_no_room_under_is_refused(start):
    sim = start(bare(49, 49, "pico-w"))
    assert answer(sim, "save p 3x3 /2/48 3A!") == {}
    for mode in ("life", "nim"):
        answer(sim, f"set mode={mode}")
        assert answer(sim, "set edges=infinite").startswith("edges: /2/48: the infinite plane's")
        assert answer(sim, "stored") == {"mode": mode}
    sim.power_on()
    assert answer(sim, "status")["state"] == "running"


def test_a_pattern_with_more_states_than_the_pool_holds_is_refused(start):
    sim = start(bare(49, 49, "pico-w"), edges="infinite")
    for mode in ("life", "boids"):
        answer(sim, f"set mode={mode}")
        for verb in ("send", "save p"):
            assert answer(sim, f"{verb} 3x3 /2/34 3A!").startswith("pattern: ")
        status = answer(sim, "status")
        assert (status["mode"], status["last_fault"]) == (mode, None)
    assert ask(sim, "patterns")[0] == []


def test_what_the_first_release_stored_and_life_cannot_start_with_is_passed_over(start):
    sim = start(bare(49, 49, "pico-w"), powered=False)
    store(sim, "settings", '{"format": 1, "settings": {"edges": "infinite"}}')
    store(sim, "p.pattern", '{"rle": "3A!", "width": 3, "height": 3, "rule": "/2/48", "format": 1}')
    sim.power_on()
    status = answer(sim, "status")
    assert (status["state"], status["edges"], status["last_fault"]) == ("running", "infinite", None)
    assert "without the saved patterns of Generations rules" in status["notices"][0]
    assert ask(sim, "pattern p")[0] == ["3A!"]


def test_any_exception_refuses_a_setting_or_passes_it_over(start):
    sim = start(powered=False)
    append_to(sim, "life/infinite/world.py", "1 // 0\n")
    sim.power_on()
    flip(sim, BLINKER)
    assert "ZeroDivisionError" in answer(sim, "set edges=infinite speed=1")
    assert answer(sim, "stored") == {}
    assert lit(sim.advance(100)[-1]) == BLINKER

    store(sim, "settings", '{"format": 1, "settings": {"edges": "infinite", "rule": "B36/S23"}}')
    sim.power_on()
    status = answer(sim, "status")
    assert (status["edges"], status["rule"], status["last_fault"]) == ("plane", "B36/S23", None)
    assert "without the setting edges" in status["notices"][0]
    assert answer(sim, "set edges=default") == {"edges": "torus"}
    assert answer(sim, "status")["notices"] == []


def test_a_setting_can_be_forgotten_even_if_its_default_will_not_run(start):
    sim = start(mode="gone.py")
    answer(sim, "set mode=nim")
    assert isinstance(answer(sim, "set mode=default"), dict) and answer(sim, "stored") == {}


def test_a_life_that_barely_runs_is_not_stopped_for_what_cannot_fit(start):
    sim = start(bare(49, 49, "pico-w"), powered=False)
    append_to(sim, "system/memory.py", "def has(size): return not size\n")
    append_to(sim, "system/memory.py", "def has_enough_in_pieces(): return False\n")
    sim.power_on()
    assert answer(sim, "send 3x1 3o!") == {}
    assert answer(sim, "press step") == {}
    for key, value in (("rule", "HighLife"), ("edges", "klein"), ("mode", "teach")):
        assert answer(sim, f"set {key}={value}") == f"{key}: this board has too little memory."
    answer(sim, "press mode")
    status = answer(sim, "status")
    assert (status["mode"], status["generation"], status["population"]) == ("life", 1, 3)
    assert answer(sim, "set speed=2 mode=life") == {"speed": 2, "mode": "life"}
    assert answer(sim, "set rule=default") == {"rule": "B3/S23"}


@pytest.mark.slow
@pytest.mark.parametrize("has_room", [True, False])
def test_without_room_a_period_is_found_later(start, has_room):
    sim = start(bare(12, 12, "pico-w"), powered=False, hold_ms=600_000)
    append_to(sim, "system/memory.py", f"def has(size): return {has_room}\n")
    sim.power_on()
    assert answer(sim, "send 5x2 3o$2b3o!") == {}
    begins, period, _ = oracle.ending({(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1)})
    while not (status := answer(sim, "status"))["period"]:
        answer(sim, "press step")
    assert status["period"] == period
    assert (status["generation"] <= begins + 16) == has_room


def test_an_esp32_tries_a_failed_import_only_once(start):
    """Each try would take machine code's memory, which that chip never gives back."""
    sim = start("esp32-12", powered=False)
    append_to(sim, "modes/teach.py", "print('imported')\nraise MemoryError\n")
    sim.power_on()
    for _ in range(3 * len(MODES)):
        sim.press("mode", 30)
    assert sim.usb_read().count(b"imported") == 1


@pytest.mark.slow
@pytest.mark.parametrize("free_kb", [55, 70, 85])
def test_with_a_full_store_all_either_runs_or_is_refused(simulate, micropython, free_kb):
    sim = simulate(bare(20, 24), engine="micropython", powered=False)
    rle = fill_store(sim)
    append_to(sim, "app.py", SQUEEZE.format(free_kb=free_kb))
    sim.power_on()
    choices = [("mode", mode) for mode in reversed(MODES)]
    choices += [("mode", "life")] + [("rule", rule) for rule in RULES]
    choices += [("rule", "B3/S23"), ("edges", "klein"), ("edges", "infinite"), ("rule", "/2/256")]
    refusals, notices = 0, set()
    for key, value in choices:
        before = answer(sim, "stored")
        reply = answer(sim, f"set {key}={value}")
        status = answer(sim, "status")
        notices |= set(status["notices"])
        if isinstance(reply, dict):
            assert status[key] == value
        else:
            refusals += 1
            assert "too little memory" in reply or "no room" in reply
            assert answer(sim, "stored") == before
        assert status["last_fault"] is None
    lines, facts = ask(sim, "pattern p7")
    assert "".join(lines) == rle, facts
    assert refusals and any(notice.startswith("Memory is short") for notice in notices)


def test_saved_patterns_that_there_is_no_room_for_are_played_from_flash(simulate, micropython):
    for free_kb in range(60, 10, -10):  # until they no longer fit
        sim = simulate(bare(24, 24), engine="micropython", powered=False, show_generations=1)
        fill_store(sim)
        append_to(sim, "app.py", SQUEEZE.format(free_kb=free_kb))
        sim.power_on()
        if notices := answer(sim, "status")["notices"]:
            break
    assert "read from flash" in notices[-1]
    stripes = {(x, y) for x in range(2, 22, 2) for y in range(23)}
    assert any(
        lit(frame) == stripes | {(x, 23) for x in range(2, 18)} for frame in sim.advance(4000)
    )


def test_a_chain_with_one_buffer_or_over_65536_leds_shows_the_right_cells(start):
    far = {"map": [[0, 1, 2], [3, 65_540, 5], [6, 7, 8]], "start": None, "direction": None}
    long_chain = board(
        "esp32-12",
        chip="esp32-psram",
        grid={"width": 3, "height": 3},
        leds=far | {"serpentine": None},
        power={"supply_ma": 200_000, "budget_ma": None},
        switches=None,
    )
    for description, middle in ((bare(73, 73), (36, 36)), (long_chain, (1, 1))):
        sim = start(description, hold_ms=0)
        sim.usb_write(b"send 1x1 o!\r")
        assert lit(sim.advance(3000 if middle[0] > 1 else 15_000)[-1]) == {middle}


@pytest.mark.parametrize(("chip", "side", "gives_way"), [("pico", 44, True), ("pico-w", 12, False)])
def test_a_large_second_buffer_makes_way_for_the_infinite_plane(start, chip, side, gives_way):
    def waits():
        return "each frame waits" in "".join(answer(sim, "status")["notices"])

    sim = start(bare(side, side, chip), hold_ms=0)
    assert not waits()
    assert answer(sim, "set edges=infinite") == {"edges": "infinite"}
    assert waits() == gives_way
    assert answer(sim, "send 2x2 2o$2o!") == {}
    middle = (side // 2 - 1, side // 2)
    assert lit(sim.advance(3000)[-1]) == {(x, y) for x in middle for y in middle}
    sim.power_on()
    assert waits() == gives_way


def test_the_history_gives_way_to_a_request_whose_code_has_no_room(start):
    sim = start(bare(12, 12, "pico-w"), powered=False)
    no_room = 'import sys\nif "lifeboard.life.history" in sys.modules:\n    raise MemoryError\n'
    append_to(sim, "link/occasional/hours.py", no_room)
    sim.power_on()
    assert answer(sim, "sleep") == {}
    status = answer(sim, "status")
    assert status["asleep"]
    assert status["notices"] == ["Memory is short, so the back control keeps 0 generations."]


def test_a_request_whose_code_never_has_room_is_refused(start):
    sim = start(bare(12, 12, "pico-w"), powered=False)
    append_to(sim, "link/occasional/hours.py", "raise MemoryError\n")
    sim.power_on()
    assert "too little memory" in answer(sim, "sleep")
    assert answer(sim, "status")["last_fault"] is None
