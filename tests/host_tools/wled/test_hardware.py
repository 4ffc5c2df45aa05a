"""What becomes of cfg.json's kinds of LED, pins and current limit."""

import tomllib

import pytest

from lifeboard_tools import boards
from lifeboard_tools.errors import LifeboardError
from support.wled import cfg, convert, output, panel


def with_output(**fields):
    return convert(cfg(outputs=[output(**fields)]))


def two_outputs(first, second, **options):
    return cfg(outputs=[output(32) | first, output(32, start=32, pin=[4]) | second], **options)


def ledmap(side):
    return {"width": side, "height": side, "map": list(range(side * side))}


@pytest.mark.parametrize(
    "led_type, code, order",
    [
        *((22, *pair) for pair in enumerate(["GRB", "RGB", "BRG", "RBG", "BGR", "GBR"])),
        (22, 0x11, "RGB"),  # there is no white to swap
        (30, 0x00, "GRBW"),
        (30, 0x10, "GRWB"),
        (30, 0x20, "WRBG"),
        (30, 0x30, "GWBR"),
        (30, 0x21, "WGBR"),  # "W & G" swaps the first byte, whatever its colour
    ],
)
def test_colour_orders(led_type, code, order):
    assert with_output(type=led_type, order=code).description.board.leds.order == order


def test_the_wall_spells_names():
    assert tomllib.loads(with_output().text)["defaults"] == {"naming": "spell"}


def test_an_override_of_the_order_counts_and_the_commonest_wins():
    conversion = convert(cfg(com=[{"start": 4, "len": 60, "order": 1}]))
    assert conversion.description.board.leds.order == "RGB"
    assert "4 LEDs are GRB" in conversion.notes["leds.order"]


@pytest.mark.parametrize("led_type, bit_ns", [(22, 1280), (24, 2500), (27, 1700), (30, 1280)])
def test_each_kind_of_led_lights_up_at_its_own_speed(simulate, led_type, bit_ns):
    description = with_output(type=led_type).description
    assert description.board.leds.timing_ns[2] == bit_ns
    sim = simulate(description.values | {"chip": "pico"})
    assert any(any(frame.data) for frame in sim.advance(500))


@pytest.mark.parametrize(
    "led_type, name",
    [(65, "HUB75"), (51, "APA102"), (50, "WS2801"), (43, "analog"), (80, "network")]
    + [(31, "TM1814"), (40, "on/off"), (99, "type 99")],
)
@pytest.mark.parametrize("panels", [None, []])
def test_other_kinds_are_named_as_not_supported(led_type, name, panels):
    with pytest.raises(LifeboardError, match=f"{name}.* is not supported"):
        convert(cfg(panels, [output(type=led_type)]))


@pytest.mark.parametrize("led_type, cause", [(51, "APA102.*not supported"), (30, "Mixing kinds")])
def test_all_of_the_grid_must_be_on_one_supported_kind(led_type, cause):
    with pytest.raises(LifeboardError, match=cause):
        convert(two_outputs({}, {"type": led_type}))


def test_an_output_beyond_the_grid_is_left_out():
    conversion = convert(cfg(outputs=[output(), output(1, start=64, pin=[5], type=41)]))
    assert conversion.description.board.leds.pins == [16]
    assert "analog (PWM) output on GPIO 5 is left out" in conversion.notes["leds"]


def test_nine_outputs_are_too_many():
    outputs = [output(7, start=7 * n, pin=[13 + n]) for n in range(9)]
    with pytest.raises(LifeboardError, match="9 outputs"):
        convert(cfg(outputs=outputs))


@pytest.mark.parametrize(
    "pin, chip, pins, key, note",
    [
        (16, "esp32", [16], "chip", "is a guess"),
        (2, "esp32", [2], "leds.pins", "strapping pin"),
        (3, "esp32", [4], "leds.pins", "move that wire to GPIO 4"),
        (48, "esp32-s3", [48], "chip", "from the pins"),
    ],
)
def test_the_pin_stays_if_it_can(pin, chip, pins, key, note):
    conversion = with_output(pin=[pin])
    board = conversion.description.board
    assert (board.chip, board.leds.pins) == (chip, pins)
    assert note in conversion.notes[key]


