import os

import pytest


@pytest.fixture
def chip(simulate):
    """Makes simulators on the emulated RP2040."""
    if not os.environ.get("LIFEBOARD_UF2"):
        pytest.skip("set LIFEBOARD_UF2 to MicroPython's RPI_PICO image to run the chip tests")
    return lambda *board, **options: simulate(*board, engine="rp2040", **options)
