"""What the games share: the field on the panel, turns, refusals, the celebration, self-play."""

from array import array

import micropython

from lifeboard.leds.palettes import GLOW
from lifeboard.modes import Context, Mode
from lifeboard.modes.pace import period_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.chance import Chance
    from lifeboard.viper import ptr8, ptr32

NONE = -1  # in place of a square or a move

# What a square shows. Add the player, 0 or 1, to PIECE and LAST.
EMPTY = 0
SPARE = 1  # of no use to the player to move
OPEN = 2  # a touch here is a move
PIECE = 3
LAST = 5
# Added to those, these light the gap between a square and its neighbour.
JOINS_RIGHT = 8
JOINS_DOWN = 16

# The palette has dark, the glow, a touch and a refusal, then a run of shades for each player.
_TOUCH_INK = 2
_REFUSAL_INK = 3
_FIRST_SHADE = 4
_FULL = 32  # shades rise from dark to this one
PALE = 33
_PIECE_SHADE = 29
_COLOURS = (((0, 100, 255), (120, 205, 255)), ((255, 160, 0), (255, 240, 130)))  # full, pale
_NAMES = ("blue", "amber")

_BEAT_MS = 160  # between pictures
_FADE_MS = 150
_SWELL = b"\x00\x01\x02\x05\x08\x0b\x0e\x0f\x10\x0f\x0e\x0b\x08\x05\x02\x01"  # sixteenths, by beat
_QUIET_MS = 350  # ends a gesture. Any less, and a quick hand could make a ball strobe.
_REFUSAL_MS = 700
_ANSWER_MS = 650  # an instant answer would look like part of the person's move
_LINGER_BEATS = 6  # on the final position
_CELEBRATION_BEATS = 32
_RINGS = 12  # of the celebration, across the panel
_SMALLEST = 3  # side of a block of switches that can hold a game


