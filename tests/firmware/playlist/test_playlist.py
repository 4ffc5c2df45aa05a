"""The owner's playlist, as it is seen on the LEDs and over the link."""

from itertools import groupby, pairwise

import pytest

from support import BLOCK, answer, ask, board, changes, flip, lit, oracle, pictures

BLINKER_ON_12 = {(4, 5), (5, 5), (6, 5)}
FAILING_MODE = b"""
from lifeboard.modes import Mode
class MODE(Mode):
    def update(self, now_ms):
        1 // 0
"""


def store(sim, *lines):
    for request in ("playlist new", *(f"item {line}" for line in lines), "playlist save"):
        assert answer(sim, request) == {}


def status(sim, *keys):
    values = answer(sim, "status")
    return values[keys[0]] if len(keys) == 1 else tuple(values[key] for key in keys)


def wait(sim, seconds):
    sim.skip(1000 * seconds)
    sim.advance(50)


def places(sim, count, seconds):
    """Which item is playing, now and after each wait."""
    seen = []
    for _ in range(count):
        seen.append(status(sim, "playing"))
        wait(sim, seconds)
    return seen


def test_each_kind_of_item_has_its_time_and_rule_and_outlasts_a_power_cut(start):
    sim = start(rule="B38/S23")
    answer(sim, "save mine 3x1 3o!")
    lines = ["library block 10 -", "saved mine 20 -", "soup - 10 B2/S", "mode life3d 10 5766"]
    lines += ["mode boids 10 -", "library toad 10 B36/S23"]
    store(sim, *lines)
    sim.power_on()
    assert ask(sim, "playlist")[0] == lines
    expected = [("life", "B3/S23", 10), ("life", "B38/S23", 20), ("life", "B2/S", 10)]
    expected += [("life3d", "5766", 10), ("boids", "obstacles", 10), ("life", "B36/S23", 10)]
    for place, (mode, rule, seconds) in [*enumerate(expected), (0, expected[0])]:
        for lapse in (seconds - 2, 2):
            assert status(sim, "playing", "mode", "rule", "notices") == (place, mode, rule, [])
            wait(sim, lapse)


@pytest.mark.slow
def test_an_oscillator_runs_on_and_what_dies_starts_again(start):
    sim = start(fade=0, speed=6, show_generations=10)
    store(sim, "library blinker 60")
    sim.advance(1000)
    assert pictures(sim.advance(100)) == [BLINKER_ON_12]
    sim.advance(7000)
    assert status(sim, "generation") > 35
    answer(sim, "save dot 1x1 o!")
    store(sim, "saved dot 60")
    sim.advance(1000)
    assert pictures(sim.advance(8000))[:4] == [{(5, 5)}, set(), {(5, 5)}, set()]


@pytest.mark.slow
def test_a_caption_is_spelt_first_and_takes_none_of_the_items_time(start):
    sim = start(board(grid={"width": 8, "height": 6}), fade=0)
    store(sim, "library block 2 - hi t!", "soup - 10")
    seen = pictures(sim.advance(2300))
    for rows in (
        ["o.o.ooo", "o.o..o.", "ooo..o.", "o.o..o.", "o.o.ooo"],
        ["ooo..o.", ".o...o.", ".o...o.", ".o.....", ".o...o."],
    ):
        assert oracle.cells_of(rows) in seen
    assert lit(sim.advance(1700)[-1]) == {(3, 2), (4, 2), (3, 3), (4, 3)}
    sim.advance(600)
    assert status(sim, "playing") == 1


def test_a_touch_cuts_a_caption_short(start):
    sim = start(drawing="drop")
    store(sim, "soup - 60 - A B C D E F")
    flip(sim, {(5, 5)})
    sim.advance(1500)
    assert status(sim, "generation") > 0


@pytest.mark.slow
def test_a_shuffled_round_has_each_item_once_and_none_twice_running(start):
    sim = start(playlist_order="shuffled")
    store(sim, *["soup - 10"] * 4)
    seen = places(sim, 24, 10)
    rounds = [tuple(seen[at : at + 4]) for at in range(0, 24, 4)]
    assert all(sorted(one) == [0, 1, 2, 3] for one in rounds) and len(set(rounds)) > 2
    assert all(a != b for a, b in pairwise(seen))


