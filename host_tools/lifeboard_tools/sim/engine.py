"""What every engine is to the simulator: a controller with a clock, files and a USB port."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field


@dataclass
class Usb:
    """The host's side of the serial port."""

    to_board: bytearray = field(default_factory=bytearray)
    from_board: bytearray = field(default_factory=bytearray)
    reading: bool = True  # False is a terminal that has the port open, and has stopped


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
