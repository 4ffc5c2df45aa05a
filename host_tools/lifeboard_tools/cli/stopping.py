"""How a command that runs until Ctrl-C comes to an end."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_HANG_UP = getattr(signal, "SIGHUP", None)  # the closing of the terminal. Windows has none.
_SIGNALS = [signal.SIGINT, signal.SIGTERM, *([_HANG_UP] if _HANG_UP else [])]
_OUTPUTS = (1, 2)  # the descriptors of stdout and stderr


class _Terminal:
    """The terminal that the command writes to, if there is one."""

    def __init__(self) -> None:
        self._outputs = [output for output in _OUTPUTS if os.isatty(output)]
        self.has_closed = False

    def check(self) -> None:
        """If it has closed, discard what is written to it from now on, which would raise."""
        for output in self._outputs:
            if not os.isatty(output):
                self.has_closed = True
                with open(os.devnull, "wb") as nowhere:
                    os.dup2(nowhere.fileno(), output)


@contextmanager
def until_stopped() -> Iterator[ExitStack]:
    """End the block quietly at the first signal. Later ones are ignored, so that it can tidy up.

    No signal cuts short the closing of the stack that this yields, however the block ended.
    If the terminal has closed, the command goes on to its end without it.
    """

    def ignore_signals() -> None:
        for number in before:
            signal.signal(number, signal.SIG_IGN)
        terminal.check()

    def stop(*_: object) -> None:
        ignore_signals()
        raise KeyboardInterrupt

    terminal = _Terminal()
    # One that is being ignored stays so, as `nohup` intends.
    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.getsignal(number) for number in heeded}
    try:
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            try:
                for number in before:
                    signal.signal(number, stop)
                yield stack
            finally:
                ignore_signals()
    except OSError:  # a write can find the terminal closed before the signal says so
        if not terminal.has_closed:
            raise
    finally:
        for number, handler in before.items():
            # A closed terminal hangs up twice: once through the shell, and once as the shell ends.
            if not (number == _HANG_UP and terminal.has_closed):
                signal.signal(number, handler)