@pytest.mark.slow
def test_a_visitors_pattern_stays_until_it_gives_way_and_the_next_item_follows(start):
    sim = start()
    store(sim, "soup - 5 B2/S", "mode boids 500")
    flip(sim, BLOCK)
    sim.advance(3000)
    wait(sim, 115)
    assert lit(sim.leds) == BLOCK and status(sim, "playing", "rule") == (None, "B3/S23")
    wait(sim, 3)
    assert status(sim, "playing", "mode") == (1, "boids")
    wait(sim, 490)  # past reset_s
    assert status(sim, "playing", "mode") == (1, "boids")


@pytest.mark.slow
def test_an_empty_world_gives_way_to_the_playlist_as_soon_as_to_the_show(start):
    sim = start()
    store(sim, "soup - 500", "library block 500")
    sim.press("clear")
    sim.advance(3000)
    wait(sim, 10)
    assert status(sim, "playing") == 1


@pytest.mark.slow
@pytest.mark.parametrize("item", ["soup - 5", "mode boids 5"])
def test_a_mode_that_a_visitor_chose_or_played_with_is_not_snatched_away(start, item):
    sim = start(modes=["life", "life3d"])
    store(sim, item, "mode nim 500")
    sim.press("mode") if "soup" in item else flip(sim, BLOCK)
    sim.advance(3000)
    wait(sim, 110)
    assert status(sim, "mode") == ("life3d" if "soup" in item else "boids")
    wait(sim, 10)
    assert status(sim, "mode", "show") == ("nim", True)


@pytest.mark.slow
@pytest.mark.parametrize("by_link", [False, True])
def test_nor_is_one_that_they_went_on_to_from_their_own_world(start, by_link):
    sim = start(modes=["life", "boids"])
    store(sim, "soup - 600")
    flip(sim, BLOCK)
    sim.advance(2500)
    answer(sim, "choose mode boids") if by_link else sim.press("mode")
    sim.advance(4000)
    assert status(sim, "mode") == "boids"


def test_a_knob_holds_no_item_up_and_next_brings_the_next_now(start):
    sim = start()
    store(sim, "soup - 20", "soup - 500", "soup - 500")
    wait(sim, 18)
    sim.turn("speed", 0.9)
    sim.advance(500)
    assert places(sim, 2, 2) == [0, 1]
    answer(sim, "press next")
    assert status(sim, "playing") == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("item", "control"), [("mode boids 600", "run"), ("library glider 600", "rule")]
)
@pytest.mark.parametrize("night", [False, True])
def test_what_a_visitor_left_in_an_item_is_undone(start, item, control, night):
    sim = start(give_way_s=20)
    store(sim, item)
    sim.press(control)
    sim.advance(3000)
    assert status(sim, "paused", "rule") in ((True, "obstacles"), (False, "B36/S23"))
    if night:
        answer(sim, "sleep")
        answer(sim, "wake")
    else:
        wait(sim, 20)
    assert status(sim, "paused", "rule") in ((False, "obstacles"), (False, "B3/S23"))


def test_a_world_that_took_drops_is_the_visitors_for_as_long_as_it_changes(start):
    sim = start(drawing="drop", give_way_s=20, speed=0.25)
    store(sim, "library glider 5", "soup - 5")
    flip(sim, {(2, 2)})
    assert places(sim, 5, 10) == [None] * 5


def test_with_no_giving_way_a_visitors_boids_stay(start):
    sim = start(give_way_s=0, reset_s=0)
    store(sim, "mode boids 5", "soup - 5")
    flip(sim, BLOCK)
    wait(sim, 86_400)
    assert status(sim, "mode") == "boids"


@pytest.mark.parametrize(("mode", "rule"), [("life", "B3/S23"), ("life3d", "4555")])
def test_the_owners_mode_and_rule_return_when_the_playlist_is_removed(start, mode, rule):
    sim = start(mode=mode)
    store(sim, "mode life3d 5000 5766")
    wait(sim, 1000)
    store(sim)
    assert status(sim, "mode", "rule") == (mode, rule)


def test_a_letter_that_comes_twice_is_shown_twice(start):
    sim = start()
    store(sim, "library block 9 - ANNA")
    first, second, gap, third, fourth = [lit(sim.advance(340)[-8]) for _ in range(5)]
    assert first == fourth != second == third and first and second and not gap


