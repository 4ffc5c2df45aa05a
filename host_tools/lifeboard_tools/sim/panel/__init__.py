"""A model of the physical panel, which every engine shares. It sees only pins and bus traffic."""

from collections.abc import Callable
from random import Random
from typing import Any

from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.panel.leds import PixelMap, SimulatedChain
from lifeboard_tools.sim.panel.matrix import ANODES, CATHODES, Crossing, SimulatedMatrix, with_bit
from lifeboard_tools.sim.panel.placement import Place, chain_places
from lifeboard_tools.sim.panel.registers import Burst, ShiftRegisters
from lifeboard_tools.sim.panel.spi import Spi

_PINS = 49
_GROUND = -1  # the cathode line, in a crossing, of a button that has a pin of its own
_ADC_FULL = 4095
_ADC_NOISE = 12


def _rise_ns(on_gpio: bool, anodes: int) -> int:
    """How long a line of the matrix takes to read high again after it was pulled low.

    The figures are for 60 cm lines on the chip's pull-ups or on 22k, and for a wall's on 100k.
    """
    return 15_000 if on_gpio else 3_300 if anodes <= 16 else 41_000


def _refuse(now_ns: int, misfit: str) -> None:
    raise FirmwareError(misfit)


class SimulatedPanel:
    """The switches, shift registers, knobs and LEDs, as the controller's pins meet them.

    It is built from a valid description as that was written, not as the firmware understood it.
    `switches` and `controls` give each one's crossing in the matrix. `cathodes` and `anodes` give
    the line on each GPIO, for a matrix that has no shift registers. `button_pins` gives the line of
    each control that is wired from a GPIO to ground.

    `on_misfit` hears of LED data that has the wrong pin or length, and by default raises. Real LEDs
    bear that, and `setup` sends it while it is finding out what they are.
    """

    def __init__(self, description: dict[str, Any], seed: int) -> None:
        self._random = Random(seed)
        self.width, self.height = (int(description["grid"][side]) for side in ("width", "height"))
        self.knob_pins: dict[str, int] = description.get("knobs", {})
        self.knobs = {name: 1.0 if name == "brightness" else 0.5 for name in self.knob_pins}
        self._wire_switches(description.get("switches", {}))
        self._wire_buttons(description.get("buttons", {}))
        leds = description["leds"]
        order = leds.get("order", "GRB").strip().upper()
        places = chain_places(leds, self.width, self.height)
        channel_ma = description.get("power", {}).get("channel_ma", 20)
        self._pixel_map = PixelMap(places, order, self.width, self.height, channel_ma)
        self.led_count = self._pixel_map.count
        pins = [int(pin) for pin in leds["pins"]]
        lengths = leds.get("lane_lengths", [self.led_count // len(pins)] * len(pins))
        self._lanes = dict(zip(pins, map(int, lengths), strict=True))
        zero_ns, one_ns, _ = leds.get("timing_ns", (400, 600, 0))
        self.one_bit_ns = (zero_ns + one_ns) / 2  # the LEDs read a longer pulse as a 1
        self.on_misfit: Callable[[int, str], None] = _refuse
        self.breaks: set[int] = set()  # LEDs that get no data
        self.closed: set[Crossing] = set()  # where hands have left the switches, faults aside
        self.power_cycle(0)

    def _wire_switches(self, keys: dict[str, Any]) -> None:
        """Build the matrix from the description's `switches` section."""
        self.momentary = keys.get("type", "").strip().lower() == "momentary"
        names = [name.strip().lower() for name in keys.get("controls", [])]
        columns = int(keys.get("width", self.width)) if keys else 0
        rows = int(keys.get("height", self.height)) if keys else 0
        left = int(keys.get("left", (self.width - columns) // 2))
        top = int(keys.get("top", (self.height - rows) // 2))
        # 1 if the diodes' bands face the rows, and -1 if they face the columns.
        way = -1 if keys.get("diodes", "").strip().lower() == "row-to-column" else 1

        def cross(row: int, column: int) -> Crossing:
            return (row, column) if way == 1 else (column, row)

        self.switches: dict[Place, Crossing] = {
            (left + x, top + y): cross(y, x) for y in range(rows) for x in range(columns)
        }
        self.controls = {name: cross(rows, column) for column, name in enumerate(names)}
        self._line_counts = cross(rows + bool(names), columns)
        cathode_pins, anode_pins = [keys.get("row_pins", []), keys.get("column_pins", [])][::way]
        self.cathodes = {pin: line for line, pin in enumerate(cathode_pins)}
        self.anodes = {pin: line for line, pin in enumerate(anode_pins)}
        self.latch_pin, self.load_pin = keys.get("latch"), keys.get("load")
        self.sck_pin, self._mosi_pin = keys.get("sck"), keys.get("mosi")
        self.miso_pin: int | None = keys.get("miso")
        self.bus_pins = self.sck_pin, self._mosi_pin, self.miso_pin
        cathodes, anodes = self._line_counts
        self.matrix = SimulatedMatrix(cathodes, _rise_ns(bool(anode_pins), anodes), self._random)
        inverted = keys.get("inverted", [])
        for x, y in self.switches if inverted is True else {(x, y) for x, y in inverted or []}:
            self.matrix.invert(self.switches[x, y])
        self.sides = dict(zip(("row", "column")[::way], (CATHODES, ANODES), strict=True))
        self.line_counts = {"row": rows + bool(names), "column": columns}

    def _wire_buttons(self, pins: dict[str, int]) -> None:
        """Fit the description's `buttons`, as a matrix whose one cathode line is ground."""
        self.button_pins = {int(pin): line for line, pin in enumerate(pins.values())}
        self.controls |= {name: (_GROUND, line) for line, name in enumerate(pins)}
        self._buttons = SimulatedMatrix(1, _rise_ns(True, len(pins)), self._random)
        self._buttons.drive(0, low=1, high=0)

    def power_cycle(self, now_ns: int) -> None:
        """Reset the LEDs, the registers and the pins. Levers and knobs stay where they are."""
        self.chain = SimulatedChain(self._pixel_map, self._lanes, self.breaks)
        self.registers = ShiftRegisters(self.matrix, *self._line_counts, self._random)
        self.pulled_up_pins = self._low = self._high = 0
        self.matrix.drive(now_ns, 0, 0)

    def move(self, now_ns: int, crossing: Crossing, closed: bool) -> None:
        """Close or open a switch by hand, unless it is that way already."""
        if closed != (crossing in self.closed):
            self.closed ^= {crossing}
            cathode, anode = crossing
            if cathode == _GROUND:
                self._buttons.bounce_ns = self.matrix.bounce_ns
                self._buttons.move(now_ns, (0, anode), closed)
            else:
                self.matrix.move(now_ns, crossing, closed)

    def drive(self, now_ns: int, pin: int, level: bool | None) -> None:
        """Take the level that the controller puts on a pin. None means that it lets go."""
        if pin == self.latch_pin:
            self.registers.latch(now_ns, bool(level))
        elif pin == self.load_pin:
            self.registers.load(now_ns, bool(level))
        elif pin == self.sck_pin:
            self.registers.clock(now_ns, bool(level))
        elif pin == self._mosi_pin:
            self.registers.mosi(now_ns, bool(level))
        elif pin in self.cathodes:
            line = self.cathodes[pin]
            self._low = with_bit(self._low, line, level is False)
            self._high = with_bit(self._high, line, level is True)
            self.matrix.drive(now_ns, self._low, self._high)
        elif pin in self.chain.lanes:
            self.chain.lanes[pin].drive(now_ns, level is False)

    def pull_up(self, pin: int, enabled: bool) -> None:
        self.pulled_up_pins = with_bit(self.pulled_up_pins, pin, enabled)

    def read(self, now_ns: int, pins: int) -> int:
        """Return which of `pins`, a bit for each, are high. One that floats reads as anything."""
        levels = self.pulled_up_pins | self._random.getrandbits(_PINS)
        for matrix, lines in ((self.matrix, self.anodes), (self._buttons, self.button_pins)):
            if lines and (low := matrix.low_anodes(now_ns)):
                for pin, line in lines.items():
                    levels &= ~(((low >> line) & 1) << pin)
        if (miso := self.miso_pin) is not None and (pins >> miso) & 1:
            levels = (levels & ~(1 << miso)) | (self.registers.miso(now_ns) << miso)
        return levels & pins

    def analog(self, pin: int) -> int:
        """Return a pin's 12-bit reading, with noise. One that has no knob reads as anything."""
        for name, knob_pin in self.knob_pins.items():
            if pin == knob_pin:
                level = self.knobs[name] * _ADC_FULL + self._random.uniform(-1, 1) * _ADC_NOISE
                return min(max(round(level), 0), _ADC_FULL)
        return self._random.randrange(_ADC_FULL)

    def transfer(self, end_ns: int, spi: Spi, data: bytes) -> bytes:
        """Exchange bytes over SPI, ending at that time. A pad starts out pulled down."""
        if (spi.sck, spi.mosi, spi.miso) == self.bus_pins:
            return self.registers.transfer(end_ns, spi, data)
        pulled_up = spi.miso >= 0 and (self.pulled_up_pins >> spi.miso) & 1
        return (b"\xff" if pulled_up else b"\0") * len(data)

    def shift(self, end_ns: int, burst: Burst) -> int:
        """Play a burst that ends at that time, and return the bits that it read."""
        if burst.pins == self.bus_pins:
            return self.registers.shift(end_ns, burst)
        *_, miso = burst.pins
        return (1 << burst.reads) - 1 if (self.pulled_up_pins >> miso) & 1 else 0

    def light(self, start_ns: int, end_ns: int, pin: int, data: bytes) -> None:
        """Send one unbroken burst of WS2812 data to the LEDs on a pin."""
        if pin not in self.chain.lanes:
            self.on_misfit(start_ns, f"LED data went to GPIO {pin}, which has no LEDs.")
            return
        self.chain.settle(start_ns)
        lane = self.chain.lanes[pin]
        if len(data) != len(lane.shown):
            self.on_misfit(start_ns, f"{len(data)} bytes went to LEDs that take {len(lane.shown)}.")
        lane.receive(start_ns, end_ns, data)
