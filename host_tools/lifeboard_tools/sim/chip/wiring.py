"""Solder the panel's switches and knobs to the emulated chip's pins."""

from collections.abc import Callable
from functools import partial

from rp2040py import RP2040
from rp2040py.gpio_pin import GPIOPinState

from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.panel import Panel

_LEVELS = {GPIOPinState.LOW: False, GPIOPinState.HIGH: True}
_FIRST_ANALOG_PIN = 26
_SPI_FUNCTION = 1
# MicroPython clocks SPI from the USB PLL, which the emulator does not follow.
_PERIPHERAL_HZ = 48_000_000


def wire_gpio(chip: RP2040, panel: Panel, now_ns: Callable[[], int]) -> None:
    sensed = sum(1 << pin for pin in panel.anodes)

    def sense() -> None:
        for pin in panel.anodes:
            panel.pull_up(pin, chip.gpio[pin].pullup_enabled)
        levels = panel.read(now_ns(), sensed)
        for pin in panel.anodes:
            chip.gpio[pin].set_input_value(bool(levels >> pin & 1))

    recovered = chip.clock.create_alarm(sense)

    def changed(pin: int, state: GPIOPinState, _: GPIOPinState) -> None:
        panel.drive(now_ns(), pin, _LEVELS.get(state))
        if pin in panel.cathodes:
            sense()
            recovered.schedule(panel.matrix.rise_ns + 1)

    for pin in set(range(len(chip.gpio))) - set(panel.chain.lanes):
        chip.gpio[pin].add_listener(partial(changed, pin))


def wire_spi(chip: RP2040, panel: Panel, bus: int) -> None:
    spi = chip.spi[bus]
    sent = bytearray(1)
    pins: list[int] = []

    def transmit(byte: int) -> None:
        if not pins:
            if spi.spi_mode or spi.data_bits != 8:
                raise FirmwareError("The shift registers need 8-bit SPI in mode 0.")
            mine = [p for p in range(len(chip.gpio)) if p // 8 % 2 == bus]
            routed = {p % 4: p for p in mine if chip.gpio[p].function_select == _SPI_FUNCTION}
            pins.extend(routed.get(signal, -1) for signal in (2, 3, 0))  # sck, mosi, miso
            if 0 in routed:
                panel.pull_up(routed[0], chip.gpio[routed[0]].pullup_enabled)
        sent[0] = byte
        hz = spi.clock_frequency * _PERIPHERAL_HZ / chip.clk_peri
        done.schedule(8e9 / hz)

    done = chip.clock.create_alarm(
        lambda: spi.complete_transmit(panel.transfer(tuple(pins), bytes(sent))[0])
    )
    spi.on_transmit = transmit


def wire_knobs(chip: RP2040, panel: Panel) -> None:
    convert = chip.adc.on_adc_read

    def read(channel: int) -> None:
        chip.adc.channel_values[channel] = panel.analog(_FIRST_ANALOG_PIN + channel)
        convert(channel)

    chip.adc.on_adc_read = read
