"""What goes on a board: main.py, a slot of firmware, and the pointer that joins them."""

import json
import subprocess
from binascii import crc32
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lifeboard.startup.trial import POINTER as POINTER
from lifeboard.system.packs import LARGE_FOLDERS
from lifeboard_tools.boards import Description
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.names_first import put_names_first
from lifeboard_tools.resources import FIRMWARE_PACKAGE, MAIN_PY, RECOVERY_PY
from lifeboard_tools.stripping import strip, with_narrow_indents, without_const_import

MAIN = "main.py"
RECOVERY = "lifeboard_recovery.py"
DESCRIPTION = "board.json"
_CHECKED = "lifeboard/board.checked"
SLOTS = ("slot_a", "slot_b")
_ARM_ONLY = "thumb"  # in a module's file name
_UNPACKERS = ("lifeboard/__init__", "lifeboard/system/__init__", "lifeboard/system/packs")
_ROOMY_BYTES = 128 * 1024

Files = dict[str, bytes]


@cache
def _compile(name: str, source: bytes, arch: str, line_numbers: bool = True) -> bytes:
    """Compile one module with mpy-cross. `name` is its path within a slot."""
    try:
        import mpy_cross  # type: ignore[import-untyped]
    except (ImportError, SystemExit):  # it exits if it was installed without its program
        raise LifeboardError(
            "Compiling the firmware needs mpy-cross, which is not installed. "
            "It has no build for Windows on Arm; elsewhere, run `pip install mpy-cross`."
        ) from None
    with TemporaryDirectory() as folder:
        given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
        given.write_bytes(without_const_import(source))
        # Tracebacks give the module's name for its file's, since the chip holds that one anyway.
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        arguments = [f"-march={arch}", "-s", module, "-o", str(made), str(given)]
        if not line_numbers:
            arguments.insert(0, "-O3")
        process = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
        _, complaint = process.communicate()
        if process.returncode:
            raise LifeboardError(f"mpy-cross cannot compile {name} for {arch}:\n{complaint}")
        return made.read_bytes()


def mpy_version() -> tuple[int, int] | None:
    """The version and sub-version of what mpy-cross makes, or None if it does not run here."""
    try:
        header = _compile("probe.py", b"@micropython.viper\ndef f(): pass", "armv6m")
    except (OSError, LifeboardError):
        return None
    return header[1], header[2] & 3


def _pack(modules: Files, folders: set[str]) -> bytes:
    """Join modules into one file, in the format that lifeboard/system/packs.py reads."""

    def listing(offset: int) -> str:
        lines = [f"{folder}/" for folder in sorted(folders)]
        for name, code in modules.items():
            length = "" if name.endswith(".mpy") else f" {len(code):06}"
            lines.append(f"{name} {offset:06}{length}")
            offset += len(code)
        text = "".join(f"\n{line}" for line in lines)
        return f"{len(text):06}{text}"

    return listing(len(listing(0))).encode() + b"".join(modules.values())


def _packed(modules: Files) -> Files:
    """Gather modules into packs, but for those that read the packs."""
    files = {name: modules.pop(name) for name in list(modules) if name.split(".")[0] in _UNPACKERS}
    packs: dict[str, Files] = defaultdict(dict)
    for name, code in modules.items():
        path = name.removeprefix("lifeboard/")
        folder, _, rest = path.partition("/")
        if folder.encode() in LARGE_FOLDERS:
            packs[folder][rest] = code
        else:
            packs["core"][path] = code
    for pack, held in packs.items():
        folders = {name.rpartition("/")[0] for name in held} - {""}
        if pack == "core":
            folders |= packs.keys() - {"core"}
        files[f"lifeboard/{pack}.pack"] = _pack(held, folders)
    return files


def build_modules(arch: str | None = None, line_numbers: bool = True) -> Files:
    """Return the package's modules, stripped, and either compiled for `arch` or else as source."""
    files = {}
    for path in sorted(FIRMWARE_PACKAGE.rglob("*.py")):
        name = path.relative_to(FIRMWARE_PACKAGE.parent).as_posix()
        source = strip(path.read_bytes())
        if arch is None:
            files[name] = source
        elif _ARM_ONLY not in path.name or arch.startswith(("armv6m", "armv7")):
            files[name.removesuffix(".py") + ".mpy"] = _compile(name, source, arch, line_numbers)
    if arch:
        put_names_first(files)
    return files


def build_firmware(arch: str | None = None, line_numbers: bool = True) -> Files:
    """Return the package as a board holds it: in packs."""
    modules = build_modules(arch, line_numbers)
    if arch is None:
        modules = {name: with_narrow_indents(source) for name, source in modules.items()}
    return _packed(modules)


def build_slot(description: Description, arch: str | None = None) -> Files:
    """A slot's files, by their path within it.

    The line numbers of tracebacks take 7 KB of heap, which an RP2040 has better uses for.
    """
    files = build_firmware(arch, line_numbers=description.board.spare_bytes >= _ROOMY_BYTES)
    return files | _described(description)


def build_loose_slot(description: Description) -> Files:
    """A slot of source with a file for each module, which a test can plant a fault in."""
    return build_modules() | _described(description)


def _described(description: Description) -> Files:
    text = json.dumps(description.values, separators=(",", ":")).encode()
    return {DESCRIPTION: text, _CHECKED: _checked(description, crc32(text))}


def _checked(description: Description, description_crc: int) -> bytes:
    """The result of checking a description, as lifeboard/startup/description.py reads it."""
    board = description.board
    positions = board.leds.positions
    bank = board.bank and dict(vars(board.bank))
    if bank and isinstance(bank.get("inverted"), range):
        bank["inverted"] = len(bank["inverted"])
    values = {
        "crcs": [description_crc, crc32(positions)],
        "board": vars(board) | dict.fromkeys(("leds", "bank", "defaults", "warnings")),
        "defaults": {name: board.defaults[name] for name in description.values.get("defaults", ())},
        "leds": vars(board.leds) | {"positions": None},
        "bank": bank,
        "typecode": positions.typecode,
        "cells": len(positions),
    }
    # MicroPython would misread the escapes of a character beyond U+FFFF.
    line = json.dumps(values, separators=(",", ":"), ensure_ascii=False, sort_keys=True)
    return f"{line}\n".encode(errors="replace") + positions.tobytes()


def fresh_install(slot: Files) -> Files:
    """The whole filesystem of a board that has been flashed once."""
    files = {f"{SLOTS[0]}/{path}": data for path, data in slot.items()}
    starters = {RECOVERY: RECOVERY_PY.read_bytes(), MAIN: MAIN_PY.read_bytes()}
    return files | {POINTER: SLOTS[0].encode()} | starters
