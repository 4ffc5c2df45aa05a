"""Keep a copy of a file on this computer that is about to be replaced."""

import os
from itertools import count
from pathlib import Path

from lifeboard_tools import atomic


def keep_beside(target: Path, data: bytes) -> Path | None:
    """Copy what `data` is about to replace, if it differs, and return where the copy is.

    An earlier copy may be the best, so it stays too.
    """
    if not target.exists() or (previous := target.read_bytes()) == data:
        return None
    names = (target.with_name(f"{target.name}.bak{n if n > 1 else ''}") for n in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    atomic.write(kept, previous)
    return kept
