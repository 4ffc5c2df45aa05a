"""Two places to run the firmware's pure logic, neither of which boots the firmware.

In this process, viper functions run as plain Python, and their pointers are bounds-checked. On
MicroPython they run as machine code, which checks nothing but is what a chip does.
"""

import contextlib
import gc
import io
import json
import sys
from types import SimpleNamespace

from lifeboard_tools.sim import Simulator, repl
from lifeboard_tools.sim.standins import sim_viper
from lifeboard_tools.slot import build_firmware


class Interpreter:
    """Runs source code, and keeps the names that it defines for the next piece."""

    def execute(self, source):
        """Return what `source` prints."""
        raise NotImplementedError

    def evaluate(self, expression):
        """Return an expression's value, by way of JSON."""
        return json.loads(self.execute(f"import json\nprint(json.dumps({expression}))"))

    def call(self, name, *arguments, **keywords):
        """Call a function that earlier source has defined or imported."""
        return self.evaluate(f"{name}(*{arguments!r}, **{keywords!r})")


class InProcess(Interpreter):
    """This Python. Until it is closed, `import lifeboard` gives a fresh copy of the firmware.

    The host's own copy is put aside, so that no other test finds a `micropython` to import.
    """

    def __init__(self):
        self._names = {"__name__": "__main__"}
        self._put_aside = self._take_out_modules()
        sys.modules["micropython"] = SimpleNamespace(
            viper=sim_viper.install(check=True), const=lambda value: value
        )
        gc.threshold = lambda amount=-1: -1  # which only MicroPython has

    def execute(self, source):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(source, self._names)
        return printed.getvalue()

    def close(self):
        del gc.threshold
        self._take_out_modules()
        sys.modules.update(self._put_aside)

    @staticmethod
    def _take_out_modules():
        names = [name for name in sys.modules if name.split(".")[0] in ("lifeboard", "micropython")]
        return {name: sys.modules.pop(name) for name in names}


class OnMicroPython(Interpreter):
    """MicroPython at its REPL, with a simulated Pico's heap, and the firmware there to import."""

    def __init__(self):
        self._sim = Simulator(engine="micropython", blank=True, powered=False)
        self._sim.internals.put_files(build_firmware())
        self._sim.power_on()

    def execute(self, source):
        return repl.execute(self._sim, source)

    def close(self):
        self._sim.close()
