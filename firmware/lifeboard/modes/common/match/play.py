"""The mode that plays a two-player game: it takes turns, reads gestures and celebrates a win."""

from micropython import const

from lifeboard.modes import Context, Mode
from lifeboard.modes.common.match.field import BREATH_BEATS, PlayingField, area, palette
from lifeboard.modes.common.match.game import NONE
from lifeboard.modes.common.pace import period_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from lifeboard.modes.common.match.game import TwoPlayerGame

_PLAYER_NAMES = ("blue", "amber")

_BEAT_MS = const(160)  # a beat is the time from one picture to the next
_FADE_MS = const(150)
_QUIET_MS = const(350)  # ends a gesture. Any less, and a quick hand could make a ball strobe.
_REFUSAL_MS = const(700)  # how long a square shows that a touch was not a move
_ANSWER_MS = const(650)  # an instant answer would look like part of the person's move
_LINGER_BEATS = const(6)  # from the last move until the celebration starts
_CELEBRATION_BEATS = const(32)  # from the last move until the next game
_STEPS_PER_SHOW_MOVE = const(3)  # in the show, a move takes as long as this many steps of Life


class Match(Mode):
    """The base class of the modes that play a game. A subclass supplies `games` and `labels`.

    Each game has two variants, through which the "rule" control steps: variant 2n is game n
    against the board, and 2n + 1 is the same game for two people. `labels` has a name for each
    variant. The show, when nobody is playing, is the board playing against itself.

    A gesture is a run of touches with no quiet between them. One that keeps to a square is a
    move, so a palm on a large square makes one move, and an arm swept across the panel none.
    """

    palette = palette()
    fade_ms = _FADE_MS
    # The settings that `_variant_from_settings` reads. A subclass that extends it adds its own.
    variant_settings: "tuple[str, ...]" = ("players",)

    def __init__(
        self, context: Context, games: "list[TwoPlayerGame]", labels: tuple[bytes, ...]
    ) -> None:
        super().__init__(context)
        self._labels = labels
        self._fields = [PlayingField(context, game) for game in games]
        self._unplayable = area(context) != context.reach  # there are too few switches
        self.showing = self._unplayable
        self._hinting = False  # the board is to make this one move for a person
        self._seen = False  # this game has been drawn
        self._touched = NONE  # the square where the gesture began
        self._may_be_move = False  # the gesture can still be a move
        self._answer = NONE  # the move that the board has chosen, and is waiting to make
        self._last_move = NONE
        self._quiet_ms = self._refusal_ms = 0  # these count down
        self._turn_ms = self._beat_ms = 0  # these count up. A full beat asks for a new picture.
        self._beat = 0  # of the breathing or, once the game is over, since its last move
        self._owners_variant = self._variant_from_settings()
        self._choose_variant(self._owners_variant)

    def configure(self, changed: "Collection[str]") -> None:
        self._owners_variant = self._variant_from_settings()
        chosen = any(name in changed for name in self.variant_settings)
        if chosen and self._variant != self._owners_variant:
            self._choose_variant(self._owners_variant)

    def touch(self, x: int, y: int, closed: bool) -> None:
        if self._unplayable or (self.context.momentary and not closed):
            return
        if self.showing:
            self.showing = False
            self._new_game()
        square = self._field.square_at(x, y)
        if self._quiet_ms:
            self._may_be_move = self._may_be_move and square == self._touched
        elif self._seen and not self.game.over:
            self._touched, self._may_be_move = square, not self._is_boards_turn()
            self._refusal_ms, self._beat_ms = 0, _BEAT_MS
        self._quiet_ms = _QUIET_MS

    def control(self, name: str) -> None:
        if name == "rule":
            self._choose_variant((self._variant + 1) % len(self._labels))
            self.context.announce(self._labels[self._variant])
        elif name == "next":
            self.showing = True
            self._new_game()
        elif name == "idle":
            self.showing = self.showing or self.context.settings["give_way_s"] > 0
            if self._variant != self._owners_variant:
                self._choose_variant(self._owners_variant)
        else:
            self.showing = self._unplayable or (name == "run" and not self.showing)
            self._may_be_move = False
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
        if self.context.is_left_for("give_way_s"):
            self.showing = True
        if self.game.over:
            if self._beat >= _CELEBRATION_BEATS:
                self._new_game()
        elif self._is_boards_turn():
            self._play_for_board(frame_ms)
        self._follow_gesture(frame_ms)
        self._beat_ms += frame_ms
        return self._beat_ms >= _BEAT_MS

    def draw(self, canvas: bytearray) -> None:
        self._field.draw(canvas, self._beat, self._touched, self._refusal_ms > 0)
        if self.game.over and self._beat >= _LINGER_BEATS:
            self._field.celebrate(canvas, self._last_move, self._beat - _LINGER_BEATS)
        self._beat = self._beat + 1 if self.game.over else (self._beat + 1) % BREATH_BEATS
        self._beat_ms, self._seen = 0, True

    def status(self) -> "dict[str, Any]":
        game = self.game
        return {
            "rule": self._labels[self._variant].decode(),
            "players": 1 + self._variant % 2,
            "moves": game.played,
            "turn": None if game.over else _PLAYER_NAMES[game.turn],
            "winner": _PLAYER_NAMES[1 - game.turn] if game.over else None,
            "show": self.showing,
        }

    def _variant_from_settings(self) -> int:
        """Return the variant that the owner has chosen."""
        players: int = self.context.settings["players"]
        return players - 1

    # Games

    def _choose_variant(self, variant: int) -> None:
        self._variant = variant
        self._field = self._fields[variant // 2]
        self.game = self._field.game
        self._new_game()

    def _new_game(self) -> None:
        """Deal a new opening position, and start from it."""
        self.game.deal()
        self._start()

    def _start(self) -> None:
        """Start from the position that was last dealt."""
        # The first player can win, so in the show a fixed order would have one colour always do so.
        self.game.start(self.context.chance.below(2) if self.showing else 0)
        self._seen = False  # while a banner hides the game, a touch cannot be meant as a move
        self._touched = NONE
        self._begin_turn()

    # Turns

    def _is_boards_turn(self) -> bool:
        return self.showing or self._hinting or self._is_opponents_turn()

    def _is_opponents_turn(self) -> bool:
        """Return whether the move is amber's in a game for one person, where the board is amber."""
        return self.game.turn == 1 and self._variant % 2 == 0

    def _begin_turn(self) -> None:
        self._hinting = self._may_be_move = False
        self._answer, self._turn_ms, self._beat_ms = NONE, 0, _BEAT_MS
        if self.game.over:
            self._beat = 0

    def _play(self, move: int) -> None:
        self.game.play(move)
        self._last_move = move
        self._begin_turn()

    def _take_back(self) -> None:
        """Undo moves as far as a person's turn, since on its own the board would move again."""
        while self.game.played:
            self.game.undo()
            if not self._is_opponents_turn():
                break
        self._begin_turn()

    def _play_for_board(self, frame_ms: int) -> None:
        """Think about the board's move for a frame or, once its pause is over, make it."""
        self._turn_ms += frame_ms
        if self._answer == NONE:
            self._answer = self.game.think()
        elif self._turn_ms >= self._pause_ms():
            self._play(self._answer)

    def _pause_ms(self) -> int:
        if self.showing:
            return max(_STEPS_PER_SHOW_MOVE * period_ms(self.context.steps_per_100_s), _QUIET_MS)
        return _ANSWER_MS

    def _follow_gesture(self, frame_ms: int) -> None:
        """Try a gesture as a move once it has ended, and in time clear the mark of a refusal."""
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
        """Make the move that the gesture means, or else show that it is refused."""
        move = self.game.move_at(self._touched) if self._may_be_move else NONE
        if move == NONE:
            self._refusal_ms, self._beat_ms = _REFUSAL_MS, _BEAT_MS
        else:
            self._touched = NONE
            self._play(move)
