"""A pattern on its way in, over several lines."""

from lifeboard.life import rules
from lifeboard.life.pattern import Pattern
from lifeboard.values import MAX_RLE, NAME_RULE, MistakeError, is_pattern_name


class Upload:
    def __init__(self, name: str | None, words: list[str]) -> None:
        """`words` are WxH, perhaps a rule, and the first piece of RLE."""
        if name is not None and not is_pattern_name(name):
            raise MistakeError("name", "use " + NAME_RULE)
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
        if "!" in piece or sum(len(piece) for piece in self._pieces) > MAX_RLE:
            return Pattern(self._width, self._height, self._rule, "".join(self._pieces))
        if len(self._pieces) > 64:  # many short strings cost far more than their characters
            self._pieces = ["".join(self._pieces)]
        return None
