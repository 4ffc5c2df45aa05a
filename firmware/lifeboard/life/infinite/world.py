"""A world with no edges, which the panel sees through a window.

A step writes each tile's next generation over its last but one. Where that changes
nothing, as in still lifes and blinkers, the tile sleeps until a change touches it: its
two phases go on taking turns, at no cost.

A step of many tiles is too long for one frame, so `prepare_step` does a small piece of it, and
`step` does whatever is left. In between, the world is `stepping`, and nobody sees half a step:

    the window, `generation`, `population`, `outcome`, `used`, `lost`     are as they were before it
    whatever else reads or changes the cells                              finishes it first

Many methods here are small, and loop with `while`, to keep each call's state within 11 words. A
generator has no such limit, since its state is made once.
"""

from micropython import const

from lifeboard.life import kernels
from lifeboard.life.cells import Cells, layers_for
from lifeboard.life.infinite.footprint import tiles_needed, tiles_spanned
from lifeboard.life.infinite.growth import Growth
from lifeboard.life.infinite.tile_bits import gather, paint, population, store
from lifeboard.life.infinite.tile_records import finish_step, next_due
from lifeboard.life.infinite.tiles import EXTRA_TILES, SHARE_BYTES, TilePool
from lifeboard.life.infinite.window import Window, layer_of
from lifeboard.life.kernels import HAS_THUMB, UNFILLED
from lifeboard.life.rules import LIFE
from lifeboard.life.snapshot import Patch
from lifeboard.system.clock import count_up
from lifeboard.system.mistakes import MistakeError

if HAS_THUMB:
    from lifeboard.life.kernels import thumb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lifeboard.life.pattern import Pattern
    from lifeboard.life.rules import Rule
    from lifeboard.life.seed import Seed

PICO_POOL_BYTES = const(48 * 1024)

# The size of a tile, as in life/infinite/tile_bits.py.
_TILE_SHIFT = const(5)
_TILE_SIDE = const(32)
_WITHIN_TILE = const(31)
_ROW_SHIFT = const(2)
_ROW_BYTES = const(4)
_PHASE_SHIFT = const(7)
_PHASE_BYTES = const(128)
_BLOCK_SHIFT = const(8)

# The values of `stepping`, beside 0.
_UNDER_WAY = const(1)
_READY = const(2)  # the tiles are done, and the window has yet to follow them

_UNCOUNTED = const(-1)

# Tiles this many cells from the window are dropped, long before positions could wrap.
_HORIZON = const(1 << 26)
_TICK_MASK = const(0xFFF)  # the horizon is checked each time that the ticks come round to 0

_MOST_TILES = const(160)  # more than any board's pool holds
_OVERHEAD_BYTES = const(2048)  # the two grids that tiles are stepped in, and object headers


def pool_bytes_for(tiles: int, states: int) -> int:
    """Return the size of a pool that holds so many tiles, under a rule of so many states."""
    return (tiles + EXTRA_TILES) * layers_for(states) * SHARE_BYTES + _OVERHEAD_BYTES


def _tiles_under_frame(pattern: "Pattern", seed: "Seed") -> int:
    """Return the most tiles that a pattern of this size could need, without reading its cells."""
    across = tiles_spanned(seed.left_of(pattern), pattern.width)
    return across * tiles_spanned(seed.top_of(pattern), pattern.height)


def _bit_in_layer(state: int, layer: int, families: int) -> int:
    """Return the bit that a cell in this state has in one layer. life/cells.py has the table."""
    if layer:
        return state and ((state - 1) >> (layer - 1)) & 1
    return int(0 < state <= (families or 1))


