"""A fixed pool of 32x32 tiles, which are kept wherever cells are or could next be born.

A tile's number is its place in the pool. Tiles 1 to `used` are in use, with no gaps, and tile 0
is always empty. The cells are in `bits`, which is shared out equally between the rule's layers
(see life/cells.py), so a rule with dying states has fewer tiles:

    bits       | live layer          | first layer of ages | ...         |
               0                     layer_bytes                         end

    a layer    | tile 0 | tile 1 | tile 2 | ...        a block of 256 bytes for each tile

    a block    | phase 0 | phase 1 |                   each is 32 rows of 4 bytes

The two phases take turns: `phase` holds this generation, and the other holds the one before.

Each tile also has a record (see tile_records.py). A hash table finds a tile by its position:
a bucket holds the number of its first tile, and each tile's record holds that of the next.
"""

from array import array

import micropython
from micropython import const

from lifeboard.life.infinite import tile_records
from lifeboard.system.clock import count_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.viper import ptr8

# The size of a tile, as in life/infinite/tile_bits.py.
_BLOCK_SHIFT = const(8)
_BLOCK_BYTES = const(256)

# The slots and values of a tile's record, as in life/infinite/tile_records.py.
_RECORD_SHIFT = const(4)
_RECORD_WORDS = const(16)
_X = const(9)
_Y = const(10)
_NEXT = const(11)
_DUE = const(12)
_TOUCHES = const(14)
_DIRECTIONS = const(9)
_LAST_DIRECTION = const(8)
_DUE_TWICE = const(3)
_TILE_MASK = const(0x7FFFFF)

_WORD_BYTES = const(4)
_RECORD_BYTES = const(_RECORD_WORDS * _WORD_BYTES)

# A share of the pool is the memory for one layer of one tile: a block, a record and a hash bucket.
SHARE_BYTES = const(_BLOCK_BYTES + _RECORD_BYTES + _WORD_BYTES)
EXTRA_TILES = const(2)  # beyond the capacity: tile 0, and a new tile while others are dropped

_HASH_MASK = const(0xFFFF)  # keeps the hash a small integer
_HASH_PRIME = const(1009)
_NEARLY_SHIFT = const(5)  # "nearly as far" is within a 32nd of the distance


@micropython.viper
def _copy_cells(bits: ptr8, target: int, source: int, layer_bytes: int, end: int):  # type: ignore[no-untyped-def]
    """Copy both phases of tile `source` over tile `target`, in every layer before `end`."""
    target <<= _BLOCK_SHIFT
    source <<= _BLOCK_SHIFT
    while target < end:
        for at in range(_BLOCK_BYTES):
            bits[target + at] = bits[source + at] & 0xFF
        target += layer_bytes
        source += layer_bytes


@micropython.viper
def _zero(bits: ptr8, at: int, end: int):  # type: ignore[no-untyped-def]
    """Clear the bytes from `at` up to `end`."""
    while at < end:
        bits[at] = 0
        at += 1


