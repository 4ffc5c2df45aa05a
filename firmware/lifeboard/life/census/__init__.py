"""Split a world into objects, and say what each one is. It is loaded on demand.

An object is a least set of cells that would do just the same if they were alone. So two blocks side
by side are two objects, and the two halves of an aircraft carrier, which hold each other still, are
one. Cells that touch always belong together.

Read the modules in this order:

    colony.py    a copy of the live cells, which steps, and knows which belong together
    apgcode.py   writes an object's shape as text
    names.py     the usual names of the commonest objects
    kinds.py     the kinds of object that have been found, and how many there are of each
    census.py    Census, which does it all a little at a time, and is what other code uses
    reading.py   hands it a world's live cells
"""
