"""Start a mode that the owner wrote, or say why it will not start."""

import io
import os
import sys

from lifeboard import MistakeError
from lifeboard.modes import Context, Mode
from lifeboard.modules import OWN_MODES, load, unload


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
        return mode
    except Exception as error:  # its author needs to hear of it, and the panel must carry on
        raise MistakeError(file, f"it could not start{_line_in(file, error)}: {repr(error)}")
    finally:
        if sys.platform != "esp32":  # as in Stage._replace
            unload(OWN_MODES)  # the mode holds on to its code, for as long as it has the panel


def _line_in(file: str, error: Exception) -> str:
    trace = io.StringIO()
    sys.print_exception(error, trace)
    _, found, after = trace.getvalue().rpartition(f'{file}", line ')
    return ", at line " + after.split()[0].strip(",") if found else ""
