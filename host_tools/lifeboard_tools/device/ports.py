"""Find a board's serial port and open it, or say what stands in the way."""

import errno
import os
import re
import sys
from collections import defaultdict
from contextlib import suppress

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from lifeboard_tools.device.advice import ENTER_BOOTSEL
from lifeboard_tools.errors import LifeboardError

_RASPBERRY_PI, _SILICON_LABS, _ESPRESSIF = 0x2E8A, 0x10C4, 0x303A  # USB vendors
_PICO_PRODUCT = 0x0005  # MicroPython on any of the four, and on many other makers' boards
_FIRST_LENT_PRODUCT = 0x1000  # Raspberry Pi lends the IDs from here on to other makers
# Most ESP32s are seen only as a USB bridge: Silicon Labs, WCH or FTDI. An S3 has its own USB too.
_BRIDGE_VENDORS = (_SILICON_LABS, 0x1A86, 0x0403, _ESPRESSIF)
_ROM_PRODUCTS = (0x1001, 0x0009)  # an S3's USB Serial/JTAG, and its download mode over USB-OTG
_APPLE_DRIVERS = ("/dev/cu.usbserial", "/dev/cu.usbmodem")
_SHORTCUTS = {"a": "/dev/ttyACM", "u": "/dev/ttyUSB", "c": "COM"}
_BAUD = 115_200
_READ_TIMEOUT_S = 0.1
_WRITE_TIMEOUT_S = 10


class NoBoardError(LifeboardError):
    """Nothing is there, which a board that is restarting puts right by itself."""


def attached() -> list[str]:
    """The ports that may be boards. A bridge might be anything, so Picos come first."""
    picos = [port.device for port in sorted(comports()) if _is_rp2(port)]
    return picos or [_working(names) for names in _bridges()]


def _is_rp2(port: ListPortInfo) -> bool:
    """Whether this is a Pico or its like. Windows gives its driver's maker, not the board's."""
    if port.vid == _RASPBERRY_PI:
        return port.pid == _PICO_PRODUCT or (port.pid or 0) >= _FIRST_LENT_PRODUCT
    return port.manufacturer == "MicroPython" and port.vid not in _BRIDGE_VENDORS


def _bridges() -> list[list[str]]:
    """The ports of each USB bridge, with the likeliest to work first.

    With its maker's driver installed beside Apple's, macOS shows one bridge as two ports.
    """
    by_socket: dict[str, list[str]] = defaultdict(list)
    for port in sorted(comports()):
        if port.vid in _BRIDGE_VENDORS:
            on_macos = port.device.startswith("/dev/cu.")
            socket = port.location if on_macos else None
            by_socket[socket or port.device].append(port.device)
    return [
        sorted(names, key=lambda name: name.startswith(_APPLE_DRIVERS))
        for names in by_socket.values()
    ]


def _working(names: list[str]) -> str:
    """The first of one bridge's ports that opens. The other driver's is often dead."""
    for name in names[:-1]:
        with suppress(LifeboardError):
            check_port(name)
            return name
    return names[-1]


def find_port(given: str | None) -> str:
    """Turn any port that mpremote takes, or None, into one that `open_port` takes."""
    if given is None or given == "auto":
        found = attached()
        if not found:
            raise NoBoardError(
                "No board found. Plug it in with a USB cable that carries data, or name its port "
                "with --port. A new Pico has no port until `lifeboard flash` has installed "
                f"MicroPython. {ENTER_BOOTSEL}, then run that.\n"
                "For `lifeboard run` or `lifeboard sim --serial 0`, give --port the socket:// "
                "address that it printed."
            )
        if len(found) > 1:
            raise LifeboardError(f"Found several boards. Choose with --port: {', '.join(found)}")
        return found[0]
    if given.startswith("id:"):
        for port in comports():
            if port.serial_number == given.removeprefix("id:"):
                return port.device
        raise NoBoardError(
            f"No board has the serial number {given.removeprefix('id:')}. "
            "`mpremote connect list` shows those that are plugged in."
        )
    if re.fullmatch(r"[auc]\d+", given):
        return _SHORTCUTS[given[0]] + given[1:]
    return given.removeprefix("port:")


def is_bridge(port: str) -> bool:
    """Whether the port leads to an ESP32, if to any board."""
    return _vendor(port) in _BRIDGE_VENDORS


