"""The board description and its one validator, which runs on the host and can run on a board.

    table.py      reads one section of a description, key by key
    values.py     flags and text
    chips.py      the controllers, and which of their pins are taken
    leds.py       the [leds] and [power] sections, which become a Chain
    layout.py     each cell's position in that chain
    switches.py   the [switches] section, which becomes a Bank, and [buttons]

What `validate` returns is plain data, so that this package can be unloaded afterwards.
"""

from lifeboard.board import leds, switches
from lifeboard.board.chips import CHIPS, PC, Chip, ChipName, Pins, chip_called
from lifeboard.board.table import Table
from lifeboard.board.values import Text
from lifeboard.config import settings
from lifeboard.config.values import Choice, Number
from lifeboard.system.mistakes import MistakeError, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.leds.chain import Chain
    from lifeboard.switches.bank import Bank

FORMAT = 1

_SECTIONS = ("grid", "leds", "power", "switches", "buttons", "knobs", "defaults")
_KEYS = ("format", "name", "chip", "kit") + _SECTIONS  # only the host reads [kit]
_SIDE = Number(3, 256)

# An upper bound on what a panel takes of its chip's `panel_kb`. What it leaves is `spare_bytes`.
_BYTES_PER_CELL = 13  # chain position (thrice while it is worked out), then canvas and grids
_BYTES_PER_SHAPED_CELL = 19  # with what leds/shaped.py keeps
_BYTES_PER_CHANNEL = 2  # two output buffers
_TIGHT_BYTES = 80 * 1024  # more than a Pico W ever has to spare, or a Pico with 48x40 cells
_CRAMPED_BYTES = 16 * 1024


class Board:
    """A description that has been checked, with every default filled in."""

    name: str
    chip: str  # a key of CHIPS, or PC
    port: str  # its `sys.platform`: "rp2", "esp32" or "pc"
    width: int
    height: int
    honeycomb: bool  # whether alternate rows are offset by half a cell
    max_speed: float  # in generations a second
    spare_bytes: int  # heap left over, for optional things such as undo history
    tight: bool  # whether that is too little for Life's code beside another mode's
    cramped: bool  # whether so little is spare that some things give way from the start
    leds: "Chain"
    bank: "Bank | None"  # the switches, if there are any
    buttons: dict[str, int]  # the pin of each control that has one of its own, by its name
    controls: list[str]  # the name of every control: the bank's from the left, then those
    knobs: dict[str, int]  # each fitted knob's pin, by the knob's name
    defaults: "dict[str, Any]"  # each setting's value until the owner changes it
    warnings: list[str]  # about what is allowed but needs care, for the host to show


def _check_format(description: "dict[str, Any]") -> None:
    """Refuse a description of another format.

    This check comes first, since a later format's keys would look like mistakes.
    """
    version = description.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise MistakeError(
            "format", f"{shown(version)} is for a later Lifeboard. Upgrade this one."
        )
    if version != FORMAT or version is True:
        raise MistakeError("format", f"must be {FORMAT}. Begin the file with `format = {FORMAT}`.")


def _check_memory(board: Board, chip: Chip, cell_bytes: int, channels: int, key: str) -> None:
    """Set the board's `spare_bytes`, or refuse a panel that is too large for its chip.

    `channels` counts those of all the LEDs together, and `key` is the section to blame.
    """
    used = board.width * board.height * cell_bytes + channels * _BYTES_PER_CHANNEL
    needed_kb = used // 1024
    board.spare_bytes = (chip.panel_kb - needed_kb) * 1024
    if needed_kb > chip.panel_kb:
        big_enough = [name for name in sorted(CHIPS) if CHIPS[name].panel_kb >= needed_kb]
        raise MistakeError(
            key,
            f"this {board.width}x{board.height} panel needs about {needed_kb} KB of memory, and "
            f"chip {board.chip} has {chip.panel_kb} KB beside the firmware. Use fewer LEDs"
            + (", or one of these chips: " + ", ".join(big_enough) + "." if big_enough else "."),
        )


