"""3D Life, played through the switches and read from the LEDs."""

from itertools import groupby, pairwise, product

import pytest
from coloraide import Color

from lifeboard.leds.palettes import PALETTES
from support import BLINKER, BLOCK, GLIDER, answer, board, flip, glowing, lit, oracle, pictures, tap
from support.call_frames import borrowers, called_in_frames
from support.oracle3d import (
    RULE_4555,
    SEED,
    doubled,
    evolve,
    shadow,
    slices,
    story,
)

LIFTED = {"max_speed": 60}
FAST = board(grid=LIFTED)
BRISKLY = {"mode": "life3d", "speed": 50, "hold_ms": 100, "fade": 0}


def status(sim, *keys):
    values = answer(sim, "status")
    return [values[key] for key in keys]


def change(sim, **settings):
    sim.request("set " + " ".join(f"{key}={value}" for key, value in settings.items()))
    sim.advance(30)


def lightness(pixel, vision):
    colour = Color("srgb-linear", [byte / 255 for byte in pixel])
    return (colour.filter(vision, method="brettel") if vision else colour).luminance()


def test_levers_seed_the_middle_and_every_layer_can_be_read(start):
    sim = start(FAST, pause_at=12, **BRISKLY)
    told = story(doubled(SEED), RULE_4555, 13)
    flip(sim, SEED)
    assert pictures(sim.advance(450)) == [shadow(cells) for cells in told[:13]]
    assert status(sim, "generation", "population", "paused") == [12, len(told[12]), True]
    for layer in [*slices(told[12]), shadow(told[12])]:
        assert lit(sim.press("back", 35)[-1]) == layer
    assert lit(sim.press("step", 35)[-1]) == shadow(told[13])

    change(sim, edges="plane")
    assert lit(sim.press("restart", 35)[-1]) == SEED
    sim.press("run", 35)
    assert lit(sim.advance(300)[-1]) == shadow(evolve(told[0], RULE_4555, 12, wrap=False))
    sim.press("clear", 35)
    assert (lit(sim.leds), glowing(sim.leds)) == (set(), SEED)


def test_a_doubled_glider_under_5766_follows_conways_round_the_torus(start):
    sim = start(FAST, life3d_rule="5766", **BRISKLY)
    flip(sim, GLIDER)
    assert pictures(sim.advance(1150))[:50] == [oracle.evolve(GLIDER, n) for n in range(50)]
    assert status(sim, "population", "outcome", "period") == [10, "cycle", 48]


def test_buttons_invert_both_middle_layers(start):
    sim = start(board("breadboard8", grid=LIFTED), **BRISKLY | {"hold_ms": 0})
    cells = oracle.soup(4, 8, 8)
    tap(sim, cells | {(7, 7)})
    tap(sim, {(7, 7)})
    assert lit(sim.leds) == cells - {(7, 7)}
    sim.press("step", 35)
    tap(sim, BLOCK)
    space = {"size": (8, 8, 12)}
    edited = evolve(doubled(cells - {(7, 7)}), RULE_4555, **space) ^ doubled(BLOCK)
    assert lit(sim.press("step", 35)[-1]) == shadow(evolve(edited, RULE_4555, **space))
    sim.press("restart", 35)
    assert [lit(sim.press("back", 35)[-1]) for _ in slices(edited)] == slices(edited)


def test_a_ball_has_its_nearest_cells_colour_and_farther_is_darker_to_any_eye(simulate):
    sim = simulate(FAST, **BRISKLY | {"hold_ms": 0})
    sim.press("random", 35)
    layers = [lit(sim.press("back", 35)[-1]) for _ in range(12)]
    sim.press("back", 35)
    nearest = {cell: z for z in reversed(range(12)) for cell in layers[z]}
    for palette in PALETTES:
        for brightness, apart in ((50, 1), (5, 4)):
            change(sim, palette=palette, brightness=brightness)
            assert lit(sim.leds) == set(nearest)
            colours = {(z, sim.leds.pixels[y][x]) for (x, y), z in nearest.items()}
            assert len(colours) == len(set(nearest.values())) >= 10
            for vision in (None, "protan", "deutan", "tritan"):
                seen = [lightness(pixel, vision) for _, pixel in sorted(colours)]
                darker = [a > b for a, b in zip(seen, seen[apart:], strict=False)]
                assert all(darker), (palette, brightness, vision)


@pytest.mark.slow
def test_the_rule_control_and_idling(simulate):
    sim = simulate(FAST, life3d_rule="10 21 10 21", reset_s=0, **BRISKLY | {"hold_ms": 0})
    flip(sim, GLIDER)
    for name in ("4555", "5766", "10,21,10,21", "4555", "5766"):
        assert lit(sim.press("rule", 35)[-1]) != GLIDER  # the name
        assert status(sim, "rule") == [name]
    assert lit(sim.press("step", 35)[-1]) == oracle.evolve(GLIDER)
    sim.press("back", 35)
    change(sim, fade=1, reset_s=100)
    assert status(sim, "rule", "generation", "layer", "show") == ["5766", 1, 6, False]
    sim.skip(100_000)
    sim.advance(30)
    assert status(sim, "rule", "layer", "paused", "show") == ["10,21,10,21", 0, False, True]


