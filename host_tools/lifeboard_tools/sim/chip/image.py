"""A Pico's flash: MicroPython at the start, and a littlefs at the end."""

from pathlib import Path, PurePosixPath

from littlefs import LittleFS

from lifeboard_tools import uf2
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.slot import Files

FLASH_BYTES = 2 << 20
_FILESYSTEM_START = 0xA0000
_BLOCK_BYTES = 4096


def _filesystem(files: Files) -> bytes:
    blocks = (FLASH_BYTES - _FILESYSTEM_START) // _BLOCK_BYTES
    disk = LittleFS(block_size=_BLOCK_BYTES, block_count=blocks, prog_size=256, read_size=32)
    for name, data in files.items():
        if "/" in name:
            disk.makedirs(str(PurePosixPath(name).parent), exist_ok=True)
        with disk.open(name, "wb") as file:
            file.write(data)
    return bytes(disk.context.buffer)


def build_image(micropython: Path, files: Files) -> bytes:
    flash = bytearray(b"\xff" * _FILESYSTEM_START)
    for address, payload in uf2.parse(uf2.read(micropython), "RP2040", str(micropython)).items():
        at = address - uf2.FLASH_BASE
        if not 0 <= at <= _FILESYSTEM_START - len(payload):
            raise LifeboardError(
                f"{micropython} does not fit the emulator, which is a plain Pico. "
                "Use the image for RPI_PICO."
            )
        flash[at : at + len(payload)] = payload
    if b"MicroPython" not in flash:
        raise LifeboardError(f"{micropython} is not MicroPython. Use its image for RPI_PICO.")
    return bytes(flash) + _filesystem(files)
