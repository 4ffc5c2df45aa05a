"""Sent to the simulated board, where it takes a census."""

from lifeboard.life import rules
from lifeboard.life.census.census import Census

censuses = {}


def take(
    cells, edges="infinite", width=0, height=0, rule="Life", limits=(200, 16, 64, 48), as_one=False
):
    """The objects, or else the verdict."""
    limits = tuple(limits)
    if limits not in censuses:  # one that has been used must do as well as a new one
        censuses[limits] = Census(*limits)
    census = censuses[limits]
    census.begin(rules.parse(rule), edges, width, height, as_one)
    for x, y in cells:
        census.add(x, y)
    while census.work():
        pass
    return census.objects() if census.verdict == "known" else census.verdict
