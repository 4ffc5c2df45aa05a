"""What every engine is to the simulator: a controller with a clock, files and a USB port."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from lifeboard_tools.errors import LifeboardError


@dataclass
class Usb:
    """The host's side of the serial port."""

    to_board: bytearray = field(default_factory=bytearray)
    from_board: bytearray = field(default_factory=bytearray)


class Engine(ABC):
    def __init__(self) -> None:
        self.now_ns = 0
        self.usb = Usb()

    @abstractmethod
    def power_on(self) -> None: ...

    @abstractmethod
    def power_off(self) -> None: ...

    @abstractmethod
    def run_until(self, end_ns: int) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def skip(self, ns: int) -> None:
        raise LifeboardError("This engine's clock cannot jump.")

    def lock_heap(self) -> None:
        raise LifeboardError("Only the micropython engine can lock its heap.")
