"""Take a census of a world's objects, a little at a time. It has three stages:

    group      Run all the cells for a while, and join the groups that meet. If some died alone,
               they are sparks: give each to the nearest group that does not repeat without them.
    identify   Run each group alone on the open plane, until it has its first shape again.
    check      Run all the cells afresh, for a whole period of every object, and see none meet.

The first stage only guesses, and the other two prove the guess right. If they cannot, it starts
again with more patience, and in the end gives up. So it may have no answer, but has no wrong one.
"""

from array import array

from micropython import const

from lifeboard.life.census.apgcode import ORIENTATIONS, Apgcode
from lifeboard.life.census.colony import BLOCKED, EVERY_GROUP, Colony
from lifeboard.life.census.kinds import NOT_FOUND, Kinds, common_factor
from lifeboard.life.rules import LIFE
from lifeboard.life.transitions import write_transitions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.rules import Rule

# The verdicts.
WORKING = "working"
KNOWN = "known"
CHANGING = "changing"  # something does not repeat within the longest period, or is about to collide
TOO_LARGE = "too large"  # too many cells or kinds, too far apart, or too large an object

_STARTING = const(0)
_GROUPING = const(1)
_ADOPTING = const(2)
_WRITING = const(3)  # this and the next take turns, to identify an object
_STEPPING_ALONE = const(4)
_CHECKING = const(5)

SHORT_PERIOD = const(4)  # nearly every object has one, so it is tried first
_MORE_PATIENCE = const(4)  # times the last try's period
_MOST_CHECKED_PERIODS = const(4)  # of the longest: more may be needed to see every pair of phases

# Work is counted in steps of one cell, which take about 0.3 ms on an RP2040.
_LEAST_SHARE = const(4)
_SHARES_PER_LIST = const(80)  # so that a larger list, which needs a faster chip, gets more
_CELLS_PER_LIST_STEP = const(32)  # a pass through so many cells of a list costs as much


def can_name(rule: "Rule") -> bool:
    """Whether a rule's objects have apgcodes of the kind that we write."""
    two_states = rule.states == 2 or rule.families > 0
    return two_states and rule.neighbourhood == "M" and not (rule.birth & 1)


