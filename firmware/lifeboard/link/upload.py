"""A pattern on its way in, over several lines."""

from lifeboard.life import rules
from lifeboard.life.pattern import MAX_CHARACTERS, Pattern
from lifeboard.values import MistakeError

_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_"


class Upload:
    def __init__(self, name: str | None, words: list[str]) -> None:
        """`words` are WxH, perhaps a rule, and the first piece of RLE."""
        if name is not None and (len(name) > 24 or name.strip(_NAME_CHARACTERS)):
            raise MistakeError("name", "use 1 to 24 of a-z, 0-9, - and _.")
        size = words[0].lower().split("x") if words else []
        if len(words) not in (2, 3) or len(size) != 2 or not all(s.isdigit() for s in size):
            raise MistakeError("pattern", "give its size and its RLE, such as: 3x3 bo$2bo$3o!")
        self.name = name
        self._width, self._height = int(size[0]), int(size[1])
        self._rule = rules.parse(words[1]) if len(words) == 3 and words[1] != "-" else None
        self._pieces: list[str] = []

    def add(self, piece: str) -> Pattern | None:
        """Return the pattern once it is whole."""
        self._pieces.append(piece)
        if "!" in piece or sum(len(piece) for piece in self._pieces) > MAX_CHARACTERS:
            return Pattern(self._width, self._height, self._rule, "".join(self._pieces))
        if len(self._pieces) > 64:  # many short strings cost far more than their characters
            self._pieces = ["".join(self._pieces)]
        return None
