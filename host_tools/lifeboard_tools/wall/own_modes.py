"""Put a backup's own modes on a running wall.

They run as programs on this computer. So they never go through the wall's port, which any program
here can reach, but straight into a data folder that the user has named.
"""

from collections.abc import Callable
from pathlib import Path

from lifeboard.system.loading import OWN_MODES
from lifeboard_tools import atomic
from lifeboard_tools.device.client import Client
from lifeboard_tools.device.spare_copy import keep_beside
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.slot import Files
from lifeboard_tools.wall import disk


def restore(
    files: Files, wall: Client, url: str, folder: Path | None, report: Callable[[str], None]
) -> None:
    """Write the files that the wall at `url` lacks, and keep a copy of each that is replaced."""
    present = wall.own_mode_paths()
    changed = {
        path: data
        for path, data in files.items()
        if path not in present or wall.own_mode_file(path) != data
    }
    if not changed:
        return
    if folder is None:
        raise LifeboardError(
            f"Nothing was restored. The backup holds modes of your own ({', '.join(changed)}), "
            "and on a wall those run as programs on this computer. If you trust them, add "
            "--data DIR, with the folder that `lifeboard run` named when it started. "
            f"That is usually {disk.usual_folder()}."
        )
    modes = disk.of_running_wall(folder, url) / OWN_MODES
    try:
        for path in changed:
            _check_place(modes, path)
        for path, data in changed.items():
            (modes / path).parent.mkdir(parents=True, exist_ok=True)
            kept = keep_beside(modes / path, data)
            atomic.write(modes / path, data)
            if kept:
                report(f"Replaced {OWN_MODES}/{path} with the backup's. The old one is {kept}.")
    except OSError as error:
        raise LifeboardError(
            f"Cannot write the backup's modes in {modes}: {error.strerror}. "
            "Put that right, and restore again."
        ) from None


def _check_place(modes: Path, path: str) -> None:
    """Refuse a place that a folder has, or that a link would take out of `modes`."""
    place = modes / path
    if place.is_dir() or not place.parent.resolve().is_relative_to(modes.resolve()):
        raise LifeboardError(
            f"Nothing was restored, since a folder or a link is in the way of {place}. "
            "Move it, and restore again."
        )
