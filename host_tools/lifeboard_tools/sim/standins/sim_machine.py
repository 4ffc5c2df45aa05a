"""Stands in for `machine`, and refuses what the chip refuses."""

import bus
import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RP2 = bus.port == "rp2"
_RP2350 = bus.mcu == "RP2350"
# Each microcontroller's GPIOs, as ranges from the first to the last, and those with an ADC.
_GPIO, _ANALOG = {
    "RP2040": (((0, 29),), ((26, 29),)),
    "RP2350": (((0, 29),), ((26, 29),)),
    "ESP32": (
        ((0, 19), (21, 23), (25, 27), (32, 39)),
        ((0, 0), (2, 2), (4, 4), (12, 15), (25, 27), (32, 39)),
    ),
    "ESP32-S3": (((0, 21), (33, 48)), ((1, 20),)),
    "PC": (((0, 1),), ((0, 1),)),  # for the knobs
}[bus.mcu]
_PSRAM_PINS = (16, 17) if bus.chip == "esp32-psram" else ()
_FLASH_START, _FLASH_WINDOW = 0x1000_0000, 16 << 20  # where an RP2 reads its flash
_SPI_CALL_NS = 1000  # keeps one transfer's edges from the next's. On a Pico a call takes longer.
_SCRATCH0, _CTRL_CLEAR = 0x0C, 0x3000  # offsets among the watchdog's registers
_ENABLE = 1 << 30  # a bit of its CTRL

_modes: dict[int, int] = {}
_read_ns = -1
_read_pins = _levels = 0


def _among(pin: "Any", ranges: "tuple[tuple[int, int], ...]") -> bool:
    for first, last in ranges:
        if isinstance(pin, int) and first <= pin <= last:
            return True
    return False


def _read(pin: int) -> int:
    """Read a pin's level.

    The host answers for all the pins that were ever read, and that answer holds until time passes
    or a pin is driven.
    """
    global _read_ns, _read_pins, _levels
    if _read_ns != bus.now_ns or not (_read_pins >> pin) & 1:
        _read_pins |= 1 << pin
        _levels = bus.ask(events.READ, _read_pins)
        _read_ns = bus.now_ns
    return (_levels >> pin) & 1


class Pin:
    """Stands in for `machine.Pin`, and tells the panel of each change."""

    IN = 0
    OUT = 1
    OPEN_DRAIN = 2
    PULL_UP = 1

    def __init__(self, id: "Any", mode: "Any" = None, pull: "Any" = None, *, value: "Any" = None):
        if id == "LED" and bus.chip.startswith("pico"):
            id = 25
        if not _among(id, _GPIO) or id in _PSRAM_PINS:
            raise ValueError("invalid pin")
        self._id: int = id
        if mode is not None:
            self.init(mode, pull, value=value)

    def init(self, mode: int, pull: "Any" = None, *, value: "Any" = None) -> None:
        input_only = bus.mcu == "ESP32" and self._id >= 34
        if input_only and mode != Pin.IN:
            raise ValueError("pin can only be input")
        _modes[self._id] = mode
        bus.tell(events.PULL_UP, self._id, pull == Pin.PULL_UP and not input_only)
        self.value(mode == Pin.OPEN_DRAIN if value is None else value)

    def value(self, level: "Any" = None) -> int | None:
        global _read_ns
        if level is None:
            return _read(self._id)
        _read_ns = -1
        mode = _modes.get(self._id, Pin.IN)
        released = mode == Pin.IN or (mode == Pin.OPEN_DRAIN and level)
        bus.tell(events.DRIVE, self._id, events.RELEASED if released else bool(level))
        return None

    __call__ = value