@pytest.mark.parametrize("most_buttons", [2, 10])
def test_an_esp8266_is_named_and_gives_way_to_a_pico(most_buttons):
    config = cfg(btn={"max": most_buttons, "ins": [{"type": 2, "pin": [0]}]})
    assert convert(config).description.board.chip == "esp32"
    del config["wifi"]["txpwr"]
    conversion = convert(config)
    board = conversion.description.board
    assert (board.chip, board.leds.pins, board.buttons) == ("pico", [15], {})
    assert "ESP8266, which is not supported" in conversion.notes["chip"]


def test_a_large_panel_gets_a_chip_with_room():
    conversion = convert(cfg([panel(48, 48)]))
    board = conversion.description.board
    assert (board.chip, board.leds.pins) == ("esp32-psram", [4])  # PSRAM has GPIO 16
    assert "too large for esp32" in conversion.notes["chip"]
    assert convert(ledmap(80)).description.board.chip == "pico2"


def test_the_first_usable_push_button_is_next_and_a_relay_is_noted():
    buttons = [{"type": kind, "pin": [pin]} for kind, pin in [(5, 4), (2, 34), (2, 0), (2, 5)]]
    conversion = convert(cfg(btn={"max": 4, "ins": buttons}, relay={"pin": 12}))
    assert conversion.description.board.buttons == {"next": 0}
    assert "GPIO 34 is left out" in conversion.notes["buttons"]
    assert "strapping pin" in conversion.notes["buttons.next"]
    assert "relay on GPIO 12" in conversion.notes["leds"]


def test_a_wire_is_not_moved_to_the_pin_of_a_relay_or_a_button():
    buttons = {"max": 4, "ins": [{"type": 2, "pin": [13]}]}
    board = convert(cfg(None, [output(pin=[3])], btn=buttons, relay={"pin": 4})).description.board
    assert (board.leds.pins, board.buttons) == ([14], {"next": 13})


@pytest.mark.parametrize("limit_ma", [250, 850, 5000, 65_000])
def test_the_leds_never_get_more_than_wled_gave_them(limit_ma):
    leds = convert(cfg(limit_ma=limit_ma)).description.board.leds
    assert leds.supply_ma == limit_ma
    assert leds.budget_ma <= limit_ma - 100  # WLED 0.14's share for the controller


def test_with_a_limit_for_each_output_the_whole_budget_fits_the_weakest():
    config = two_outputs({"maxpwr": 3000}, {"maxpwr": 1000}, limit_ma=0)
    assert convert(config).description.board.leds.supply_ma == 1000 + 32  # the other is dark


def as_0_14(led_ma):
    """That version has one `ledma` for all the outputs, and 0 turns its limiter off."""
    config = cfg()
    led = config["hw"]["led"]
    del led["ins"][0]["ledma"], led["ins"][0]["maxpwr"], config["wifi"]["txpwr"]
    led["ledma"] = led_ma
    return config


@pytest.mark.parametrize("document", [ledmap(8), cfg(limit_ma=0), as_0_14(0)])
def test_with_no_limit_the_budget_is_usbs(document):
    conversion = convert(document)
    leds = conversion.description.board.leds
    assert (leds.supply_ma, leds.budget_ma) == (None, 400)
    assert "no current limit" in conversion.notes["power"]


@pytest.mark.parametrize("side", [18, 32])
def test_a_panel_too_large_for_usb_gets_the_least_budget_that_works(side):
    conversion = convert(ledmap(side))
    values, leds = conversion.description.values, conversion.description.board.leds
    assert f"at least {leds.supply_ma} mA" in conversion.notes["power.supply_ma"]
    with pytest.raises(LifeboardError, match="to show anything"):
        less = {"supply_ma": leds.supply_ma, "budget_ma": leds.budget_ma - 1}
        boards.Description.of(values | {"power": less})


def test_a_limit_too_low_to_show_anything_is_not_raised_unasked():
    with pytest.raises(LifeboardError, match="allows 850 mA, but 1024 LEDs"):
        convert(cfg([panel(32, 32)], limit_ma=850))


@pytest.mark.parametrize(
    "led_ma, channel_ma, volts", [(55, 20, 5), (35, 12, 5), (15, 5, 5), (30, 10, 5), (255, 12, 12)]
)
def test_the_current_of_each_led(led_ma, channel_ma, volts):
    for conversion in with_output(ledma=led_ma), convert(as_0_14(led_ma)):
        leds = conversion.description.board.leds
        assert (leds.channel_ma, leds.volts) == (channel_ma, volts)
        assert ("add volts = 12" in conversion.text) == (led_ma == 30)
