"""Start a mode that the owner wrote, or say why it will not start."""

import io
import os
import sys

from lifeboard import MistakeError
from lifeboard.modes import Context, Mode
from lifeboard.modules import OWN_MODES, load, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def make(file: str, context: Context) -> Mode:
    path = f"{OWN_MODES}/{file}"
    try:
        os.stat(path)
    except OSError:
        remedy = f"Copy it there with: mpremote cp -r {OWN_MODES} : + reset"
        raise MistakeError(file, f"the board has no {path}. {remedy}")
    try:
        mode = load(f"{OWN_MODES}.{file[:-3]}").MODE(context)
        if not isinstance(mode, Mode):
            raise TypeError("MODE must be a subclass of lifeboard.modes.Mode")
        if not isinstance(mode.palette, (bytes, bytearray)):
            raise TypeError("palette must be bytes, as in bytes((0, 0, 0, 255, 0, 0))")
    except Exception as error:  # its author needs to hear of it, and the panel must carry on
        raise MistakeError(file, "it could not start" + _cause(file, error))
    finally:
        if sys.platform != "esp32":  # as in Stage._replace
            unload(OWN_MODES)  # the mode holds on to its code, for as long as it has the panel
    _guard_status(mode, file)
    return mode


def _guard_status(mode: "Any", file: str) -> None:
    """Asking what is wrong with a panel must never be what crashes it."""
    status = mode.status

    def guarded() -> "Any":
        try:
            values = status()
            if not (isinstance(values, dict) and _is_plain(list(values.values()))):
                raise TypeError("give a dict of numbers, text and lists")
            return {str(key): value for key, value in values.items()}
        except Exception as error:
            return {"status_failed": f"{file} gave no plain values{_cause(file, error)}"}

    mode.status = guarded


def _is_plain(value: object) -> bool:
    """MicroPython would write anything else as JSON too, which no host could read."""
    if isinstance(value, (list, tuple)):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, (bool, int, float, str))


def _cause(file: str, error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    _, found, after = trace.getvalue().rpartition(f'{file}", line ')
    line = ", at line " + after.split()[0].strip(",") if found else ""
    return f"{line}: {repr(error)}"
