"""Reynolds' five behaviours, each of which adds its pull on every boid to `forces`.

    separation   keep away from the nearest boids         follow_neighbours
    alignment    fly the same way as those in sight       follow_neighbours
    cohesion     make for the middle of those in sight    follow_neighbours
    avoidance    steer round obstacles and walls          avoid
    seeking      fly to the nearest goal                  find_candidates, seek

flock.py describes the arrays and the fixed-point formats.

A square root would be slow, so a distance is taken as its longer side plus 3/8 of the shorter,
which is right to within 7%.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.viper import ptr8, ptr32

# The flock's slots and formats, as in flock.py.
_COLUMNS = const(0)
_ROWS = const(1)
_BOIDS = const(2)
_WALLED = const(3)
_ODD_ROW_SHIFT = const(4)
_ROW_PITCH = const(5)
_SEPARATION_RANGE = const(6)
_GOAL_VALUE = const(7)
_ON = const(1)
_Y = const(1)
_BALL_BITS = const(8)
_BALL = const(256)
_HALF_BALL = const(128)
_FRACTION_BITS = const(8)
_ONE = const(256)
_HEADING_TO_ANGLE = const(4)
_COSINE = const(64)
_SINE_BIAS = const(128)

# The first slots of `weights`.
_SEPARATION = const(0)
_ALIGNMENT = const(1)
_COHESION = const(2)

_FINE_BITS = const(12)  # a reciprocal needs more bits than a fraction has

_SIGHT_MARGIN = const(640)  # how far a boid sees beyond the separation range
_SOFTENING = const(32)  # added to a distance, so that the push at no distance is finite
_PUSH_BITS = const(10)  # scales that push down to a force
_COHESION_BITS = const(3)  # the force is an eighth of the distance to the neighbours' middle

_NEAR_CELLS = const(4)  # the side of the square of cells in which a boid looks for obstacles
_NEAR_MARGIN = const(384)  # a ball and a half: the square starts at the cell this far back
_REACH_BITS = const(10)  # scales a squared distance so that two balls make _ONE
_WALL_WEIGHT = const(128)
_REPULSION_BITS = const(7)  # scales the obstacles' push down to a force

# `candidates` holds nine goals, and `goals` one for each boid. A goal is a column and a row.
CANDIDATE_SLOTS = const(18)
_GOAL_COLUMN = const(0)
_GOAL_ROW = const(1)
_FIRST_NEW_CANDIDATE = const(2)  # the pair before it is for the goal that a boid has already
_MOST_SEARCHED = const(512)  # cells in one tick
_GOAL_PULL = const(192)  # a force, at a weight of 100%


@micropython.viper
def follow_neighbours(  # type: ignore[no-untyped-def]
    forces: ptr32, positions: ptr32, motions: ptr32, arena: ptr32, sines: ptr8, weights: ptr32
):
    """Add the forces of separation, alignment and cohesion, each scaled by its weight.

    They share one pass over the other boids. For those in sight it sums a push away from the
    closest (`apart`), their headings (`along`) and the way to them (`toward`).
    """
    span_x = arena[_COLUMNS] << _BALL_BITS
    span_y = arena[_ROWS] << _BALL_BITS
    # Further than this, the way round the back is shorter. Between walls it never is.
    half_x = span_x if arena[_WALLED] else span_x >> 1
    half_y = span_y if arena[_WALLED] else span_y >> 1
    too_close = arena[_SEPARATION_RANGE]
    sight = too_close + _SIGHT_MARGIN
    end = 2 * arena[_BOIDS]
    for at in range(0, end, 2):
        x = positions[at]
        y = positions[at + _Y]
        seen = apart_x = apart_y = along_x = along_y = toward_x = toward_y = 0
        for other in range(0, end, 2):
            dx = positions[other] - x
            if dx > half_x:
                dx -= span_x
            elif dx + half_x < 0:
                dx += span_x
            across = dx if dx > 0 else 0 - dx
            if across >= sight or other == at:
                continue
            dy = positions[other + _Y] - y
            if dy > half_y:
                dy -= span_y
            elif dy + half_y < 0:
                dy += span_y
            dy = (dy * arena[_ROW_PITCH]) >> _FRACTION_BITS
            down = dy if dy > 0 else 0 - dy
            distance = across + ((3 * down) >> 3) if across > down else down + ((3 * across) >> 3)
            if distance >= sight:
                continue
            seen += 1
            toward_x += dx
            toward_y += dy
            angle = motions[other] >> _HEADING_TO_ANGLE
            along_x += sines[angle + _COSINE] - _SINE_BIAS
            along_y += sines[angle] - _SINE_BIAS
            if distance < too_close:
                # The push grows as the square of how far the other has come within range.
                push = (too_close - distance) * (too_close - distance) // (distance + _SOFTENING)
                apart_x -= (dx * push) >> _PUSH_BITS
                apart_y -= (dy * push) >> _PUSH_BITS
        if seen:
            # Alignment is half of the neighbours' mean heading less the boid's own.
            angle = motions[at] >> _HEADING_TO_ANGLE
            each = (1 << _FINE_BITS) // seen  # one division serves for all four means
            along_x = (((along_x * each) >> _FINE_BITS) - sines[angle + _COSINE] + _SINE_BIAS) >> 1
            along_y = (((along_y * each) >> _FINE_BITS) - sines[angle] + _SINE_BIAS) >> 1
            toward_x = (toward_x * each) >> (_FINE_BITS + _COHESION_BITS)
            toward_y = (toward_y * each) >> (_FINE_BITS + _COHESION_BITS)
            forces[at] += (
                apart_x * weights[_SEPARATION]
                + along_x * weights[_ALIGNMENT]
                + toward_x * weights[_COHESION]
            ) >> _FRACTION_BITS
            forces[at + _Y] += (
                apart_y * weights[_SEPARATION]
                + along_y * weights[_ALIGNMENT]
                + toward_y * weights[_COHESION]
            ) >> _FRACTION_BITS


@micropython.viper
def avoid(  # type: ignore[no-untyped-def]
    forces: ptr32,
    positions: ptr32,
    motions: ptr32,
    arena: ptr32,
    sines: ptr8,
    cells: ptr8,
    weight: int,
):
    """Push each boid away from the obstacles and walls that it is about to meet.

    It looks at the 4x4 cells round a point half a ball ahead. Each that is an obstacle pushes
    with `weight`, and each that is beyond a wall with a fixed weight. A push falls to nothing
    at two balls from that point.
    """
    width = arena[_COLUMNS]
    height = arena[_ROWS]
    for at in range(0, 2 * arena[_BOIDS], 2):
        angle = motions[at] >> _HEADING_TO_ANGLE
        ahead_x = sines[angle + _COSINE] - _SINE_BIAS
        ahead_y = sines[angle] - _SINE_BIAS
        x = positions[at] + ahead_x
        y = positions[at + _Y] + ahead_y
        push_x = push_y = 0
        top = (y - _NEAR_MARGIN) >> _BALL_BITS
        # `near_row` and `near_column` may be off the panel. `row` and `column` wrap onto it.
        for near_row in range(top, top + _NEAR_CELLS):
            row = near_row
            if row < 0:
                row += height
            elif row >= height:
                row -= height
            shifted_x = x - (row & 1) * arena[_ODD_ROW_SHIFT]
            dy = ((y - (near_row << _BALL_BITS) - _HALF_BALL) * arena[_ROW_PITCH]) >> _FRACTION_BITS
            left = (shifted_x - _NEAR_MARGIN) >> _BALL_BITS
            for near_column in range(left, left + _NEAR_CELLS):
                column = near_column
                if column < 0:
                    column += width
                elif column >= width:
                    column -= width
                if arena[_WALLED] and (row != near_row or column != near_column):
                    repulsion = _WALL_WEIGHT
                elif cells[row * width + column] == _ON:
                    repulsion = weight
                else:
                    continue
                dx = shifted_x - (near_column << _BALL_BITS) - _HALF_BALL
                closeness = _ONE - ((dx * dx + dy * dy) >> _REACH_BITS)
                if closeness > 0:
                    repulsion = (repulsion * closeness * closeness) >> (2 * _FRACTION_BITS)
                    # The push is from the cell towards the boid, not towards the point ahead.
                    push_x += (dx - ahead_x) * repulsion
                    push_y += (dy - ahead_y) * repulsion
        forces[at] += push_x >> _REPULSION_BITS
        forces[at + _Y] += push_y >> _REPULSION_BITS


@micropython.viper
def find_candidates(candidates: ptr32, cells: ptr8, arena: ptr32, cell: int) -> int:
    """Put the next goals after `cell` in `candidates`, and return the cell to go on from.

    This bounds the cost of a tick, however many goals there are. It offers up to eight new ones,
    and each boid remembers the nearest that it has been offered so far.
    """
    width = arena[_COLUMNS]
    count = width * arena[_ROWS]
    slot = _FIRST_NEW_CANDIDATE
    for _ in range(count if count < _MOST_SEARCHED else _MOST_SEARCHED):
        cell += 1
        if cell == count:
            cell = 0
        if cells[cell]:
            candidates[slot] = cell % width
            candidates[slot + _GOAL_ROW] = cell // width
            slot += 2
            if slot == CANDIDATE_SLOTS:
                break
    return cell


@micropython.viper
def seek(  # type: ignore[no-untyped-def]
    forces: ptr32,
    positions: ptr32,
    goals: ptr32,
    candidates: ptr32,
    arena: ptr32,
    cells: ptr8,
    weight: int,
):
    """Pull each boid, with `weight`, towards the nearest of its own goal and the `candidates`.

    That becomes its entry in `goals`. The pull is the same at any distance, but slackens over
    the last ball, so that boids wheel round a goal.
    """
    span_x = arena[_COLUMNS] << _BALL_BITS
    span_y = arena[_ROWS] << _BALL_BITS
    # Further than this, the way round the back is shorter. Between walls it never is.
    half_x = span_x if arena[_WALLED] else span_x >> 1
    half_y = span_y if arena[_WALLED] else span_y >> 1
    for at in range(0, 2 * arena[_BOIDS], 2):
        candidates[_GOAL_COLUMN] = goals[at]
        candidates[_GOAL_ROW] = goals[at + _GOAL_ROW]
        nearest = span_x + span_y  # further than any goal
        pull_x = pull_y = 0
        for slot in range(0, CANDIDATE_SLOTS, 2):
            column = candidates[slot]
            row = candidates[slot + _GOAL_ROW]
            if cells[row * arena[_COLUMNS] + column] != arena[_GOAL_VALUE]:
                continue  # it is not a goal, or no longer
            dx = (
                (column << _BALL_BITS)
                + _HALF_BALL
                + (row & 1) * arena[_ODD_ROW_SHIFT]
                - positions[at]
            )
            if dx > half_x:
                dx -= span_x
            elif dx + half_x < 0:
                dx += span_x
            dy = (row << _BALL_BITS) + _HALF_BALL - positions[at + _Y]
            if dy > half_y:
                dy -= span_y
            elif dy + half_y < 0:
                dy += span_y
            dy = (dy * arena[_ROW_PITCH]) >> _FRACTION_BITS
            across = dx if dx > 0 else 0 - dx
            down = dy if dy > 0 else 0 - dy
            distance = across + ((3 * down) >> 3) if across > down else down + ((3 * across) >> 3)
            if distance < nearest:
                nearest = distance
                pull_x = dx
                pull_y = dy
                goals[at] = column
                goals[at + _GOAL_ROW] = row
        strength = ((weight * _GOAL_PULL) << (_FINE_BITS - _FRACTION_BITS)) // (
            nearest if nearest > _BALL else _BALL
        )
        forces[at] += (pull_x * strength) >> _FINE_BITS
        forces[at + _Y] += (pull_y * strength) >> _FINE_BITS
