"""Take a panel's backup, and write and read its file. backup_format.py says what that holds."""

import json
import os
from pathlib import Path

from lifeboard.config import settings
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools import atomic
from lifeboard_tools.device import backup_format, mode_files, titles
from lifeboard_tools.device.backup_format import Backup
from lifeboard_tools.device.calls.basics import ShortOfMemoryError
from lifeboard_tools.device.client import Client, Saved
from lifeboard_tools.device.printable import printable
from lifeboard_tools.device.spare_copy import keep_beside
from lifeboard_tools.errors import LifeboardError

_MAX_BYTES = 2 << 20  # the largest description, and as much again for the rest


def take(panel: Client) -> tuple[Backup, list[str]]:
    """Read a panel's backup. Return it with the notices that say why it may not hold everything.

    A stored setting that no board could use, such as one from a later version, would make
    `restore` refuse the file. It is left out, provided that the board has a notice about it too.
    """
    description = panel.description()
    saved = {name: panel.saved_pattern(name) for name in panel.saved_names()}
    stored = panel.stored_settings()
    notices = panel.status()["notices"]
    left_out = [
        key
        for key, value in stored.items()
        if not _is_setting(key, value) and any(key in notice for notice in notices)
    ]
    kept = {key: value for key, value in stored.items() if key not in left_out}
    notices += [f"The backup leaves out the stored setting {key}." for key in left_out]
    try:
        title_of, unfit_titles = _titles(panel.saved())
        playlist = panel.playlist() if panel.knows("playlist") else []
        modes, unfit_files = mode_files.read(panel) if panel.knows("modes") else ({}, [])
    except ShortOfMemoryError:
        shortfall = (
            "The board had too little memory to list any titles, playlist or modes of your own, so "
            "the backup has none. Switch it off and on, and back it up again."
        )
        return Backup(description, kept, saved), [*notices, shortfall]
    taken = Backup(description, kept, saved, title_of, playlist, modes)
    return taken, notices + unfit_titles + unfit_files


def _titles(listed: list[Saved]) -> tuple[dict[str, str], list[str]]:
    """The titles that `restore` would take, and a notice for each other."""
    title_of, notices = {}, []
    for one in listed:
        try:
            if one.title:
                title_of[one.name] = titles.check(one.title)
        except LifeboardError as error:
            notices.append(f"The backup leaves out the title of the pattern {one.name}. {error}")
    return title_of, notices


def _is_setting(key: str, value: object) -> bool:
    try:
        settings.check(key, value, settings.MAX_SPEED)
    except MistakeError:
        return False
    return True


def write(backup: Backup, path: Path, keep_previous: bool = False) -> Path | None:
    """Check a backup, then replace the file in one step, so that any failure leaves it whole.

    Return where the previous file is kept, if it is.
    """
    data = encoded(backup)
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise LifeboardError(f"{path} is not an ordinary file. Name one, such as panel.json.")
        if target.exists() and not _may_replace(target):
            raise LifeboardError(f"{path} holds something other than a backup. Name another file.")
        kept = keep_beside(target, data) if keep_previous else None
        atomic.write(target, data)
    except OSError as error:
        raise LifeboardError(
            f"Cannot write {path}: {error.strerror}. Choose another place for the backup."
        ) from None
    return kept


def encoded(backup: Backup) -> bytes:
    """The bytes of a backup's file, once they have passed every check that `read` makes."""
    content = backup_format.content_of(backup)
    data = f"{json.dumps(content, indent=2, sort_keys=True)}\n".encode()
    try:
        backup_format.checked(json.loads(data[:_MAX_BYTES]))
    except (LifeboardError, ValueError) as mistake:
        raise LifeboardError(
            "No file was written, since `restore` would refuse what the board sent. Try again, "
            f"and if the same comes back, change or delete this on the board:\n{mistake}"
        ) from None
    return data


def _may_replace(target: Path) -> bool:
    """`backup wall.toml` is an easy slip. An empty file has nothing to lose."""
    with target.open("rb") as file:
        start = file.read(_MAX_BYTES)
    return not start or (b'"description"' in start and b'"patterns"' in start)


def read(path: Path) -> Backup:
    """Open a backup, and check all of it."""
    remedy = "Give a file that `lifeboard backup` wrote."
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_MAX_BYTES))
    except OSError as error:
        raise LifeboardError(f"Cannot read {path}: {error.strerror}. {remedy}") from None
    except (ValueError, RecursionError):
        raise LifeboardError(f"{path} is not JSON, or is cut short. {remedy}") from None
    version = content.get("format") if isinstance(content, dict) else None
    if type(version) is not int or version < 1:
        raise LifeboardError(f"{path} is not a backup, as it has no format number. {remedy}")
    if version > backup_format.LATEST:
        raise LifeboardError(f"{path} is from a later Lifeboard. Upgrade this one.")
    try:
        return backup_format.checked(content)
    except (LifeboardError, MistakeError) as mistake:
        raise LifeboardError(f"{path}: {printable(str(mistake))}") from None
