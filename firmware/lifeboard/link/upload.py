"""A pattern on its way in, over several lines."""

from lifeboard.life import rules
from lifeboard.life.pattern import PIECE_BYTES, Pattern
from lifeboard.life.pattern_limits import MAX_RLE, NAME_RULE, is_pattern_name
from lifeboard.system.mistakes import MistakeError


class Upload:
    """Gathers a pattern's RLE. `name` is what to save it as, or None to play it."""

    def __init__(self, name: str | None, words: list[str]) -> None:
        """`words` are WxH, perhaps a rule, and the first piece of RLE."""
        if name is not None and not is_pattern_name(name):
            raise MistakeError("name", "use " + NAME_RULE)
        size = words[0].lower().split("x") if words else []
        if len(words) not in (2, 3) or len(size) != 2 or not all(s.isdigit() for s in size):
            raise MistakeError("pattern", "give its size and its RLE, such as: 3x3 bo$2bo$3o!")
        self.name = name
        self.title = ""  # until the request `title`
        self._width, self._height = int(size[0]), int(size[1])
        self._rule = rules.parse(words[1]) if len(words) == 3 and words[1] != "-" else None
        self._pieces = [b""]
        self._length = 0

    def add(self, piece: str) -> Pattern | None:
        """Take the next piece of RLE, and return the pattern once it is whole."""
        if len(self._pieces[-1]) + len(piece) > PIECE_BYTES:
            self._pieces.append(b"")
        self._pieces[-1] += piece.encode()  # many short pieces cost far more than their characters
        self._length += len(piece)
        if "!" not in piece and self._length <= MAX_RLE:
            return None
        pattern = Pattern(self._width, self._height, self._rule, self._pieces)
        pattern.check()
        return pattern
