"""Sent to the simulated board, where it drives worlds with families. Cells are [x, y, state]."""

import json  # noqa: F401  (the caller prints results with it)

from lifeboard.life import rules
from lifeboard.life.families.colouring import Colouring
from lifeboard.life.families.world import FamilyWorld
from lifeboard.life.infinite.world import InfiniteWorld, pool_bytes_for


def seeded(cells, rule, width, height, edges):
    if edges == "infinite":
        world = InfiniteWorld(width, height, pool_bytes_for(16, 5))
    else:
        world = FamilyWorld(width, height, edges)
    world.reserve(rules.parse(rule))
    world.set_rule(rules.parse(rule))
    for x, y, state in cells:
        world.fill(x, y, 1, state)
    world.begin()
    return world


def living(world):
    if isinstance(world, InfiniteWorld):
        return list(world.living())
    places = ((x, y) for x in range(world.width) for y in range(world.height))
    return [(x, y, world.get(x, y)) for x, y in places if world.cells.live.get(x, y)]


def run(generations, *seed):
    world = seeded(*seed)
    for _ in range(generations):
        world.step()
    return living(world), world.population()


def period(*seed):
    world = seeded(*seed)
    while not world.period:
        world.step()
    return world.period


def colour(cells, rule, width, height, edges):
    """The cells once their groups have colours, and how many frames that took."""
    world = seeded(cells, rule, width, height, edges)
    colouring, frames = Colouring(width, height, edges), 1
    if colouring.begin(world, None):
        while colouring.work(world):
            frames += 1
    return living(world), frames
