"""Sent to the simulated board, where it drives the firmware's World.

`rows` are strings of `.` and `o`. A `grid` has rows of states.
"""

import json  # noqa: F401  (the caller prints results with it)

import micropython

from lifeboard.life import kernels, rules
from lifeboard.life.cells import Cells
from lifeboard.life.world import World


def put(target, grid):
    for y, row in enumerate(grid):
        for x, state in enumerate(row):
            if state:
                target.fill(x, y, 1, state)
    return target


def read(cells):
    return [[cells.get(x, y) for x in range(cells.width)] for y in range(cells.height)]


def seeded(grid, rule, edges, honeycomb=False):
    world, rule = World(len(grid[0]), len(grid), edges, honeycomb), rules.parse(rule)
    world.reserve(rule)
    world.set_rule(rule)
    put(world, grid).begin()
    return world


def run(grid, rule, edges, generations, honeycomb=False):
    world = seeded(grid, rule, edges, honeycomb)
    for _ in range(generations):
        world.step()
    return read(world.cells), world.population()


def story(grid, rule, edges, honeycomb=False):
    world = seeded(grid, rule, edges, honeycomb)
    while not world.period:
        world.step()
    return world.generation, world.period, world.outcome()


def period_when_short_of_memory(rows):
    world = seeded(states_of(rows), "Life", "torus")
    assert world.cycles.economise() and not world.cycles.economise()
    world.begin()
    while not world.period:
        world.step()
    return world.period


def states_of(rows):
    return [[int(mark == "o") for mark in row] for row in rows]


def evolve(rows, edges, generations):
    grid, population = run(states_of(rows), "Life", edges, generations)
    return ["".join(".o"[state] for state in row) for row in grid], population


def ending(rows, edges="torus"):
    return story(states_of(rows), "Life", edges)


def populations(rows, edges, generations):
    world, counts = seeded(states_of(rows), "Life", edges), []
    for _ in range(generations + 1):
        counts.append(world.population())
        world.step()
    return counts


def change_rules(grid, names):
    """Two steps under each rule in turn."""
    world, grids = seeded(grid, names[0], "torus"), []
    for name in names:
        if name is not names[0]:
            world.reserve(rules.parse(name))
            world.set_rule(rules.parse(name))
        world.step()
        world.step()
        grids.append([read(world.cells), world.population(), world.generation])
    return grids


def far_corner(side, rule, edges):
    """One step of a row of three, at the end of a large grid's last row."""
    world = World(side, side, edges)
    world.reserve(rules.parse(rule))
    world.set_rule(rules.parse(rule))
    world.fill(side - 3, side - 1, 3, 1)
    world.begin()
    world.step()
    places = [(x, y) for x in list(range(4)) + list(range(side - 4, side)) for y in (0, side - 2)]
    return [place for place in places if world.get(*place)], world.population()


def tile(around, rule, honeycomb):
    """`around` is a tile with a border, which goes into its ghosts."""
    rule, height, width = rules.parse(rule), len(around) - 2, len(around[0]) - 2
    source, target = Cells(width, height, rule.states), Cells(width, height, rule.states)
    for y, row in enumerate(around):
        for x, state in enumerate(row):
            source.fill(x - 1, y - 1, 1, state)
            source.live.set(x - 1, y - 1, int(state == 1))
    kernels.advance(rule, source, target, honeycomb)
    return read(target)


def paint(width, height, runs):
    """Makes room only as each run needs it."""
    cells = Cells(width, height)
    for x, y, count, state in runs:
        cells.reserve(max(2, state + 1))
        cells.fill(x, y, count, state)
    copy = Cells(width, height, 256)
    copy.fill(0, 0, width, 255)
    copy.copy_from(cells)
    copy.live.set(width, 0, 1)  # a ghost
    return read(cells), cells.population(), read(copy), cells.same_as(copy), copy.same_as(cells)


def emptiness(width, height, state):
    """Whether cells with only a ghost are empty, and then whether they are with each one cell."""
    cells = Cells(width, height, max(2, state + 1))
    cells.live.set(width, 0, 1)
    found = [cells.is_empty()]
    for y in range(height):
        for x in range(width):
            cells.fill(x, y, 1, state)
            found.append(cells.is_empty())
            cells.fill(x, y, 1, 0)
    return found


def differences(width, height, state, other):
    """For each cell, whether `same_as` misses a change to that cell alone."""
    missed = []
    for y in range(height):
        for x in range(width):
            one, two = Cells(width, height, max(2, state + 1)), Cells(width, height, other + 1)
            one.fill(x, y, 1, state)
            two.fill(x, y, 1, other)
            missed.append(one.same_as(two) or two.same_as(one))
    return missed


def with_the_heap_locked(grid, names, edges):
    world = seeded(grid, names[0], edges, True)
    cycle = [rules.parse(name) for name in names]
    for rule in cycle:
        world.reserve(rule)
    micropython.heap_lock()
    try:
        for rule in cycle:
            rules.objection(rule, edges, world.height, True)
            world.set_rule(rule)
            world.fill(1, 1, 9, rule.states - 1)
            world.begin(world.generation)
            for _ in range(20):
                world.step()
            world.get(1, 1)
            world.population()
            world.outcome()
        world.clear()
    finally:
        micropython.heap_unlock()
    return world.generation


def transitions(rule):
    from lifeboard.life.transitions import write_transitions

    table = bytearray(b"?" * 512)
    write_transitions(table, rules.parse(rule))
    return list(table)


def spell(text):
    try:
        rule = rules.parse(text)
    except ValueError as mistake:
        return str(mistake)
    return rule.name, rule.label.decode()