class _Spi:
    """What SPI and SoftSPI share. The panel turns each transfer into edges."""

    def __init__(self, pins: tuple[Pin, Pin, Pin], flags: int, half_period_ns: int) -> None:
        sck, mosi, miso = pins
        wires = sck._id | (mosi._id << 8) | (miso._id << 16)
        self._bus = wires | (flags << 24) | (half_period_ns << 32)
        self._byte_ns = 16 * half_period_ns
        sck.init(Pin.OUT, value=flags & events.SPI_POLARITY)

    def write(self, data: "Any") -> None:
        bus.spend(_SPI_CALL_NS)
        for at in range(len(data)):
            bus.spend(self._byte_ns)
            bus.tell(events.SPI_WRITE, self._bus, data[at])

    def readinto(self, into: "Any", write: int = 0) -> None:
        for at in range(len(into)):
            into[at] = write
        self.write_readinto(into, into)

    def write_readinto(self, data: "Any", into: "Any") -> None:
        if len(data) != len(into):
            raise ValueError("buffers must be the same length")
        bus.spend(_SPI_CALL_NS + len(data) * self._byte_ns)
        bus.ask(events.SPI, self._bus, data, into)


def _mode_flags(polarity: int, phase: int) -> int:
    return (events.SPI_POLARITY if polarity else 0) | (events.SPI_PHASE if phase else 0)