class InfiniteWorld:
    """Cells on the infinite plane, with the same interface as the bounded World.

    Its public methods count positions from the window's top left cell, and they may lie far
    outside the window. `cells`, `previous` and `period` are the window's. But the period is 0,
    so that a mode plays on, while the pattern is growing and there is more of that to see: the
    window is not still, and the pool has not run out.

    `used` is how many tiles are in use, and `lost` is how many have been dropped since `clear`.
    While that is 0, every cell is exact.

    Only the constructor, `reserve`, `holds`, `patches` and `living` allocate.
    """

    def __init__(self, width: int, height: int, pool_bytes: int, honeycomb: bool = False) -> None:
        self.width = width
        self.height = height
        self.honeycomb = honeycomb
        self._tiles = TilePool((pool_bytes - _OVERHEAD_BYTES) // SHARE_BYTES)
        self.window = Window(width, height, self._tiles, honeycomb)
        # A tile is stepped from one of these into the other.
        self._source = Cells(_TILE_SIDE, _TILE_SIDE)
        self._target = Cells(_TILE_SIDE, _TILE_SIDE)
        self._pieces = self._work()  # made now, since to make a generator allocates
        self.stepping = 0
        self._population = _UNCOUNTED
        self.rule = LIFE
        self.generation = 0
        self.awake = 0  # how many tiles the next step must work on
        self._ticks = 0  # counts steps, and unlike the generation is never set back
        self._reserved_states = 2
        self.growth = Growth()
        self.reserve(LIFE)
        self.clear()

    @property
    def capacity(self) -> int:
        """How many tiles the pool holds under the present rule. Dying states take more room."""
        return self._tiles.capacity

    def reserve(self, rule: "Rule") -> None:
        """Allocate what `set_rule(rule)` will need. The pool does not grow."""
        if self._tiles.capacity_with(layers_for(rule.states)) < 1:
            raise MistakeError(
                rule.name,
                "the infinite plane's pool has no room for a tile with so many states. Choose "
                "bounded edges, or do without this rule and any saved pattern that has it.",
            )
        kernels.reserve(rule)
        self._source.reserve(rule.states)
        self._target.reserve(rule.states)
        self.window.reserve(rule.states)
        self._reserved_states = max(self._reserved_states, rule.states)

    def set_rule(self, rule: "Rule") -> None:
        """Change the rule. Live cells and the generation stay, and dying cells go."""
        self._finish_step()
        if rule.states > self._reserved_states:
            self.reserve(rule)
        self.rule = rule
        self._tiles.set_layers(layers_for(rule.states))
        self.begin(self.generation)

    def clear(self) -> None:
        """Kill every cell, and go back to the origin and to generation 0."""
        self._tiles.clear()
        self._finish_step()  # which, with no tiles, is quick
        self.window.move_to(0, 0)
        self.begin()

    def get(self, x: int, y: int) -> int:
        """Return the state of a cell, anywhere."""
        self._finish_step()
        if abs(x) + abs(y) >= _HORIZON:
            return 0
        x += self.window.x
        y += self.window.y
        at = self._row(self._tiles.find(x >> _TILE_SHIFT, y >> _TILE_SHIFT), y)
        return self._state(at + ((x & _WITHIN_TILE) >> 3), x & 7)

    def fill(self, x: int, y: int, count: int, state: int) -> None:
        """Set a run of cells along a row, anywhere. A state that the rule lacks counts as dead."""
        self._finish_step()
        self._population = _UNCOUNTED
        if state >= self.rule.states:
            state = 0
        if abs(x) + abs(y) >= _HORIZON:
            self._tiles.lost = count_up(self._tiles.lost, int(state > 0))
            count = 0
        x += self.window.x
        y += self.window.y
        while count > 0:
            self._paint(x, y, count, state)
            count -= _TILE_SIDE - (x & _WITHIN_TILE)
            x = (x | _WITHIN_TILE) + 1  # the first cell of the next tile
        self.used, self.lost = self._tiles.used, self._tiles.lost

    def holds(self, pattern: "Pattern", seed: "Seed", rule: "Rule") -> bool:
        """Return whether a pattern would lose nothing when `seed` planted it under a rule."""
        capacity = self._tiles.capacity_with(layers_for(rule.states))
        if _tiles_under_frame(pattern, seed) <= capacity:
            return True
        return self._count_tiles(pattern, seed) <= capacity

    def begin(self, generation: int = 0) -> None:
        """Start a run from the present cells, as this generation. Call it after any edit."""
        self._finish_step()
        tiles = self._tiles
        tile = tiles.used + 1
        while tile := next_due(tiles.records, tile):
            # Copying a tile out and straight back records which tiles its cells touch.
            self._gather(tile, tiles.phase)
            self._store(tile, self._source)
        while next(tiles.tidying):
            pass
        self._population = _UNCOUNTED
        self.awake = tiles.used
        self.window.begin(self.rule.states)
        self._note_generation()
        self.generation = generation

    def prepare_step(self) -> bool:
        """Do a small piece of the next step, or return True if only `step`'s own part is left."""
        if self.stepping == _READY:
            return True
        next(self._pieces)
        return False

    def step(self) -> None:
        """Advance by one generation, however much of that `prepare_step` has done."""
        if self.stepping != _READY:
            for ready in self._pieces:  # which is quicker than to call `next`
                if ready:
                    break
        self.stepping, self._population = 0, _UNCOUNTED
        self.window.step(self.rule.states, self._ticks, not self.awake)
        self._note_generation()
        self.generation = count_up(self.generation, 1)

    def population(self) -> int:
        """Count the cells that are not dead, in the window or out of it."""
        if self._population == _UNCOUNTED:
            first = self._row(1, 0) ^ (_PHASE_BYTES if self.stepping else 0)
            self._population = self._count(first, self._tiles.used)
        return self._population

    def outcome(self) -> str:
        """Return "extinct", "running", or "settled" if the window repeats and nothing grows."""
        if not self.population():
            return "extinct"
        return "settled" if self.period and not self.growth.growing else "running"

    def living(self) -> "Iterator[tuple[int, int, int]]":
        """Yield (x, y, state) for every cell that is not dead."""
        self._finish_step()
        tiles = self._tiles
        for tile in range(1, tiles.used + 1):
            left, top = self.window.left_of(tile), self.window.top_of(tile)
            first = self._row(tile, 0)
            for at in range(first, first + _PHASE_BYTES):
                if any(tiles.bits[byte] for byte in range(at, tiles.end, tiles.layer_bytes)):
                    x = left + 8 * (at & (_ROW_BYTES - 1))
                    y = top + ((at - first) >> _ROW_SHIFT)
                    for bit in range(8):
                        if state := self._state(at, bit):
                            yield x + bit, y, state

    def patches(self) -> list[Patch]:
        """Return a copy of each tile that holds more than dead cells."""
        self._finish_step()
        tiles, patches = self._tiles, []
        pool = memoryview(tiles.bits)
        for tile in range(1, tiles.used + 1):
            if self._count(self._row(tile, 0), 1):
                starts = range(self._row(tile, 0), tiles.end, tiles.layer_bytes)
                layers = [bytes(pool[at : at + _PHASE_BYTES]) for at in starts]
                patch = Patch(layers, 0, _ROW_BYTES, _TILE_SIDE, _TILE_SIDE)
                patch.left, patch.top = self.window.left_of(tile), self.window.top_of(tile)
                patches.append(patch)
        return patches

    def _note_generation(self) -> None:
        """Offer a new generation under a bounded World's names, and see if it is still growing."""
        window = self.window
        self.used, self.lost = self._tiles.used, self._tiles.lost
        self.cells = window.cells
        self.previous = window.previous
        self.growth.update(self)
        more_to_see = self.growth.growing and window.period > 1 and not self.lost
        self.period = 0 if more_to_see else window.period

    def _count_tiles(self, pattern: "Pattern", seed: "Seed") -> int:
        """Return how many tiles a pattern needs. That is slow to count, so the pattern keeps it."""
        if pattern.tiles is None:
            runs = pattern.runs(seed.left_of(pattern), seed.top_of(pattern))
            pattern.tiles = tiles_needed(runs, _MOST_TILES)
        return pattern.tiles

    # Reading cells

    def _row(self, tile: int, y: int) -> int:
        """Return where in the pool a tile has this generation's live cells of row y."""
        return (
            (tile << _BLOCK_SHIFT)
            | (self._tiles.phase << _PHASE_SHIFT)
            | ((y & _WITHIN_TILE) << _ROW_SHIFT)
        )

    def _state(self, at: int, bit: int) -> int:
        """Return the state of the cell that has this bit of the live layer's byte `at`."""
        code = layer = 0  # bit n of the code is from layer n: the live bit, then the age
        while at < self._tiles.end:
            code |= ((self._tiles.bits[at] >> bit) & 1) << layer
            at += self._tiles.layer_bytes
            layer += 1
        return (code >> 1) + 1 if code else 0

    def _count(self, at: int, tiles: int) -> int:
        """Count the cells in so many tiles, of which the first has its first row at `at`."""
        return population(self._tiles.bits, at, tiles, self._tiles.layer_bytes, self._tiles.end)

    # Writing cells. Here x and y count from the origin, not from the window.

    def _paint(self, x: int, y: int, count: int, state: int) -> None:
        """Set as much of a run as lies in its first tile."""
        count = min(count, _TILE_SIDE - (x & _WITHIN_TILE))
        if first_bit := self._prepare_edit(x, y, state):
            self._paint_layers(first_bit, count, state)

    def _prepare_edit(self, x: int, y: int, state: int) -> int:
        """Wake a cell's tile, adding it if need be, and return the cell's bit in the pool.

        Return 0 if it has no tile, because a dead cell needs none or the pool had no room.
        """
        tile = self._tiles.find(x >> _TILE_SHIFT, y >> _TILE_SHIFT)
        if state and not tile:
            self._tiles.add(x >> _TILE_SHIFT, y >> _TILE_SHIFT)
            tile = self._tiles.find(x >> _TILE_SHIFT, y >> _TILE_SHIFT)
        if not tile:
            return 0
        self._tiles.wake(tile)
        return (self._row(tile, y) << 3) | (x & _WITHIN_TILE)

    def _paint_layers(self, first_bit: int, count: int, state: int) -> None:
        """Write a run of cells into every layer. `first_bit` is its place in the live one."""
        layer = 0
        while layer < self._tiles.layers:
            value = _bit_in_layer(state, layer, self.rule.families)
            paint(self._tiles.bits, first_bit, count, value)
            first_bit += self._tiles.layer_bytes << 3
            layer += 1

    # Stepping

    def _finish_step(self) -> None:
        if self.stepping:
            self.step()

    def _work(self) -> "Iterator[bool]":
        """Step the tiles again and again. After each small piece, yield whether a step is ready.

        The last generation stays in the other phase, where `population` can count it. But a dropped
        tile takes both phases with it, so the count is made before any is.
        """
        # Beside the fastest kernels, bytecode is the main cost, so these are looked up once.
        tiles, source, target = self._tiles, self._source, self._target
        pool, records = tiles.bits, tiles.records
        source_bits, target_bits = source.live.bits, target.live.bits
        size = kernels.thumb_size(target.live)
        while True:
            tiles.phase ^= 1
            self.stepping = _UNDER_WAY
            base, tile = tiles.phase << _PHASE_SHIFT, tiles.used + 1
            layers, in_thumb = tiles.layers, HAS_THUMB and self.rule.is_life
            # `clear` may empty the pool at any yield.
            while tiles.used and (tile := next_due(records, tile)):
                if layers > 1:
                    self._gather(tile, tiles.phase ^ 1)
                    kernels.advance(self.rule, source, target, self.honeycomb)
                    self._store(tile, target)
                else:  # the same, with fewer calls
                    gather(source_bits, pool, records, tile, base ^ _PHASE_BYTES)
                    if in_thumb:
                        thumb.step(source_bits, target_bits, size, UNFILLED)
                    else:
                        kernels.advance(self.rule, source, target, self.honeycomb)
                    store(target_bits, pool, records, tile, base)
                yield False
            self.awake = finish_step(records, tiles.used)
            self._ticks = (self._ticks + 1) & _TICK_MASK
            if not self._ticks:
                self.population()
                tiles.drop_beyond(_HORIZON)
            while next(tiles.tidying):
                if tiles.used > tiles.capacity:
                    self.population()
                yield False
            self.stepping = _READY
            yield True

    def _gather(self, tile: int, phase: int) -> None:
        """Copy every layer of one phase of a tile into `_source`."""
        layer = 0
        while layer < self._tiles.layers:
            base = (layer * self._tiles.layer_bytes) | (phase << _PHASE_SHIFT)
            gather(
                layer_of(self._source, layer).bits,
                self._tiles.bits,
                self._tiles.records,
                tile,
                base,
            )
            layer += 1

    def _store(self, tile: int, cells: Cells) -> None:
        """Copy every layer of `cells` over the present phase of a tile."""
        layer = 0
        while layer < self._tiles.layers:
            base = (layer * self._tiles.layer_bytes) | (self._tiles.phase << _PHASE_SHIFT)
            store(layer_of(cells, layer).bits, self._tiles.bits, self._tiles.records, tile, base)
            layer += 1
