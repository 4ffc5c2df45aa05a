"""A wall of tiles, and whether a description is of one.

There is one controller for walls of every size, so that the one which proves a single tile goes on
to run the wall. Its pins are therefore fixed, and a description has to agree with them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from lifeboard.board import Board
from lifeboard.leds import IDLE_MA
from lifeboard_tools.boards import Description
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.kit.pcb.ribbons import TILE_CELLS
from lifeboard_tools.kit.pinouts import PICOS

MOST_TILES = 4  # across, and down
ROW_FUSE_MA = 5_000
MAIN_FUSE_MA = 15_000
LOGIC_TRIP_MA = 1_000  # of the resettable fuse, which holds half of this
# The least and the most hole in the face panel. A soldered switch may stand a little askew.
_HOLES_MM = {"toggle": (7, 8), "tactile": (4.5, 8)}
_SHIPPED_TILE = (50, "toggle")  # the pitch and the switch of tiled12

_LANE_PINS = [12, 13, 14, 15]
_SHIFT_PINS = {"sck": 18, "mosi": 19, "miso": 16, "latch": 17, "load": 20}
# Spelt out, so that boards already made stay right if the firmware gains a control.
BUTTONS = ("run", "step", "back", "restart", "clear", "random", "rule", "mode", "next")
_BUTTON_PINS = {name: gpio for gpio, name in enumerate(BUTTONS, 2)}
_KNOB_PINS = {"speed": 26, "brightness": 27}
# The longest column, with its cables and its ESD diode, is reckoned at 420 pF. On 22k, three time
# constants are then 28 µs.
_SETTLE_US = 40
_MOST_BUDGET_MA = MAIN_FUSE_MA * 3 // 4
_SLACK_MM = 250  # in a lead, to reach the controller's far header and to fold round a corner


def _cable_mm(span_mm: float) -> int:
    """Round a length up to one in which cables are sold."""
    return 100 * math.ceil(span_mm / 100)


def lead_mm(span_mm: float) -> int:
    """Return the cable that reaches so far from the controller."""
    return _cable_mm(span_mm + _SLACK_MM)


@dataclass(frozen=True)
class Wall:
    """A description that the boards suit. Cables reach a controller at its left edge's middle."""

    description: Description

    @property
    def across(self) -> int:
        return self.description.board.width // TILE_CELLS

    @property
    def down(self) -> int:
        return self.description.board.height // TILE_CELLS

    @property
    def tile_mm(self) -> int:
        return TILE_CELLS * self.description.sizes.pitch_mm

    @property
    def has_shipped_boards(self) -> bool:
        """Whether the boards are those in hardware/tiled12. A wall's size does not change them."""
        sizes = self.description.sizes
        return (sizes.pitch_mm, sizes.switch) == _SHIPPED_TILE

    @property
    def led_ma(self) -> int:
        """What one LED draws at full white."""
        leds = self.description.board.leds
        return IDLE_MA + leds.channel_ma * len(leds.order)

    @property
    def row_lead_mm(self) -> int:
        """The cable from the controller to the first tile of a row."""
        return lead_mm(self.tile_mm * (self.down - 1) / 2)

    @property
    def column_lead_mm(self) -> int:
        """The cable from the controller to the top tile of a column."""
        return lead_mm(self.tile_mm * (self.across - 1 + self.down / 2))

    @property
    def link_mm(self) -> int:
        """A cable from one tile to the next. Their headers are at most half a tile apart."""
        return _cable_mm(self.tile_mm / 2 + 50)

    def fullest(self) -> Description:
        """Return the description of all that the controller can run, with tiles like these."""
        side = MOST_TILES * TILE_CELLS
        tiles = {"width": TILE_CELLS, "height": TILE_CELLS, "serpentine": False}
        leds = {"pins": _LANE_PINS, "direction": "columns", "serpentine": False, "tiles": tiles}
        kind = "latching" if self.description.sizes.switch == "toggle" else "momentary"
        return Description.of(
            {
                "format": 1,
                "chip": "pico",
                "grid": {"width": side, "height": side},
                "leds": leds,
                "power": {"supply_ma": 10_000},
                "switches": {"type": kind, "wiring": "shift-registers", **_SHIFT_PINS},
                "buttons": _BUTTON_PINS,
                "knobs": _KNOB_PINS,
                "kit": {"switch": self.description.sizes.switch},
            }
        )


