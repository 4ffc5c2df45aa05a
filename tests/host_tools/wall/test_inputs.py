"""What a wall's firmware is told of the switches when it starts again."""

import pytest

from lifeboard.board import validate
from lifeboard_tools.wall.inputs import Inputs
from support import board


@pytest.mark.parametrize(("kind", "moves"), [("latching", bytes((0, 3, 4, 1))), ("momentary", b"")])
def test_a_closed_lever_is_told_again_but_not_a_held_button_or_control(kind, moves):
    inputs = Inputs(validate(board(switches={"type": kind})))
    inputs.switch(3, 4, True)
    inputs.control("clear", True)
    inputs.start_again()
    assert inputs.take_moves(100) == moves
