"""The rp2040 engine: a stock MicroPython image on the rp2040py emulator."""

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.simulator import Simulator as Emulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from lifeboard_tools.boards import Description
from lifeboard_tools.device.target import for_chip
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.micropython_image import MicroPythonImage
from lifeboard_tools.sim.chip.image import new_flash, with_files
from lifeboard_tools.sim.chip.serial import SerialHost
from lifeboard_tools.sim.chip.waveform import LedProbes
from lifeboard_tools.sim.chip.wiring import pace_scans, wire_gpio, wire_knobs, wire_miso, wire_spi
from lifeboard_tools.sim.engine import Engine
from lifeboard_tools.sim.panel import SimulatedPanel
from lifeboard_tools.slot import Files, build_slot


class ChipEngine(Engine):
    """Runs compiled firmware on an emulated RP2040. Only the flash outlasts a power cut."""

    def __init__(
        self, micropython: MicroPythonImage, panel: SimulatedPanel, flash: bytes | None = None
    ) -> None:
        """`flash` is what the chip starts with, if not that MicroPython and no files."""
        super().__init__()
        self._micropython = micropython
        self._flash = flash or new_flash(micropython)
        self._panel = panel
        self.emulator: Emulator | None = None

    def slot_for(self, description: Description) -> Files:
        # As `flash` does, allow for a W having less room, and one lane fewer.
        if self._micropython.chip == "pico-w":
            description = for_chip(description, "pico-w")
        return build_slot(description, "armv6m")

    def put_files(self, files: Files) -> None:
        if self.emulator:
            raise LifeboardError("The emulated chip takes files only while its power is off.")
        self._flash = with_files(self._micropython, self._flash, files)

    def power_on(self) -> None:
        self.emulator = Emulator()
        chip, clock = self.emulator.rp2040, self.emulator.clock
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        chip.load_bootrom(BOOTROM_B1)
        chip.flash[: len(self._flash)] = self._flash
        self._powered_ns = powered_ns = self.now_ns

        def now_ns() -> int:
            return powered_ns + int(clock.nanos)

        wire_gpio(chip, self._panel, now_ns)
        wire_knobs(chip, self._panel)
        wire_miso(chip, self._panel, now_ns)
        pace_scans(chip)
        for bus in range(len(chip.spi)):
            wire_spi(chip, self._panel, bus, now_ns)
        probes = LedProbes(chip, self._panel, now_ns)
        self._serial = SerialHost(chip, self.usb)

        def reset() -> None:
            chip.enter_reset(from_watchdog=True)
            for channel in chip.dma.channels:
                channel.abort()  # the emulator's reset leaves one busy
            probes.forget()
            self._serial.forget()
            chip.leave_reset()

        chip.watchdog.on_watchdog_trigger = reset
        self._stop = clock.create_alarm(self.emulator.stop)
        chip.leave_reset()

    def power_off(self) -> None:
        if self.emulator:
            self._flash = bytes(self.emulator.rp2040.flash[: len(self._flash)])
        self.emulator = None

    def close(self) -> None:
        self.emulator = None

    def run_until(self, end_ns: int) -> None:
        if emulator := self.emulator:
            self._serial.deliver()
            self._stop.schedule(max(end_ns - self._powered_ns - emulator.clock.nanos, 0))
            emulator.stopped = False
            while not emulator.stopped:
                execute_batch(emulator, 1)
        self.now_ns = end_ns
