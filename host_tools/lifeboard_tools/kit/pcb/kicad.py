"""Have KiCad fill, check and plot a board."""

import json
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.kit.pcb import in_kicad, kicad_text
from lifeboard_tools.kit.pcb.layout import Layout

_MAC = "/Applications/KiCad/KiCad.app/Contents/Frameworks/Python.framework/Versions/Current"
_DATED = re.compile(rb"^.*(CreationDate|Created by KiCad|DRILL file ).*\n", re.MULTILINE)
_FINDING = re.compile(r"^\[\w+\]:.*(?:\n    .*)*", re.MULTILINE)
_TOTAL = re.compile(r"^\*\* Found (\d+) ", re.MULTILINE)


class NoKicadError(LifeboardError):
    """This computer has no KiCad."""


@dataclass(frozen=True)
class Plotted:
    """What KiCad made of a board."""

    project: dict[str, bytes]  # the files that KiCad opens, by name
    gerbers: dict[str, bytes]  # with the drill files
    findings: list[str]  # each violation, warning and missing connection, in KiCad's words


def pythons() -> list[Path]:
    """Return each Python on this computer that KiCad's own module may have been installed for."""
    windows = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "KiCad")
    places = [
        *sorted(windows.glob("*/bin/python.exe"), reverse=True),
        Path(_MAC, "bin/python3"),
        Path("/usr/bin/python3"),
    ]
    return [place for place in places if place.is_file()]


def _run(board_path: Path) -> None:
    # With settings of its own, KiCad gives the same results for everyone.
    environment = os.environ | {"KICAD_CONFIG_HOME": str(board_path.with_name("settings"))}
    for python in pythons():
        command = [str(python), "-I", in_kicad.__file__, str(board_path)]
        result = subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8", errors="replace"
        )
        if result.returncode == 0:
            return
        if result.returncode != in_kicad.NO_KICAD:
            raise LifeboardError(
                f"KiCad failed on the {board_path.stem}:\n{result.stderr[-800:].rstrip()}\n"
                "Only KiCad 6 has been tried, which is the one in Debian 12."
            )
    raise NoKicadError(
        "Making circuit boards needs KiCad, version 6 or later, and it was not found.\n"
        "On Debian or Ubuntu: sudo apt install --no-install-recommends kicad gerbv\n"
        "On Windows or macOS, install it from kicad.org, in the usual place. A Flatpak or a Snap "
        "will not do."
    )


def _findings(report: str) -> list[str]:
    """Return the findings in KiCad's report. One that cannot be understood is itself a finding."""
    findings, totals = _FINDING.findall(report), _TOTAL.findall(report)
    understood = len(totals) >= 2 and sum(map(int, totals)) == len(findings)
    return findings if understood else [report or "KiCad wrote no report."]


def check(folder: Path, name: str) -> list[str]:
    """Have KiCad fill, check and plot the board of this name in a folder. Return its findings."""
    (folder / "report.txt").touch()
    _run(folder / f"{name}.kicad_pcb")
    return _findings((folder / "report.txt").read_text("utf-8", "replace"))


def plot(board: Layout) -> Plotted:
    """Return a board's files, whether or not it passes."""
    name = f"{board.name}.kicad_pcb"
    texts = {
        name: kicad_text.board_file(board, {}),
        f"{board.name}.kicad_pro": kicad_text.project_file(),
        f"{board.name}.kicad_dru": kicad_text.rules_file(board),
    }
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for file, text in texts.items():
            (folder / file).write_text(text, "utf-8")
        findings = check(folder, board.name)
        # KiCad's own saving would give every item a random name, and sort them by it.
        texts[name] = kicad_text.board_file(board, json.loads((folder / "fills.json").read_bytes()))
        return Plotted(
            {file: text.encode() for file, text in texts.items()},
            {p.name: _DATED.sub(b"", p.read_bytes()) for p in sorted(folder.glob("gerbers/*"))},
            findings,
        )
