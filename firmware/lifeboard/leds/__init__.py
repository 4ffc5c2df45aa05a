"""Everything between a mode's canvas and the LEDs' data pins.

    canvas --> Fader --> output.wire --> Output.show() --> data pins
               |   ^
         total v   | gain
              Limiter

    chain.py       Chain: the LEDs' pins, order and power, from the board's description
    palettes.py    the colours that an owner can choose from
    colour.py      channel order, gamma and brightness
    fader.py       fades, and each cell's place in the chain (long_chain.py for the longest)
    shades.py      its loops, in viper (shades_thumb.py on an Arm chip)
    shaped.py      the fader of a panel in which some cells have no LED
    limiter.py     the current limit
    output.py      Output, the base of every driver: buffers, and the pause between frames
    pio.py         the driver for the Picos
    bitstream.py   the driver for other chips
    uart.py        the driver for a PC, under `lifeboard run`

Only a driver knows what the signal looks like. Everything else writes into `wire`, a byte for each
channel of each LED, in the chain's order. So, to support a new type of LED:

- If it has one data line and 8-bit channels, as a WS2812 has, it needs no code. A description
  gives its `order`, `timing_ns` and `channel_ma`.
- Otherwise it needs a driver beside pio.py: a subclass of Output whose `_send` puts each lane's
  bytes on its pins, with whatever framing the LEDs want. Choose it in `open_output`, below.
  Give Chain a field for each new fact, such as the type or a clock pin, and read that from the
  description in board/leds.py. That has the list of types, and refuses the others by name.
- On the host, sim/panel/leds.py must then decode the new signal, and kit/ must draw its wiring.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.leds.chain import Chain
    from lifeboard.leds.output import Output

# A cautious model of the current that any WS2812, WS2811 or SK6812 draws.
IDLE_MA = 1  # for each LED, even when dark
CHANNEL_MA = 20  # more for each channel at 255, and in proportion below that, unless described

_GAIN_BITS = 12
FULL_GAIN = 1 << _GAIN_BITS  # the limiter's gain when it dims nothing

# Up to here a position in the chain takes two bytes. Only a chip with PSRAM can go further.
LONGEST_SHORT_CHAIN = 1 << 16
NO_LED = -1  # the position of a cell that has none


def open_output(leds: "Chain") -> "Output":
    """Return the best driver that this chip has for the LEDs. No other is imported."""
    if sys.platform == "rp2":
        from lifeboard.leds.pio import PioOutput

        return PioOutput(leds)
    if sys.platform == "pc":
        from lifeboard.leds.uart import UartOutput

        return UartOutput(leds)
    from lifeboard.leds.bitstream import BitstreamOutput

    return BitstreamOutput(leds)
