"""Immigration and QuadLife: Conway's rule, with each live cell in one of two or four families.

A family is a colour, numbered from 0, and a cell's state is its colour plus one. In Cells, every
such cell is in the live layer, and the layers of ages hold its colour:

    state      0   1   2   3   4
    live       .   1   1   1   1
    ages[0]    .   .   1   .   1        Immigration needs only this one
    ages[1]    .   .   .   1   1

So Conway's own kernel steps the live layer, and all that copies or compares Cells keeps the
colours. This package is loaded on demand. It adds to Life's classes by subclassing them, so that a
board that never runs these rules does not pay for them.

    inherit.py      gives each newborn its parents' colour
    world.py        a bounded world, whose layers of colour have ghosts too
    seed.py         plants a pattern's own colours
    groups.py       gives each separate group of cells a colour of its own
    colouring.py    decides which cells of a generation 0 need a colour, and which keep theirs
    universe.py     all of these together, as a mode uses them
"""