class Census:
    """Call `begin`, `add` each live cell, and call `work` until there is a `verdict`.

    Once that is KNOWN, `kinds` has what was found, and `kind_of` each group's index in it. No two
    objects meet for `quiet` generations, and if `repeat` is not 0 all is as it was after so many.
    Only the constructor and the reports allocate.
    """

    def __init__(
        self, most_cells: int, most_kinds: int, longest_period: int, longest_side: int
    ) -> None:
        self.colony = Colony(most_cells)
        self._code = Apgcode(longest_side)
        self.kinds = Kinds(most_kinds, len(self._code.best))
        self.kind_of = array("H", bytearray(2 * most_cells))
        self.longest_period = longest_period
        self.share = max(_LEAST_SHARE, most_cells // _SHARES_PER_LIST)  # of work, for one call
        self.verdict = CHANGING
        self.quiet = self.repeat = 0
        self._rule = LIFE
        write_transitions(self.colony.transitions, LIFE)
        self._as_one = False
        self._is_trying_without_sparks = False  # then groups run alone, to see which need none
        self._stage = self._patience = self._cell = self._group = self._orientation = 0

    def begin(
        self, rule: "Rule", edges: str, width: int, height: int, as_one: bool = False
    ) -> None:
        """Start with no cells. If `as_one`, all that are added will count as one object."""
        if rule is not self._rule:
            write_transitions(self.colony.transitions, rule)
        self.colony.clear(edges, width, height)
        self._rule, self._as_one = rule, as_one
        self._patience = min(SHORT_PERIOD, self.longest_period)
        self.verdict, self._stage = WORKING, _STARTING

    def add(self, x: int, y: int) -> None:
        if not self.colony.add(x, y):
            self.verdict = TOO_LARGE

    def is_working(self) -> bool:
        return self.verdict is WORKING

    def work(self) -> bool:
        """Do one share, which is a millisecond or so. Return whether there is more to do."""
        left = self.share
        while left > 0 and self.verdict is WORKING:
            if self._stage == _STARTING:
                self._start()
            elif self._stage == _ADOPTING:
                left -= self._adopt()
            elif self._stage == _WRITING:
                left -= 2 * self._cost_of_a_pass()
                self._write()
            elif self.colony.ready:
                left -= self._cost_of_a_pass()
                self._end_generation()
            else:
                left -= 1 + self.colony.work(self._stage == _GROUPING) * self._cost_of_a_pass()
        return self.verdict is WORKING

    def objects(self) -> "list[dict[str, Any]]":
        """Each kind's `apgcode`, `name`, `period`, `speed` and `count`, the commonest first."""
        return self.kinds.report()

    def _cost_of_a_pass(self) -> int:
        return 1 + self.colony.count // _CELLS_PER_LIST_STEP

    def _start(self) -> None:
        """Begin a try, with each cell alone, since a wrong guess might join two objects."""
        for cell in range(self.colony.first_count):
            self.colony.groups[cell] = cell
        self._is_trying_without_sparks = False
        self.kinds.clear(self._rule.is_life or self._rule.families > 0)
        self.colony.restart(EVERY_GROUP)
        self.quiet, self.repeat = 0, 1
        self._stage = _GROUPING

    def _end_generation(self) -> None:
        colony = self.colony
        if self._stage == _GROUPING:
            # A meeting may only be understood in the light of later ones, so each is seen twice.
            if colony.trouble & BLOCKED or colony.generation + 1 >= 2 * self._patience:
                self._is_trying_without_sparks = colony.note_survivors()
                self._end_grouping()
            else:
                colony.turn()
        elif colony.trouble:
            self._try_again()
        elif self._stage == _CHECKING:
            self._end_checked_generation()
        else:
            colony.turn()
            self._stage, self._orientation = _WRITING, 0
            if not colony.count or colony.generation > self._patience:
                self._try_again()

    def _end_grouping(self) -> None:
        if self._is_trying_without_sparks:
            self._identify_from(0)
        else:
            self.colony.restart(EVERY_GROUP)
            self._stage, self._cell = _ADOPTING, 0

    def _adopt(self) -> int:
        """Find a group for one more cell, if it is a spark, and return what that cost."""
        colony = self.colony
        if self._cell < colony.first_count:
            self._cell += 1
            return colony.count if colony.adopt(self._cell - 1) else 1
        for cell in range(colony.first_count if self._as_one else 0):
            colony.groups[cell] = 0
        self._identify_from(0)
        return 1

    def _identify_from(self, cell: int) -> None:
        """Take up the next group, whose number is at least `cell`, or else begin the check."""
        colony = self.colony
        while cell < colony.first_count and colony.groups[cell] != cell:
            cell += 1
        if cell < colony.first_count:
            self._stage, self._group, self._orientation = _WRITING, cell, 0
            colony.restart(cell)
        elif self._is_trying_without_sparks:
            self._is_trying_without_sparks = False
            self._end_grouping()
        else:
            self._stage = _CHECKING
            colony.restart(EVERY_GROUP)

    def _write(self) -> None:
        """Write the object's present phase one more way round, and see if it has repeated."""
        colony = self.colony
        fits = self._code.write(colony, self._orientation)
        repeats = colony.generation and not self._orientation and self._code.is_as_at_first()
        if self._is_trying_without_sparks:
            self._stage = _STEPPING_ALONE
            if repeats:
                colony.refuse_sparks(self._group)
            if repeats or not fits:
                self._identify_from(self._group + 1)
        elif not fits:
            self.verdict = CHANGING if colony.generation else TOO_LARGE
        elif repeats:
            self._count_object(colony.generation)
        else:
            self._orientation += 1
            if self._orientation == ORIENTATIONS:
                self._stage = _STEPPING_ALONE

    def _count_object(self, period: int) -> None:
        kind = self.kinds.count(self._code, period, self.colony.count)
        if kind == NOT_FOUND:
            self.verdict = TOO_LARGE
            return
        self.kind_of[self._group] = kind
        if self.repeat < _MOST_CHECKED_PERIODS * self._patience:
            self.repeat *= period // common_factor(period, self.repeat)
        self._identify_from(self._group + 1)

    def _end_checked_generation(self) -> None:
        self.quiet = self.colony.generation + 1
        most = _MOST_CHECKED_PERIODS * self._patience
        if self.quiet < min(self.repeat, most):
            self.colony.turn()
            return
        self.verdict = KNOWN
        for index in range(self.kinds.used):
            if self.kinds.all[index].far or self.quiet == most:
                self.repeat = 0

    def _try_again(self) -> None:
        if self._is_trying_without_sparks:
            self._identify_from(self._group + 1)
            return
        if self._patience >= self.longest_period:
            self.verdict = CHANGING
        self._patience = min(_MORE_PATIENCE * self._patience, self.longest_period)
        self._stage = _STARTING