class TilePool:
    """All the tiles of an infinite world. Only the constructor allocates.

    Its methods take positions in tiles, and distances in cells. Removing a tile renumbers
    another, and adding one may remove some, so a tile's number holds only until the next of these.
    """

    def __init__(self, shares: int) -> None:
        self.shares = shares
        self.bits = bytearray(_BLOCK_BYTES * shares)  # first, as it needs the longest stretch
        self.records = array("i", bytearray(_RECORD_BYTES * shares))
        self._buckets = array("i", bytearray(_WORD_BYTES * shares))
        self.phase = self.used = 0
        self.lost = 0  # how many tiles have been dropped while they were still needed
        self.centre_x = self.centre_y = 0  # the cell that distances are measured from
        self.capacity = self.layers = self.layer_bytes = self.end = 0
        self.tidying = self._tidy()  # made now, since to make a generator allocates
        self.set_layers(1)

    def capacity_with(self, layers: int) -> int:
        """Return how many tiles the pool could hold if each had so many layers."""
        return self.shares // layers - EXTRA_TILES

    def set_layers(self, layers: int) -> None:
        """Share the pool out afresh. Only the live cells stay, and only in the tiles that fit."""
        self.capacity = self.capacity_with(layers)
        while self.used > self.capacity:
            self.drop_beyond(self._farthest())
        self.layers = layers
        self.layer_bytes = (self.shares // layers) << _BLOCK_SHIFT
        self.end = layers * self.layer_bytes
        if layers > 1:
            _zero(self.bits, self.layer_bytes, self.end)
        for tile in range(1, self.used + 1):
            self.wake(tile)

    def clear(self) -> None:
        for bucket in range(self.shares):
            self._buckets[bucket] = 0
        self.used = self.lost = 0

    def find(self, x: int, y: int) -> int:
        """Return the number of the tile at (x, y), or 0 if there is none."""
        return tile_records.find(self.records, self._buckets[self._bucket(x, y)], x, y)

    def add(self, x: int, y: int) -> None:
        """Make an empty tile. If the pool was full, the farthest go, and it may be one of them."""
        self._append(x, y)
        if self.used > self.capacity:
            self.drop_beyond(self._farthest())

    def wake(self, tile: int) -> None:
        """Make a tile and its neighbours due. Call it whenever anything but a step changes it."""
        tile_records.wake(self.records, tile)

    def drop_beyond(self, limit: int) -> None:
        """Drop every tile that is at least `limit` cells from the centre."""
        tile = self._next_beyond(self.used, limit)
        while tile:
            self._drop(tile)
            tile = self._next_beyond(tile - 1, limit)

    def _tidy(self) -> "Iterator[bool]":
        """Give back the tiles that no cell touches, and add those that some cell does.

        It yields True after each tile that comes or goes, and False once the pool is tidy, and then
        starts again. Until that False, the only change that the pool can take is `clear`. Tiles are
        dropped only after a yield at which `used` is over `capacity`.
        """
        while True:
            tile = self.used
            while tile := tile_records.next_spare(self.records, min(tile, self.used)):
                self._remove(tile)
                tile -= 1
                yield True
            tile = self.used
            while link := tile_records.next_missing(self.records, min(tile, self.used), self.phase):
                self._add_beside(link >> _RECORD_SHIFT, link & (_RECORD_WORDS - 1))
                yield True
                if self.used > self.capacity:
                    limit, tile = self._farthest(), self.used
                    while tile := self._next_beyond(min(tile, self.used), limit):
                        self._drop(tile)
                        tile -= 1
                        yield True
                tile = link >> _RECORD_SHIFT
            yield False

    # Adding tiles

    def _append(self, x: int, y: int) -> None:
        """Make an empty tile after the last, which may take the pool one over its capacity."""
        self.used = tile = self.used + 1
        _copy_cells(self.bits, tile, 0, self.layer_bytes, self.end)
        tile_records.copy(self.records, tile, 0)  # for tile 0's TOUCHES and CHANGE, which stay 0
        self.records[(tile << _RECORD_SHIFT) | _X] = x & _TILE_MASK
        self.records[(tile << _RECORD_SHIFT) | _Y] = y & _TILE_MASK
        self.records[(tile << _RECORD_SHIFT) | _DUE] = _DUE_TWICE
        self._add_to_bucket(tile)
        self._link(tile, x - 1, y - 1)

    def _add_beside(self, tile: int, direction: int) -> None:
        x = self.records[(tile << _RECORD_SHIFT) | _X] + direction % 3 - 1
        self._append(x, self.records[(tile << _RECORD_SHIFT) | _Y] + direction // 3 - 1)

    def _link(self, tile: int, left: int, top: int) -> None:
        """Join a new tile to its neighbours, of which the north-west one is at (left, top)."""
        direction = 0
        while direction < _DIRECTIONS:
            self.records[(tile << _RECORD_SHIFT) | direction] = self.find(
                left + direction % 3, top + direction // 3
            )
            direction += 1
        tile_records.relink(self.records, tile, tile)

    # Removing tiles

    def _farthest(self) -> int:
        """Return a limit that the farthest tile is beyond, with any that are nearly as far.

        To drop those together spares a search for each.
        """
        distance = self._next_beyond(self.used, 0)  # which, with no limit, gives the greatest
        return distance - (distance >> _NEARLY_SHIFT)

    def _next_beyond(self, tile: int, limit: int) -> int:
        return tile_records.next_beyond(self.records, tile, self.centre_x, self.centre_y, limit)

    def _drop(self, tile: int) -> None:
        """Remove a tile that is still needed, and count it as lost."""
        self.lost = count_up(self.lost, 1)
        self.wake(tile)
        # Its neighbours must forget that they touch it, or `tidy` would add it straight back.
        for direction in range(_DIRECTIONS):
            at = self.records[(tile << _RECORD_SHIFT) | direction] << _RECORD_SHIFT
            at |= _TOUCHES | self.phase
            self.records[at] &= ~((1 << _LAST_DIRECTION) >> direction)
        self._remove(tile)

    def _remove(self, tile: int) -> None:
        """Take a tile out of the pool, and move the last tile into its place to leave no gap."""
        self._remove_from_bucket(tile)
        tile_records.relink(self.records, tile, 0)
        last = self.used
        self.used -= 1
        if tile != last:
            self._remove_from_bucket(last)
            tile_records.relink(self.records, last, tile)
            tile_records.copy(self.records, tile, last)
            _copy_cells(self.bits, tile, last, self.layer_bytes, self.end)
            self._add_to_bucket(tile)

    # The hash table

    def _bucket(self, x: int, y: int) -> int:
        return ((x & _HASH_MASK) + _HASH_PRIME * (y & _HASH_MASK)) % self.shares

    def _add_to_bucket(self, tile: int) -> None:
        record = tile << _RECORD_SHIFT
        bucket = self._bucket(self.records[record | _X], self.records[record | _Y])
        self.records[record | _NEXT] = self._buckets[bucket]
        self._buckets[bucket] = tile

    def _remove_from_bucket(self, tile: int) -> None:
        record = tile << _RECORD_SHIFT
        # Find the word that refers to the tile: its bucket, or the NEXT of the tile before it.
        words = self._buckets
        at = self._bucket(self.records[record | _X], self.records[record | _Y])
        while words[at] != tile:
            at = (words[at] << _RECORD_SHIFT) | _NEXT
            words = self.records
        words[at] = self.records[record | _NEXT]
