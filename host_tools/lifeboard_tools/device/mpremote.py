"""Run the real mpremote. Its Python API is declared unstable, so it is a subprocess."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

from lifeboard_tools.device.advice import POWER_CYCLE
from lifeboard_tools.device.ports import check_port
from lifeboard_tools.errors import LifeboardError


class NoPromptError(LifeboardError):
    """The port opened, but MicroPython's REPL did not answer on it."""


def patience_s(port: str) -> float:
    """How long a board may be silent at work. On a socket it may be an emulator, and slow."""
    return 180 if port.startswith("socket://") else 30


def run(
    port: str,
    *arguments: str,
    timeout_s: float,
    on_line: Callable[[str], None] = lambda line: None,
    folder: Path | None = None,
) -> str:
    """Run mpremote's commands, from `folder`, and return what they print.

    `timeout_s` counts from the last line printed, so slow work may go on while it shows progress.
    """
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "mpremote", "connect", f"port:{port}", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
        errors="replace",
    ) as process:
        # A thread, because Windows cannot wait on a pipe with a time-out.
        lines: Queue[str] = Queue()
        reader = Thread(target=_forward, args=(process.stdout, lines), daemon=True)
        reader.start()
        output = ""
        try:
            while line := lines.get(timeout=timeout_s):
                output += line
                on_line(line.rstrip())
            process.wait(timeout_s)
        except (Empty, subprocess.TimeoutExpired):
            raise LifeboardError(
                f"The board at {port} was silent for {timeout_s:g} s. {POWER_CYCLE}, and retry."
            ) from None
        finally:
            process.kill()
            reader.join()
    if process.returncode:
        raise _explain(port, output)
    return output


def _forward(stream: Iterable[str], lines: Queue[str]) -> None:
    """Put each line of mpremote's output on a queue, and then an empty one for its end."""
    for line in stream:
        lines.put(line)
    lines.put("")


def _explain(port: str, output: str) -> LifeboardError:
    """The error for a run of mpremote that failed."""
    if "failed to access" in output:
        check_port(port)  # mpremote does not say why, and this does
    if "could not enter raw repl" in output:
        return NoPromptError(
            f"MicroPython does not answer at {port}. Close any other program that uses the port. "
            f"{POWER_CYCLE}, and retry."
        )
    last = (output.strip() or "no message").splitlines()[-1][:200].rstrip(".")
    if "ENOSPC" in last or "No space left" in last or last == "OSError: 28":
        return LifeboardError(
            "The board's disk is full. List its files with `mpremote tree`, remove some with "
            "`mpremote rm`, and try again."
        )
    if last.startswith("ImportError: no module named 'lifeboard."):
        return LifeboardError(
            f"The panel's firmware is not of this version ({last}). "
            "Update it with `lifeboard flash`, which keeps the settings and patterns."
        )
    return LifeboardError(
        f"mpremote failed at {port} ({last}). Check the USB cable, and try again."
    )
