"""Compiles firmware for the RP2040, and takes the functions out of the .mpy file.

The format is in MicroPython's docs/reference/mpyfiles.rst.
"""

import io
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lifeboard_tools.resources import FIRMWARE_PACKAGE

BYTECODE, NATIVE, VIPER, ASSEMBLY = range(4)
_HEADER = b"M\x06"  # the format's version; two bytes about the architecture follow
_STR, _BYTES, _TUPLE = 5, 6, 10


class Function(NamedTuple):
    kind: int
    code: bytes


class _Reader(io.BytesIO):
    def number(self):
        value = 0
        while (byte := self.read(1)[0]) & 0x80:
            value = value << 7 | byte & 0x7F
        return value << 7 | byte

    def skip_name(self):
        size, built_in = divmod(self.number(), 2)
        if not built_in:
            self.read(size + 1)

    def skip_constant(self):
        kind = self.read(1)[0]
        if kind == _TUPLE:
            for _ in range(self.number()):
                self.skip_constant()
        elif kind >= _STR:
            self.read(self.number() + (kind in (_STR, _BYTES)))

    def functions(self):
        head = self.number()
        function = Function(head & 3, self.read(head >> 3))
        for _ in range({BYTECODE: 0, NATIVE: 1, VIPER: 1, ASSEMBLY: 3}[function.kind]):
            self.number()
        yield function
        for _ in range(self.number() if head & 4 else 0):
            yield from self.functions()


@cache
def functions(source):
    """The module's own code, then each function's, in the order of the source."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_text(source)
        command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "module.py"]
        subprocess.run(command, cwd=folder, check=True, timeout=60)
        reader = _Reader(Path(folder, "module.mpy").read_bytes())
    assert reader.read(4).startswith(_HEADER)
    names, constants = reader.number(), reader.number()
    for _ in range(names):
        reader.skip_name()
    for _ in range(constants):
        reader.skip_constant()
    found = list(reader.functions())
    assert reader.read() == b""
    return found


def machine_code(source):
    """The module's one function that is not bytecode."""
    (function,) = (function for function in functions(source) if function.kind != BYTECODE)
    return function


@cache
def from_firmware(path):
    return machine_code((FIRMWARE_PACKAGE / path).read_text())
