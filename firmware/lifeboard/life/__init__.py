"""Cellular automata, on grids of one bit a cell. Nothing here knows of LEDs or switches.

Each of these is built on those above it:

    grid.py, cells.py     a Grid is one bit a cell; Cells stacks Grids as layers, for more states
    rules/                what a rule is, and how it is spelt
    transitions.py        a rule as a table, for code that looks at one cell at a time
    edges.py, twist.py    fill the ghosts round a Grid, which gives a world its kind of edge
    kernels/              work out the next generation
    cycle.py              finds a period
    world.py, infinite/   a World has edges, and an InfiniteWorld has none
    seed.py               generation 0, from a grid or a pattern (pattern.py, library.py)
    history.py            past generations, for going back
    background.py         unseen runs, which find a lifespan and choose soups
    universe.py           all of these together, as a mode uses them
    families/             adds the colours that newborns inherit, for Immigration and QuadLife
"""

INFINITE_PACKAGE = "lifeboard.life.infinite"  # loaded only while an infinite world runs
