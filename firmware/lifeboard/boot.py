"""From power-up to the frame loop, and back to a dark panel."""

import gc
import json
import random

import micropython

from lifeboard.app import App
from lifeboard.leds import open_output
from lifeboard.modules import load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.board import Board

_CTRL_C = 3


def _read_description(slot: str) -> "Board":
    with open(slot + "/board.json") as file:
        board: Board = load("lifeboard.board").validate(json.load(file))
    unload("lifeboard.board")
    return board


def run(slot: str) -> None:
    board = _read_description(slot)
    output = open_output(board)
    try:
        app = App(board, output, random.getrandbits(30))
        gc.collect()
        app.run()
    finally:
        # A second Ctrl-C must not leave the panel lit or DMA running.
        micropython.kbd_intr(-1)
        try:
            output.close()
        finally:
            micropython.kbd_intr(_CTRL_C)
