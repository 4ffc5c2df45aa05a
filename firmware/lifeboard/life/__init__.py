"""Cellular automata on grids of one bit a cell."""
