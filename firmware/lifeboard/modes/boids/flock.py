"""Where the boids are, and one tick of their flight. `steering` describes the arrays.

A tick is a fixed distance, not a fixed time, so a flock takes the same path at any speed and
any frame rate.
"""

from array import array

import micropython

from lifeboard.modes.boids.steering import avoid, keep_company, seek, survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.modes import Context
    from lifeboard.viper import ptr8, ptr32

TICKS_PER_BALL = 6
_MOST = 64  # boids
_NO_FORCE = 0x100000
_NO_MOVE = 128
_CRUISING = 256
_TURN = 4096
_LEAST_ROOM = 704
_MOST_ROOM = 1152
_HONEYCOMB_PITCH = 222  # 256 sin 60°


@micropython.viper
def _turn(  # type: ignore[no-untyped-def]
    motions: ptr32, forces: ptr32, places: ptr32, whims: ptr8, sky: ptr32, sines: ptr8, eddy: int
):
    """Spend the forces: what is sideways turns a boid, and the rest hurries or slows it."""
    no_force = 0x100000
    hardest = 170  # a circle of two thirds of a ball's radius
    for boid in range(0, 2 * sky[2], 2):
        force_x = forces[boid] - no_force
        force_y = forces[boid + 1] - no_force
        forces[boid] = forces[boid + 1] = no_force
        angle = motions[boid] >> 4
        cos = sines[angle + 64] - 128
        sin = sines[angle] - 128
        forward = force_x * cos + force_y * sin >> 7
        turn = force_y * cos - force_x * sin >> 8
        if forward < 0:
            # Head on, a force has nothing sideways to it, yet that is when to turn most.
            turn += forward >> 3 if turn < 0 else 0 - forward >> 3
        # Drifting bands of left and right turn bend a flock's path, and now and then split it.
        band = (eddy + (2 * places[boid] + places[boid + 1] >> 6)) & 0xFF
        turn += (sines[band] - 128 >> 3) + whims[boid >> 1] - 16
        if turn > hardest:
            turn = hardest
        elif turn + hardest < 0:
            turn = 0 - hardest
        motions[boid] = (motions[boid] + turn) & 0xFFF
        speed = motions[boid + 1]
        speed += 2 * (256 - speed) + forward + 8 >> 4
        motions[boid + 1] = 144 if speed < 144 else 368 if speed > 368 else speed


@micropython.viper
def _move(  # type: ignore[no-untyped-def]
    places: ptr32, moves: ptr8, motions: ptr32, sky: ptr32, sines: ptr8, cells: ptr8, solid: int
):
    """A boid that has not turned in time slides along what it meets, or else spins round."""
    width = sky[0]
    span_x = width << 8
    span_y = sky[1] << 8
    stretch = 65536 // sky[5]
    for boid in range(0, 2 * sky[2], 2):
        angle = motions[boid] >> 4
        stride = motions[boid + 1] * 86 >> 8  # at cruising speed, 127 of these make 1/6 of a ball
        dx = (sines[angle + 64] - 128) * stride + 128 >> 8
        dy = (sines[angle] - 128) * stride * stretch + 32768 >> 16
        buried = 0  # a switch has closed on top of it, and it must be let out
        # The bits of `way` say which of dx and dy to take. Staying put is only a look underfoot.
        for attempt in range(4):
            way = (4 - attempt) & 3
            move_x = dx * (way & 1)
            move_y = dy * (way >> 1)
            x = places[boid] + move_x
            y = places[boid + 1] + move_y
            if sky[3] and way and (x < 128 or x > span_x - 128 or y < 128 or y > span_y - 128):
                continue
            x += span_x if x < 0 else 0 - span_x if x >= span_x else 0
            y += span_y if y < 0 else 0 - span_y if y >= span_y else 0
            column = x - (y >> 8 & 1) * sky[4] >> 8
            blocked = solid & cells[(y >> 8) * width + (column if column >= 0 else width - 1)]
            if not way:
                buried = blocked
            elif (move_x | move_y) != 0 and blocked <= buried:
                places[boid] = x
                places[boid + 1] = y
                break
        else:
            move_x = move_y = 0
            motions[boid] = (motions[boid] + 512) & 0xFFF
        moves[boid] = (move_x + 128) & 0xFF
        moves[boid + 1] = (move_y + 128) & 0xFF


