"""The ribbon cables' lengths, on walls that are not square."""

import pytest

from lifeboard_tools.kit.pcb.wall import wall_of
from support.tiled import tiled


@pytest.mark.parametrize(
    ("across", "down", "row_mm", "column_mm"), [(4, 1, 300, 1000), (1, 4, 600, 700)]
)
def test_a_lead_reaches_the_farthest_tile(across, down, row_mm, column_mm):
    """Tiles are 200 mm, and the controller is at the middle of the left edge.

    The farthest column begins 600 mm along and 100 up on the wide wall, and 400 up on the tall one,
    whose top row is 300 up. A lead has 250 mm more, and is sold by the 100.
    """
    wall = wall_of(tiled(across, down, pitch_mm=50))
    assert (wall.tile_mm, wall.row_lead_mm, wall.column_lead_mm) == (200, row_mm, column_mm)
