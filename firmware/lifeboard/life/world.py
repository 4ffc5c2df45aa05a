"""A world with edges: its cells, its rule, its generation, and whether it has begun to repeat."""

from micropython import const

from lifeboard.life import kernels
from lifeboard.life.cells import Cells
from lifeboard.life.cycle import CycleFinder
from lifeboard.life.rules import EDGES, LIFE, Rule
from lifeboard.system.clock import count_up

# What a step costs, in an RP2040's clock cycles. The same figures serve on every chip, so that a
# seed gives the same show on all of them. The chip tests hold them to the emulator's timings.
_PER_ROW = const(70)
_LIFE_PER_STEP = const(27_500)
_LIFE_PER_BYTE = const(22)  # a byte is eight cells
_ANY_RULE_PER_STEP = const(43_000)
_COUNTING_PER_BYTE = const(62)
_ISOTROPIC_PER_BYTE = const(800)  # in a soup
# Dying states add these.
_DYING_PER_BYTE = const(200)
_AGE_LAYER_PER_BYTE = const(150)
# Twisted edges add these.
_TWIST_PER_STEP = const(2500)
_TWIST_PER_ROW = const(120)
_TWIST_PER_COLUMN = const(130)

# `steps_per_frame` is as many steps as fit the budget. If none does, it is still one, unless
# that step would cost more than the limit.
_FRAME_BUDGET = const(125_000)  # 1 ms
_FRAME_LIMIT = const(4 * _FRAME_BUDGET)


class World:
    """A rectangle of cells that steps under a rule, with edges that wrap, twist or are dead.

    `cells` is the present generation, and `previous` the one before. `steps_per_frame` is how
    many extra steps a frame has time for, in a run that is not shown.

    It runs any rule that it is given: ask `rules.objection` whether the result would make sense.
    But one with families needs the subclass in families/world.py.
    Only the constructor and `reserve` allocate.
    """

    def __init__(
        self,
        width: int,
        height: int,
        edges: str,
        honeycomb: bool = False,
        finds_period: bool = True,
    ) -> None:
        """Make an empty world. Without `finds_period`, it takes half the memory."""
        if edges == "infinite" or edges not in EDGES:
            raise ValueError(f"a bounded world cannot have {edges} edges")
        self.width = width
        self.height = height
        self.edges = edges
        self.honeycomb = honeycomb
        self.cells = Cells(width, height)
        self.previous = Cells(width, height)
        self.cycles = CycleFinder(width, height) if finds_period else None
        self._ghosts = kernels.TORUS if edges == "torus" else kernels.DEAD
        self._twist = None
        if edges in ("klein", "cross"):
            from lifeboard.life.twist import twist

            self._twist = twist
        self._reserved_states = 2
        self.generation = 0
        self.period = 0  # until one is proved
        self.set_rule(LIFE)

    def reserve(self, rule: Rule) -> None:
        """Allocate what `rule` needs, and keep it. After a MemoryError the world still runs."""
        kernels.reserve(rule)
        self.cells.reserve(rule.states)
        self.previous.reserve(rule.states)
        if self.cycles:
            self.cycles.reserve(rule.states)
        self._reserved_states = max(self._reserved_states, rule.states)

    def set_rule(self, rule: Rule) -> None:
        """Change the rule. Live cells and the generation stay, and dying cells go."""
        if rule.states > self._reserved_states:
            self.reserve(rule)
        self.rule = rule
        cost = self._cost_per_step()
        self.steps_per_frame = 0 if cost > _FRAME_LIMIT else (_FRAME_BUDGET // cost or 1)
        self.cells.clear_dying()
        self.begin(self.generation)

    def clear(self) -> None:
        self.cells.clear()

    def get(self, x: int, y: int) -> int:
        """Return a cell's state."""
        return self.cells.get(x, y)

    def fill(self, x: int, y: int, count: int, state: int) -> None:
        """Set a run of cells along a row. A state that the rule lacks counts as dead."""
        if state >= self.rule.states:
            state = 0
        self.cells.fill(x, y, count, state)

    def begin(self, generation: int = 0) -> None:
        """Start a run from the present cells, as this generation. Call it after any edit."""
        kernels.fill_edges(self.cells.live, self._ghosts)
        if self._twist:
            self._twist(self.cells.live.bits, self.cells.live.shape, self.edges == "cross")
        self.previous.clear()
        if self.cycles:
            self.cycles.start(self.cells, self.rule.states)
        self.generation = generation
        self.period = 0

    def step(self) -> None:
        """Advance by one generation."""
        source, target = self.cells, self.previous
        self.cells, self.previous = target, source
        if self.rule.is_life:  # whose kernels fill the ghosts too, and faster
            kernels.step(source.live, target.live, self._ghosts)
        else:
            kernels.advance(self.rule, source, target, self.honeycomb)
            kernels.fill_edges(target.live, self._ghosts)
        if self._twist:
            self._twist(target.live.bits, target.live.shape, self.edges == "cross")
        self.generation = count_up(self.generation, 1)
        if not self.period and self.cycles:
            self.period = self.cycles.period(target, source)

    def population(self) -> int:
        """Count the cells that are not dead."""
        return self.cells.population() if self.rule.states > 2 else self.cells.live.population()

    def outcome(self) -> str:
        """Return "running" until a period is proved, and then "extinct", "still" or "cycle"."""
        # Only a world that stays empty is extinct. Under B0 none does.
        if self.period == 1:
            return "still" if self.population() else "extinct"
        return "cycle" if self.period else "running"

    def _cost_per_step(self) -> int:
        """Estimate the clock cycles that one step takes."""
        row = _PER_ROW + ((self.width + 7) >> 3) * self._cost_per_byte()
        fixed = _LIFE_PER_STEP if self.rule.is_life else _ANY_RULE_PER_STEP
        if self._twist:
            row += _TWIST_PER_ROW
            fixed += _TWIST_PER_STEP + _TWIST_PER_COLUMN * self.width
        return fixed + self.height * row

    def _cost_per_byte(self) -> int:
        if self.rule.is_life:
            return _LIFE_PER_BYTE
        cost = _ISOTROPIC_PER_BYTE if self.rule.table else _COUNTING_PER_BYTE
        oldest = self.rule.states - 2
        if oldest:
            cost += _DYING_PER_BYTE
        while oldest:  # each bit of the oldest age has a layer
            cost += _AGE_LAYER_PER_BYTE
            oldest >>= 1
        return cost
