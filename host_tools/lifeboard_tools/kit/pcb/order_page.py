"""order.md: what to order, what it may cost, and the figures of its power."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from lifeboard_tools.boards import Description
from lifeboard_tools.kit.drawings.drill import Hole
from lifeboard_tools.kit.markdown import page, plain, table
from lifeboard_tools.kit.pcb import face_panel, layout, ribbons
from lifeboard_tools.kit.pcb.drop import Drop
from lifeboard_tools.kit.pcb.layout import Layout
from lifeboard_tools.kit.pcb.prices import DATED, DOLLARS
from lifeboard_tools.kit.pcb.wall import MAIN_FUSE_MA, ROW_FUSE_MA, Wall, lead_mm
from lifeboard_tools.kit.pinouts import PICOS
from lifeboard_tools.kit.power import INSTALLER_MW, amps

_LEAST_BARE = 5  # that a board house makes of one design
_LEAST_ASSEMBLED = 2
_LOW_SUPPLY_V = 4.75
_LEAST_LED_V, _MOST_LED_V = 3.7, 5.3  # the WS2812B-B/T's limits
_SUPPLY_LEAD_OHMS = 0.0083  # half a metre of 14 AWG, there and back


@dataclass(frozen=True)
class Purchase:
    """One line of the shopping list."""

    count: int
    what: str
    dollars: float  # for them all


def _assembled(board: Layout, count: int) -> Purchase:
    """Return one order from a board house, which may be for more boards than are needed."""
    each = 0.0
    for placed in board.placed.values():
        joint = "drilled joint" if placed.footprint.is_drilled else "surface joint"
        each += DOLLARS[placed.part.value] + len(placed.footprint.pads) * DOLLARS[joint]
    bare = board.width * board.height / 1e6 * DOLLARS["square metre"]
    dollars = DOLLARS["order"] + bare * max(count, _LEAST_BARE)
    what = f"Assembled {board.name}, {board.width:g} × {board.height:g} mm"
    return Purchase(count, what, dollars + each * max(count, _LEAST_ASSEMBLED))


def _loose_parts(wall: Wall, tile: Layout, controller: Layout) -> Iterator[tuple[int, str, str]]:
    """Yield each thing that is not soldered on: how many, its name in DOLLARS, and what it is."""
    board, tiles = wall.description.board, wall.across * wall.down
    pico, number = PICOS[board.chip]
    yield 1, "Pico", f"{pico} ({number}), with header pins pointing down"
    yield 1, "USB cable", "USB data cable, with a Micro-B plug"
    rating = amps(board.leds.supply_ma or 0)
    yield 1, "supply", f"Enclosed, approved supply of 5 V and {rating}"
    socket = f"Socket for the supply's plug, rated for {rating} or more"
    yield 1, "supply lead", f"{socket}, on at most 0.5 m of 14 AWG wire"
    yield 1, "blade fuse", f"Mini blade fuse, {amps(MAIN_FUSE_MA)}"
    yield wall.down, "blade fuse", f"Mini blade fuse, {amps(ROW_FUSE_MA)}"
    yield wall.down, "row cable", f"26-way ribbon cable, {wall.row_lead_mm} mm"
    yield tiles - wall.down, "row cable", f"26-way ribbon cable, {wall.link_mm} mm"
    yield wall.across, "column cable", f"6-way ribbon cable, {wall.column_lead_mm} mm"
    yield tiles - wall.across, "column cable", f"6-way ribbon cable, {wall.link_mm} mm"
    pillars = tiles * len(tile.screws) + len(controller.screws)
    yield pillars, "pillar", f"M3 pillar, {face_panel.PILLAR_MM} mm, with two screws"
    yield len(board.buttons), "button", "Push button with a 7 mm bush, on a 2-way JST XH lead"
    yield len(board.knobs), "knob", "Linear 10 kΩ potentiometer and knob, on a 3-way JST XH lead"
    if wall.description.sizes.has_balls:
        yield board.width * board.height, "ball", "White 40 mm ball. Not celluloid, which burns"


def _control_lead_mm(holes: list[Hole]) -> int:
    """Return the lead from the controller to the furthest button or knob, or 0 if there is none."""
    middle = fmean(hole.y for hole in holes if hole.kind == "LED")
    spans = [hole.x + hole.y - middle for hole in holes if hole.kind in ("button", "knob")]
    return lead_mm(max(spans)) if spans else 0


def _shopping(wall: Wall, tile: Layout, controller: Layout) -> Iterator[str]:
    board, panel = wall.description.board, face_panel.lay_out(wall, tile)
    yield (
        f"This is for {board.width}×{board.height} cells, or {wall.across}×{wall.down} tiles. "
        f"Their face panel is {panel.width:g} × {panel.height:g} mm, and you cut it from "
        "flame-retardant board, 3 mm thick."
    )
    lines = [_assembled(tile, wall.across * wall.down), _assembled(controller, 1)]
    for count, name, what in _loose_parts(wall, tile, controller):
        if count:
            lines.append(Purchase(count, what, count * DOLLARS[name]))
    lines = [replace(line, dollars=math.ceil(line.dollars)) for line in lines]
    rows: list[tuple[object, ...]] = [(x.count, x.what, f"${x.dollars}") for x in lines]
    rows.append(("", "**In all**", f"**${sum(line.dollars for line in lines)}**"))
    yield table(("Quantity", "What", "Estimate"), rows)
    switch = tile.placed["switch (0, 0)"].part.value
    switches = DOLLARS[switch] * ribbons.TILE_CELLS**2
    yield (
        f"**The prices are estimates**, in US dollars of {DATED}, and nobody has quoted them. They "
        "leave out tax, duty, spares and the face panel. They allow for a board house's smallest "
        f"order, of {_LEAST_BARE} boards with {_LEAST_ASSEMBLED} assembled. That order of tiles, "
        f"with which to try the design, is about ${_assembled(tile, 1).dollars:.0f}. The switches "
        f"are ${switches:.2f} of each tile."
    )
    yield (
        "Ribbon cables are 28 AWG copper, wired pin 1 to pin 1, with a **keyed** 2.54 mm socket at "
        "each end. The longer ones reach a controller behind the middle of the wall's left edge, "
        "as you face it."
    )
    if longest := _control_lead_mm(panel.holes):
        yield (
            f"The furthest of the face panel's buttons and knobs needs a lead of {longest} mm to "
            "reach that controller. Expect to solder each one to its lead."
        )


def far_led_volts(wall: Wall, drop: Drop) -> float:
    """Return what the worst LED is left with at full white, from a supply that is 5% low."""
    lead = wall.led_ma * wall.description.board.leds.count / 1000 * _SUPPLY_LEAD_OHMS
    return _LOW_SUPPLY_V - lead - drop.far_volts


def warnings(wall: Wall, drop: Drop) -> Iterator[str]:
    """Yield a paragraph for each concern, beginning with those of the description itself."""
    yield from wall.description.board.warnings
    leds = wall.description.board.leds
    if (supply_ma := leds.supply_ma or 0) * leds.volts > INSTALLER_MW:
        yield (
            f"A supply of {amps(supply_ma)} needs a qualified installer, since no fuse guards the "
            f"lead from it to the controller. The controller can use {amps(MAIN_FUSE_MA)} at most, "
            "so choose a smaller one."
        )
    if (volts := far_led_volts(wall, drop)) < _LEAST_LED_V:
        yield (
            f"At full white the furthest LED could have {volts:.2f} V, and it needs "
            f"{_LEAST_LED_V} V. Keep power.budget_ma and the brightness down, or use a smaller "
            "kit.pitch_mm."
        )


def _power(wall: Wall, drop: Drop) -> Iterator[str]:
    leds = wall.description.board.leds
    full_ma = wall.led_ma * leds.count
    wires = ribbons.ROW_WIRES.count("5V")
    yield table(
        ("Fuse", "Carries at full white", "Narrowest track allowed", "Connector"),
        [
            (
                f"Main, {amps(MAIN_FUSE_MA)}",
                amps(full_ma),
                f"{layout.least_width_mm(MAIN_FUSE_MA)} mm",
                f"Screw terminal, for {amps(MAIN_FUSE_MA)} or more",
            ),
            (
                f"Each row of tiles, {amps(ROW_FUSE_MA)}",
                amps(full_ma // wall.down),
                f"{layout.least_width_mm(ROW_FUSE_MA)} mm",
                f"{wires} wires for {amps(ribbons.WIRE_MA)} each. At the fuse's rating, the "
                f"busiest carries {drop.wire_share * ROW_FUSE_MA / 1000:.2f} A.",
            ),
        ],
    )
    yield (
        f"A track of that width warms by {layout.RISE_C} °C at its fuse's rating, by the formula "
        f"of IPC-2221. The firmware keeps the LEDs to {amps(leds.budget_ma)}."
    )
    yield (
        f"With every LED at full white, the furthest loses **{drop.far_volts:.2f} V** between the "
        "controller's terminal and itself. That counts each track, via, fuse, wire and contact, "
        "out and back, and leaves out the help of the ground fill. From a supply at "
        f"{_LOW_SUPPLY_V} V, through its lead, that LED still has "
        f"{far_led_volts(wall, drop):.2f} V. It needs {_LEAST_LED_V} V. Do not turn the supply up "
        "to make good the loss. Nothing is lost while the wall is dark, and an LED bears "
        f"{_MOST_LED_V} V at most."
    )


def first_trial(description: Description) -> str:
    """Return the name of the description with which to try one tile of these."""
    if description.sizes.switch == "toggle":
        return "the preset `tiled4`"
    return 'a copy of `tiled4` that has switches.type = "momentary" and kit.switch = "tactile"'


def order_page(wall: Wall, tile: Layout, controller: Layout, drop: Drop) -> bytes:
    blocks = [
        f"# What to order: {plain(wall.description.board.name)}",
        "From `lifeboard kit --pcb`. **These boards have not been made. Order one tile first**, "
        f"with the controller, and try it as {first_trial(wall.description)}.",
        *(f"**Warning.** {warning}" for warning in warnings(wall, drop)),
        "## Shopping list",
        *_shopping(wall, tile, controller),
        "## The boards",
        f"Both have two layers of 1 oz (35 µm) copper on {layout.THICKNESS_MM} mm FR-4. No track "
        f"or gap is under {layout.CLEARANCE_MM} mm, and no hole is under "
        f"{layout.SIGNAL_DRILL_MM} mm.",
        "## Power",
        *_power(wall, drop),
    ]
    return page(blocks)
