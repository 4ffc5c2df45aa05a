"""Boids, played through the switches and read from the LED data."""

import cmath
from itertools import combinations, pairwise, product
from statistics import mean

import pytest

from support import answer, board, flip, glowing, lit, tap
from support.call_frames import borrowers, called_in_frames

ROOMY = board(grid={"width": 18, "height": 18})
BUTTONS = board(switches={"type": "momentary"})
EVERY_CELL = set(product(range(12), repeat=2))
SQUARE = set(product((5, 6, 7), repeat=2))
CONTROLS = ("run", "step", "run", "back", "restart", "clear", "random")
PLAIN = {"mode": "boids", "speed": 6, "fade": 0, "brightness": 100}
ONE_BOID = 98  # the luminance of (0, 190, 70) after gamma 2.2, out of 255


@pytest.fixture
def fly(simulate, micropython):
    """With no tails, on the quicker engine."""
    return lambda *board, **settings: simulate(*board, engine="micropython", **PLAIN | settings)


def luminance(pixel):
    return 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]


def balls(frame):
    return {(x, y): pixel for y, row in enumerate(frame.pixels) for x, pixel in enumerate(row)}


def obstacles(frame):
    return {at for at, (red, green, blue) in balls(frame).items() if red > 10 * green and not blue}


def goals(frame):
    return {
        at
        for at, (red, green, blue) in balls(frame).items()
        if 1.5 * blue < green <= red < 3 * green
    }


def boid_light(frame):
    return {
        complex(*at): luminance(pixel)
        for at, pixel in balls(frame).items()
        if any(pixel) and 1.3 * pixel[2] >= pixel[0]
    }


def offset(start, end, side):
    """The shortest way, on a torus."""
    way, half = end - start, side / 2
    return complex((way.real + half) % side - half, (way.imag + half) % side - half)


def spots(frame):
    """The centre of each patch of light, once for every boid's worth that it holds."""
    light, side, found = boid_light(frame), len(frame.pixels), []
    while light:
        first, total = light.popitem()
        patch, moment = [first], 0
        for at in patch:
            for other in [other for other in light if abs(offset(at, other, side)) <= 1]:
                patch.append(other)
                moment += offset(first, other, side) * light[other]
                total += light.pop(other)
        found += [first + moment / total] * max(1, round(total / ONE_BOID))
    return found


def velocities(before, after):
    side, ends = len(before.pixels), spots(after)
    moves = [min((offset(at, end, side) for end in ends), key=abs) for at in spots(before)]
    return [move * 1000 / (after.time_ms - before.time_ms) for move in moves]


def glimpses(sim):
    """A frame every ball or so, for fifty balls of flight."""
    frames = []
    for _ in range(50):
        sim.skip(150)
        frames += sim.advance(20)[-1:]
    return frames


def settled(sim):
    """Frames of a flock that has had time to form."""
    glimpses(sim)
    return sim.advance(1500)


def spacing(frames, count):
    """The side of the square of lit balls that each boid has to itself."""
    return (mean(len(boid_light(frame)) for frame in frames[::10]) / count) ** 0.5


def common_heading(frames):
    """1 when all fly the same way."""
    flocks = [velocities(*pair) for pair in pairwise(frames[::6])]
    return mean(abs(sum(flock)) / sum(map(abs, flock)) for flock in flocks)


def spread(frames):
    pairs = [pair for frame in frames[::10] for pair in combinations(spots(frame), 2)]
    return mean(abs(offset(a, b, 18)) for a, b in pairs)


def test_separation_spaces_the_boids(fly):
    assert spacing(settled(fly(ROOMY, boids_count=8)), 8) > 1.5
    assert spacing(settled(fly(ROOMY, boids_count=8, boids_separation=0)), 8) < 1


