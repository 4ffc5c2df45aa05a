"""Find the saved patterns that a board has set aside, but that this version can read.

Firmware takes a pattern whose rule it does not know for a damaged one, and renames its file. So a
board that is flashed back to an earlier release, and then forward again, would be without it.
"""

from contextlib import suppress

from lifeboard.config import files
from lifeboard.life.pattern_limits import MAX_ALL_RLE, MAX_PATTERNS
from lifeboard_tools.device.backup_format import checked_pattern
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.patterns.wire import check_name
from lifeboard_tools.slot import Files

_PATTERN = ".pattern"

FOLDER = files.path("").rstrip("/")
ENDING = _PATTERN + files.DAMAGED


def sound_patterns(contents: Files) -> list[str]:
    """The names of those that can come back: each is sound, has a free name, and fits the store."""
    lengths = _rle_lengths(contents, _PATTERN)
    names = []
    for name, length in _rle_lengths(contents, ENDING).items():
        has_room = len(lengths) < MAX_PATTERNS and sum(lengths.values()) + length <= MAX_ALL_RLE
        if has_room and files.path(name + _PATTERN) not in contents:
            lengths[name] = length
            names.append(name)
    return names


def renames(names: list[str]) -> dict[str, str]:
    """The path of each of these patterns, by the path at which it is set aside."""
    return {files.path(name + ENDING): files.path(name + _PATTERN) for name in names}


def _rle_lengths(contents: Files, ending: str) -> dict[str, int]:
    """The length of each sound pattern whose file has this ending, by its name."""
    lengths = {}
    for path in sorted(path for path in contents if path.endswith(ending)):
        name = path.removeprefix(files.path("")).removesuffix(ending)
        with suppress(LifeboardError, ValueError, KeyError, TypeError, RecursionError):
            values = files.parse(contents[path])
            lengths[check_name(name)] = len(checked_pattern(name, values).rle)
    return lengths
