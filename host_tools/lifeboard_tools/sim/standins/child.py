"""The child process of both PC engines: put the stand-ins in place, then boot."""

import builtins
import json
import sys

import bus
import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BOARD_NAMES = {
    "pico": "Raspberry Pi Pico",
    "pico-w": "Raspberry Pi Pico W",
    "pico2": "Raspberry Pi Pico2",
    "pico2-w": "Raspberry Pi Pico 2 W",
    "rp2040": "Another maker's board",
    "rp2350": "Another maker's board",
    "esp32": "Generic ESP32 module",
    "esp32-psram": "Generic ESP32 module with SPIRAM",
    "esp32-s3": "Generic ESP32S3 module",
    "pc": "Lifeboard",
}


class _Module:
    """A module with some names replaced. Those not listed do not exist."""

    def __init__(self, real: "Any" = None, keep: "tuple[str, ...]" = (), **names: "Any") -> None:
        for name in keep:
            setattr(self, name, getattr(real, name))
        for name, value in names.items():
            setattr(self, name, value)


def _system() -> _Module:
    """Make the stand-in for `sys`, which names the simulated chip and prints to its USB port."""
    import sim_repl
    import sim_usb

    name = f"{_BOARD_NAMES[bus.chip]} with {bus.mcu}"
    real = sys.implementation
    keep = tuple(key for key in ("name", "version", "_mpy") if hasattr(real, key))
    return _Module(
        sys,
        ("path", "modules", "version", "exit") + (() if bus.ON_MICROPYTHON else ("setprofile",)),
        platform=bus.port,
        implementation=_Module(real, keep, _machine=name),
        stdin=sim_usb.stdin,
        stdout=sim_usb.stdout,
        print_exception=sim_repl.print_exception,
    )


def _random(seed: int) -> _Module:
    """Make the stand-in for `random`.

    Its first bits are the seed itself, so that the firmware runs alike on both engines.
    """
    import random

    random.seed(seed)
    unused = [seed]

    def getrandbits(bits: int) -> int:
        return unused.pop() % (1 << bits) if unused else random.getrandbits(bits)

    names = ("choice", "randint", "random", "randrange", "seed", "uniform")
    return _Module(random, names, getrandbits=getrandbits)


def _stand_ins(config: "dict[str, Any]") -> "dict[str, Any]":
    """Make every stand-in, by the name that the firmware imports it under."""
    import sim_files
    import sim_machine
    import sim_time
    import sim_usb

    modules: dict[str, Any] = {
        "machine": sim_machine,
        "os": sim_files,
        "random": _random(config["seed"]),
        "select": _Module(sim_usb, ("POLLIN", "POLLOUT"), poll=sim_usb.Poll),
        "sys": _system(),
        "time": sim_time,
    }
    if bus.ON_MICROPYTHON:
        import micropython  # type: ignore[import-not-found]
        import sim_gc

        if bus.port == "rp2":
            sim_gc.free_machine_code()
        modules["gc"] = sim_gc
        keep = ("const", "heap_lock", "heap_unlock")
        modules["micropython"] = _Module(micropython, keep, kbd_intr=sim_usb.kbd_intr)
    else:
        import gc
        import hashlib  # noqa: F401 (it wants the real sys)

        import sim_vfs
        import sim_viper

        modules["vfs"] = sim_vfs
        viper = sim_viper.install(config["check_pointers"])
        modules["micropython"] = _Module(
            viper=viper, const=lambda value: value, kbd_intr=sim_usb.kbd_intr
        )
        # CPython's heap says nothing about the chip's.
        modules["gc"] = _Module(
            gc, ("collect", "enable", "disable"), threshold=int, mem_free=int, mem_alloc=int
        )
    if bus.port == "rp2":
        import sim_rp2

        modules["rp2"] = sim_rp2
    return modules


def main() -> None:
    config = json.loads(sys.argv[1])
    for name in ("port", "chip", "mcu", "kept", "was_reset", "now_ns", "booted_ns"):
        setattr(bus, name, config[name])
    import sim_files
    import sim_imports
    import sim_repl
    import sim_usb

    sys.modules.update(_stand_ins(config))
    builtins.print = sim_usb.print_  # type: ignore[assignment]
    builtins.open = sim_files.open_file  # type: ignore[assignment]
    sim_imports.search_as_the_chip_does()
    bus.request(events.WAKE)
    sim_repl.run(config["reset"] == events.SOFT_RAW)


main()
