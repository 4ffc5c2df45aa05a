"""Connects the panel's switches and knobs to the emulated chip's pins."""

from collections.abc import Callable
from functools import partial

from rp2040py import RP2040
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.dma import RPDMAChannel
from rp2040py.peripherals.spi import SPH, SPO, SSPCR0
from rp2040py.sio import GPIO_IN

from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.panel import SimulatedPanel
from lifeboard_tools.sim.panel.spi import Spi

_LEVELS = {GPIOPinState.LOW: False, GPIOPinState.HIGH: True}
_FIRST_ANALOG_PIN = 26
_SPI_FUNCTION = 1
_SPI_SIGNALS = (2, 3, 0)  # a GPIO's number modulo 4, for sck, mosi and miso
# MicroPython clocks SPI from the USB PLL, which the emulator does not follow.
_PERIPHERAL_HZ = 48_000_000
_PIO_PACE_NS = 80  # ten of the CPU's cycles, and a sixth of one of the scan's
_PIO_CHECK_NS = 50_000


def wire_gpio(chip: RP2040, panel: SimulatedPanel, now_ns: Callable[[], int]) -> None:
    """Pass the chip's outputs to the panel, and feed a GPIO matrix and buttons back to it."""

    def sense(pins: dict[int, int] = panel.anodes) -> None:
        for pin in pins:
            panel.pull_up(pin, chip.gpio[pin].pullup_enabled)
        levels = panel.read(now_ns(), sum(1 << pin for pin in pins))
        for pin in pins:
            chip.gpio[pin].set_input_value(bool((levels >> pin) & 1))

    recovered = chip.clock.create_alarm(sense)

    def changed(pin: int, state: GPIOPinState, _: GPIOPinState) -> None:
        panel.drive(now_ns(), pin, _LEVELS.get(state))
        if pin in panel.cathodes:
            sense()
            recovered.schedule(panel.matrix.rise_ns + 1)

    for pin in set(range(len(chip.gpio))) - set(panel.chain.lanes):
        chip.gpio[pin].add_listener(partial(changed, pin))
    if panel.button_pins:
        _before_pins_are_read(chip, partial(sense, panel.button_pins))


def _before_pins_are_read(chip: RP2040, act: Callable[[], None]) -> None:
    """Call `act` at each instant that the CPU reads its pins."""
    read_register = chip.sio.read_uint32

    def read(offset: int) -> int | float:
        if offset == GPIO_IN:
            act()
        return read_register(offset)

    chip.sio.read_uint32 = read  # type: ignore[method-assign]


def wire_miso(chip: RP2040, panel: SimulatedPanel, now_ns: Callable[[], int]) -> None:
    """Put the 165s' bit on MISO.

    For SoftSPI they are asked at the instant that the CPU reads its pins, which counts towards the
    margins. The emulator does not tell when PIO reads, so the pin is also set as SCK falls.
    """
    if panel.miso_pin is not None and panel.sck_pin is not None:
        miso = chip.gpio[panel.miso_pin]
        _before_pins_are_read(chip, lambda: miso.set_input_value(panel.registers.miso(now_ns())))

        def follow(state: GPIOPinState, _: GPIOPinState) -> None:
            if state is GPIOPinState.LOW:
                miso.set_input_value(panel.registers.output)

        chip.gpio[panel.sck_pin].add_listener(follow)


def pace_scans(chip: RP2040) -> None:
    """Keep a state machine that DMA reads from going, until it waits for its next scan.

    While the CPU sleeps, the emulator steps PIO only once for each alarm.
    """
    readable = {int(machine.dreq_rx): machine for pio in chip.pio for machine in pio.machines}
    pace = chip.clock.create_alarm(lambda: again(_PIO_PACE_NS))
    again: Callable[[float], None] = pace.schedule

    def check() -> None:
        pace.cancel()
        for channel in chip.dma.channels:
            machine = readable.get(channel.treq)
            if machine and machine.enabled and (channel.active or not machine.waiting):
                again(_PIO_PACE_NS)
                checked.schedule(_PIO_CHECK_NS)

    def start(channel: RPDMAChannel) -> None:
        RPDMAChannel.start(channel)
        if channel.treq in readable:
            check()

    checked = chip.clock.create_alarm(check)
    for channel in chip.dma.channels:
        channel.start = partial(start, channel)  # type: ignore[method-assign]


def wire_spi(chip: RP2040, panel: SimulatedPanel, bus: int, now_ns: Callable[[], int]) -> None:
    """Serve an SPI peripheral, which the emulator runs a byte at a time and without its pins."""
    peripheral = chip.spi[bus]
    sending: list[tuple[Spi, bytes]] = []

    def transmit(byte: int) -> None:
        if peripheral.data_bits != 8:
            raise FirmwareError("The simulated panel speaks 8-bit SPI only.")
        mine = [p for p in range(len(chip.gpio)) if p // 8 % 2 == bus]
        routed = {p % 4: p for p in mine if chip.gpio[p].function_select == _SPI_FUNCTION}
        sck, mosi, miso = (routed.get(signal, -1) for signal in _SPI_SIGNALS)
        if miso >= 0:
            panel.pull_up(miso, chip.gpio[miso].pullup_enabled)
        # The emulator's own `spi_mode` has modes 2 and 3 the wrong way round.
        control = peripheral.read_uint32(SSPCR0)
        hz = peripheral.clock_frequency * _PERIPHERAL_HZ / chip.clk_peri
        spi = Spi(sck, mosi, miso, bool(control & SPO), bool(control & SPH), round(5e8 / hz))
        sending.append((spi, bytes([byte])))
        done.schedule(16 * spi.half_period_ns)

    def finish() -> None:
        peripheral.complete_transmit(panel.transfer(now_ns(), *sending.pop())[0])

    done = chip.clock.create_alarm(finish)
    peripheral.on_transmit = transmit


def wire_knobs(chip: RP2040, panel: SimulatedPanel) -> None:
    """Give the chip's ADC the position of a knob each time that it converts."""
    convert = chip.adc.on_adc_read

    def read(channel: int) -> None:
        chip.adc.channel_values[channel] = panel.analog(_FIRST_ANALOG_PIN + channel)
        convert(channel)

    chip.adc.on_adc_read = read
