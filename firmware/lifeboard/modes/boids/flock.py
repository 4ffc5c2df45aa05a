"""The flock: where each boid is, and how one tick of flight turns it and moves it.

A tick is a fixed distance, not a fixed time, so a flock takes the same path at any speed and
any frame rate. In each tick the behaviours in steering.py add up a force on every boid, `_turn`
changes its heading and speed by that force, and `_move` carries it forward.

Floats would allocate, so every quantity is an integer in fixed point:

    position   256 to a column or a row, from the panel's top left corner. So `x >> 8` is the
               column, and the centre of ball (0, 0) is at (128, 128).
    heading    4096 to a turn, clockwise from east.
    angle      256 to a turn. It is a heading's top eight bits, and an index into `sines`.
    speed      256 is cruising speed, which is a sixth of a ball in each tick.
    force      A sideways force turns the heading by half its size, so 256 is nearly the
               hardest turn.
    fraction   256 is 1, or 100%, so a product is followed by `>> 8`. The weights of the
               behaviours and the pitch of the rows are fractions.

The viper functions here, in steering.py and in picture.py give their arrays the same names.
The first four have a pair of slots for each boid, starting at `at = 2 * boid`:

    positions    x, y
    motions      heading, speed
    forces       x, y, each plus _FORCE_BIAS
    last_moves   how far x and y changed in the last tick, each plus _MOVE_BIAS
    leanings     a byte for each boid: its own slight turn in each tick, plus _LEANING_BIAS
    arena        the size and shape of the space, and how many boids fly in it: see the slots
    sines        128 + 127 * sin(angle), for a turn and a quarter, so that cosines are there too
    cells        a byte for each ball, at row * columns + column: 1 where it is switched on,
                 or 2 for a goal among obstacles

The biases keep what is stored from being negative. Viper reads a byte back without a sign, and
on a 64-bit PC it does the same with a word.
"""

from array import array

import micropython
from micropython import const

