"""Splits a world into objects, and names them."""