def _sine(angle: int) -> int:
    """Bhaskara's approximation: floats would round differently on each engine."""
    arch = (angle & 127) * (128 - (angle & 127))
    size = (508 * arch + (20480 - arch) // 2) // (20480 - arch)
    return 128 - size if angle & 128 else 128 + size


class Flock:
    def __init__(self, context: "Context", cells: bytearray) -> None:
        self._chance, self._cells = context.chance, cells
        shift, pitch = (128, _HONEYCOMB_PITCH) if context.honeycomb else (0, 256)
        # Given the space, boids keep far enough apart for dark balls to show between them.
        room = min(_LEAST_ROOM + 12 * min(context.width, context.height), _MOST_ROOM)
        self.sky = array("i", (context.width, context.height, 0, 0, shift, pitch, room))
        self.weights = array("i", [0] * 5)
        self.places = array("i", [0] * 2 * _MOST)
        self.motions = array("i", self.places)
        self.moves = bytearray(2 * _MOST)  # x and y in the last tick, on top of a bias
        self._goals = array("i", self.places)
        self._forces = array("i", [_NO_FORCE] * 2 * _MOST)
        self._whims = bytearray(_MOST)  # each boid's own leaning: 16 is straight on
        self._offers = array("i", [0] * 18)
        self._sines = bytearray(_sine(angle) for angle in range(256 + 64))
        self._surveyed = self._eddy = self._drift = self.ticks = 0

    def resize(self, count: int, walled: bool) -> None:
        """Those that are flying fly on, unless a new wall would run through them."""
        first = 0 if walled and not self.sky[3] else self.sky[2]
        self.sky[2], self.sky[3] = count, walled
        for boid in range(first, count):
            self._place_anywhere(boid)

    def scatter(self) -> None:
        self.ticks = 0
        for boid in range(self.sky[2]):
            self._place_anywhere(boid)

    def burst(self) -> None:
        """Fan out from the middle."""
        self.ticks = 0
        count = self.sky[2]
        for boid in range(count):
            self.places[2 * boid] = self.sky[0] << 7
            self.places[2 * boid + 1] = self.sky[1] << 7
            self._launch(boid, _TURN * boid // count)

    def reverse(self) -> None:
        for boid in range(self.sky[2]):
            self.motions[2 * boid] ^= _TURN // 2

    def tick(self, obstacles: bool, goals: bool) -> None:
        """Fly on, with the cells that are switched on as one of these, or as neither."""
        self._keep_company()
        avoidance = self.weights[3] if obstacles else 0
        if avoidance or self.sky[3]:
            self._avoid(avoidance)
        if goals:
            self._seek()
        self._wander()
        self._turn()
        self._move(avoidance > 0)
        self.ticks = (self.ticks + 1) & 0x1FFFFFFF

    def _place_anywhere(self, boid: int) -> None:
        for axis in range(2):
            ball = self._chance.below(self.sky[axis] - 1)
            self.places[2 * boid + axis] = 128 + 256 * ball + self._chance.below(256)
        self._launch(boid, self._chance.below(_TURN))

    def _launch(self, boid: int, heading: int) -> None:
        self.motions[2 * boid], self.motions[2 * boid + 1] = heading, _CRUISING
        self.moves[2 * boid] = self.moves[2 * boid + 1] = _NO_MOVE
        self._whims[boid] = 16

    def _wander(self) -> None:
        chance = self._chance
        self._whims[chance.below(_MOST)] = chance.below(33)
        if not chance.below(64):
            self._drift = chance.below(7) - 3
        self._eddy = (self._eddy + self._drift) & 0xFF

    # One call to a method: with any locals, so many arguments would borrow from the heap.

    def _keep_company(self) -> None:
        keep_company(self._forces, self.places, self.motions, self.sky, self._sines, self.weights)

    def _avoid(self, weight: int) -> None:
        avoid(self._forces, self.places, self.motions, self.sky, self._sines, self._cells, weight)

    def _seek(self) -> None:
        self._surveyed = survey(self._offers, self._cells, self.sky, self._surveyed)
        weight = self.weights[4]
        seek(self._forces, self.places, self._goals, self._offers, self.sky, self._cells, weight)

    def _turn(self) -> None:
        _turn(
            self.motions, self._forces, self.places, self._whims, self.sky, self._sines, self._eddy
        )

    def _move(self, solid: bool) -> None:
        _move(self.places, self.moves, self.motions, self.sky, self._sines, self._cells, solid)
