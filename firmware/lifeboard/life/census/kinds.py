"""The kinds of object that a census has found: their codes, names, speeds and numbers."""

import micropython
from micropython import const

from lifeboard.life.census.names import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lifeboard.life.census.apgcode import Apgcode
    from lifeboard.viper import ptr8

NOT_FOUND = const(-1)
_CODE_BYTES_PER_KIND = const(16)  # on average


@micropython.viper
def _find(text: ptr8, end: int, code: ptr8, length: int) -> int:
    """Return where the first `end` bytes of `text` have a code, or else NOT_FOUND."""
    for start in range(end - length + 1):
        at = 0
        while at < length and text[start + at] == code[at]:
            at += 1
        if at == length:
            return start
    return NOT_FOUND


@micropython.viper
def _append(text: ptr8, end: int, code: ptr8, length: int):  # type: ignore[no-untyped-def]
    for at in range(length):
        text[end + at] = code[at] & 0xFF


def common_factor(a: int, b: int) -> int:
    """Return the greatest number that divides both."""
    while b:
        a, b = b, a % b
    return a


class Kind:
    """One kind of object. It moves `far` cells one way, and `near` the other, in each period."""

    def __init__(self) -> None:
        self.count = self.period = self.population = self.far = self.near = 0
        self.code_at = 0  # in its Kinds' codes
        self.name_at = NOT_FOUND  # in NAMES

    def name(self) -> str | None:
        if self.name_at == NOT_FOUND:
            return None
        return NAMES[self.name_at : NAMES.find(b"\n", self.name_at)].decode()

    def speed(self) -> str | None:
        """As a fraction of a cell a generation, which is called c: c/4, 2c/5, or (2,1)c/6."""
        if not self.far:
            return None
        if 0 < self.near < self.far:
            return f"({self.far},{self.near})c/{self.period}"
        factor = common_factor(self.far, self.period)
        cells, generations = self.far // factor, self.period // factor
        return f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")


class Kinds:
    """Room for `most` kinds, of which the first `used` of `all` have been found.

    Only the constructor and the reports allocate.
    """

    def __init__(self, most: int, longest_code: int) -> None:
        self.all = [Kind() for _ in range(most)]
        self._codes = bytearray(_CODE_BYTES_PER_KIND * most + longest_code)
        self.clear(False)

    def clear(self, has_names: bool) -> None:
        """Forget them all. `has_names` says whether the rule is the one that NAMES is for."""
        self.used = self._codes_end = 0
        self._has_names = has_names

    def count(self, code: "Apgcode", period: int, population: int) -> int:
        """Count one object, and return the index of its kind, or NOT_FOUND if there is no room."""
        code_at = _find(self._codes, self._codes_end, code.best, code.best_length)
        index = 0
        while index < self.used and self.all[index].code_at != code_at:
            index += 1
        if index == self.used:
            if index == len(self.all) or self._codes_end + code.best_length > len(self._codes):
                return NOT_FOUND
            self._add(code, period, population)
        self.all[index].count += 1
        return index

    def apgcode(self, kind: Kind) -> str:
        shape = bytes(self._codes[kind.code_at : self._codes_end]).partition(b" ")[0].decode()
        if kind.far or kind.period > 1:
            return f"x{'q' if kind.far else 'p'}{kind.period}{shape}"
        return f"xs{kind.population}{shape}"

    def in_order(self) -> list[Kind]:
        """The commonest first."""
        return sorted(self.all[: self.used], key=lambda kind: (-kind.count, self.apgcode(kind)))

    def report(self) -> "list[dict[str, Any]]":
        """What the link's `status` and `lifeboard census` give."""
        return [
            {
                "apgcode": self.apgcode(kind),
                "name": kind.name(),
                "period": kind.period,
                "speed": kind.speed(),
                "count": kind.count,
            }
            for kind in self.in_order()
        ]

    def _add(self, code: "Apgcode", period: int, population: int) -> None:
        kind = self.all[self.used]
        self.used += 1
        kind.count, kind.period, kind.population = 0, period, population
        kind.far = max(abs(code.moved_x()), abs(code.moved_y()))
        kind.near = min(abs(code.moved_x()), abs(code.moved_y()))
        kind.name_at = self._name_of(code) if self._has_names else NOT_FOUND
        kind.code_at = self._codes_end
        _append(self._codes, kind.code_at, code.best, code.best_length)
        self._codes_end += code.best_length

    def _name_of(self, code: "Apgcode") -> int:
        at = _find(NAMES, len(NAMES), code.best, code.best_length)  # type: ignore[arg-type]
        return at if at == NOT_FOUND else at + code.best_length
