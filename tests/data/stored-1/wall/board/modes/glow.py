"""An owner's mode that does nothing."""

from lifeboard.modes import Mode

MODE = Mode