def test_alignment_gives_a_common_heading(fly):
    flock = {"boids_count": 8, "boids_cohesion": 0}
    assert common_heading(settled(fly(ROOMY, **flock))) > 0.85
    assert common_heading(settled(fly(ROOMY, **flock, boids_alignment=0))) < 0.5


def test_cohesion_narrows_the_spread(fly):
    assert spread(settled(fly(ROOMY, boids_count=8))) < 4.5
    assert spread(settled(fly(ROOMY, boids_count=8, boids_cohesion=0))) > 5.5


@pytest.mark.slow
@pytest.mark.parametrize(("weight", "enters"), [(100, False), (1, False), (0, True)])
def test_avoidance_keeps_boids_out_of_obstacles(fly, weight, enters):
    """At most half of the light of a boid outside an obstacle can fall behind its flat side."""
    sim = fly(boids_count=1, boids_avoidance=weight)
    fence = {(x, y) for x, y in EVERY_CELL if x in (5, 6) or y in (5, 6)}
    flip(sim, fence)
    sim.advance(1000)
    frames = sim.advance(3000)[::2]
    assert all(obstacles(frame) == fence for frame in frames)
    least = min(sum(boid_light(frame).values()) for frame in frames)
    assert (least < ONE_BOID / 5) == enters


@pytest.mark.slow
def test_seeking_brings_the_flock_to_its_goal_and_follows_the_lever(fly):
    def distance(sim, goal):
        flip(sim, {goal})
        frames = glimpses(sim)[20:]
        assert all(goals(frame) == {goal} for frame in frames)
        flip(sim, {goal})
        return mean(abs(offset(at, complex(*goal), 18)) for frame in frames for at in spots(frame))

    sim = fly(ROOMY, boids_count=5, boids_switches="goals")
    assert distance(sim, (3, 3)) < 2.5
    assert distance(sim, (12, 13)) < 2.5
    answer(sim, "set boids_seeking=0")
    assert distance(sim, (12, 13)) > 4


@pytest.mark.slow
def test_with_both_the_flock_makes_for_the_newest_switch_and_keeps_out_of_the_others(fly):
    sim = fly(ROOMY, boids_count=5, boids_switches="both")
    walls = SQUARE
    flip(sim, walls)
    for goal in ((14, 13), (1, 14)):
        flip(sim, {goal})
        frames = glimpses(sim)[20:]
        assert all((goals(frame), obstacles(frame)) == ({goal}, walls) for frame in frames)
        places = [at for frame in frames for at in spots(frame)]
        assert mean(abs(offset(at, complex(*goal), 18)) for at in places) < 2.5
        walls = walls | {goal}
    assert answer(sim, "status").items() >= {"rule": "both", "switched_on": 11}.items()


@pytest.mark.slow
def test_with_both_a_fence_keeps_a_boid_from_its_goal(fly):
    def light_at_goal(avoidance):
        sim = fly(boids_count=1, boids_switches="both", boids_avoidance=avoidance)
        sim.press("run")
        flip(sim, {(x, y) for x, y in EVERY_CELL if max(abs(x - 2), abs(y - 2)) == 2})
        flip(sim, {(2, 2)})
        sim.press("restart")  # which starts it in the middle, outside the fence
        sim.press("run")
        return max(frame.pixels[2][2][2] for frame in sim.advance(4000))  # a boid adds blue

    assert light_at_goal(1) == 0 < light_at_goal(0)


