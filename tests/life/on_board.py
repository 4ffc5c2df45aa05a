"""Sent to the simulated board, where it drives the firmware's World."""

import json

from lifeboard.life.world import World


def seeded(rows, edges):
    world = World(len(rows[0]), len(rows), edges == "torus")
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            world.cells.set(x, y, int(mark == "o"))
    world.begin()
    return world


def evolve(rows, edges, generations):
    world = seeded(rows, edges)
    for _ in range(generations):
        world.step()
    cells = world.cells
    rows = ["".join(".o"[cells.get(x, y)] for x in range(cells.width)) for y in range(cells.height)]
    print(json.dumps([rows, cells.population()]))


def ending(rows):
    world = seeded(rows, "torus")
    while not world.period:
        world.step()
    print(json.dumps([world.generation, world.period, world.outcome()]))
