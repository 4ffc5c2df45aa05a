"""The wall's data folder, in which `board` is to the firmware what a Pico's flash would be.

board/lifeboard.data/   settings, patterns and the last fault, as on any board
board/modes/            the owner's own modes
board/...               the firmware, which is written afresh at each start
lock                    held while a wall runs
port                    the TCP port on which that wall serves the other commands
"""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import filelock
import platformdirs

from lifeboard.system.loading import OWN_MODES
from lifeboard_tools import slot
from lifeboard_tools.boards import Description
from lifeboard_tools.errors import LifeboardError


def usual_folder() -> Path:
    return platformdirs.user_data_path("lifeboard", appauthor=False)


@contextmanager
def open_disk(folder: Path, description: Description) -> Iterator[Path]:
    """Take a data folder for one wall alone, install the firmware, and yield the disk's root."""
    disk = folder.absolute() / "board"
    with ExitStack() as stack:
        try:
            (disk / OWN_MODES).mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(folder / "lock", timeout=0))
            _install(disk, description)
        except filelock.Timeout:
            raise LifeboardError(
                f"Another wall is running from {folder}. Stop it, or give this one its own --data."
            ) from None
        except OSError as error:
            raise LifeboardError(
                f"Cannot keep the wall's data in {folder}: {error.strerror}. "
                "Name another folder with --data."
            ) from None
        yield disk


def note_port(folder: Path, url: str) -> None:
    """Record where the wall that has this folder can be reached. It runs without that too."""
    with suppress(OSError):
        (folder / "port").write_text(str(urlsplit(url).port))


def of_running_wall(folder: Path, url: str) -> Path:
    """Return the disk's root, if this is the data folder of the wall that is running at `url`."""
    with suppress(OSError, ValueError):
        if int((folder / "port").read_text()) == urlsplit(url).port and _is_taken(folder):
            return folder.absolute() / "board"
    raise LifeboardError(
        f"{folder} is not the data folder of the wall at {url}. "
        "Give --data the folder that `lifeboard run` named when it started."
    )


def _is_taken(folder: Path) -> bool:
    try:
        with filelock.FileLock(folder / "lock", timeout=0):
            return False
    except filelock.Timeout:
        return True


def _install(disk: Path, description: Description) -> None:
    shutil.rmtree(disk / slot.SLOTS[0], ignore_errors=True)
    for name, data in slot.fresh_install(slot.build_loose_slot(description)).items():
        (disk / name).parent.mkdir(parents=True, exist_ok=True)
        (disk / name).write_bytes(data)
