"""The simulator. These names are public; the modules that they come from are not."""

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.panel.leds import Frame
from lifeboard_tools.sim.simulator import Simulator

__all__ = ["FirmwareError", "Frame", "LifeboardError", "Simulator"]