from lifeboard.modes.boids.steering import (
    CANDIDATE_SLOTS,
    avoid,
    find_candidates,
    follow_neighbours,
    seek,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.modes import Context
    from lifeboard.viper import ptr8, ptr32

TICKS_PER_BALL = const(6)
MOST_BOIDS = const(64)

# The slots of `arena`.
_COLUMNS = const(0)
_ROWS = const(1)
_BOIDS = const(2)  # how many are flying
_WALLED = const(3)  # 1 if the edges are walls, and 0 if they wrap round
_ODD_ROW_SHIFT = const(4)  # how far to the right a honeycomb's odd rows are, as a position
_ROW_PITCH = const(5)  # the distance between rows, as a fraction of that between columns
_SEPARATION_RANGE = const(6)  # boids that are closer than this push each other apart
_GOAL_VALUE = const(7)  # what a goal has in `cells`

# What a cell that is switched on holds. Only the first has the bit that makes it solid.
_ON = const(1)
_ONLY_GOAL = const(2)

# The slots of `weights`, as in steering.py, which has the first three as well.
_AVOIDANCE = const(3)
_SEEKING = const(4)
_BEHAVIOUR_COUNT = const(5)

# The slots of `candidates`, as in steering.py.
_GOAL_ROW = const(1)
_FIRST_NEW_CANDIDATE = const(2)

# The second slot of a boid's pair. The first is x, or the heading.
_Y = const(1)
_SPEED = const(1)

# The fixed-point formats.
_BALL_BITS = const(8)
_BALL = const(256)
_HALF_BALL = const(128)
_FRACTION_BITS = const(8)
_ONE = const(256)
_FULL_TURN = const(4096)
_HEADING_TO_ANGLE = const(4)  # a shift
_ANGLES = const(256)
_COSINE = const(64)  # how much further on in `sines` an angle's cosine is
_SINE_BIAS = const(128)
_SINE_BITS = const(7)
_FORCE_BIAS = const(0x100000)
_MOVE_BIAS = const(128)
_LEANING_BIAS = const(16)  # which is also the strongest leaning

_SLOWEST_SPEED = const(144)
_CRUISING_SPEED = const(256)
_FASTEST_SPEED = const(368)
_CRUISING_STEP = const(86)  # a fraction: of a sine of 127, it makes a sixth of a ball
_HARDEST_TURN = const(170)  # flies a circle whose radius is two thirds of a ball
_BAND_WIDTH_BITS = const(6)  # the bands of `_turn` repeat every 32 columns or 64 rows
_FASTEST_DRIFT = const(3)  # of those bands, in angles a tick
_TICKS_PER_DRIFT = const(64)  # on average, before they drift at another rate

_SHORTEST_SEPARATION = const(704)
_SEPARATION_PER_BALL = const(12)  # more, for each ball of the panel's shorter side
_LONGEST_SEPARATION = const(1152)
_HONEYCOMB_PITCH = const(222)  # sin 60°, as a fraction
_TICKS_MASK = const(0x1FFFFFFF)  # keeps the count a small integer, which does not allocate

# The bits of `axes` in `_move`.
_ALONG_X = const(1)
_ALONG_Y_BIT = const(1)
_BOTH_AXES = const(3)


@micropython.viper
def _turn(  # type: ignore[no-untyped-def]
    motions: ptr32,
    forces: ptr32,
    positions: ptr32,
    leanings: ptr8,
    arena: ptr32,
    sines: ptr8,
    band_phase: int,
):
    """Change each boid's heading and speed by the force on it, and set that force back to zero.

    The sideways part of the force turns the boid, and the forward part hurries or slows it.
    Two slight turns are added so that no flock flies straight for ever. One is the boid's own
    leaning. The other comes from diagonal bands of left and right turn, which bend a flock's
    path and now and then split it. `band_phase` is the angle by which they have drifted.
    """
    for at in range(0, 2 * arena[_BOIDS], 2):
        force_x = forces[at] - _FORCE_BIAS
        force_y = forces[at + _Y] - _FORCE_BIAS
        forces[at] = forces[at + _Y] = _FORCE_BIAS
        angle = motions[at] >> _HEADING_TO_ANGLE
        cos = sines[angle + _COSINE] - _SINE_BIAS
        sin = sines[angle] - _SINE_BIAS
        forward = (force_x * cos + force_y * sin) >> _SINE_BITS
        turn = (force_y * cos - force_x * sin) >> (_SINE_BITS + 1)  # half the sideways part
        if forward < 0:
            # Head on, a force has nothing sideways to it, yet that is when to turn most.
            # So an eighth of a backward force goes to sharpen the turn.
            turn += (forward >> 3) if turn < 0 else ((0 - forward) >> 3)
        band = (band_phase + ((2 * positions[at] + positions[at + _Y]) >> _BAND_WIDTH_BITS)) & 0xFF
        # An eighth of a sine is as strong as the strongest leaning.
        turn += ((sines[band] - _SINE_BIAS) >> 3) + leanings[at >> 1] - _LEANING_BIAS
        if turn > _HARDEST_TURN:
            turn = _HARDEST_TURN
        elif turn + _HARDEST_TURN < 0:
            turn = 0 - _HARDEST_TURN
        motions[at] = (motions[at] + turn) & (_FULL_TURN - 1)
        # The speed goes an eighth of the way back to cruising, and gains a sixteenth of the
        # forward force. The 8 rounds the sum to the nearest.
        speed = motions[at + _SPEED]
        speed += (2 * (_CRUISING_SPEED - speed) + forward + 8) >> 4
        if speed < _SLOWEST_SPEED:
            speed = _SLOWEST_SPEED
        elif speed > _FASTEST_SPEED:
            speed = _FASTEST_SPEED
        motions[at + _SPEED] = speed


@micropython.viper
def _move(  # type: ignore[no-untyped-def]
    positions: ptr32,
    last_moves: ptr8,
    motions: ptr32,
    arena: ptr32,
    sines: ptr8,
    cells: ptr8,
    solid: int,
):
    """Carry each boid one tick along its heading. If `solid` is 1, the cells block its way.

    A boid that has not turned in time slides along what it meets, or else spins on the spot.
    It makes four attempts, in which the two bits of `axes` say which parts of the step to take:

        0   neither: this only looks whether a switch has closed on top of the boid, which is
            then buried, and may cross solid cells to get out
        3   the whole step
        2   only y
        1   only x
    """
    width = arena[_COLUMNS]
    span_x = width << _BALL_BITS
    span_y = arena[_ROWS] << _BALL_BITS
    stretch = (_ONE * _ONE) // arena[_ROW_PITCH]  # a fraction: closer rows are crossed sooner
    for at in range(0, 2 * arena[_BOIDS], 2):
        angle = motions[at] >> _HEADING_TO_ANGLE
        step = (motions[at + _SPEED] * _CRUISING_STEP) >> _FRACTION_BITS
        # Adding a half before each shift rounds to the nearest.
        dx = ((sines[angle + _COSINE] - _SINE_BIAS) * step + (_ONE // 2)) >> _FRACTION_BITS
        dy = ((sines[angle] - _SINE_BIAS) * step * stretch + (_ONE * _ONE // 2)) >> (
            2 * _FRACTION_BITS
        )
        buried = 0
        for attempt in range(4):
            axes = (4 - attempt) & _BOTH_AXES
            move_x = dx * (axes & _ALONG_X)
            move_y = dy * (axes >> _ALONG_Y_BIT)
            x = positions[at] + move_x
            y = positions[at + _Y] + move_y
            if (
                arena[_WALLED]
                and axes
                and (
                    x < _HALF_BALL
                    or x > span_x - _HALF_BALL
                    or y < _HALF_BALL
                    or y > span_y - _HALF_BALL
                )
            ):
                continue  # walls stop a boid at the centres of the outermost balls
            x += span_x if x < 0 else (0 - span_x) if x >= span_x else 0
            y += span_y if y < 0 else (0 - span_y) if y >= span_y else 0
            column = (x - ((y >> _BALL_BITS) & 1) * arena[_ODD_ROW_SHIFT]) >> _BALL_BITS
            blocked = (
                solid & cells[(y >> _BALL_BITS) * width + (column if column >= 0 else width - 1)]
            )
            if not axes:
                buried = blocked
            elif (move_x | move_y) != 0 and blocked <= buried:
                positions[at] = x
                positions[at + _Y] = y
                break
        else:
            move_x = move_y = 0
            motions[at] = (motions[at] + (_FULL_TURN // 8)) & (_FULL_TURN - 1)
        last_moves[at] = (move_x + _MOVE_BIAS) & 0xFF
        last_moves[at + _Y] = (move_y + _MOVE_BIAS) & 0xFF


def _sine(angle: int) -> int:
    """Return an entry of `sines`, in integers: floats would round differently on each engine.

    By Bhaskara's approximation, sin(a) is nearly 4p / (5h²/4 - p), where h is half a turn and
    p = a(h - a).
    """
    half_turn = _ANGLES // 2
    within = angle % half_turn
    product = within * (half_turn - within)
    divisor = 5 * half_turn * half_turn // 4 - product
    size = (127 * 4 * product + divisor // 2) // divisor
    return _SINE_BIAS - size if angle & half_turn else _SINE_BIAS + size


class Flock:
    """The boids' arrays, and what can be done to them. `cells` are the obstacles or goals."""

    def __init__(self, context: "Context", cells: bytearray) -> None:
        self._chance, self._cells = context.chance, cells
        self.arena = arena = array("i", [0] * (_GOAL_VALUE + 1))
        arena[_COLUMNS], arena[_ROWS] = context.width, context.height
        arena[_ODD_ROW_SHIFT] = _HALF_BALL if context.honeycomb else 0
        arena[_ROW_PITCH] = _HONEYCOMB_PITCH if context.honeycomb else _ONE
        # Given the space, boids keep far enough apart for dark balls to show between them.
        extra = _SEPARATION_PER_BALL * min(context.width, context.height)
        arena[_SEPARATION_RANGE] = min(_SHORTEST_SEPARATION + extra, _LONGEST_SEPARATION)
        self.weights = array("i", [0] * _BEHAVIOUR_COUNT)
        self.positions = array("i", [0] * 2 * MOST_BOIDS)
        self.motions = array("i", self.positions)
        self.last_moves = bytearray(2 * MOST_BOIDS)
        self._goals = array("i", self.positions)
        self._forces = array("i", [_FORCE_BIAS] * 2 * MOST_BOIDS)
        self._leanings = bytearray(MOST_BOIDS)
        self._candidates = array("i", [0] * CANDIDATE_SLOTS)
        self._sines = bytearray(_sine(angle) for angle in range(_ANGLES + _COSINE))
        self._searched_to = 0  # the last cell that the search for goals looked at
        self._band_phase = self._band_drift = 0
        self.ticks = 0
        self.only_goal = -1  # the cell that holds _ONLY_GOAL, if one does

    def population(self) -> int:
        return self.arena[_BOIDS]

    def resize(self, count: int, walled: bool) -> None:
        """Set how many boids there are, and whether the edges are walls.

        Those that are flying fly on, unless there is a new wall, which might run through them.
        """
        first = 0 if walled and not self.arena[_WALLED] else self.arena[_BOIDS]
        self.arena[_BOIDS], self.arena[_WALLED] = count, walled
        for boid in range(first, count):
            self._place_anywhere(boid)

    def scatter(self) -> None:
        """Start again, with each boid in a random place and on a random heading."""
        self.ticks = 0
        for boid in range(self.arena[_BOIDS]):
            self._place_anywhere(boid)

    def burst(self) -> None:
        """Start again, with the boids fanning out from the middle of the panel."""
        self.ticks = 0
        count = self.arena[_BOIDS]
        for boid in range(count):
            self.positions[2 * boid] = self.arena[_COLUMNS] * _HALF_BALL
            self.positions[2 * boid + _Y] = self.arena[_ROWS] * _HALF_BALL
            self._launch(boid, _FULL_TURN * boid // count)

    def reverse(self) -> None:
        """Turn every boid to face the other way."""
        for boid in range(self.arena[_BOIDS]):
            self.motions[2 * boid] ^= _FULL_TURN // 2

    def tick(self, obstacles: bool, goals: bool) -> None:
        """Fly one tick, heeding the obstacles, the goals, both or neither."""
        self._follow_neighbours()
        avoidance = self.weights[_AVOIDANCE] if obstacles else 0
        if avoidance or self.arena[_WALLED]:
            self._avoid(avoidance)
        if goals:
            self._offer_goals()
            self._seek()
        self._wander()
        self._turn()
        self._move(avoidance > 0)
        self.ticks = (self.ticks + 1) & _TICKS_MASK

    def _place_anywhere(self, boid: int) -> None:
        """Launch a boid from somewhere between the centres of the outermost balls."""
        for axis in range(2):
            ball = self._chance.below(self.arena[_COLUMNS + axis] - 1)
            self.positions[2 * boid + axis] = _HALF_BALL + _BALL * ball + self._chance.below(_BALL)
        self._launch(boid, self._chance.below(_FULL_TURN))

    def _launch(self, boid: int, heading: int) -> None:
        self.motions[2 * boid], self.motions[2 * boid + _SPEED] = heading, _CRUISING_SPEED
        self.last_moves[2 * boid] = self.last_moves[2 * boid + _Y] = _MOVE_BIAS
        self._leanings[boid] = _LEANING_BIAS

    def _wander(self) -> None:
        """Give one boid a new leaning at random, and let the bands of `_turn` drift on."""
        chance = self._chance
        self._leanings[chance.below(MOST_BOIDS)] = chance.below(2 * _LEANING_BIAS + 1)
        if not chance.below(_TICKS_PER_DRIFT):
            self._band_drift = chance.below(2 * _FASTEST_DRIFT + 1) - _FASTEST_DRIFT
        self._band_phase = (self._band_phase + self._band_drift) & (_ANGLES - 1)

    # Each viper function is called from a method of its own. Inside `tick`, so many arguments
    # on top of its locals would need a call frame so large that it is taken from the heap.

    def _follow_neighbours(self) -> None:
        follow_neighbours(
            self._forces, self.positions, self.motions, self.arena, self._sines, self.weights
        )

    def _avoid(self, weight: int) -> None:
        avoid(
            self._forces, self.positions, self.motions, self.arena, self._sines, self._cells, weight
        )

    def _offer_goals(self) -> None:
        """Put some goals in `candidates`. A goal among obstacles needs no search."""
        if self.only_goal < 0:
            self.arena[_GOAL_VALUE] = _ON
            self._searched_to = find_candidates(
                self._candidates, self._cells, self.arena, self._searched_to
            )
        else:
            self.arena[_GOAL_VALUE] = _ONLY_GOAL
            width = self.arena[_COLUMNS]
            self._candidates[_FIRST_NEW_CANDIDATE] = self.only_goal % width
            self._candidates[_FIRST_NEW_CANDIDATE + _GOAL_ROW] = self.only_goal // width

    def _seek(self) -> None:
        weight = self.weights[_SEEKING]
        seek(
            self._forces,
            self.positions,
            self._goals,
            self._candidates,
            self.arena,
            self._cells,
            weight,
        )

    def _turn(self) -> None:
        _turn(
            self.motions,
            self._forces,
            self.positions,
            self._leanings,
            self.arena,
            self._sines,
            self._band_phase,
        )

    def _move(self, solid: bool) -> None:
        _move(
            self.positions,
            self.last_moves,
            self.motions,
            self.arena,
            self._sines,
            self._cells,
            solid,
        )