@pytest.mark.slow
def test_a_deleted_pattern_is_passed_over_until_it_is_saved_again(start):
    sim = start()
    answer(sim, "save mine 3x1 3o!")
    store(sim, "saved mine 10", "soup - 10")
    answer(sim, "delete mine")
    assert places(sim, 3, 10) == [1, 1, 1]
    answer(sim, "set speed=2")
    assert status(sim, "notices") == [
        "Item 1 of the playlist is passed over. mine: no such saved pattern."
    ]
    answer(sim, "save mine 3x1 3o!")
    assert set(places(sim, 3, 10)) == {0, 1} and status(sim, "notices") == []


@pytest.mark.slow
def test_when_no_item_can_be_played_the_usual_show_runs(start):
    sim = start(powered=False)
    sim.internals.put_files({"modes/failing.py": FAILING_MODE})
    sim.power_on()
    store(sim, "mode failing.py 10", "soup - 10 B0/S")
    answer(sim, "set edges=infinite")
    assert changes(sim.advance(3000))
    assert status(sim, "playing", "mode", "show", "last_fault") == (None, "life", True, None)
    assert sum("of the playlist" in notice for notice in status(sim, "notices")) == 2


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("library gosper-gun 10", "gosper-gun: 36x9 does not fit this 12x12 grid."),
        ("library nothing 10", "nothing: the library has no such pattern."),
        ("saved nothing 10", "nothing: no such saved pattern."),
        ("saved ../settings 10", "name: use 1 to 24"),
        ("mode absent.py 10", "absent.py: the board has no modes/absent.py."),
        ("mode boids 10 B2/S", "rule: the mode boids takes none."),
        ("soup - 1", "seconds: 1 will not do."),
        ("soup - 10 B9/S", "rule: "),
        ("soup - 10 - 50%", 'caption: "50%" cannot be spelt.'),
        ("soup - 10 - " + "A" * 41, "caption: "),
        ("film - 10", "kind: "),
    ],
)
def test_a_bad_item_is_refused_and_the_stored_playlist_stays(start, line, complaint):
    sim = start()
    store(sim, "soup - 10")
    answer(sim, "playlist new")
    assert answer(sim, f"item {line}").startswith(complaint)
    assert ask(sim, "playlist")[0] == ["soup - 10 -"]


@pytest.mark.slow
def test_a_draft_must_be_begun_has_a_limit_and_if_empty_removes_the_playlist(start):
    sim = start()
    assert "playlist new" in answer(sim, "playlist save")
    store(sim, *["soup - 10"] * 32)
    answer(sim, "playlist new")
    replies = [answer(sim, "item soup - 5") for _ in range(33)]
    assert [reply for reply, _ in groupby(replies)] == [{}, "item: a playlist has at most 32."]
    store(sim)
    assert status(sim, "playing", "notices") == (None, [])
    assert not list(sim.internals.disk.glob("lifeboard.data/*"))


def test_a_full_disk_leaves_the_old_playlist_stored_and_playing(start):
    sim = start()
    store(sim, "mode boids 10")
    sim.faults.fill_disk(True)
    for request in ("playlist new", "item mode nim 10"):
        answer(sim, request)
    assert "disk is full" in answer(sim, "playlist save")
    wait(sim, 130)
    assert ask(sim, "playlist")[0] == ["mode boids 10 -"] and status(sim, "mode") == "boids"


@pytest.mark.parametrize("text", ["{", '{"format": 2, "items": []}', '{"format": 1, "items": [3]}'])
def test_a_damaged_playlist_is_set_aside(start, text):
    sim = start(powered=False)
    sim.internals.put_files({"lifeboard.data/playlist": text.encode()})
    sim.power_on()
    assert ["playlist.damaged" in notice for notice in status(sim, "notices")] == [True]
    assert changes(sim.advance(2000))


@pytest.mark.slow
def test_after_two_crashes_the_panel_starts_without_the_playlist(start):
    sim = start()
    sim.raise_crashes = False
    store(sim, "mode boids 10")
    for _ in range(2):
        sim.faults.crash()
        sim.advance(1000)
    assert status(sim, "mode", "restarts") == ("life", 2)
    assert ["or the playlist" in notice for notice in status(sim, "notices")] == [True]


@pytest.mark.slow
def test_a_notice_goes_once_its_item_has_been_played_again(start):
    sim = start()
    store(sim, "soup - 10 B0123478/S01234678", "soup - 10")
    answer(sim, "set edges=infinite")
    assert places(sim, 3, 10)[1:] == [1, 1]
    assert status(sim, "notices")[-1].startswith("Item 1 of the playlist is passed over.")
    answer(sim, "set edges=torus")
    assert set(places(sim, 3, 10)) == {0, 1} and status(sim, "notices") == []
