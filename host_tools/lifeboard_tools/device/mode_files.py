"""The files of an owner's own modes, as a backup holds them: by their paths within `modes/`."""

import re
from pathlib import PurePosixPath

from lifeboard.system.loading import OWN_MODES
from lifeboard_tools.device import progress
from lifeboard_tools.device.calls.own_modes import OwnModeCalls
from lifeboard_tools.device.printable import is_printable
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.slot import Files

MAX_FILES = 64
MAX_BYTES = 128 * 1024  # of all the files together
LIMIT = f"A backup holds up to {MAX_FILES} files of modes, with {MAX_BYTES // 1024} KB in all."

_MAX_PATH = 60  # bytes. Percent-encoded, that still fits one request.
# What Windows would take for a folder, a drive or a device, or would respell. `.` and `..` match.
_UNSAFE_PART = re.compile(
    r'|.*[\\:*?"<>|].*|.*[. ]|(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?',
    re.IGNORECASE,
)


def check(files: Files) -> None:
    """Raise LifeboardError unless any computer or board could hold these files in the folder."""
    if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_BYTES:
        raise LifeboardError(LIMIT)
    places: set[str] = set()
    for path in files:
        _check_path(path)
        places.update(str(folder).casefold() for folder in PurePosixPath(path).parents)
    for path in files:
        if path.casefold() in places:
            raise LifeboardError(f"{path!r} has the same name as another file or a folder.")
        places.add(path.casefold())


def _check_path(path: str) -> None:
    unsafe = not is_printable(path) or any(map(_UNSAFE_PART.fullmatch, path.split("/")))
    if unsafe or len(path.encode()) > _MAX_PATH:
        raise LifeboardError(
            f"{path[:_MAX_PATH]!r} will not do as a path within {OWN_MODES}/. Use a plain name "
            f"of up to {_MAX_PATH} letters, such as rain.py or art/drop.bin."
        )


def read(panel: OwnModeCalls) -> tuple[Files, list[str]]:
    """Read a panel's files, and return those that a backup can hold, and a notice for each other.

    The modes themselves come first, so that it is their data that is left out for want of room.
    """
    files: Files = {}
    notices = []
    for path in sorted(panel.own_mode_paths(), key=lambda path: not path.endswith(".py")):
        try:
            check(files | {path: b""})
        except LifeboardError as objection:
            notices.append(_left_out(path, objection))
            continue
        progress.say(f"Reading {OWN_MODES}/{path}")
        with_this = files | {path: panel.own_mode_file(path)}
        try:
            check(with_this)
            files = with_this
        except LifeboardError as objection:
            notices.append(_left_out(path, objection))
    return files, notices


def _left_out(path: str, objection: LifeboardError) -> str:
    return f"The backup leaves out {f'{OWN_MODES}/{path}'!r}. {objection}"


def on_disk(files: Files) -> Files:
    """The same files, by their paths from the top of a board's disk."""
    return {f"{OWN_MODES}/{path}": data for path, data in files.items()}
