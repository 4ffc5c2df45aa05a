"""Ask a board what it is and what it holds, changing nothing."""

import ast
import json
from dataclasses import dataclass, field
from pathlib import Path

from lifeboard.system.loading import OWN_MODES
from lifeboard_tools.boards import Description
from lifeboard_tools.device import mpremote, set_aside
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.slot import DESCRIPTION, MAIN, POINTER, RECOVERY, SLOTS

INSTALLER = Path(__file__).parent / "on_board" / "installer.py"
_STOP_WATCHDOG = INSTALLER.with_name("stop_watchdog.py")


@dataclass(frozen=True)
class Stored:
    """A file on the board, known by its size and SHA-256."""

    size: int
    digest: str


@dataclass
class Survey:
    """What a board said of its chip, its MicroPython and its disk."""

    machine: str = ""
    version: tuple[int, ...] = ()
    mpy: int | None = None
    heap_bytes: int = 0
    flash_mb: int | None = None  # known only of an RP2 board, and only if it is 1 or 2
    block_bytes: int = 0
    free_blocks: int = 0
    # Only the slots, the pointer and trial, main.py, its backups and recovery, and the own modes.
    folders: set[str] = field(default_factory=set)
    files: dict[str, Stored] = field(default_factory=dict)
    # The pointer and the descriptions, and the stored files too if a pattern is set aside.
    contents: dict[str, bytes] = field(default_factory=dict)

    @property
    def live_slot(self) -> str | None:
        named = self.contents.get(POINTER, b"").decode(errors="replace").strip()
        return named if named in SLOTS else None

    def description(self, chip: str | None = None) -> Description:
        """The board's own, with `chip` in place of the one that it names."""
        remedy = "Give one with --board: a TOML file, or a preset from `lifeboard boards`."
        path = f"{self.live_slot}/{DESCRIPTION}"
        if path not in self.files:
            raise LifeboardError(f"This board has no description yet. {remedy}")
        try:
            values = json.loads(self.contents.get(path, b""))
        except ValueError:
            values = None
        if not isinstance(values, dict):
            raise LifeboardError(f"The description on this board is damaged. {remedy}")
        if chip:
            values["chip"] = chip
        try:
            return Description.of(values, "The description on this board will not do")
        except LifeboardError as error:
            raise LifeboardError(f"{error}\n{remedy}") from None


def take(port: str) -> Survey:
    """This stops the panel, and leaves the board at its REPL."""
    wanted = (POINTER, *(f"{slot}/{DESCRIPTION}" for slot in SLOTS))
    call = f"survey({(*SLOTS, POINTER, MAIN, RECOVERY, OWN_MODES)!r}, {wanted!r})"
    call += f"; quote_folder_with({set_aside.FOLDER!r}, {set_aside.ENDING!r})"
    # `resume` puts off mpremote's soft reset, which a short watchdog might not wait for.
    arguments = ["resume", "+", "run", str(_STOP_WATCHDOG), "+", "soft-reset", "+"]
    arguments += ["run", str(INSTALLER), "+", "exec", call]
    output = mpremote.run(port, *arguments, timeout_s=mpremote.patience_s(port))
    try:
        return _read(output)
    except (SyntaxError, ValueError):
        raise LifeboardError(
            f"The answer from {port} was garbled. "
            "Close any other program that has the port open, and try again."
        ) from None


def _read(output: str) -> Survey:
    survey = Survey()
    for line in output.split("\n"):
        if not line.startswith("fact "):
            continue
        match ast.literal_eval(line.removeprefix("fact ")):
            case "system", machine, version, mpy:
                survey.machine, survey.version, survey.mpy = machine, version, mpy
            case "heap", heap_bytes:
                survey.heap_bytes = heap_bytes
            case "flash", megabytes:
                survey.flash_mb = megabytes
            case "disk", block_bytes, free_blocks:
                survey.block_bytes, survey.free_blocks = block_bytes, free_blocks
            case "folder", path:
                survey.folders.add(path)
            case "file", path, size, digest:
                survey.files[path] = Stored(size, digest)
            case "content", path, chunk:
                survey.contents[path] = survey.contents.get(path, b"") + chunk
    if not (survey.version and survey.block_bytes):
        raise ValueError("some facts are missing")
    return survey