def _wanted_pins(description: "dict[str, Any]") -> "list[Any]":
    """Return every value in the description that is meant as a pin, still unchecked."""
    wanted = []
    for name, section in description.items():
        for key, value in section.items() if isinstance(section, dict) else ():
            if name in ("knobs", "buttons") or key.endswith("pins") or key in switches.SHIFT_KEYS:
                wanted.extend(value if isinstance(value, list) else [value])
    return wanted


def _read_inputs(board: Board, top: Table, pins: Pins) -> None:
    """Fill in the board's switches, controls and knobs."""
    board.bank = None
    if "switches" in top:
        board.bank = switches.read_bank(
            top.section("switches", switches.KEYS), pins, board.width, board.height
        )
    in_bank = board.bank.controls if board.bank else []
    board.buttons = switches.read_buttons(top.section("buttons", settings.CONTROLS), pins, in_bank)
    board.controls = in_bank + [name for name in settings.CONTROLS if name in board.buttons]

    knobs = top.section("knobs", settings.KNOBS)
    board.knobs = {name: knobs.get(name, pins.analog) for name in settings.KNOBS if name in knobs}


def _fit_every_input(board: Board, top: Table) -> None:
    """Give a PC a switch for each cell, every control and both knobs, none of which has wiring."""
    top.refuse(("buttons", "knobs"), "on a PC")
    board.bank = switches.unwired_bank(
        top.section("switches", ("type",)), board.width, board.height
    )
    board.buttons, board.controls = {}, board.bank.controls
    board.knobs = {name: channel for channel, name in enumerate(settings.KNOBS)}


def validate(description: "dict[str, Any]") -> Board:
    """Turn a description into a Board, or raise MistakeError at the first thing wrong."""
    _check_format(description)
    top = Table("", description, _KEYS)
    board = Board()
    board.name = top.get("name", Text(), "Lifeboard")
    board.chip = top.get("chip", ChipName())
    chip = chip_called(board.chip)
    board.port = chip.port
    pins = Pins(chip, _wanted_pins(description))

    grid = top.section("grid", ("width", "height", "shape", "max_speed"))
    width = board.width = grid.get("width", _SIDE)
    height = board.height = grid.get("height", _SIDE)
    board.honeycomb = grid.get("shape", Choice(("square", "honeycomb")), "square") == "honeycomb"
    limit = Number(settings.SAFE_SPEED, settings.MAX_SPEED, whole=False)
    board.max_speed = grid.get("max_speed", limit, settings.SAFE_SPEED)

    # Memory is checked before the layout is worked out, which takes much of it, and again after.
    leds.refuse_other_kinds(description.get("leds"))
    chain = top.section("leds", leds.KEYS)
    channels = len(leds.read_order(chain))
    _check_memory(board, chip, _BYTES_PER_CELL, width * height * channels, "grid")
    power = top.section("power", leds.POWER_KEYS)
    board.leds = leds.read_leds(chain, power, pins, width, height)
    cell_bytes = _BYTES_PER_SHAPED_CELL if board.leds.shaped else _BYTES_PER_CELL
    _check_memory(board, chip, cell_bytes, board.leds.count * channels, "leds")  # hidden ones too
    board.tight = board.spare_bytes < _TIGHT_BYTES
    board.cramped = board.spare_bytes < _CRAMPED_BYTES
    board.leds.room_for_two_frames = not board.cramped

    if board.chip == PC:
        _fit_every_input(board, top)
    else:
        _read_inputs(board, top, pins)

    board.defaults = settings.defaults()
    for name, value in sorted(top.section("defaults", settings.TABLE).values.items()):
        board.defaults[name] = settings.check(name, value, board.max_speed, "defaults.")
    settings.check_together(board.defaults, board, "defaults.")
    board.warnings = pins.warnings()
    return board
