"""Makes the engine that a user has named, or says why it cannot."""

import os
from pathlib import Path

from lifeboard.board import Board
from lifeboard.system.mistakes import suggest
from lifeboard_tools.device.advice import how_to_add_extra
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.micropython_image import MicroPythonImage
from lifeboard_tools.sim.engine import Engine
from lifeboard_tools.sim.panel import SimulatedPanel
from lifeboard_tools.sim.process import CPythonEngine, MicroPythonEngine

ENGINES = ("cpython", "micropython", "rp2040")


def make_engine(
    name: str, board: Board, panel: SimulatedPanel, seed: int, uf2: str | Path | None
) -> Engine:
    """Return an engine that is wired to `panel`, with its power off and its disk empty."""
    if name not in ENGINES:
        raise LifeboardError(f"There is no engine called {name}. {suggest(name, ENGINES)}")
    refuse_needless_uf2(name, uf2)
    if name == "rp2040":
        return _make_chip_engine(board, panel, uf2 or os.environ.get("LIFEBOARD_UF2"))
    kind = CPythonEngine if name == "cpython" else MicroPythonEngine
    return kind(board, panel, seed)


def refuse_needless_uf2(engine: str, uf2: str | Path | None) -> None:
    if uf2 and engine != "rp2040":
        raise LifeboardError("Only the rp2040 engine boots a UF2. Add --engine rp2040.")


def _make_chip_engine(board: Board, panel: SimulatedPanel, uf2: str | Path | None) -> Engine:
    if board.port != "rp2":
        raise LifeboardError(f"The rp2040 engine cannot be an {board.chip}.")
    if not uf2:
        raise LifeboardError(
            "The rp2040 engine needs MicroPython's UF2 for RPI_PICO or RPI_PICO_W, from "
            "micropython.org. Name the file with --uf2 or LIFEBOARD_UF2."
        )
    try:
        from lifeboard_tools.sim.chip import ChipEngine
    except ModuleNotFoundError as error:
        raise LifeboardError(
            f"The rp2040 engine needs {error.name}. {how_to_add_extra('chip')}"
        ) from None
    return ChipEngine(MicroPythonImage.read(Path(uf2), "RP2040"), panel)