@pytest.mark.parametrize("description", ["pingpong12", BUTTONS], ids=["levers", "buttons"])
def test_only_the_newest_switch_is_the_goal_and_only_while_it_is_on(fly, description):
    sim = fly(description, boids_count=1, boids_switches="both")
    sim.internals.lock_heap()
    move = flip if description == "pingpong12" else tap
    a, b, c = (8, 8), (0, 0), (3, 9)
    for cell, goal, others in (
        (a, {a}, set()),
        (b, {b}, {a}),
        (c, {c}, {a, b}),
        (b, {c}, {a}),
        (c, set(), {a}),
        (b, {b}, {a}),
    ):
        move(sim, {cell})
        assert (goals(sim.leds), obstacles(sim.leds)) == (goal, others)
    sim.press("clear")
    assert not goals(sim.leds) | obstacles(sim.leds)
    move(sim, {c})
    assert (goals(sim.leds), obstacles(sim.leds)) == ({c}, {a, b} if move is flip else set())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "rules"),
    [
        ("obstacles", ["goals", "obstacles", "goals"]),
        ("goals", ["obstacles", "goals", "obstacles"]),
        ("both", ["obstacles", "goals", "both", "obstacles"]),
    ],
)
def test_the_rule_control_offers_both_only_if_the_owner_has_set_it(fly, setting, rules):
    sim = fly(boids_count=1, boids_switches=setting, reset_s=2)
    flip(sim, {(1, 1)})
    flip(sim, {(2, 2)})
    gold = {"obstacles": set(), "goals": {(1, 1), (2, 2)}, "both": {(2, 2)}}
    for rule in rules:
        sim.press("rule")
        sim.press("back")  # which cuts the rule's name short
        assert goals(sim.advance(400)[-1]) == gold[rule]
        assert obstacles(sim.leds) == gold["goals"] - gold[rule]
        assert answer(sim, "status")["rule"] == rule
    sim.advance(2000)
    assert answer(sim, "status")["rule"] == setting


@pytest.mark.slow
def test_a_boid_glides_between_the_balls_and_is_equally_bright_everywhere(fly):
    frames = fly(boids_count=1, speed=3).advance(3000)
    totals = [sum(boid_light(frame).values()) for frame in frames]
    assert 0.85 * ONE_BOID < min(totals) < max(totals) < 1.15 * ONE_BOID
    assert {len(boid_light(frame)) for frame in frames} >= {2, 4}
    moves = [offset(spots(a)[0], spots(b)[0], 12) for a, b in pairwise(frames)]
    assert max(map(abs, moves)) < 0.12


@pytest.mark.slow
def test_a_honeycomb_has_no_kink_at_its_shifted_rows(fly):
    def centre(frame):
        light = boid_light(frame)
        real = {complex(at.real + at.imag % 2 / 2, at.imag * 0.866): light[at] for at in light}
        return sum(at * share for at, share in real.items()) / sum(real.values())

    path = [centre(frame) for frame in fly("honeycomb", boids_count=1, speed=3).advance(4000)[::33]]
    moves = [b - a for a, b in pairwise(path) if abs(b - a) < 3]  # but for those round the back
    assert sum(abs(move.imag) for move in moves) > 3
    assert all(0.8 < abs(move) < 1.2 for move in moves)


@pytest.mark.slow
def test_the_path_is_the_same_at_any_frame_rate(fly):
    smooth, jerky = fly(boids_count=1), fly(boids_count=1)
    while jerky.time_ms < 2000:
        jerky.skip(90)
        last = jerky.advance(20)[-1]
    twin = min(smooth.advance(2200), key=lambda frame: abs(frame.time_ms - last.time_ms))
    assert abs(offset(spots(twin)[0], spots(last)[0], 12)) < 0.1


@pytest.mark.slow
def test_a_lone_boid_keeps_its_speed_and_does_not_fly_straight(fly):
    path = [velocities(*pair)[0] for pair in pairwise(fly(boids_count=1).advance(5000)[::17])]
    assert mean(map(abs, path)) == pytest.approx(6, rel=0.07)
    assert max(abs(cmath.phase(velocity / path[0])) for velocity in path) > 0.7


@pytest.mark.slow
@pytest.mark.parametrize(("edges", "wraps"), [("torus", True), ("plane", False)])
def test_the_edges_wrap_or_are_walls(fly, edges, wraps):
    frames = fly(boids_count=1, edges=edges, boids_avoidance=0).advance(3000)
    widths = [abs(a - b) for frame in frames for a, b in combinations(boid_light(frame), 2)]
    assert (max(widths) > 10) == wraps
    assert min(sum(boid_light(frame).values()) for frame in frames) > 0.85 * ONE_BOID


