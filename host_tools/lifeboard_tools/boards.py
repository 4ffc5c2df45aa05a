"""Board descriptions on the host: the presets, and users' TOML files."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lifeboard.board import Board, validate
from lifeboard.board.chips import PC
from lifeboard.config.settings import MAX_SPEED
from lifeboard.system.mistakes import MistakeError, suggest
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.kit import sizes
from lifeboard_tools.resources import PRESETS
from lifeboard_tools.text import decode

DEFAULT = "pingpong12"
_MAX_BYTES = 1 << 20  # a 256x256 map takes under half of this


@dataclass(frozen=True)
class Description:
    """A board description that has passed the firmware's validator."""

    values: dict[str, Any]  # as written, and as the board gets them
    board: Board  # as understood
    sizes: sizes.Sizes  # what only the kit needs

    @classmethod
    def of(cls, values: dict[str, Any], origin: str = "board description") -> "Description":
        """Validate a description's values. A mistake is reported as being in `origin`."""
        try:
            board = validate(values)
            return cls(values, board, sizes.read(values, board))
        except MistakeError as mistake:
            raise LifeboardError(f"{origin}: {mistake}") from None

    def on_a_chip(self) -> "Description":
        """Return itself, unless it is for a PC, which cannot be flashed, wired or simulated."""
        if self.board.chip == PC:
            raise LifeboardError(
                f"{self.board.name} has the chip `{PC}`, which is only for `lifeboard run`. "
                "For a board, give a description with its chip and pins."
            )
        return self

    def with_defaults(self, settings: dict[str, Any]) -> "Description":
        """Return a copy with these settings among its defaults."""
        defaults = self.values.get("defaults", {}) | settings
        return self.of(self.values | {"defaults": defaults}, "settings")

    def without_speed_limit(self) -> "Description":
        """Return a copy that may run at any speed. It is for a panel that nobody watches."""
        return self.of(self.values | {"grid": self.values["grid"] | {"max_speed": MAX_SPEED}})

    def with_own_mode(self, file: str) -> "Description":
        """Return a copy that starts in the owner's mode file, and has it among its modes."""
        if not file.endswith(".py"):
            raise LifeboardError(f"{file} is not a mode. Name a Python file, such as rain.py.")
        others = [name for name in self.board.defaults["modes"] if name != file]
        return self.with_defaults({"mode": file, "modes": [*others, file]})


def presets() -> dict[str, Path]:
    """Return the file of each preset, by its name."""
    return {path.stem: path for path in sorted(PRESETS.glob("*.toml"))}


def _read_text(source: str | Path) -> str:
    """Return the text of the preset of that name or, failing that, of the file."""
    known = presets()
    path = known.get(str(source).lower(), Path(source))
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise LifeboardError(f"{source} is over 1 MiB, too large to be a board description.")
        return decode(data)
    except FileNotFoundError:
        raise LifeboardError(
            f"{source} is neither a file nor a preset. {suggest(str(source), known)}"
        ) from None
    except OSError as error:
        raise LifeboardError(f"Cannot read {source}: {error.strerror}.") from None


def read_values(source: str | Path) -> dict[str, Any]:
    """Read a preset, by name, or a TOML file, without checking what it describes."""
    text = _read_text(source)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if text.lstrip().startswith("{"):
            raise LifeboardError(
                f"{source} is JSON, and a description is TOML. If it is WLED's, convert it with "
                "`lifeboard boards --from-wled`. If it is a backup, give it to `restore`, or to "
                "`image` with --backup."
            ) from None
        at = re.search(r"line (\d+)", str(error))
        line = f"\n    {text.split(chr(10))[int(at[1]) - 1].strip()[:100]!r}" if at else ""
        raise LifeboardError(
            f"{source} is not valid TOML: {error}{line}\n"
            'Write each key once, as key = 12, key = true or key = "word" (with straight quotes).'
        ) from None
    except ValueError:
        raise LifeboardError(f"{source} has a number too long to read. Shorten it.") from None
    except RecursionError:
        raise LifeboardError(f"{source} nests brackets too deeply. Use at most two.") from None
    if "\N{REPLACEMENT CHARACTER}" in str(values.get("name")):
        raise LifeboardError(f"{source}: name: it is not UTF-8 text. Save the file again as UTF-8.")
    return values


def load(source: str | Path) -> Description:
    """Read the description of a board with a chip and pins, from a preset or a TOML file."""
    return Description.of(read_values(source), str(source)).on_a_chip()
