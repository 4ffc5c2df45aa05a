"""Runs statements where the firmware's Life package can be imported, and returns what they print.

The PC engines need no panel for this, and more memory than a simulated board has. So they
get a plain child process.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.resources import FIRMWARE_PACKAGE
from lifeboard_tools.sim import Simulator, repl, unix_port
from lifeboard_tools.sim.choose_engine import refuse_needless_uf2
from lifeboard_tools.sim.errors import FirmwareError
from lifeboard_tools.sim.standins import sim_viper

_HEAP_MB = 160
_FIND_FIRMWARE = f"import sys\nsys.path.append({ascii(str(FIRMWARE_PACKAGE.parent))})"
_PLAIN_VIPER = f"""
import runpy, sys, types
viper = runpy.run_path({ascii(sim_viper.__file__)})["install"](check=False)
sys.modules["micropython"] = types.SimpleNamespace(viper=viper, const=int)
"""


def run(statements: list[str], engine: str, uf2: str | None) -> str:
    refuse_needless_uf2(engine, uf2)
    if engine == "rp2040":
        return _on_the_chip(statements, uf2)
    if engine == "cpython":
        return _in_a_child([sys.executable, "-I", "-S", "-B"], [_PLAIN_VIPER, *statements])
    return _in_a_child([str(unix_port.find()), "-X", f"heapsize={_HEAP_MB}M"], statements)


def _in_a_child(command: list[str], statements: list[str]) -> str:
    """Run the statements as one script, under the interpreter that `command` starts."""
    with TemporaryDirectory(prefix="lifeboard-") as folder:
        script = Path(folder, "evolve.py")
        script.write_text("\n".join([_FIND_FIRMWARE, *statements]), "utf-8")
        child = subprocess.run(
            [*command, str(script)], stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
    if child.returncode:
        raise FirmwareError(f"The engine's process died.\n{child.stderr or child.stdout[-500:]}")
    return child.stdout


def _on_the_chip(statements: list[str], uf2: str | None) -> str:
    """Run the statements one by one, at the REPL of an emulated RP2040."""
    with Simulator("breadboard8", engine="rp2040", uf2=uf2) as sim:
        repl.empty_heap(sim)
        try:
            return "".join(repl.execute(sim, statement) for statement in statements)
        except FirmwareError as error:
            if "MemoryError" not in str(error):
                raise
    raise LifeboardError(
        "That does not fit in an RP2040's memory. Choose a smaller grid, or --engine micropython."
    )