class SPI(_Spi):
    """The SPI peripheral, which on a Pico reaches only certain pins."""

    def __init__(
        self, id: int, baudrate: int, *, polarity: int, phase: int, sck: Pin, mosi: Pin, miso: Pin
    ) -> None:
        if id not in ((0, 1) if _RP2 else (1, 2)):
            raise ValueError(f"SPI({id}) doesn't exist")
        for name, pin, first in (("SCK", sck, 2), ("MOSI", mosi, 3), ("MISO", miso, 0)):
            if _RP2 and pin._id % 16 not in (8 * id + first, 8 * id + first + 4):
                raise ValueError(f"bad {name} pin")
        super().__init__((sck, mosi, miso), _mode_flags(polarity, phase), 500_000_000 // baudrate)


class SoftSPI(_Spi):
    """SPI made by the CPU, on any pins. Half a clock period is a whole number of microseconds."""

    def __init__(
        self, baudrate: int, *, polarity: int, phase: int, sck: Pin, mosi: Pin, miso: Pin
    ) -> None:
        if not _RP2 and baudrate >= freq() // 200:
            raise NotImplementedError("this fast, an ESP32's SoftSPI ignores phase and never waits")
        half_period_us = (500_000 + baudrate - 1) // baudrate
        flags = _mode_flags(polarity, phase) | events.SPI_SOFTWARE
        super().__init__((sck, mosi, miso), flags, 1000 * half_period_us)


class _Rp2Adc:
    """Stands in for an RP2's `machine.ADC`, whose readings have 12 bits."""

    def __init__(self, pin: Pin) -> None:
        if not _among(pin._id, _ANALOG):
            raise ValueError("Pin doesn't have ADC capabilities")
        self._id = pin._id
        self._gain = 1

    def read_u16(self) -> int:
        raw = min(bus.ask(events.ANALOG, self._id) * self._gain, 4095)
        return (raw << 4) | (raw >> 8)  # 12 bits, stretched to 16


class _Esp32Adc(_Rp2Adc):
    """Stands in for an ESP32's `machine.ADC`, which saturates unless it is attenuated."""

    ATTN_11DB = 3

    def __init__(self, pin: Pin) -> None:
        super().__init__(pin)
        self._gain = 3  # unattenuated, it reads full scale at about a volt

    def atten(self, attenuation: int) -> None:
        self._gain = 1 if attenuation == self.ATTN_11DB else 3


ADC = _Rp2Adc if _RP2 else _Esp32Adc


def bitstream(pin: Pin, encoding: int, timing: tuple[int, int, int, int], data: "Any") -> None:
    if encoding != 0 or len(timing) != 4:
        raise ValueError("encoding")
    bit_ns = max(timing[0] + timing[1], timing[2] + timing[3])
    bus.tell(events.LEDS, pin._id, bit_ns, data)
    bus.spend(len(data) * 8 * bit_ns)


class UART:
    """Stands in for `machine.UART` on a PC, where frames go out by it and switches come in."""

    def __init__(self, id: int) -> None:
        if bus.port != "pc":
            raise NotImplementedError("a chip's UART is not simulated")

    def write(self, data: "Any") -> int:
        bus.tell(events.LEDS, 0, 0, data)
        return len(data)

    def readinto(self, into: "Any") -> int | None:
        return bus.ask(events.MOVES, len(into), b"", into) or None


class WDT:
    """Stands in for `machine.WDT`. The host keeps its time, and does the reset."""

    def __init__(self, *, timeout: int) -> None:
        most = 16777 if _RP2350 else 8388
        if _RP2 and timeout > most:
            raise ValueError(f"timeout exceeds {most}")
        self._timeout_ms = timeout
        _watchdog_running[0] = True
        self.feed()

    def feed(self) -> None:
        if _watchdog_running[0]:
            bus.tell(events.WATCHDOG, 0, self._timeout_ms)


class Timer:
    """Stands in for an RP2's `machine.Timer`, over work that takes no simulated time.

    So it is never due, and it refuses to have been.
    """

    def __init__(self, number: int) -> None:
        if not _RP2 or number != -1:
            raise ValueError("Timer doesn't exist")
        self._due_ns = 0

    def init(self, *, period: int, callback: "Any", hard: bool) -> None:
        self._due_ns = bus.now_ns + 1_000_000 * period

    def deinit(self) -> None:
        if bus.now_ns >= self._due_ns:
            raise NotImplementedError("a timer's interrupt is not simulated")


def _keep(word: int) -> None:
    """Store the one word that outlasts a reset."""
    bus.kept = word
    bus.tell(events.KEEP, 0, word)


class _Registers:
    """Stands in for `machine.mem32`.

    It has the watchdog's first scratch register, and the alias that clears bits of its CTRL. Each
    word of flash holds its own place there, and the flash repeats past its end, as a real one does.
    """

    def __init__(self) -> None:
        self._base = 0x400D8000 if _RP2350 else 0x40058000

    def __getitem__(self, address: int) -> int:
        if _RP2 and 0 <= address - _FLASH_START < _FLASH_WINDOW:
            return address % ((4 if _RP2350 else 2) << 20)
        self._require_scratch(address)
        return bus.kept

    def __setitem__(self, address: int, value: int) -> None:
        if _RP2 and address == self._base + _CTRL_CLEAR and value == _ENABLE:
            _watchdog_running[0] = False
            bus.tell(events.WATCHDOG, 0, 0)
        else:
            self._require_scratch(address)
            _keep(value)

    def _require_scratch(self, address: int) -> None:
        if not _RP2 or address != self._base + _SCRATCH0:
            raise NotImplementedError(f"the register at {address:#x} is not simulated")


class _Rtc:
    """Stands in for `machine.RTC`, for the memory in it that outlasts an ESP32's reset."""

    def memory(self, data: bytes | None = None) -> bytes:
        if _RP2:
            raise AttributeError("'RTC' object has no attribute 'memory'")
        if data is None:
            return bus.kept.to_bytes(4, "little") if bus.kept else b""
        _keep(data[0] | (data[1] << 8) | (data[2] << 16) | (data[3] << 24))
        return b""


_watchdog_running = [False]
_rtc = _Rtc()
mem32 = _Registers()


def RTC() -> _Rtc:
    return _rtc


def freq() -> int:
    return 150_000_000 if _RP2350 else 125_000_000 if _RP2 else 160_000_000


PWRON_RESET = 1
WDT_RESET = 3  # an RP2 gives this after machine.reset() too


def reset_cause() -> int:
    return WDT_RESET if bus.was_reset else PWRON_RESET


def reset() -> None:
    bus.request(events.RESET, 0, events.HARD)