@pytest.mark.slow
def test_cells_come_from_life_and_give_way_only_once_they_have_ended(simulate):
    sim = simulate(FAST, life3d_rule="5766", give_way_s=1, **BRISKLY | {"mode": "life"})
    sim.press("run", 35)
    flip(sim, BLINKER)
    sim.press("step", 35)
    change(sim, mode="life3d")
    assert lit(sim.leds) == oracle.evolve(BLINKER)
    assert status(sim, "population", "paused") == [6, True]
    flip(sim, BLINKER ^ GLIDER)
    change(sim, speed=20)
    sim.press("run", 35)
    sim.advance(1500)
    assert status(sim, "outcome", "show") == ["running", False]
    sim.advance(1000)
    assert status(sim, "show") == [True]


def test_the_slice_view_tours_the_layers(simulate):
    sim = simulate(life3d_view="slice", **BRISKLY | {"speed": 6, "hold_ms": 0})
    flip(sim, SEED)
    assert lit(sim.leds) == SEED
    sim.press("step", 35)
    cells = evolve(doubled(SEED), RULE_4555)
    seen = []
    for _ in range(4):
        sim.skip(1000)
        seen.append(lit(sim.advance(20)[-1]))
    assert seen == slices(cells)[2:] + slices(cells)[:2]
    assert lit(sim.press("back", 35)[-1]) == shadow(cells)


@pytest.mark.slow
@pytest.mark.parametrize(("view", "speed"), [("depth", 6), ("slice", 6), ("slice", 4)])
def test_no_ball_flashes_over_three_times_a_second(simulate, view, speed):
    restless = {"mode": "life3d", "life3d_rule": "0,0,1,9", "fade": 0}
    sim = simulate("breadboard8", life3d_view=view, speed=speed, **restless)
    sim.skip(1200)
    frames = [(frame.time_ms, frame.pixels) for frame in sim.advance(2500)]
    most = 0
    for x, y in product(range(8), repeat=2):
        light = [(time_ms, sum(pixels[y][x])) for time_ms, pixels in frames]
        moves = [(b > a, time_ms) for (_, a), (time_ms, b) in pairwise(light) if a != b]
        flashes = [next(run)[1] for up, run in groupby(moves, lambda move: move[0]) if up]
        assert all(b - a >= 990 for a, b in zip(flashes, flashes[3:], strict=False))
        most = max(most, len(flashes))
    assert most >= 4


@pytest.mark.slow
def test_the_show_moves_on_and_is_the_same_on_both_engines(simulate, micropython):
    def film(engine):
        sim = simulate(FAST, engine=engine, mode="life3d", life3d_rule="5766", speed=60)
        frames = []
        for _ in range(160):
            sim.skip(200)
            frames.append(sim.next_frame())
        return frames

    frames = film("cpython")
    assert [frame.data for frame in frames] == [frame.data for frame in film("micropython")]
    spells = [(cells, len(list(same))) for cells, same in groupby(frames, lit)]
    assert max(count for cells, count in spells if not cells) <= 5
    assert max(count for _, count in spells) <= 15
    # Two more soups follow the first, and then a glider, which lights five balls.
    assert sum(len(a) < 10 and len(b) > 100 for (a, _), (b, _) in pairwise(spells)) == 2
    assert len(spells[-1][0]) == 5


@pytest.mark.parametrize(
    ("preset", "width", "height", "depth"), [("wall1920", 48, 40, 12), ("panel16", 73, 73, 8)]
)
def test_a_large_volume_steps_in_bands(simulate, micropython, preset, width, height, depth):
    power = {"supply_ma": 60_000, "budget_ma": 48_000}
    description = board(preset, grid={"width": width, "height": height}, power=power)
    sim = simulate(description, engine="micropython", rule="B3/S23", speed=6, hold_ms=0, fade=0)
    sim.request("send 3x3 bo$2bo$3o!")
    sim.advance(400)
    cells = lit(sim.leds)
    change(sim, life3d_rule="5766", mode="life3d")
    sim.request("press run")
    expected = [oracle.evolve(cells, n, width, height) for n in (1, 2)]
    assert [seen for seen in pictures(sim.advance(500 if depth == 12 else 2400)) if seen != cells][
        :2
    ] == expected
    assert status(sim, "depth", "population") == [depth, 10]


def play_everything(sim):
    for control in ("run", "step", "back", "back", "run", "restart", "clear", "random", "rule"):
        flip(sim, GLIDER)
        sim.press(control, 35)
    tap(sim, {(0, 0)})
    for _ in range(50):
        sim.skip(700)
        sim.next_frame()


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "view"), [("pingpong12", "slice"), ("breadboard8", "depth")])
def test_a_frame_neither_allocates_nor_borrows(simulate, micropython, preset, view):
    settings = {"mode": "life3d", "life3d_view": view, "reset_s": 2, "show_generations": 3}
    called = called_in_frames(simulate(preset, **settings), play_everything)
    assert ("lifeboard.modes.life3d.show", "VolumeShow._put") in called

    sim = simulate(preset, engine="micropython", **settings)
    sim.internals.lock_heap()
    play_everything(sim)
    assert borrowers(simulate(preset, engine="micropython"), called) == []
