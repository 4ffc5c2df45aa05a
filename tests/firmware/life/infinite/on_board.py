"""Sent to the simulated board, where it drives the firmware's InfiniteWorld."""

import gc

import micropython

from lifeboard.life.infinite.world import PICO_POOL_BYTES, InfiniteWorld, pool_bytes_for
from lifeboard.life.rules import parse

world = None


def make(rule="B3/S23", width=12, height=12, tiles=0, honeycomb=False, follow=False):
    global world
    world = None
    gc.collect()
    pool = pool_bytes_for(tiles, parse(rule).states) if tiles else PICO_POOL_BYTES
    world = InfiniteWorld(width, height, pool, honeycomb)
    world.window.follow = follow
    set_rule(rule)


def set_rule(rule):
    world.reserve(parse(rule))
    world.set_rule(parse(rule))


def put(runs):
    for run in runs:
        world.fill(*run)
    world.begin(world.generation)


def step(generations):
    for _ in range(generations):
        world.step()
    return world.population()


def trace(generations, expression):
    """The expression's value after each step."""
    return [(world.step(), eval(expression))[1] for _ in range(generations)]


def trace_changes(generations, expression):
    """The same for a long run: (step, value) wherever the value differs from the last."""
    changes = []
    for at in range(1, generations + 1):
        value = trace(1, expression)[0]
        if not changes or value != changes[-1][1]:
            changes.append((at, value))
    return changes


def look():
    """Print `view x y state`: view 0 is the whole plane, 1 the window, 2 the window before."""
    left, top, count = world.window.x, world.window.y, 0
    for x, y, state in world.living():
        assert world.get(x, y) == state
        print(0, left + x, top + y, state)
        count += 1
    assert count == world.population()
    for view, cells in ((1, world.cells), (2, world.previous)):
        for y in range(cells.height):
            for x in range(cells.width):
                if cells.get(x, y):
                    print(view, left + x, top + y, cells.get(x, y))


def exercise(rules, locked):
    """All that a mode may do in a frame, on a pool that soon runs out."""
    rules = [parse(rule) for rule in rules]
    for rule in rules:
        world.reserve(rule)
    lost = 0
    if locked:
        micropython.heap_lock()
    for rule in rules:
        world.clear()
        world.set_rule(rule)
        for y in range(29, 33):
            world.fill(-70 - y, y, 200, 1)
        world.fill(3, 3, 2, rule.states - 1)
        world.begin()
        for _ in range(12):
            world.step()
        world.get(-5, 40)
        world.population()
        world.outcome()
        lost += world.lost
    if locked:
        micropython.heap_unlock()
    return lost
