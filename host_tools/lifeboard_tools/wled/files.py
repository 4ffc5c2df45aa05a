"""Tells WLED's cfg.json, ledmap.json and 2d-gaps.json apart by their contents, and reads them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lifeboard.system.mistakes import shown
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.text import decode
from lifeboard_tools.wled import menus
from lifeboard_tools.wled.config import Config, read_config
from lifeboard_tools.wled.documents import Fields, parse, whole_number

_MAX_BYTES = 1 << 20  # the ledmap of WLED's largest matrix takes a tenth of this
_GET_THE_CONFIG = f'To get cfg.json, press "Backup configuration" in WLED, {menus.BACKUP}.'

# WLED's other files, each by a key that gives it away.
_OTHER_FILES = {
    "0": "WLED's presets (presets.json), which say nothing of the hardware",
    "1": "WLED's presets (presets.json), which say nothing of the hardware",
    "palette": "one of WLED's colour palettes",
    "seg": "WLED's present state",
    "state": "WLED's present state",
    "leds": "WLED's information about itself",
    "ota": "WLED's passwords (wsec.json)",
}


@dataclass(frozen=True)
class Ledmap:
    """A ledmap.json: each cell's pixel, row by row. A side that the file leaves out is 0."""

    pixels: list[int]
    width: int
    height: int


def read_bytes(path: Path) -> bytes:
    """Return a file's contents, unless it is too large to be one of WLED's."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise LifeboardError(_why_unread(path, error)) from None
    if len(data) > _MAX_BYTES:
        raise LifeboardError(
            f"{path} is over 1 MiB, too large to be WLED's cfg.json, ledmap.json or 2d-gaps.json."
        )
    return data


def _why_unread(path: Path, error: OSError) -> str:
    """Say why a file cannot be read, and where the one that was meant may be."""
    if str(path).lower().startswith(("http:", "https:", "wled:")):
        return f"--from-wled takes a file, not an address. {_GET_THE_CONFIG}"
    problem = f"Cannot read {path}: {error.strerror}."
    is_config_missing = isinstance(error, FileNotFoundError) and "cfg" in path.name
    # WLED's page saves cfg.json under this name, and adds the device's own if it has one.
    if is_config_missing and (backups := sorted(path.parent.glob("wled_cfg*.json"))):
        return f"{problem} Did you mean {' or '.join(map(str, backups))}?"
    return f"{problem} Give the path of a file that you saved from WLED, such as wled_cfg.json."


def _numbers(name: str, values: Any, example: str) -> list[int]:
    """Check that the `values` of a ledmap or a gap file are a flat list of whole numbers."""
    remedy = f"WLED takes one flat list of whole numbers, row after row, such as {example}."
    if not isinstance(values, list) or not values:
        raise LifeboardError(f"{name} lists no cells. {remedy}")
    numbers = []
    for index, value in enumerate(values):
        if (number := whole_number(value)) is None:
            found = "null" if value is None else shown(value)
            raise LifeboardError(f"{name}: entry {index + 1} is {found}. {remedy}")
        numbers.append(number)
    return numbers


def _read_ledmap(name: str, document: dict[str, Any]) -> Ledmap:
    for key in document:
        if key != (meant := key.strip().lower()) and meant in ("width", "height"):
            raise LifeboardError(f'{name} has a key that WLED ignores. Write "{key}" as "{meant}".')
    fields = Fields(name, document)
    pixels = _numbers(name, document["map"], '{"map":[0,1,-1,2]}')
    return Ledmap(pixels, fields.number("width", 0), fields.number("height", 0))


def _read_gaps(name: str, document: list[Any]) -> list[int]:
    gaps = _numbers(name, document, "[1,1,0,-1]")
    if len({gap for gap in gaps if gap > 1}) > 1:
        raise LifeboardError(
            f"{name} is a bare list, like 2d-gaps.json, but has other numbers than -1, 0 and 1. "
            'If it is a ledmap, write it as {"map":[...]}.'
        )
    return gaps


class Files:
    """At most one of each of the three files."""

    def __init__(self) -> None:
        self.config: Config | None = None
        self.ledmap: Ledmap | None = None
        self.gaps: list[int] | None = None  # per cell: 1 is an LED, 0 an unused one, and -1 none
        self._names: dict[str, str] = {}  # by what WLED calls each file

    @property
    def names(self) -> list[str]:
        """What WLED calls the files that have been added."""
        return sorted(self._names)

    def add(self, name: str, data: bytes) -> None:
        """Read one file. Its `name` is only for messages."""
        document = parse(name, decode(data))
        keys = document if isinstance(document, dict) else {}
        if isinstance(document, list):
            self._claim("2d-gaps.json", name)
            self.gaps = _read_gaps(name, document)
        elif "hw" in keys:
            self._claim("cfg.json", name)
            self.config = read_config(name, Fields(name, document))
        elif "map" in keys:
            self._claim("ledmap.json", name)
            self.ledmap = _read_ledmap(name, document)
        else:
            known = (what for key, what in _OTHER_FILES.items() if key in keys)
            what = next(known, 'JSON with neither a cfg.json\'s "hw" nor a ledmap\'s "map"')
            raise LifeboardError(
                f"{name} holds {what}. Give only WLED's cfg.json, ledmap.json or 2d-gaps.json. "
                f"{_GET_THE_CONFIG}"
            )

    def _claim(self, kind: str, name: str) -> None:
        if kind in self._names:
            raise LifeboardError(
                f"{self._names[kind]} and {name} are each a {kind}. Give only the one in use."
            )
        self._names[kind] = name