def test_a_boid_escapes_from_levers_closed_on_top_of_it(fly):
    sim = fly(boids_count=1)
    here = spots(sim.advance(300)[-1])[0]
    around = product((-1, 0, 1), repeat=2)
    flip(sim, {((round(here.real) + x) % 12, (round(here.imag) + y) % 12) for x, y in around})
    assert not boid_light(sim.leds)
    sim.advance(700)
    assert all(sum(boid_light(frame).values()) > 0.4 * ONE_BOID for frame in sim.advance(1000))


@pytest.mark.slow
def test_no_ball_flashes_more_than_three_times_a_second(fly):
    """A flash is a rise and a fall of 6% of white; the usual limit is 10%."""
    sim = fly(boids_count=30, boids_switches="goals", boids_alignment=0)
    flip(sim, {(5, 5)})
    frames = sim.advance(3000)
    flashes = 0
    for x, y in EVERY_CELL:
        turns, rising, extreme = [], True, 0
        for frame in frames:
            light = luminance(frame.pixels[y][x])
            extreme = max(extreme, light) if rising else min(extreme, light)
            if abs(light - extreme) > 15:
                turns.append(frame.time_ms)
                rising, extreme = not rising, light
        assert all(eighth - first > 1000 for first, eighth in zip(turns, turns[7:], strict=False))
        flashes += len(turns) // 2
    assert flashes > 100


def test_levers_and_every_control(start):
    sim = start(**PLAIN, boids_count=1, powered=False)
    sim.flip(0, 0)
    sim.power_on()
    flip(sim, {(1, 0)})
    assert obstacles(sim.leds) == {(0, 0), (1, 0)}
    sim.press("clear")
    assert not obstacles(sim.leds) and glowing(sim.leds) >= {(0, 0), (1, 0)}
    sim.press("run")
    sim.press("restart")
    assert obstacles(sim.leds) == {(0, 0), (1, 0)}
    assert len({frame.data for frame in sim.advance(100)}) == 1
    assert spots(sim.leds) == [pytest.approx(5.5 + 5.5j, abs=0.05)]
    sim.press("step")
    assert spots(sim.advance(400)[-1]) == [pytest.approx(6.5 + 5.5j, abs=0.35)]
    sim.press("back")
    sim.press("step")
    assert spots(sim.advance(400)[-1])[0].real < 6
    before = lit(sim.leds)
    sim.press("random")
    assert lit(sim.advance(400)[-1]) != before
    sim.press("rule")
    flip(sim, {(0, 0)})
    assert goals(sim.advance(300)[-1]) == {(1, 0)}
    expected = {"rule": "goals", "population": 1, "paused": True, "switched_on": 1}
    assert answer(sim, "status").items() >= expected.items()


def test_a_button_toggles_its_cell_and_the_first_press_after_clear_starts_afresh(start):
    sim = start(BUTTONS, **PLAIN)
    tap(sim, {(2, 2), (3, 3), (4, 4)})
    tap(sim, {(3, 3)})
    assert obstacles(sim.leds) == {(2, 2), (4, 4)}
    sim.press("clear")
    assert not obstacles(sim.leds)
    tap(sim, {(9, 9)})
    assert obstacles(sim.leds) == {(9, 9)}
    assert answer(sim, "status")["switched_on"] == 1


def test_left_alone_it_drops_the_goals_then_the_pause_and_the_rule(fly):
    sim = fly(give_way_s=1, reset_s=2, boids_count=1)
    sim.press("rule")
    flip(sim, SQUARE)
    assert goals(sim.advance(800)[-1]) == SQUARE
    assert not goals(sim.advance(300)[-1]) and glowing(sim.leds) & SQUARE
    sim.press("run")
    sim.advance(2000)
    assert answer(sim, "status").items() >= {"rule": "obstacles", "paused": False}.items()