def own_usb_ports() -> list[str]:
    """The ports that are an Espressif chip's own USB, which comes and goes as the chip resets."""
    return [port.device for port in sorted(comports()) if port.vid == _ESPRESSIF]


def has_own_usb(port: str) -> bool:
    """Whether the port is one of those."""
    return _vendor(port) == _ESPRESSIF


def is_rom(port: str) -> bool:
    """Whether such a port is one that needs no program, as in download mode."""
    found = _listed(port)
    return found is not None and found.vid == _ESPRESSIF and found.pid in _ROM_PRODUCTS


def _listed(port: str) -> ListPortInfo | None:
    if "://" in port:
        return None
    # Windows takes com3 for COM3, and Linux has links such as /dev/serial/by-id/...
    names = (port.lower(), os.path.realpath(port).lower())
    return next((found for found in comports() if found.device.lower() in names), None)


def _vendor(port: str) -> int | None:
    found = _listed(port)
    return found.vid if found else None


def lasting_name(port: str) -> str:
    """A name for `find_port` that still holds if a reset brings the board back on another port."""
    found = _listed(port)
    if found and found.serial_number and (_is_rp2(found) or found.vid == _ESPRESSIF):
        return f"id:{found.serial_number}"
    return port


def open_port(port: str) -> serial.Serial:
    """Open a port for this program alone, until `close_port`. A read waits for at most 0.1 s."""
    try:
        opened = serial.serial_for_url(
            port, baudrate=_BAUD, timeout=_READ_TIMEOUT_S, exclusive=True, do_not_open=True
        )
        if not port.startswith("rfc2217://"):  # which refuses to have one
            opened.write_timeout = _WRITE_TIMEOUT_S
        _open_without_reset(opened, port)
    except ValueError as error:
        raise LifeboardError(
            f"{port} is not a port ({error}). "
            "Give one such as /dev/ttyACM0, COM3 or socket://127.0.0.1:2040."
        ) from None
    except OSError as error:
        raise _explain(port, error) from None
    return opened


def _open_without_reset(opened: serial.Serial, port: str) -> None:
    """An ESP32 resets whenever RTS is set and DTR is not, so DTR is set first and cleared last.

    Most drivers set both at once. Silicon Labs' for Windows does not, so there we take over.
    """
    by_hand = sys.platform == "win32" and _vendor(port) == _SILICON_LABS
    if by_hand:
        opened.rts = False
        opened.dtr = False
    opened.open()
    if by_hand:
        opened.dtr = True
        opened.rts = True


def close_port(opened: serial.Serial) -> None:
    """Close without resetting an ESP32. Left to itself, Windows would clear DTR first."""
    with suppress(OSError, ValueError):  # it is unplugged, or has no such lines
        opened.rts = False
        opened.dtr = False
    opened.close()


def check_port(port: str) -> None:
    """Say why a port cannot be opened, if it cannot."""
    close_port(open_port(port))


def _explain(port: str, error: OSError) -> LifeboardError:
    """The error for a port that would not open."""
    # On Windows pyserial keeps no error number, and "access is denied" means that it is in use.
    windows_busy = sys.platform == "win32" and "PermissionError" in str(error)
    if windows_busy or error.errno in (errno.EBUSY, errno.EAGAIN):
        return LifeboardError(
            f"{port} is busy. Close the program that has it open, such as Thonny, mpremote or a "
            "serial terminal."
        )
    if error.errno in (errno.EACCES, errno.EPERM):
        return LifeboardError(
            f"You lack permission to open {port}. Join the group that owns it, on most Linux "
            "systems with `sudo usermod -aG dialout $USER` (uucp on Arch), then log out and in."
        )
    if "://" in port:
        return NoBoardError(
            f"Nothing answers at {port}. Check the address, and that its server is running: "
            "`lifeboard run` and `lifeboard sim --serial 0` each print their own."
        )
    if port.isdecimal():
        return LifeboardError(f"{port} is only a number. Do you mean socket://127.0.0.1:{port}?")
    if re.fullmatch(r"[\w.-]+:\d+", port):
        return LifeboardError(f"{port} is an address. Give it as socket://{port}.")
    if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
        return NoBoardError(
            f"There is no port {port}. Plug the board in, or leave out --port to search for it."
        )
    return NoBoardError(
        f"Cannot use {port} as a serial port: {error}. Check the name and the cable."
    )