def _palette() -> bytes:
    palette = bytearray((0, 0, 0) + GLOW + (230, 230, 230) + (250, 0, 20))
    for full, pale in _COLOURS:
        for shade in range(_FULL + 1):
            palette.extend(bytes([channel * shade // _FULL for channel in full]))
        palette.extend(bytes(pale))
    return bytes(palette)


def _ink(player: int, shade: int) -> int:
    return _FIRST_SHADE + player * (PALE + 1) + shade


@micropython.viper
def _paint(canvas: ptr8, squares: ptr8, inks: ptr8, plan: ptr32, marked: int, mark: int):  # type: ignore[no-untyped-def]
    """See Layout for `plan`. The `marked` square, counting from 1, has the ink `mark`."""
    stride = plan[0]
    for cell in range(stride * plan[1]):
        canvas[cell] = 0
    square = 0
    for row in range(plan[7]):
        corner = (plan[6] + row * plan[8]) * stride + plan[2]
        for _ in range(plan[3]):
            shows = squares[square]
            square += 1
            ink = mark if square == marked else inks[shows & 7]
            width = plan[4] if shows & 8 else plan[5]
            for y in range(plan[8] if shows & 16 else plan[9]):
                cell = corner + y * stride
                for x in range(width):
                    canvas[cell + x] = ink & 0xFF
            corner += plan[4]


@micropython.viper
def _ripple(canvas: ptr8, inks: ptr8, plan: ptr32, centre: int, scale: int, front: int):  # type: ignore[no-untyped-def]
    """Paint rings round the cell y << 8 | x, out to ring `front`. `scale` is rings in 256 balls."""
    cell = 0
    for y in range(plan[1]):
        down = y - (centre >> 8)
        if down < 0:
            down = 0 - down
        for x in range(plan[0]):
            along = x - (centre & 0xFF)
            if along < 0:
                along = 0 - along
            # The longer side and half the shorter are within 12% of the diagonal.
            doubled = along + down + (along if along > down else down)
            behind = front - (doubled * scale >> 9)
            if behind >= 0:
                canvas[cell] = inks[behind & 7] & 0xFF
            cell += 1


def area(context: Context) -> tuple[int, int, int, int]:
    """Left, top, width and height of where games are played: the switches, if there are enough."""
    enough = min(context.reach[2:]) >= _SMALLEST
    return context.reach if enough else (0, 0, context.width, context.height)


class Game:
    """Rules and strategy on a field of squares, y * columns + x. Who cannot move has lost.

    A move is named by a square. Only `__init__` may allocate.
    """

    # Shades: the two between which open squares breathe, and that of the last move.
    dimmest = brightest = last_shade = 0

    def __init__(self, columns: int, rows: int, chance: "Chance") -> None:
        self.columns, self.rows = columns, rows
        self.squares = bytearray(columns * rows)  # what each shows
        self.turn = self.played = 0
        self.over = False
        self._chance = chance

    def deal(self) -> None:
        """Choose the position that `start` sets up."""

    def start(self, first: int) -> None:
        raise NotImplementedError

    def move_at(self, square: int) -> int:
        """The move that a touch here means, or NONE."""
        raise NotImplementedError

    def play(self, move: int) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def think(self) -> int:
        """Do a frame's work, and return the board's choice of move, or NONE if it needs more."""
        raise NotImplementedError


class Layout:
    """Where a game's squares are: as large as fit, centred, and apart if there is room."""

    def __init__(self, context: Context, game: Game) -> None:
        self._left, self._top, self._width, self._height = area(context)
        # The canvas's width and height. Then, across and down in turn: where the first square
        # starts, how many there are, their pitch, and how much of it is lit.
        self.plan = array("i", (context.width, context.height))
        self._divide(self._left, self._width, game.columns)
        self._divide(self._top, self._height, game.rows)

    def square_at(self, x: int, y: int) -> int:
        if 0 <= x - self._left < self._width and 0 <= y - self._top < self._height:
            return self._nearest(y, 6) * self.plan[3] + self._nearest(x, 2)
        return NONE

    def centre(self, square: int) -> int:
        """The cell y << 8 | x."""
        return self._middle(square // self.plan[3], 6) << 8 | self._middle(square % self.plan[3], 2)

    def _divide(self, start: int, length: int, count: int) -> None:
        pitch = length // count
        gap = 0 if pitch == 1 else 1 + pitch // 8
        margin = (length - count * pitch + gap) // 2
        self.plan.extend(array("i", (start + margin, count, pitch, pitch - gap)))

    def _nearest(self, ball: int, axis: int) -> int:
        plan = self.plan
        ball += (plan[axis + 2] - plan[axis + 3]) // 2 - plan[axis]
        return max(0, min(ball // plan[axis + 2], plan[axis + 1] - 1))

    def _middle(self, index: int, axis: int) -> int:
        return self.plan[axis] + index * self.plan[axis + 2] + self.plan[axis + 3] // 2


class Match(Mode):
    """Plays `games`. Variant 2n is game n against the board, and 2n + 1 is for two people.

    A gesture is a run of touches with no quiet between them. One that keeps to a square is a
    move, so a palm on a large square makes one move, and an arm swept across the panel none.
    """

    palette = _palette()
    fade_ms = _FADE_MS

    def __init__(self, context: Context, games: list[Game], labels: tuple[bytes, ...]) -> None:
        super().__init__(context)
        self._games, self._labels = games, labels
        self._layouts = [Layout(context, game) for game in games]
        self._inks = bytearray(8)
        self._ring_scale = (_RINGS << 8) // max(context.width, context.height)
        self._showing = self._unplayable = area(context) != context.reach
        self._hinting = self._meant = self._seen = False
        self._touched = self._answer = self._last = NONE
        self._quiet_ms = self._refusal_ms = self._turn_ms = self._beat_ms = self._beat = 0
        self._owners = self._owners_variant()
        self._choose(self._owners)

    def configure(self) -> None:
        if self._owners != self._owners_variant():
            self._owners = self._owners_variant()
            self._choose(self._owners)

    def touch(self, x: int, y: int, closed: bool) -> None:
        if self._unplayable or (self.context.momentary and not closed):
            return
        if self._showing:
            self._showing = False
            self._new_game()
        square = self._layout.square_at(x, y)
        if self._quiet_ms:
            self._meant = self._meant and square == self._touched
        elif self._seen and not self.game.over:
            self._touched, self._meant = square, not self._is_boards_turn()
            self._refusal_ms, self._beat_ms = 0, _BEAT_MS
        self._quiet_ms = _QUIET_MS

    def control(self, name: str) -> None:
        if name == "rule":
            self._choose((self._variant + 1) % len(self._labels))
            self.context.announce(self._labels[self._variant])
        elif name == "idle":
            self._showing = self._showing or self.context.settings["give_way_s"] > 0
            if self._variant != self._owners:
                self._choose(self._owners)
        else:
            self._showing = self._unplayable or (name == "run" and not self._showing)
            self._meant = False
            if name == "step":
                self._hinting = True
            elif name == "back":
                self._take_back()
            elif name == "restart":
                self._start()
            elif name in ("clear", "random"):
                self._new_game()

    def update(self, now_ms: int) -> bool:
        frame_ms = min(self.context.frame_ms, _BEAT_MS)
        if 0 < self.context.settings["give_way_s"] * 1000 <= self.context.untouched_ms:
            self._showing = True
        if self.game.over:
            if self._beat >= _CELEBRATION_BEATS:
                self._new_game()
        elif self._is_boards_turn():
            self._play_for_board(frame_ms)
        self._follow_gesture(frame_ms)
        self._beat_ms += frame_ms
        return self._beat_ms >= _BEAT_MS

    def draw(self, canvas: bytearray) -> None:
        self._draw_field(canvas)
        if self.game.over and self._beat >= _LINGER_BEATS:
            self._draw_celebration(canvas)
        self._beat = self._beat + 1 if self.game.over else (self._beat + 1) % len(_SWELL)
        self._beat_ms, self._seen = 0, True

    def status(self) -> "dict[str, Any]":
        game = self.game
        return {
            "rule": self._labels[self._variant].decode(),
            "players": 1 + self._variant % 2,
            "moves": game.played,
            "turn": None if game.over else _NAMES[game.turn],
            "winner": _NAMES[1 - game.turn] if game.over else None,
            "show": self._showing,
        }

    def _owners_variant(self) -> int:
        players: int = self.context.settings["players"]
        return players - 1

    # Games

    def _choose(self, variant: int) -> None:
        self._variant = variant
        self.game, self._layout = self._games[variant // 2], self._layouts[variant // 2]
        self._new_game()

    def _new_game(self) -> None:
        self.game.deal()
        self._start()

    def _start(self) -> None:
        # The first player can win, so in the show a fixed order would have one colour always do so.
        self.game.start(self.context.chance.below(2) if self._showing else 0)
        self._seen = False  # until then, as behind a banner, a touch cannot be meant as a move
        self._touched = NONE
        self._begin_turn()

    # Turns

    def _is_boards_turn(self) -> bool:
        return self._showing or self._hinting or self._is_opponents_turn()

    def _is_opponents_turn(self) -> bool:
        return self.game.turn == 1 and self._variant % 2 == 0

    def _begin_turn(self) -> None:
        self._hinting = self._meant = False
        self._answer, self._turn_ms, self._beat_ms = NONE, 0, _BEAT_MS
        if self.game.over:
            self._beat = 0

    def _play(self, move: int) -> None:
        self.game.play(move)
        self._last = move
        self._begin_turn()

    def _take_back(self) -> None:
        """To a person's turn, or the board would only move again."""
        while self.game.played:
            self.game.undo()
            if not self._is_opponents_turn():
                break
        self._begin_turn()

    def _play_for_board(self, frame_ms: int) -> None:
        self._turn_ms += frame_ms
        if self._answer == NONE:
            self._answer = self.game.think()
        elif self._turn_ms >= self._pause_ms():
            self._play(self._answer)

    def _pause_ms(self) -> int:
        if self._showing:
            return max(3 * period_ms(self.context.steps_per_100_s), _QUIET_MS)
        return _ANSWER_MS

    def _follow_gesture(self, frame_ms: int) -> None:
        if self._quiet_ms > frame_ms:
            self._quiet_ms -= frame_ms
        elif self._quiet_ms:
            self._quiet_ms = 0
            if self._touched != NONE:
                self._try_move()
        elif self._refusal_ms > frame_ms:
            self._refusal_ms -= frame_ms
        else:
            self._touched = NONE

    def _try_move(self) -> None:
        move = self.game.move_at(self._touched) if self._meant else NONE
        if move == NONE:
            self._refusal_ms, self._beat_ms = _REFUSAL_MS, _BEAT_MS
        else:
            self._touched = NONE
            self._play(move)

    # Pictures

    def _draw_field(self, canvas: bytearray) -> None:
        self._choose_inks()
        mark = _REFUSAL_INK if self._refusal_ms else _TOUCH_INK
        _paint(canvas, self.game.squares, self._inks, self._layout.plan, self._touched + 1, mark)

    def _choose_inks(self) -> None:
        game, inks = self.game, self._inks
        inks[EMPTY], inks[SPARE] = 0, 1
        inks[OPEN] = _ink(game.turn, self._breath())
        for player in range(2):
            inks[PIECE + player] = _ink(player, _PIECE_SHADE)
            inks[LAST + player] = _ink(player, game.last_shade)

    def _breath(self) -> int:
        game = self.game
        swell = _SWELL[self._beat % len(_SWELL)]
        return game.dimmest + ((game.brightest - game.dimmest) * swell + 8) // 16

    def _draw_celebration(self, canvas: bytearray) -> None:
        self._choose_ring_inks()
        _ripple(
            canvas,
            self._inks,
            self._layout.plan,
            self._layout.centre(self._last),
            self._ring_scale,
            self._beat - _LINGER_BEATS,
        )

    def _choose_ring_inks(self) -> None:
        """Brightest at the front, and never dark."""
        for ring in range(8):
            self._inks[ring] = _ink(1 - self.game.turn, _FULL - _SWELL[2 * ring] * 3 // 2)