def test_a_setting_changes_only_itself(fly):
    sim = fly(fade=90)
    sim.press("rule")
    flip(sim, {(0, 0)})
    sim.press("run")
    still = sim.advance(800)[-1].data
    answer(sim, "set boids_cohesion=50")
    assert sim.advance(50)[-1].data == still
    answer(sim, "set boids_count=3")
    assert answer(sim, "status").items() >= {"rule": "goals", "population": 3}.items()


@pytest.mark.parametrize(("preset", "count"), [("pingpong12", 12), ("wall1920", 40)])
def test_the_flock_suits_the_panel(fly, preset, count):
    sim = fly(preset)
    assert 0.7 * count < sum(boid_light(sim.leds).values()) / ONE_BOID < 1.1 * count
    assert answer(sim, "status")["population"] == count


@pytest.mark.parametrize("description", ["pingpong12", BUTTONS], ids=["levers", "buttons"])
def test_nothing_allocates_even_with_every_switch_on(fly, description):
    sim = fly(description, fade=90, edges="plane")
    sim.internals.lock_heap()
    for _ in range(2):
        flip(sim, SQUARE | {(0, 0)}, True)
        for control in (*CONTROLS, "rule"):
            sim.press(control, 40)
        flip(sim, {(0, 0)})
    flip(sim, EVERY_CELL, False)
    sim.press("clear", 40)
    flip(sim, EVERY_CELL, True)
    assert obstacles(sim.advance(100)[-1]) == EVERY_CELL


@pytest.mark.parametrize(
    ("description", "edges"),
    [
        (board(grid={"width": 3, "height": 3}, switches={"controls": None}), "torus"),
        (board("honeycomb", grid={"width": 3, "height": 4}, switches={"controls": None}), "torus"),
        (board("honeycomb", grid={"width": 9, "height": 4}), "plane"),
    ],
)
def test_no_pointer_strays_on_awkward_boards(simulate, description, edges):
    weights = dict.fromkeys(("boids_separation", "boids_avoidance", "boids_seeking"), 400)
    sim = simulate(description, powered=False, edges=edges, boids_count=5, **PLAIN, **weights)
    sim.internals.check_pointers()
    sim.power_on()
    flip(sim, {(0, 0), (2, 2)})
    assert obstacles(sim.advance(600)[-1]) == {(0, 0), (2, 2)}
    answer(sim, "set boids_switches=goals")
    assert goals(sim.advance(400)[-1]) == {(0, 0), (2, 2)}
    answer(sim, "set boids_switches=both")
    flip(sim, {(1, 2)})
    assert goals(sim.advance(400)[-1]) == {(1, 2)}


def test_both_pc_engines_show_the_same_flight(simulate, micropython):
    def film(engine):
        sim = simulate(engine=engine, mode="boids", speed=6, edges="plane")
        frames = flip(sim, SQUARE) + sim.advance(500) + sim.press("rule") + flip(sim, {(1, 1)})
        return [frame.data for frame in frames + sim.advance(500)]

    assert film("cpython") == film("micropython")


@pytest.mark.slow
def test_no_call_in_a_frame_borrows_from_the_heap(simulate, micropython):
    def play(sim):
        for control in ("rule", *CONTROLS):
            flip(sim, {(0, 0), (control == "rule", 1)}, True)
            sim.press(control, 40)
            flip(sim, {(0, 0)}, False)
        sim.press("rule")
        flip(sim, {(0, 0)})

    called = called_in_frames(simulate(**PLAIN, boids_switches="both"), play)
    assert {"Flock._seek", "Flock._avoid"} <= {name for _, name in called}
    assert borrowers(simulate(engine="micropython"), called) == []
