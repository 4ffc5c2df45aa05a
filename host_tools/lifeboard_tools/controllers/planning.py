"""Works out the description to run: made from what WLED says, or the user's, fitted to that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lifeboard.board import FORMAT
from lifeboard.board.layout import PATH_KEYS
from lifeboard.leds import CHANNEL_MA, IDLE_MA
from lifeboard_tools.controllers import wled
from lifeboard_tools.controllers.addresses import Address
from lifeboard_tools.controllers.lookup import Unreachable, look_up
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.wled import menus
from lifeboard_tools.wled.power import least_budget_ma

_SIDES = range(3, 257)
_WLED_OWN_MA = 120  # what WLED's limiter sets aside for its controller
_MOST_MA = 2_000_000  # that a description may give


@dataclass(frozen=True)
class Target:
    """One controller, as it was first found."""

    address: Address
    ip: str | None  # None if its name was not found
    matrix: wled.Matrix | None = None  # if it is a WLED device

    @property
    def place(self) -> tuple[str, int]:
        """The host and port that its frames go to."""
        return self.ip or self.address.host, self.address.pixel_port


@dataclass(frozen=True)
class Plan:
    """What to run, and where to send it."""

    values: dict[str, Any]  # the description, not yet validated. It may lack a chip and pins.
    targets: list[Target]
    lane_lengths: object  # as the user's description gave them, if it did
    notes: list[str]  # what the user should know, in sentences
    has_wled_budget: bool  # whether [power] was made from WLED's current limit


def _find(address: Address) -> Target:
    """Find a controller. Only WLED need be on, as nothing is asked of the others."""
    if address.scheme == "wled":
        ip = look_up(address.url, address.host)
        return Target(address, ip, wled.ask_matrix(address, ip))
    try:
        return Target(address, look_up(address.url, address.host))
    except Unreachable:
        return Target(address, None)


def _stacked_size(matrices: dict[str, wled.Matrix]) -> tuple[int, int]:
    """Return the width and height of matrices that stand one above another."""
    sizes = " and ".join(f"{url} is {matrix.size}" for url, matrix in matrices.items())
    width, *other_widths = {matrix.width for matrix in matrices.values()}
    height = sum(matrix.height for matrix in matrices.values())
    if other_widths:
        raise LifeboardError(
            f"{sizes}, so they cannot be stacked. Give --board a description whose leds.map "
            "says where each one's LEDs are."
        )
    if width not in _SIDES or height not in _SIDES:
        raise LifeboardError(
            f"{sizes}, but a whole grid must be from {_SIDES[0]} to {_SIDES[-1]} cells each way. "
            f"Check the size in WLED, {menus.MATRIX}."
        )
    return width, height


def _budget_ma(url: str, matrix: wled.Matrix, notes: list[str]) -> int:
    """Return what a matrix's LEDs may draw. WLED's own limiter also acts on what it is sent."""
    least_ma = least_budget_ma(matrix.count, CHANNEL_MA)
    if not matrix.limit_ma:
        notes.append(
            f"{url} states no overall current limit, so Lifeboard sets none. Unless its supply "
            f"can light every LED, set one in WLED, {menus.LEDS}."
        )
        return matrix.count * (IDLE_MA + 3 * CHANNEL_MA)
    if matrix.limit_ma - _WLED_OWN_MA < least_ma:
        notes.append(
            f"{url} is limited to {matrix.limit_ma} mA, so its {matrix.count} LEDs will be very "
            f"dim. Enter your supply's rating in WLED, {menus.LEDS}."
        )
    return max(least_ma, matrix.limit_ma - _WLED_OWN_MA)


def _power(matrices: dict[str, wled.Matrix], notes: list[str]) -> dict[str, int]:
    budget_ma = sum(_budget_ma(url, matrix, notes) for url, matrix in matrices.items())
    supply_ma = min(_MOST_MA, budget_ma + _WLED_OWN_MA)
    return {"supply_ma": supply_ma, "budget_ma": supply_ma - _WLED_OWN_MA}


def _described(matrices: dict[str, wled.Matrix]) -> dict[str, Any]:
    """Return a description of stacked matrices, which is named after the first."""
    width, height = _stacked_size(matrices)
    name = next(iter(matrices.values())).name or "Lifeboard"
    return {"format": FORMAT, "name": name, "grid": {"width": width, "height": height}}


def _sized_grid(values: dict[str, Any], matrices: dict[str, wled.Matrix]) -> dict[str, Any]:
    """Return a description's [grid], with the matrices' size if it leaves that out."""
    grid = _section(values, "grid")
    if "width" in grid and "height" in grid:
        return grid
    width, height = _stacked_size(matrices)
    return {"width": width, "height": height} | grid


def _wrong_size(grid: dict[str, Any], urls: list[str], size: str) -> LifeboardError:
    if len(urls) == 1:
        found, remedy = f"{urls[0]} is", "leave out --board"
    else:
        found, remedy = f"{' and '.join(urls)} stack to", "arrange them with [leds.tiles]"
    return LifeboardError(
        f"The description's grid is {grid['width']}x{grid['height']}, but {found} {size}. "
        f"Change grid.width and grid.height, or {remedy}."
    )


def _fitted_leds(values: dict[str, Any], matrices: dict[str, wled.Matrix]) -> dict[str, Any]:
    """Return a description's [leds] for WLED, which knows its own wiring and takes plain rows.

    Tiles or a map are kept only where they say how several devices stand. White is left to WLED,
    which may be set to ignore a fourth channel and work it out from the other three.
    """
    leds = {key: value for key, value in _section(values, "leds").items() if key not in PATH_KEYS}
    leds["order"] = "RGB"
    if len(matrices) > 1 and "map" in leds:
        return leds
    if len(matrices) == 1 or "tiles" not in leds:
        grid, (width, height) = _section(values, "grid"), _stacked_size(matrices)
        if (grid["width"], grid["height"]) != (width, height):
            raise _wrong_size(grid, list(matrices), f"{width}x{height}")
        leds.pop("tiles", None)
        leds.pop("map", None)
    leds.pop("hidden", None)
    return leds | {"serpentine": False}


def _section(values: dict[str, Any], name: str) -> dict[str, Any]:
    section = values.get(name, {})
    if not isinstance(section, dict):
        raise LifeboardError(f"The description's {name} must be a section. Begin it with [{name}].")
    return section


def _refuse_repeats(targets: list[Target]) -> None:
    """Refuse a controller that is named twice, unless sACN's universes can tell the two apart."""
    seen: dict[tuple[str, int], Address] = {}
    for target in targets:
        address = target.address
        first = seen.setdefault(target.place, address)
        if first is not address and not first.scheme == address.scheme == "sacn":
            raise LifeboardError(
                f"{first.url} and {address.url} are the same controller. Give it once."
            )


def plan(addresses: Sequence[Address], values: dict[str, Any] | None) -> Plan:
    """Find the controllers, and decide what to run. `values` is the user's description, if any.

    This raises Unreachable if a WLED device does not answer.
    """
    for address in addresses:
        if values is None and address.scheme != "wled":
            raise LifeboardError(
                f"{address.url} cannot say how its LEDs are arranged. Describe them with --board."
            )
    targets = [_find(address) for address in addresses]
    _refuse_repeats(targets)
    matrices, notes = {}, []
    for target in targets:
        if target.matrix and target.ip:
            matrices[target.address.url] = target.matrix
            notes += wled.ask_advice(target.address, target.ip, target.matrix)
    values = _described(matrices) if values is None else dict(values)
    lane_lengths = _section(values, "leds").get("lane_lengths")
    is_all_wled = 0 < len(matrices) == len(targets)
    has_wled_budget = is_all_wled and "power" not in values
    if is_all_wled:
        values["grid"] = _sized_grid(values, matrices)
        values["leds"] = _fitted_leds(values, matrices)
    if has_wled_budget:
        values["power"] = _power(matrices, notes)
    return Plan(values, targets, lane_lengths, notes, has_wled_budget)
