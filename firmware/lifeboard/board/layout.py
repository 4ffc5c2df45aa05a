"""Work out each cell's position in the LED chain, however the chain is threaded.

A description either lists the positions, as a map, or gives a path. A panel made of equal tiles has
two paths, one within a tile and one from tile to tile. Here are two 3x2 tiles, each threaded as a
serpentine from its top left:

    0  1  2 |  6  7  8
    5  4  3 | 11 10  9

Hidden LEDs are in the chain but belong to no cell, so a path steps over them. A map may also
have cells with no LED, which makes the panel a shaped one.
"""

from array import array

from lifeboard.board.table import Table
from lifeboard.board.values import Flag
from lifeboard.config.values import Choice, ListOf, Number
from lifeboard.leds import LONGEST_SHORT_CHAIN, NO_LED

PATH_KEYS = ("start", "direction", "serpentine")
MAX_POSITION = 99_999
_CORNERS = Choice(("top-left", "top-right", "bottom-left", "bottom-right"))


class _Path:
    """A line drawn through every place of a rectangle, as seen from the front."""

    def __init__(self, table: Table, width: int, height: int) -> None:
        self.width, self.height = width, height
        start = table.get("start", _CORNERS, "top-left")
        self._from_right = start.endswith("right")
        self._from_bottom = start.startswith("bottom")
        self._by_columns = table.get("direction", Choice(("rows", "columns")), "rows") == "columns"
        self._serpentine = table.get("serpentine", Flag(), True)

    def steps_to(self, x: int, y: int) -> int:
        """Return how many places the path visits before this one."""
        along = self.width - 1 - x if self._from_right else x
        line = self.height - 1 - y if self._from_bottom else y
        length = self.width
        if self._by_columns:
            along, line, length = line, along, self.height
        if self._serpentine and line & 1:
            along = length - 1 - along
        return line * length + along


def _tile_size(tiles: Table, key: str, whole: int) -> int:
    """Read a tile's width or height, which must divide the grid's, `whole`."""
    size: int = tiles.get(key, Number(1, whole), whole)
    if whole % size:
        raise tiles.mistake(key, f"{size} does not divide grid.{key}, {whole}. Change either.")
    return size


def _positions_on_path(leds: Table, width: int, height: int, hidden: list[int]) -> "array[int]":
    """Return the positions of a chain that follows a path, tile by tile."""
    tiles = leds.section("tiles", ("width", "height") + PATH_KEYS)
    in_tile = _Path(leds, _tile_size(tiles, "width", width), _tile_size(tiles, "height", height))
    between_tiles = _Path(tiles, width // in_tile.width, height // in_tile.height)
    count = width * height + len(hidden)
    if hidden and hidden[-1] >= count:
        raise leds.mistake(
            "hidden", f"{hidden[-1]} is past the end of the chain. Count from 0 to {count - 1}."
        )
    positions = array("i", range(width * height))
    for y in range(height):
        # Along a row of a tile, even columns are evenly spaced in the chain, and so are odd.
        even, odd, next_even = (in_tile.steps_to(x, y % in_tile.height) for x in range(3))
        for left in range(0, width, in_tile.width):
            first = (
                between_tiles.steps_to(left // in_tile.width, y // in_tile.height)
                * in_tile.width
                * in_tile.height
            )
            start = y * width + left
            end = start + in_tile.width
            if odd - even == next_even - odd:  # one spacing for all: a range is far quicker
                steps = range(first + even, first + even + in_tile.width * (odd - even), odd - even)
                positions[start:end] = array("i", steps)
                continue
            for x, step in ((0, first + even), (1, first + odd)):
                for cell in range(start + x, end, 2):
                    positions[cell] = step
                    step += next_even - even
    if hidden:
        skipped = set(hidden)
        visible = array("i", (at for at in range(count) if at not in skipped))
        for cell in range(len(positions)):
            positions[cell] = visible[positions[cell]]
    return positions


def _positions_in_map(leds: Table, width: int, height: int, hidden: list[int]) -> "array[int]":
    """Return the positions that `leds.map` lists, having checked that no LED comes twice."""
    leds.refuse(PATH_KEYS + ("tiles",), "beside leds.map")
    rows = leds.values["map"]
    if not isinstance(rows, list) or len(rows) != height:
        raise leds.mistake("map", f"must list {height} rows, top first: [[0, 1, ...], ...].")
    taken = bytearray(MAX_POSITION // 8 + 1)  # a bit for each position
    position = Number(NO_LED, MAX_POSITION)
    positions = array("i", range(width * height))
    for y, row in enumerate(rows):
        key = f"map, row {y + 1}"
        if not isinstance(row, list) or len(row) != width:
            raise leds.mistake(key, f"must list {width} chain positions, one for each column.")
        for x, value in enumerate(row):
            at = positions[y * width + x] = position.check(leds.prefix + key, value)
            if at == NO_LED:
                continue
            if (taken[at >> 3] >> (at & 7)) & 1:
                raise leds.mistake(key, f"LED {at} comes twice. Give each cell its own LED.")
            taken[at >> 3] |= 1 << (at & 7)
    if max(positions) == NO_LED:
        raise leds.mistake("map", "no cell has an LED. Give at least one its place in the chain.")
    for at in hidden:
        if (taken[at >> 3] >> (at & 7)) & 1:
            raise leds.mistake("hidden", f"LED {at} is also in leds.map. Remove it from one.")
    return positions


def read_layout(leds: Table, width: int, height: int) -> "tuple[array[int], int, bool]":
    """Return a Chain's `positions`, `count` and `shaped`."""
    hidden = sorted(leds.get("hidden", ListOf(Number(0, MAX_POSITION)), ()))
    if "map" in leds:
        positions = _positions_in_map(leds, width, height, hidden)
        count = max(max(positions), hidden[-1] if hidden else 0) + 1
        shaped = min(positions) == NO_LED
    else:
        positions = _positions_on_path(leds, width, height, hidden)
        count, shaped = width * height + len(hidden), False
    if count <= LONGEST_SHORT_CHAIN and not shaped:
        positions = array("H", positions)
    return positions, count, shaped