def _led_changes(board: Board, fullest: Board) -> Iterator[str]:
    """Yield what must change for the LEDs to be those of the tiles."""
    pins = _LANE_PINS[: board.height // TILE_CELLS]
    lane_length = board.width * TILE_CELLS
    if board.leds.pins != pins or set(board.leds.lane_lengths) != {lane_length}:
        yield f"leds.pins must be {pins}, one for each row of tiles, with no hidden LEDs"
    in_first_lane = fullest.leds.positions
    path = [
        y // TILE_CELLS * lane_length + in_first_lane[y % TILE_CELLS * fullest.width + x]
        for y in range(board.height)
        for x in range(board.width)
    ]
    if list(board.leds.positions) != path:
        yield "[leds] and [leds.tiles] must give the path that tiled12's do"
    if board.leds.order != "GRB":
        yield 'leds.order must be "GRB"'
    if board.leds.volts != 5 or not board.leds.supply_ma:
        yield "power.supply_ma must give the rating of a 5 V supply"
    if board.leds.budget_ma > _MOST_BUDGET_MA:
        yield f"power.budget_ma must be {_MOST_BUDGET_MA} or less, for the main fuse"


def _input_changes(board: Board) -> Iterator[str]:
    """Yield what must change for the switches, buttons and knobs to be those of the boards."""
    bank = board.bank
    if not bank or not bank.has_shift_registers or bank.shift_pins != _SHIFT_PINS:
        pins = ", ".join(f"{key} = {gpio}" for key, gpio in _SHIFT_PINS.items())
        yield f'[switches] must have wiring = "shift-registers", {pins}'
    if bank and ((bank.width, bank.height) != (board.width, board.height) or not bank.drives_rows):
        yield "[switches] must not set width, height or diodes"
    if bank and bank.controls:
        yield "switches.controls must go: the controller has a socket for each of the [buttons]"
    if bank and bank.settle_us < _SETTLE_US:
        yield f"switches.settle_us must be {_SETTLE_US} or more"
    for section, given, fixed in (
        ("buttons", board.buttons, _BUTTON_PINS),
        ("knobs", board.knobs, _KNOB_PINS),
    ):
        for name in given:
            if given[name] != fixed[name]:
                yield f"{section}.{name} must be {fixed[name]}"


def _changes(wall: Wall) -> Iterator[str]:
    """Yield what must change for a description to be of these boards."""
    board = wall.description.board
    if board.chip not in PICOS:
        yield f"chip must be one of {', '.join(PICOS)}"
    if board.honeycomb:
        yield 'grid.shape must be "square"'
    sizes = wall.description.sizes
    if sizes.switch in _HOLES_MM:
        least, most = _HOLES_MM[sizes.switch]
        if not least <= sizes.hole_mm <= most:
            yield f"kit.hole_mm must be from {least} to {most}"
    else:
        yield 'kit.switch must be "toggle" or "tactile"'
    sides = range(TILE_CELLS, TILE_CELLS * MOST_TILES + 1, TILE_CELLS)
    if board.width in sides and board.height in sides:
        yield from _led_changes(board, wall.fullest().board)
    else:
        yield "grid.width and grid.height must be 4, 8, 12 or 16: a larger wall is several of these"
    yield from _input_changes(board)


def is_of_tiles(description: Description) -> bool:
    """Whether the circuit boards suit a description as it stands."""
    return not any(_changes(Wall(description)))


def wall_of(description: Description, origin: str = "this description") -> Wall:
    """Return the wall that a description is of, or say all that keeps it from being one."""
    wall = Wall(description)
    if changes := list(_changes(wall)):
        raise LifeboardError(
            f"The circuit boards would not work with {origin}:"
            + "".join(f"\n  {change}" for change in changes)
            + "\nTo see a description that suits them, type: lifeboard boards tiled12"
        )
    return wall
