"""From a board in any state to a panel that runs this firmware."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lifeboard import VERSION
from lifeboard.board.chips import CHIPS
from lifeboard.startup import trial
from lifeboard_tools import slot
from lifeboard_tools.boards import Description
from lifeboard_tools.device import mpremote, plan, ports, progress, reach, target, update
from lifeboard_tools.device.link import SerialLink
from lifeboard_tools.device.survey import Survey
from lifeboard_tools.device.walls import refuse_a_wall
from lifeboard_tools.errors import LifeboardError


@dataclass(frozen=True)
class Flashed:
    """What was done to a board, and what it then said of itself."""

    port: str  # which a reset may have changed
    plan: plan.Plan
    status: dict[str, Any]


def flash(
    port: str | None,
    description: Description | None,
    uf2: Path | None = None,
    on_description: Callable[[Description], None] = lambda description: None,
    chip: str | None = None,
    allow_erase: bool = False,
    own_modes: slot.Files | None = None,
) -> Flashed:
    """Install or update the firmware. With no `description`, the board keeps its own.

    `chip` overrides the description's. `on_description` hears which description is used, before
    the board gets it. `allow_erase` lets an ESP32 be given MicroPython without a question.
    `own_modes` are further files to write, by their paths on the board.
    """
    refuse_a_wall(port)
    if description:
        description.on_a_chip()
    if description and chip:
        description = target.for_chip(description, chip)
    port, chip = reach.find(port, description, chip, uf2)
    if description and chip:
        description = target.for_chip(description, chip)
    port, found = _survey(port, description.board.chip if description else chip, allow_erase)
    name = ports.lasting_name(port)
    with _restarting_on_failure(port):
        description = target.fit(found, description or found.description(chip))
        arch = target.architecture(found.mpy)
        if arch is None:
            progress.say(
                "This board gets the source, which is slower to copy and to start: it is "
                "simulated, or this computer has no mpy-cross that suits its MicroPython."
            )
        steps = plan.make(found, slot.build_slot(description, arch), own_modes)
        on_description(description)
        if steps.changes_anything:
            _apply(port, steps)
            for path in steps.replaced_modes:
                progress.say(f"Replaced the board's {path} with the backup's.")
            for pattern in steps.returned_patterns:
                progress.say(f"Brought back the pattern {pattern}, which had been set aside.")
        else:
            _reset(port)
    progress.say("Waiting for the panel to start")
    port, status = _confirm(name, steps.slot, found.live_slot)
    return Flashed(port, steps, status)


def reach_micropython(port: str | None) -> tuple[str, str]:
    """Find the board, and give it MicroPython if it has none. Return its port and its chip.

    The chip is a description's word for it. A panel that was running still is.
    """
    refuse_a_wall(port)
    if port in (None, "auto"):
        reach.wait_for_a_board()
    port, stated = reach.find(port, None, None, None, likely_blank=True)
    if chip := _chip_of_running_panel(port):
        return port, target.refined(chip, stated)
    port, found = _survey(port, stated, allow_erase=False)
    name = ports.lasting_name(port)
    with _restarting_on_failure(port):
        chip = target.refined(target.attached_chip(found), stated)
    if slot.MAIN in found.files:  # a program, which the survey has stopped
        _reset(port)
        port = reach.once_restarted(partial(reach.usable, name))
    return port, chip


def _chip_of_running_panel(port: str) -> str | None:
    """Ask over the link, which disturbs nothing. None if no panel answers at once."""
    with suppress(LifeboardError), SerialLink(port, mpremote.patience_s(port) / 10) as link:
        chip = link.request("status").values.get("chip")
        return chip if chip in CHIPS else None
    return None


def _survey(port: str, chip: str | None, allow_erase: bool) -> tuple[str, Survey]:
    """Stop the board and list what it holds, once it has a MicroPython that will do.

    `chip` is what it is said to be. Also returns its port, which a new MicroPython may change.
    """
    try:
        with _restarting_on_failure(port):
            try:
                return port, _checked_survey(port, chip)
            except target.UnfitOnEsp32Error as error:
                port = reach.install_on_esp32(port, error.chip, str(error), allow_erase)
    except reach.MissingOnEsp32Error as error:
        port = reach.install_on_esp32(port, chip, str(error), allow_erase)
    try:
        with _restarting_on_failure(port):
            return port, _checked_survey(port, chip)
    except reach.NoMicroPythonError:
        raise LifeboardError(
            f"MicroPython is installed, but does not answer at {port}. Press the board's RESET "
            "(or EN) button, without holding BOOT. Then run this command again."
        ) from None


def _checked_survey(port: str, chip: str | None) -> Survey:
    found = reach.look(port, chip)
    target.check_micropython(found, chip)
    return found


def _apply(port: str, steps: plan.Plan) -> None:
    try:
        update.apply(port, steps)
    except LifeboardError as error:
        raise LifeboardError(
            f"{error}\nNothing is lost: the board switches over only to a whole, verified copy."
        ) from None


def _reset(port: str) -> None:
    # mpremote's reset imports `time` and `machine`, for which an owner's files must not stand in.
    hide_files = "import sys; sys.path[:] = ['.frozen']"
    mpremote.run(port, "exec", hide_files, "+", "reset", timeout_s=mpremote.patience_s(port))


@contextmanager
def _restarting_on_failure(port: str) -> Iterator[None]:
    """The survey stops the panel, and neither a refusal nor Ctrl-C may leave it dark."""
    try:
        yield
    except reach.NoMicroPythonError:
        raise
    except LifeboardError as error:
        if _restarted(port):
            raise
        raise LifeboardError(f"{error}\n{_how_to_start(port)}") from None
    except KeyboardInterrupt:
        progress.say("Interrupted. Starting the panel again")
        outcome = "The board has been restarted." if _restarted(port) else _how_to_start(port)
        raise LifeboardError(
            f"The command was interrupted, and nothing is lost. {outcome} "
            "To finish the job, run this command again."
        ) from None


def _restarted(port: str) -> bool:
    """Try to reset the board, and return whether that worked."""
    try:
        _reset(port)
    except (LifeboardError, KeyboardInterrupt):
        return False
    return True


def _how_to_start(port: str) -> str:
    return f"The panel may be stopped. To start it, run `mpremote connect {port} reset`."


def _confirm(name: str, new_slot: str, old_slot: str | None) -> tuple[str, dict[str, Any]]:
    """Return the board's port and status, once the new slot runs and has passed any trial."""
    # An update that hangs has three tries, each ended by the watchdog.
    tries_s = mpremote.patience_s(name)
    try:
        port, status = reach.once_restarted(partial(_status_after_trial, name), tries_s)
    except LifeboardError as error:
        raise LifeboardError(f"Lifeboard is on the board, but did not answer. {error}") from None
    except KeyboardInterrupt:
        raise LifeboardError(
            "Interrupted, but all is written. The board starts the new firmware by itself, or goes "
            "back to the old if that fails. `lifeboard status` shows which."
        ) from None
    fault = (status.get("last_fault") or "").strip()
    if status.get("slot") == old_slot != new_slot:
        raise LifeboardError(
            "The update failed, and the board has kept the firmware and description that it had. "
            f"Its last fault is:\n{fault or 'none'}"
        )
    if status.get("state") != "running":
        raise LifeboardError(
            f"Lifeboard is on the board, but its state is: {status.get('state')}. "
            + " ".join(status.get("notices", []))
            + (f"\nIts last fault is:\n{fault}" if fault else "")
        )
    if (status.get("slot"), status.get("version")) != (new_slot, VERSION):
        raise LifeboardError(
            f"Lifeboard {VERSION} is in {new_slot}, but {status.get('version')} answers from "
            f"{status.get('slot')}. Look for a boot.py that starts it, with `mpremote ls`."
        )
    return port, status


def _status_after_trial(name: str) -> tuple[str, dict[str, Any]]:
    """Wait until no update is on trial, and return the board's port and status."""
    port = ports.find_port(name)
    deadline = time.monotonic() + mpremote.patience_s(port)
    # One link throughout, since opening an ESP32's port may restart it, and so its trial.
    with SerialLink(port) as link:
        while trial.NOTICE in (status := link.request("status").values).get("notices", []):
            if time.monotonic() > deadline:
                raise LifeboardError("The update is still on trial. See `lifeboard status`.")
            time.sleep(reach.POLL_S)
    return port, status
