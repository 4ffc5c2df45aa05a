"""Lifeboard's tools for the PC. Only the exports of `lifeboard_tools.sim` are public."""
